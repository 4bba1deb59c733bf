"""Answers to questions about the language that need no model: from the dictionary, the notes and the record.

A function that returns a bool gives whether it had an answer.
"""

import re

from bot.features.words import corrections, phrasing, words
from bot.kernel.turn import Turn
from bot.meaning.meanings import Request
from bot.meaning.spelling import is_negated, languages
from bot.tasks import english, playing
from bot.tasks.teach import pattern_card
from bot.views import claims as claim_views
from bot.views import dictionary
from engine import courses
from engine.coaching.assessed import SHAPES
from engine.coaching.tones import tone_name
from engine.content import confusables, library, phrases
from engine.content.basics import Basic
from engine.content.confusables import Confusable
from engine.courses.course import Feature
from engine.lexicon import pinyin, topics
from engine.lexicon.analysis import analyse
from engine.lexicon.script import to_simplified
from engine.lexicon.search import word_or_chunk
from engine.lexicon.typed import as_characters
from engine.lexicon.words import Line, Word, has_han
from engine.path.sentences import usage
from engine.practice import attempts, claims
from engine.practice.records import FeedbackClaim
from engine.reports import mistakes
from engine.spans import joined, styled
from engine.wording import tr

EXAMPLES_SHOWN = 3
MISTAKES_SHOWN = 5
LONGEST_SPELT_OUT = 7
MOST_COMPARED = 3


def subject(turn: Turn, about: str) -> str:
    """What was named or, failing that, what "it" means just now."""
    on_screen = turn.open_task.subject if turn.open_task else ""
    return about or on_screen or turn.session.subject


def _found(turn: Turn, text: str) -> list[Word]:
    task = turn.open_task
    if task and task.word and task.word.hanzi == text:
        return [task.word]
    return words.listed_as(turn, text) if text else []


def is_in_dictionary(turn: Turn, about: str) -> bool:
    return bool(about and _found(turn, about))


def _each_of(turn: Turn, asked: str) -> list[Word]:
    """The words for a list such as "mum and dad". Nothing unless the dictionary has each."""
    if not re.search(",| and | or ", asked):
        return []
    found = []
    for item in filter(None, map(str.strip, re.split(",| and | or ", asked))):
        is_whole = bool(_listed_for(turn, item))
        found += [_listed_for(turn, one) for one in ([item] if is_whole else item.split())]
    return [words[0] for words in found] if all(found) else []


def _listed_for(turn: Turn, english: str) -> list[Word]:
    return [word for form in (english, english.removesuffix("s")) for word in turn.lexicon.by_english(form) if word.hsk]


def _parts_of(turn: Turn, asked: str) -> list[Word]:
    """The words of a phrase that are safe to give alone.

    Which verb, number or small word is right depends on the rest, and the parts of "I can't eat nuts" say the opposite.
    """
    parts = [] if is_negated(asked) else topics.named_by(turn.lexicon, asked)
    return parts if len(asked.split()) == 1 else [word for word in parts if word.pos in ("n", "a")]


async def how_to_say(turn: Turn, asked: str) -> bool:
    if not asked:
        return await how_it_sounds(turn, "")
    if has_han(asked):
        return what_it_means(turn, asked)
    if not turn.offers(Feature.READINGS):
        return await how_it_sounds(turn, asked) if len(asked.split()) == 1 else False
    meaning = [word for word in _found(turn, asked) if word in turn.lexicon.by_english(asked)]
    parts = _parts_of(turn, asked)
    is_one_word = asked.isalpha() and any(word.hsk for word in meaning[:1])
    if not is_one_word and (
        sentence := phrases.for_english(turn.lexicon, asked) or turn.lexicon.sentence_meaning(asked)
    ):
        turn.session.subject = sentence.text
        turn.say(turn.display.line(sentence), role="teaching")
        return True
    if meaning and (meaning[0].hsk or not _each_of(turn, asked)):
        words.show(turn, meaning[0], meaning[1:3])
    elif listed := _each_of(turn, asked):
        turn.say("\n".join(map(turn.display.entry, listed)), role="teaching")
        return True
    elif parts and len(asked.split()) == 1:
        words.show(turn, parts[0], [])
    elif parts:
        lines = [turn.planner.why_not("tutor"), tr("The dictionary has these words for its parts:")]
        turn.say("\n".join([*lines, *map(turn.display.entry, parts)]), role="teaching")
    return bool(meaning or parts)


def what_it_means(turn: Turn, about: str) -> bool:
    text = subject(turn, about)
    if not text and turn.open_task and turn.open_task.targets:
        turn.say(tr("The task is in the message below. Name a word, and I'll explain it."))
    elif (found := _found(turn, text)) and (has_han(text) or found[0].hsk or " " not in text):
        words.show(turn, found[0], found[1:3])
    elif has_han(text) and turn.offers(Feature.IMMERSION):
        return _give_the_english(turn, text)
    elif has_han(text) and languages(text).english > 1:
        return False
    elif has_han(text):
        words.gloss(turn, text)
    elif turn.offers(Feature.READINGS) and len(pinyin.parse(text) or ()) > 1:
        turn.say(words.how_it_was_read(text))
        words.gloss(turn, as_characters(turn.lexicon, text, usage=usage()).text)
    elif found:
        words.show(turn, found[0], found[1:3])
    else:
        return False
    return True


def _give_the_english(turn: Turn, chinese: str) -> bool:
    told = english.in_english(turn.lexicon, chinese)
    if told:
        turn.say(told, role="teaching")
    return bool(told)


def _word_to_hear(turn: Turn, text: str) -> Word | None:
    if found := _found(turn, text):
        return found[0]
    return word_or_chunk(turn.lexicon, text) if text and courses.of_text(text) is turn.course else None


def _syllables(turn: Turn, word: Word) -> list[str]:
    lines = []
    for spoken in turn.course.spoken_form(turn.lexicon, word):
        if spoken.base != "r":
            facts = {"syllable": pinyin.mark(spoken.numbered), "tone": tone_name(spoken.tone)}
            lines.append(tr("{syllable}: {tone}, {shape}", shape=tr(SHAPES[spoken.tone]), **facts))
    return lines if len(lines) <= LONGEST_SPELT_OUT else []


async def how_it_sounds(turn: Turn, about: str) -> bool:
    if has_han(about) and turn.offers(Feature.IMMERSION):
        return _give_the_english(turn, about)
    word = _word_to_hear(turn, subject(turn, about))
    if word is None:
        return False
    turn.session.subject = word.hanzi
    audio = await playing.of_word(turn, word)
    heading = joined(" ", [styled("bold", turn.display.written(word)), turn.display.reading(word)])
    lines = [heading, *_syllables(turn, word), audio.note if audio.path else tr(playing.NO_AUDIO)]
    turn.say(joined("\n", lines), audio=audio.path, role="teaching")
    return True


async def play_again(turn: Turn, slow: bool) -> bool:
    """The text itself is not shown, as it may be what a dictation asks for."""
    task = turn.open_task
    text = task.subject if task else turn.session.subject
    is_the_answer = task is not None and task.expects == "word"
    was_played = turn.session.prompt is not None and turn.session.prompt.audio is not None
    if text and (was_played or not is_the_answer) and (slow or not was_played):
        word = task.word if task and task.word else word_or_chunk(turn.lexicon, text)
        await playing.play_word(turn, word, caption=tr("Slowly:") if slow else tr("Once more:"), slow=slow)
    elif task:
        turn.say(tr("Take your time.") if slow and not was_played else tr("Once more:"))
    return bool(text or task)


def _show_note(turn: Turn, note: Confusable) -> None:
    entries = [
        f"{word} {turn.display.syllables(reading.split())}"
        for word, reading in zip(note.words, note.pinyin, strict=True)
    ]
    turn.say(joined("\n", [styled("bold", " / ".join(entries)), turn.display.inline(note.says)]), role="teaching")
    turn.say("\n\n".join(map(turn.display.line, note.examples)), role="teaching")


def _names_in(turn: Turn, request: Request) -> list[str]:
    """The words that a question compares, its Latin ones as toneless pinyin. One word is set against the screen's."""
    named = [to_simplified(turn.lexicon, name) for name in request.named]
    if len(named) == 1:
        named.append(subject(turn, ""))
    spellings = [name if has_han(name) else pinyin.toneless(pinyin.numbered(name) or "") for name in named]
    in_letters = filter(phrasing.is_plain_pinyin, re.findall(r"\w+", request.text))
    in_the_question = [
        *_words_of(turn, request.text),
        *(pinyin.toneless(pinyin.numbered(one) or "") for one in in_letters),
    ]
    is_misread = not confusables.between(spellings) and confusables.between(in_the_question)
    return in_the_question if is_misread else spellings


def on_english(turn: Turn, request: Request) -> bool:
    told = english.explanation(turn.lexicon, turn.services.content_dir, request)
    if told:
        turn.say(told, role="teaching")
    return bool(told)


def compare(turn: Turn, request: Request) -> bool:
    if not has_han(request.text) and turn.offers(Feature.IMMERSION):
        return on_english(turn, request)
    names = _names_in(turn, request)
    if note := confusables.between(names):
        _show_note(turn, note)
        return True
    found = list(dict.fromkeys(word for name in names if (word := turn.lexicon.get(name))))
    if len(found) < len(request.named) and not has_han(request.text):
        found = list(dict.fromkeys(word for name in request.named for word in words.listed_as(turn, name)[:1]))
    if not 0 < len(found) <= MOST_COMPARED:
        return False
    paragraphs = [joined(" ", [tr("I have no note on those."), tr("The dictionary says:")])]
    for word in found:
        example = turn.course.example(turn.lexicon, word)
        paragraphs.append(joined("\n", [turn.display.entry(word), turn.display.line(example) if example else ""]))
    turn.say(joined("\n\n", paragraphs), role="teaching", long=True)
    return True


def examples(turn: Turn, about: str) -> bool:
    """Those that have not been on the screen lately."""
    task = turn.open_task
    point = library.grammar().get(task.pattern) if task and not about else None
    found = _found(turn, subject(turn, about))
    if point:
        pool = [point.example, Line(point.contrast.right), *(Line(one.answer, one.cue) for one in point.substitutions)]
        pool = [line for line in pool if task and line.text != task.answer]
    elif found:
        turn.session.subject = found[0].hanzi
        pool = list(dictionary.sentences(turn.lexicon, found[0]))
    else:
        return False
    fresh = [line for line in pool if not turn.session.was_shown(line.text, turn.ts)][:EXAMPLES_SHOWN]
    if fresh:
        to_hear = playing.buttons_to_hear(turn, tr("Listen"), "\n".join(line.text for line in fresh))
        turn.say("\n\n".join(map(turn.display.line, fresh)), to_hear, role="teaching")
    else:
        turn.say(joined(" ", [tr("I have no more examples of my own."), turn.planner.why_not("tutor")]))
    return True


async def explain(turn: Turn, about: str) -> bool:
    text = subject(turn, about)
    if turn.offers(Feature.GRAMMAR_POINTS) and text and library.find_grammar(text):
        await turn.run("explain", text)
        return True
    return what_it_means(turn, about)


def _note_against(named: list[str], wanted: list[str]) -> Confusable | None:
    """A note that sets a word that the learner names against one that the answer has."""
    for name in named:
        for note in confusables.about(name):
            if name not in wanted and set(note.words) & set(wanted):
                return note
    return None


def _words_of(turn: Turn, text: str) -> list[str]:
    return [token.simplified for token in analyse(turn.lexicon, text) if token.word]


async def why(turn: Turn, request: Request) -> bool:
    """About a word that the question names, or else about the last answer, or else about the open task."""
    task = turn.open_task
    named = _words_of(turn, " ".join(request.named))
    last = turn.session.undo
    corrected = claims.of_attempt(turn.record, last.attempt if last else turn.session.corrected)
    about_a_word = library.find_grammar(" ".join(named)) if named else []
    point = library.grammar().get(task.pattern if task else "") or next(iter(about_a_word), None)
    if note := _note_against(named, _words_of(turn, task.answer if task else "")):
        _show_note(turn, note)
    elif corrected and (not named or any(name in corrected[0].answer + corrected[0].replacement for name in named)):
        await corrections.why(turn, "")
    elif point:
        turn.say(pattern_card(turn, point).text, role="teaching")
        turn.say(tr("That is the nearest pattern here. To say more about your case, I would need a language model."))
    else:
        return not request.named and _explain_last_answer(turn)
    return True


def _explain_last_answer(turn: Turn) -> bool:
    attempt = attempts.get(turn.record, turn.session.undo.attempt) if turn.session.undo else None
    if attempt is None:
        turn.say(tr("I haven't marked anything wrong lately."))
        return True
    skill = attempt["contract"]["target_skill"]
    if point := library.grammar_by_item().get(skill):
        turn.say(pattern_card(turn, point).text, role="teaching")
        return True
    return what_it_means(turn, attempt["contract"]["expected_output"])


def _slip(turn: Turn, claim: FeedbackClaim) -> str:
    if claim.rule == "dictionary":
        return turn.display.inline(claim.why)
    change = claim_views.change(turn.display, claim)
    return change if claim.is_correction else tr("{change} (not certain)", change=change)


def list_mistakes(turn: Turn) -> None:
    recent = mistakes.recent(turn.record, MISTAKES_SHOWN)
    if not recent:
        turn.say(tr("I have no mistakes of yours on record."))
        return
    lines = [tr("Your latest slips:")]
    lines += [joined(" ", [turn.course.phrases.bullet, _slip(turn, claim)]) for claim in recent]
    if weak := mistakes.weak_sounds(turn.record, EXAMPLES_SHOWN):
        lines.append(tr("Weakest sounds: {sounds}.", sounds=turn.display.inline(", ".join(weak))))
    turn.say(joined("\n", lines), [] if turn.activity else [(tr("Review"), "/review")], role="feedback")


def answer_basic(turn: Turn, basic: Basic) -> None:
    """The question is repeated, so that a learner who was misunderstood can see it."""
    buttons = [(tr("Try it"), basic.command)] if basic.command and not turn.activity else []
    turn.say(joined("\n", [styled("bold", basic.question), basic.says]), buttons, role="teaching", long=True)
