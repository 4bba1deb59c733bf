"""The next story: the model's if it measures up, else a shipped one, else a few lines on the learner's own words."""

import asyncio
from collections.abc import Set
from typing import NamedTuple

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.fitting import LEAST_KNOWN, MOST_KNOWN, Measure, fit, measure
from bot.orchestrator.planner import Planner
from engine.content import library
from engine.content.stories import Question, Story, StoryTemplate
from engine.lexicon.words import HAN_RUN, Line
from engine.scheduling import due
from engine.store import events

FEWEST_FOR_A_MODEL = 60
KNOWN_WORDS_SENT = 700
REMEMBERED_STORIES = 40
FEW_LINES = 4
# A model cannot count words exactly, and a slightly easy story is better than none of its own.
EASIEST_ON_RETRY = 0.97


class Told(NamedTuple):
    """`too_few_words` marks a few lines in place of a story."""

    story: Story
    measure: Measure
    too_few_words: bool = False
    off_topic: bool = False


class Pair(BaseModel):
    chinese: str
    english: str


class StoryProposal(BaseModel):
    title: Pair
    lines: list[Pair]
    names: list[str]
    question: Pair
    answer: Pair
    wrong_answers: list[Pair]


async def next_story(planner: Planner, topic: str) -> Told:
    record = planner.record
    known = due.known(record)
    served = [
        event.data
        for event in events.latest(record, "content_served", 4 * REMEMBERED_STORIES)
        if event.data.get("content") == "story"
    ]
    interests = [*record.preferences.interests, *due.categories(record)]
    if len(known) >= FEWEST_FOR_A_MODEL and planner.has_model:
        data = {
            "topic": topic,
            "known_words": " ".join(_commonest(planner, known)),
            "recent_titles": [story.get("title") for story in served[:10]],
        }
        easiest = iter((MOST_KNOWN, EASIEST_ON_RETRY))
        if told := await planner.ask(
            "story",
            data,
            StoryProposal,
            lambda proposal: _guard(planner, proposal, known, served, next(easiest)),
            tools=True,
        ):
            return told
    sources = [story.get("source", "") for story in served[:REMEMBERED_STORIES]]
    return await asyncio.to_thread(_shipped, planner, known, sources, topic, interests) or _few_lines(planner, known)


def _commonest(planner: Planner, known: Set[str]) -> list[str]:
    words = [word for hanzi in known if (word := planner.record.lexicon.get(hanzi))]
    return [word.hanzi for word in sorted(words, key=lambda word: (word.hsk or 9, -word.frequency))[:KNOWN_WORDS_SENT]]


def _guard(
    planner: Planner, proposal: StoryProposal, known: Set[str], served: list[dict[str, str]], easiest: float
) -> Told:
    def line(pair: Pair, longest: int = 80) -> Line:
        return Line(
            guards.chinese(planner, pair.chinese, longest, role_play=True),
            guards.english(planner, pair.english, 4 * longest, role_play=True),
        )

    guards.require(4 <= len(proposal.lines) <= 20, "Write 4 to 20 lines.")
    options = [line(pair, 24) for pair in (proposal.answer, *proposal.wrong_answers)]
    guards.require(
        2 <= len({option.text for option in options}) == len(options) <= 4,
        "Give one to three wrong answers, all different.",
    )
    story = Story(
        source="model",
        title=line(proposal.title, 30),
        lines=[line(pair) for pair in proposal.lines],
        names=_names(planner, proposal.names),
        question=Question(ask=line(proposal.question, 40), answer=options[0], wrong=options[1:]),
    )
    guards.require(40 <= len(story.text) <= 400, "Write 40 to 400 characters in all.")
    guards.require(
        all(story.title.text != earlier.get("title") for earlier in served[:10]), "The learner has just read that one."
    )
    return Told(story, _graded(measure(planner.record.lexicon, story, known), easiest))


def _graded(found: Measure, easiest: float) -> Measure:
    new = " ".join(found.new)
    guards.require(
        found.share >= LEAST_KNOWN,
        f"Only {found.share:.0%} of the words are known, and 90-95% must be. Replace some of: {new}.",
    )
    guards.require(
        found.share <= easiest,
        f"{found.share:.0%} of the words are known. Add a new word, used two or three times, to reach 90-95%.",
    )
    guards.require(
        len(found.met_once) <= 1, f"Each new word must come back. Repeat or replace: {' '.join(found.met_once)}."
    )
    return found


def _names(planner: Planner, names: list[str]) -> dict[str, str]:
    """Names are left out of the count, so a hard word must not pass as one."""
    lexicon = planner.record.lexicon
    guards.require(len(names) <= 4, "Use at most four names.")
    readings = {}
    for name in names:
        word = lexicon.get(name)
        guards.require(
            HAN_RUN.fullmatch(name) and 2 <= len(name) <= 4 and all(map(lexicon.get, name)),
            f"{name!r} is not a name of 2-4 characters.",
        )
        if word is None or word.pos == "name" or (name[0] in "小老阿" and not word.hsk):
            readings[name] = (
                word.pinyin if word else " ".join(lexicon.readings(character)[0].pinyin for character in name)
            )
    return readings


def _is_about(template: StoryTemplate, topic: str) -> bool:
    text = " ".join(
        [
            *template.title,
            *template.topics,
            *(part for values in template.slots.values() for value in values for part in value),
        ]
    )
    return bool(topic) and (
        library.find_topic(topic) in template.topics or topic.lower().removesuffix("s") in text.lower()
    )


def _shipped(planner: Planner, known: Set[str], read: list[str], topic: str, interests: list[str]) -> Told | None:
    """A story not read lately comes first, then the topic asked for, the fit, the interests and the harder story."""
    fitted = [(template, *fit(planner.record.lexicon, template, known, planner.rng)) for template in library.stories()]
    readable = [entry for entry in fitted if entry[2].share >= LEAST_KNOWN]

    def cost(entry: tuple[StoryTemplate, Story, Measure]) -> float:
        template, _, found = entry
        liked = any(_is_about(template, interest) for interest in interests)
        return (
            _staleness(template.id, read)
            - 30 * _is_about(template, topic)
            + found.distance
            - 1.5 * liked
            - 0.5 * template.level
            + planner.rng.random()
        )

    if not readable:
        return None
    template, story, found = min(readable, key=cost)
    return Told(story, found, off_topic=bool(topic) and not _is_about(template, topic))


def _staleness(story: str, read: list[str]) -> float:
    """One of the last ten outweighs everything else; an older one only a poor fit."""
    if story not in read:
        return 0
    return 200 - read.index(story) if story in read[:10] else 14 - read.index(story) / 5


def _few_lines(planner: Planner, known: Set[str]) -> Told:
    lexicon, rng = planner.record.lexicon, planner.rng
    met = due.met(planner.record) | known
    lines = [Line(*example) for hanzi in sorted(met)[:400] for example in lexicon.examples(hanzi)[:1]]

    def told(chosen: list[Line]) -> Story:
        english = [Line(line.english) for line in chosen]
        ask = Line(chosen[0].text, "What does this mean?")
        return Story(
            source="lines",
            title=Line("", "A few lines"),
            lines=rng.sample(chosen, len(chosen)),
            question=Question(ask=ask, answer=english[0], wrong=english[1:]),
        )

    starters = [Line("你好！", "Hello!"), Line("谢谢！", "Thank you!")]
    easy = {line.english: line for line in lines if not measure(lexicon, told([line, line]), met).new}
    own = [Line(word.hanzi + "。", word.gloss) for hanzi in sorted(met)[:40] if (word := lexicon.get(hanzi))]
    pool = list(easy.values()) if len(easy) > 1 else own if len(own) > 1 else starters
    story = told(rng.sample(pool, min(FEW_LINES, len(pool))))
    return Told(story, measure(lexicon, story, met), too_few_words=True)
