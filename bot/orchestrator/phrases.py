"""What to say aloud: a due pronunciation card, a short sentence on known words, or a drill on a tone pattern."""

from collections.abc import Sequence
from functools import lru_cache

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.views.words import example_of
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.sandhi import speak
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word, has_han
from engine.practice import load
from engine.reports.progress import tries
from engine.scheduling import cards, due
from engine.skills import graph
from engine.store.record import Record

MAX_SYLLABLES, MAX_ENGLISH_WORDS = 7, 12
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
    phrase: str
    english: str


def syllable_count(word: Word) -> int:
    return sum(syllable != "r5" for syllable in word.pinyin.split())


def is_sayable(word: Word) -> bool:
    return (
        0 < syllable_count(word) <= MAX_SYLLABLES
        if word.is_chinese
        else 0 < len(word.hanzi.split()) <= MAX_ENGLISH_WORDS
    )


def built_in_phrase(planner: Planner, fresh: Sequence[Word] = ()) -> Word:
    """`fresh` words are being taught in this round."""
    record, course = planner.record, planner.record.preferences.course
    for card in due.speech(record, course, 3):
        if is_sayable(word := card.word(record)):
            return word
    recent = [
        card.word(record)
        for card in cards.select(
            record, "AND course = ? AND queue IN ('review', 'declared') ORDER BY recall_due LIMIT 12", course
        )
    ]
    words = [*fresh, *planner.rng.sample(recent, len(recent))]
    for word in words:
        if (example := example_of(record.lexicon, word)) and is_sayable(
            chunk := word_or_chunk(record.lexicon, *example)
        ):
            unmet = (
                {new.hanzi for new in load.new_words(record, example.text)} - {new.hanzi for new in fresh}
                if course == "zh"
                else set()
            )
            if not unmet and not cards.get(record, chunk.id):
                return chunk
    whole_words = [word for word in words if is_sayable(word) and syllable_count(word) != 1]
    unsaid = [word for word in whole_words if not ((held := cards.get(record, word.id)) and held.speech)]
    return next(
        iter(unsaid or whole_words), word_or_chunk(record.lexicon, "你好" if course == "zh" else "nice to meet you")
    )


async def pick_phrase(planner: Planner) -> Word:
    record, course = planner.record, planner.record.preferences.course

    def guard(proposal: PhraseProposal) -> Word:
        text = (
            guards.chinese(planner, proposal.phrase, 20)
            if course == "zh"
            else guards.english(planner, proposal.phrase, 80)
        )
        word = word_or_chunk(
            record.lexicon, text, guards.english(planner, proposal.english, 80) if course == "zh" else ""
        )
        guards.require(
            is_sayable(word) and syllable_count(word) != 1,
            f"Use 2 to {MAX_SYLLABLES} syllables, or up to {MAX_ENGLISH_WORDS} English words.",
        )
        new = load.new_words(record, text)
        guards.require(
            load.Load(len(new)).allowed,
            f"At most two new words; these are new: {' '.join(word.hanzi for word in new)}.",
        )
        return word

    proposed = (
        None if due.speech(record, course, 1) else await planner.ask("phrase", {}, PhraseProposal, guard, tools=True)
    )
    return proposed or built_in_phrase(planner)


@lru_cache(4000)
def patterns_of(word: Word) -> tuple[str, ...]:
    """The tone skills that a two-syllable word drills."""
    spoken = speak([Token(word.hanzi, word.hanzi, 0, word.pinyin)])
    if len(spoken) != 2 or not has_han(word.hanzi) or spoken[1].base == "r" or spoken[0].written == 5:
        return ()
    first, second = spoken
    if first.rule:
        return graph.sandhi_skill(first.rule), graph.pair_skill(
            first.written if first.rule == "third" else first.tone, second.written
        )
    return (graph.pair_skill(first.tone, second.tone),)


def _weakness(record: Record, skill: str) -> float:
    """A pattern never tried ranks between one that is mostly missed and one that is mostly right."""
    right, total = tries(record, skill)
    return (right + 1) / (total + 2)


def tone_drills(planner: Planner, count: int) -> list[tuple[str, Word]]:
    """The weakest patterns, each with a word that the learner knows. A beginner gets the first words of the course."""
    record, lexicon = planner.record, planner.record.lexicon
    own = [
        card.word(record)
        for card in cards.select(record, "AND course = 'zh' AND queue IN ('review', 'declared') AND length(text) = 2")
    ]
    chunks = [word_or_chunk(lexicon, text, gloss) for text, gloss in _SANDHI_CHUNKS.items()]
    own += [
        chunk for chunk in chunks if len(due.met(record, (t.simplified for t in analyse(lexicon, chunk.hanzi)))) == 2
    ]
    by_pattern: dict[str, list[Word]] = {}
    for word in own:
        for skill in patterns_of(word):
            by_pattern.setdefault(skill, []).append(word)
    chosen: dict[str, tuple[str, Word]] = {}
    for skill in sorted(by_pattern, key=lambda skill: (_weakness(record, skill), planner.rng.random())):
        word = planner.rng.choice(by_pattern[skill])
        chosen.setdefault(word.id, (skill, word))
    drills = list(chosen.values())[:count]
    starters = [word for word in lexicon.level(1) if patterns_of(word) and word.id not in chosen][:20]
    spare = sorted(starters, key=lambda word: (_weakness(record, patterns_of(word)[0]), starters.index(word)))
    return drills + [(patterns_of(word)[0], word) for word in spare[: min(count - len(drills), load.MAX_NEW_WORDS)]]
