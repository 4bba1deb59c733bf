"""What to say aloud: a due pronunciation card, a short sentence on known words, or a drill on a tone pattern."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from pydantic import BaseModel

from bot.orchestrator import context, guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.topics import in_dictionary
from bot.views.words import example_of
from engine import courses
from engine.courses.course import Feature
from engine.courses.english import MAX_WORDS
from engine.courses.mandarin import MAX_SYLLABLES, syllable_count
from engine.lexicon import pinyin
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Line, Word, has_han
from engine.path import sentences, texts
from engine.path.place import Place
from engine.path.units import Speech, Unit
from engine.practice import load
from engine.reports.progress import tries
from engine.scheduling import cards, due
from engine.skills import graph
from engine.store.record import Record

RECENT_WORDS = 12
# So many words have every tone pair many times over.
DRILLED_AMONG = 600
STARTER_WORDS = 20
_SANDHI_CHUNKS = {
    "不是": "is not",
    "不去": "not go",
    "不对": "not right",
    "很好": "very good",
    "一个": "one (of them)",
    "一天": "one day",
    "一本": "one (book)",
}


class PhraseProposal(BaseModel):
    """A phrase to say aloud."""

    phrase: str
    english: str


def is_sayable(word: Word) -> bool:
    return courses.of_text(word.hanzi).is_sayable(word)


def _is_worth_saying(word: Word) -> bool:
    """Tones are trained on two syllables or more."""
    return is_sayable(word) and syllable_count(word) != 1


def built_in_phrase(planner: Planner, fresh: Sequence[Word] = ()) -> Word:
    """`fresh` words are being taught in this round."""
    record = planner.record
    for card in due.speech(record, planner.course.code, 3):
        if is_sayable(word := card.word(record)):
            return word
    if phrase := _line_of_the_unit(planner):
        return phrase
    recent = [card.word(record) for card in cards.studied(record, planner.course.code, RECENT_WORDS)]
    words = [*fresh, *planner.rng.sample(recent, len(recent))]
    for word in words:
        if phrase := _example_to_say(record, word, fresh):
            return phrase
    whole_words = list(filter(_is_worth_saying, words))
    if whole_words:
        return min(whole_words, key=lambda word: _has_been_said(record, word))
    return word_or_chunk(record.lexicon, planner.course.first_phrase)


def line_to_say(lexicon: Lexicon, unit: Unit, lines: list[Speech], words: list[str]) -> Word | None:
    """The first short one with some of these words, and with no name, whose tones a learner could not look up."""
    for line in lines:
        tokens = texts.tokens_of(lexicon, unit, line.split)
        phrase = word_or_chunk(lexicon, line.text, line.english)
        is_read_as_kept = phrase.pinyin == " ".join(token.reading for token in tokens if token.reading)
        is_plain = is_read_as_kept and not any(token.is_name for token in tokens) and len(phrase.pinyin.split()) > 1
        if is_plain and is_sayable(phrase) and not sentences.words_in(unit, line).isdisjoint(words):
            return phrase
    return None


def _line_of_the_unit(planner: Planner) -> Word | None:
    """One that the learner has read in the current unit, and has not yet said."""
    at = Place(planner.record)
    if Feature.PATH not in planner.course.features or at.unit is None:
        return None
    read = at.parts_read()
    lines = [line for number, part in enumerate(at.unit.parts) if (at.unit.id, number) in read for line in part.lines]
    for line in planner.rng.sample(lines, len(lines)):
        phrase = line_to_say(planner.record.lexicon, at.unit, [line], at.unit.words)
        if phrase and not _has_been_said(planner.record, phrase):
            return phrase
    return None


def _example_to_say(record: Record, word: Word, fresh: Sequence[Word]) -> Word | None:
    """The word's example, if it is short, has not been drilled, and brings no new word."""
    example = example_of(record.lexicon, word)
    if example is None:
        return None
    phrase = word_or_chunk(record.lexicon, example.text, example.english)
    if not is_sayable(phrase) or cards.get(record, phrase.id):
        return None
    unmet = {new.hanzi for new in load.new_words(record, example.text)} - {new.hanzi for new in fresh}
    return None if unmet else phrase


def _has_been_said(record: Record, word: Word) -> bool:
    card = cards.get(record, word.id)
    return card is not None and card.speech is not None


def _phrase_on(planner: Planner, topic: str) -> Word | None:
    """A short example of a word on the topic, or else the word itself."""
    words = in_dictionary(planner, planner.wish.words) or planner.course.topic_words(planner.record.lexicon, topic)
    unsaid = [word for word in words[:RECENT_WORDS] if not _has_been_said(planner.record, word)] or words
    for word in unsaid:
        example = None if planner.wish.difficulty == "easier" else _example_to_say(planner.record, word, [word])
        if example or _is_worth_saying(word):
            return example or word
    return None


async def pick_phrase(planner: Planner) -> Word:
    return await phrase_on(planner, "") or built_in_phrase(planner)


async def phrase_on(planner: Planner, topic: str) -> Word | None:
    """None if nothing fits the topic. With no topic, a phrase that is due comes first."""
    record = planner.record

    async def guard(proposal: PhraseProposal) -> Word:
        line = await guards.taught_line(planner, planner.course, Line(proposal.phrase, proposal.english), 20)
        word = word_or_chunk(record.lexicon, line.text, line.english)
        guards.require(
            _is_worth_saying(word), f"Use 2 to {MAX_SYLLABLES} syllables, or up to {MAX_WORDS} English words."
        )
        new = [word.hanzi for word in load.new_words(record, line.text)]
        guards.require(load.Load(len(new)).allowed, f"At most two new words; these are new: {' '.join(new)}.")
        return word

    is_wished_for = topic or planner.wish.words
    if not is_wished_for and due.speech(record, planner.course.code, 1):
        return None
    learner = {**context.brief(record), "latest_words": context.latest_words(record)}
    data = {**learner, "topic": topic, "current_unit": planner.current_unit(), **planner.wish.model_dump()}
    proposed: Word | None = await planner.ask("phrase", data, PhraseProposal, guard)
    return proposed or (_phrase_on(planner, topic) if is_wished_for else None)


@lru_cache(4000)
def patterns_of(word: Word) -> tuple[str, ...]:
    """The tone skills that a two-syllable word drills."""
    spoken = speak([Token(word.hanzi, word.hanzi, 0, word.pinyin)])
    if len(spoken) != 2 or not has_han(word.hanzi):
        return ()
    first, second = spoken
    if second.base == "r" or first.written == pinyin.NEUTRAL:
        return ()
    if not first.rule:
        return (graph.pair_skill(first.tone, second.tone),)
    first_tone = first.written if first.rule == "third" else first.tone
    return graph.sandhi_skill(first.rule), graph.pair_skill(first_tone, second.written)


def _weakness(record: Record, skill: str) -> float:
    """A pattern never tried ranks between one that is mostly missed and one that is mostly right."""
    right, total = tries(record, skill)
    return (right + 1) / (total + 2)


def _own_words_by_pattern(record: Record) -> dict[str, list[Word]]:
    own = [card.word(record) for card in cards.studied_of_length(record, courses.MANDARIN.code, 2, DRILLED_AMONG)]
    for text, gloss in _SANDHI_CHUNKS.items():
        if len(due.met(record, [token.simplified for token in analyse(record.lexicon, text)])) == 2:
            own.append(word_or_chunk(record.lexicon, text, gloss))
    by_pattern = defaultdict(list)
    for word in own:
        for skill in patterns_of(word):
            by_pattern[skill].append(word)
    return by_pattern


def weakest_drills(record: Record, rng: Random, count: int) -> list[tuple[str, Word]]:
    """The weakest patterns, each with a word that the learner knows. A beginner gets the first words of the course."""
    by_pattern = _own_words_by_pattern(record)
    chosen: dict[str, tuple[str, Word]] = {}
    for skill in sorted(by_pattern, key=lambda skill: (_weakness(record, skill), rng.random())):
        word = rng.choice(by_pattern[skill])
        chosen.setdefault(word.id, (skill, word))
    drills = list(chosen.values())[:count]
    starters = [word for word in record.lexicon.level(1) if patterns_of(word) and word.id not in chosen]
    spare = [(patterns_of(word)[0], word) for word in starters[:STARTER_WORDS]]
    spare.sort(key=lambda drill: _weakness(record, drill[0]))
    return drills + spare[: min(count - len(drills), load.MAX_NEW_WORDS)]
