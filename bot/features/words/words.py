"""/word and /add."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from bot.features.words import imports
from bot.kernel.prepared import Prepared
from bot.kernel.turn import Turn
from bot.orchestrator.feedback import define, example_for
from bot.tasks import english, glossing, offers, playing
from bot.views import dictionary
from bot.views.words import clip, example_of, further_senses, glosses, teaching_card
from engine import courses, worker
from engine.content import phrases
from engine.courses.course import Course, Feature
from engine.decks import cells, datasets
from engine.errors import InvalidArgument, NotFound
from engine.lexicon import pinyin
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, word_or_chunk
from engine.lexicon.words import Line, Word, has_han, only_han
from engine.reading.survey import unknown_tokens
from engine.reports import items
from engine.reports.hsk import level_name
from engine.scheduling import cards, reviews
from engine.scheduling.cards import Card
from engine.spans import joined, styled
from engine.wording import tr

GLOSSED_CHARACTERS = 300
OWN_SENTENCE_CHARACTERS = 40
# More Chinese than this opens in the reader.
MOST_LOOKED_UP = 50
# A longer argument to /add may be hundreds of look-ups.
LONGEST_ON_THE_LOOP = 24
_EXAMPLES = Prepared("example", Line)


def listed_as(turn: Turn, text: str) -> list[Word]:
    """Among words that sound alike, one that is being learned is the likeliest meant."""
    listed = turn.course.look_up(turn.lexicon, text)
    if not listed or pinyin.toneless(listed[0].pinyin) != text.lower().replace(" ", ""):
        return listed
    return sorted(listed, key=lambda word: cards.get(turn.record, word.id) is None)


async def _find(turn: Turn, text: str) -> list[Word]:
    """The words that the text may mean, with the learner's own card first."""
    if re.fullmatch("w_[0-9a-f]{12}", text):
        return [items.resolve(turn.record, text)]
    listed = listed_as(turn, text)
    own = None
    if courses.of_text(text) is turn.course:
        own = cards.get(turn.record, word_or_chunk(turn.lexicon, text).id)
    if own:
        other_readings = [word for word in listed if word.id != own.item and word.pinyin]
        return [own.word(turn.record), *other_readings]
    if not listed and turn.offers(Feature.IMMERSION):
        return await _define(turn, text)
    return listed


async def _define(turn: Turn, text: str) -> list[Word]:
    """A word that has no shipped definition."""
    if not re.fullmatch("[A-Za-z' -]{1,40}", text):
        return []
    if defined := await define(turn.planner, text):
        turn.say(tr("This definition is from a language model:"))
        return [defined]
    if not turn.course.is_word(turn.lexicon, text):
        return []
    turn.say(tr("I have no definition of that, but we can practise it in sentences."))
    return [word_or_chunk(turn.lexicon, text)]


def _not_found(turn: Turn, text: str) -> NotFound:
    return NotFound(tr(turn.course.phrases.word_not_found, text=clip(text, 200)))


def _is_in_characters(turn: Turn, text: str) -> bool:
    return has_han(text) and turn.offers(Feature.READINGS)


async def word(turn: Turn, argument: str) -> None:
    if not argument:
        turn.ask_for("/word", tr(turn.course.phrases.ask_which_word))
    elif found := await _find(turn, argument):
        is_its_other_form = len(argument) == 1 and has_han(argument) and argument != found[0].hanzi
        first = found[0]._replace(traditional=argument) if is_its_other_form else found[0]
        show(turn, first, found[1:], in_full=True)
        await _write_a_missing_example(turn, first)
    elif _is_in_characters(turn, argument):
        await gloss_in_context(turn, argument)
    elif in_english := english.in_english(turn.lexicon, argument):
        turn.say(in_english, role="teaching")
    else:
        raise _not_found(turn, argument)


async def _write_a_missing_example(turn: Turn, word: Word) -> None:
    if word.pinyin and word.gloss and turn.services.model and not any(dictionary.sentences(turn.lexicon, word)):
        line = await _EXAMPLES.get(turn, word.id, partial(example_for, word=word))
        if line:
            turn.say(joined("\n", [turn.display.line(line), tr(glossing.FROM_A_MODEL)]), role="teaching")


def _facts(turn: Turn, word: Word, card: Card | None) -> Iterator[str]:
    if level := {"2025": word.hsk, "2021": word.hsk_2021, "2.0": word.hsk_20}[turn.preferences.edition]:
        yield tr("HSK {level}", level=level_name(level))
    if rank := datasets.frequency_rank(turn.record.db, word.id):
        yield tr("frequency rank {rank}", rank=rank)
    if word.traditional not in ("", word.hanzi) and not turn.preferences.traditional:
        yield tr("traditional {word}", word=word.traditional)
    if word.measures:
        counted = [turn.display.part_of(f"三{measure}", measure) for measure in word.measures]
        yield tr("counted with {measures}", measures=tr(" or ").join(counted))
    listed = courses.of_text(word.hanzi).listed(turn.lexicon, word.id)
    if listed and listed.gloss != word.gloss:
        yield tr("in the dictionary: {meaning}", meaning=listed.gloss)
    if card and card.buried:
        yield tr("buried")
    elif card:
        yield tr("you know this one") if card.is_known(turn.ts) else tr("in your reviews")


def show(turn: Turn, first: Word, others: list[Word], in_full: bool = False) -> None:
    if turn.activity:
        turn.activity.on_look_up({word.id for word in (first, *others)})
    turn.session.subject = first.hanzi
    turn.next_steps.append(tr("use {word} in one sentence, out loud.", word=turn.display.word(first)))
    card = cards.get(turn.record, first.id)
    # A word that is in no dictionary cannot be found again by its id.
    name = first.id if first.pinyin else first.hanzi
    buttons = []
    if card is None or card.buried:
        buttons.append((tr("Add to reviews"), f"/add {name}"))
    if turn.services.speech.synthesiser.available:
        buttons.append((tr("Listen"), f"/listen {name}"))
    if example := example_of(turn.lexicon, first):
        buttons += playing.buttons_to_hear(turn, tr("Hear the example"), example.text)
    if card:
        buttons.append((tr("My card"), f"/card {card.item}"))
    entry, *more = teaching_card(turn.display, first)
    further = further_senses(first)
    also_means = tr("Also means: {senses}", senses="; ".join(further)) if further and not in_full else ""
    heading = joined("\n", [entry, also_means, ", ".join(_facts(turn, first, card))])
    if in_full:
        more += _rest_of_the_entry(turn, first, card)
    turn.say(joined("\n\n", [heading, *more]), buttons, role="teaching", long=in_full)
    if others:
        buttons = [(turn.display.word(other), f"/word {other.id}") for other in others]
        turn.say("\n".join([tr("Also:"), *map(turn.display.entry, others)]), buttons)


def _rest_of_the_entry(turn: Turn, word: Word, card: Card | None) -> list[str]:
    """What is seldom wanted is folded into a quote."""
    shown = example_of(turn.lexicon, word)
    examples = (line for line in dictionary.sentences(turn.lexicon, word) if line != shown)
    paragraphs = list(map(turn.display.line, islice(examples, dictionary.EXAMPLES - bool(shown))))
    folded = []
    for reading in turn.lexicon.readings(word.hanzi) if word.pinyin else []:
        if listed := dictionary.all_senses(reading):
            folded.append(f"{turn.display.reading(reading)}: {'; '.join(listed)}")
    folded += dictionary.relatives(turn.display, word)
    paragraphs.append(styled("quote", "\n".join(folded)))
    if card:
        paragraphs.append("\n".join(dictionary.history(turn.record, card)))
    return paragraphs


def _as_list(lexicon: Lexicon, course: Course, text: str) -> str:
    """The text as a list to import, or nothing if it is one bare word."""
    parts = re.split(r"[\s,，、;；]+", text)
    if len(parts) > 1 and all(has_han(part) and by_characters(lexicon, part) for part in parts):
        return "\n".join(parts)
    if Feature.READINGS in course.features and not has_han(text):
        names = [name.strip() for name in re.split("[,，、;\n]", text) if name.strip()]
        found = [course.look_up(lexicon, name) for name in names[:MOST_LOOKED_UP]]
        if len(found) > 1 and all(found):
            return "\n".join(f"{first.hanzi}\t{first.marked}" for first, *_ in found)
    _, after_headword = cells.headword(text)
    is_all_chinese = not re.search("[A-Za-z]", text)
    has_meaning = (
        has_han(text) and bool(after_headword) and not (len(only_han(text)) > CHUNK_SYLLABLES and is_all_chinese)
    )
    if Feature.IMMERSION in course.features:
        has_meaning = has_meaning or bool(re.search(" [-=] |: ", text))
    return text if "\n" in text or has_meaning else ""


async def add(turn: Turn, argument: str) -> None:
    if not argument:
        turn.ask_for("/add", tr("Which word? You can also paste a list, one word a line, or send a file."))
        return
    if len(argument) > LONGEST_ON_THE_LOOP:
        listed = await worker.FILES.run(_as_list, turn.lexicon, turn.course, argument)
    else:
        listed = _as_list(turn.lexicon, turn.course, argument)
    if listed:
        await imports.import_bytes(turn, listed.encode())
    else:
        first, *others = await _find(turn, argument) or [_chunk(turn, argument)]
        _add_one(turn, first, others)


def _chunk(turn: Turn, text: str) -> Word:
    if not _is_in_characters(turn, text):
        raise _not_found(turn, text)
    if len(text) > OWN_SENTENCE_CHARACTERS:
        message = tr("A card holds up to {limit} characters. Pick a part of that.", limit=OWN_SENTENCE_CHARACTERS)
        raise InvalidArgument(message)
    return word_or_chunk(turn.lexicon, text)


def _add_one(turn: Turn, found: Word, others: list[Word]) -> None:
    card = cards.get(turn.record, found.id)
    entry = turn.display.entry(found)
    buttons = [(tr("Add {word}", word=clip(turn.display.entry(one), 40)), f"/add {one.id}") for one in others[:3]]
    if card and card.queue not in ("buried", "spoken"):
        turn.say(tr("Already in your reviews: {word}", word=entry), buttons)
        return
    turn.write(reviews.unbury if card and card.buried else reviews.add, found)
    turn.say(tr("Added: {word}", word=entry), buttons)


def how_it_was_read(typed: str) -> str:
    """What to say before the characters that pinyin was taken for."""
    has_tones = any(syllable.tone for word in typed.split() for syllable in pinyin.parse(word) or ())
    return (
        tr("I read that as:") if has_tones else tr("With no tones, pinyin can be read in several ways. My best guess:")
    )


def gloss(turn: Turn, text: str, tokens: list[Token] | None = None) -> None:
    """Show a text with its pinyin, and the words that the learner does not know; or all, if they know them all."""
    shown = text[:GLOSSED_CHARACTERS]
    lines = [shown, turn.display.pinyin(shown)]
    if phrase := phrases.for_chinese(text):
        lines.append(phrase.english)
    buttons = []
    if len(text) > len(shown):
        lines.append(tr("(That is the first {count} characters.)", count=GLOSSED_CHARACTERS))
        buttons.append(offers.read_button(turn, text))
    turn.say("\n".join(lines), buttons, long=True, role="teaching")
    tokens = tokens or turn.course.tokens(turn.lexicon, shown, {})
    if listed := glosses(turn.display, unknown_tokens(turn.record, turn.course, tokens) or tokens):
        turn.say(listed, role="teaching")


async def gloss_in_context(turn: Turn, text: str) -> None:
    """The same, in the senses that a model chooses if there is one."""
    shown = text[:GLOSSED_CHARACTERS]
    tokens = turn.course.tokens(turn.lexicon, shown, {})
    unknown = unknown_tokens(turn.record, turn.course, tokens) if turn.services.model else []
    gloss(turn, text, await glossing.in_context(turn, shown, tokens, unknown))
