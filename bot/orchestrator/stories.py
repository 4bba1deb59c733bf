"""The next story: the model's if it measures up, else a shipped one, else a few lines on the learner's own words."""

import math
import re
from collections.abc import Set
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.meaning.wishes import Wish
from bot.orchestrator import context, guards
from bot.orchestrator.fitting import LEAST_KNOWN, MOST_KNOWN, Measure, Telling, fit, measure, search
from bot.orchestrator.planner import Planner
from engine import courses, worker
from engine.content import library
from engine.content.stories import Question, Story, StoryTemplate
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN_RUN, Line
from engine.path.place import Place
from engine.scheduling import due
from engine.store import events
from engine.store.record import Record
from engine.wording import tr

FEWEST_FOR_A_MODEL = 60
KNOWN_WORDS_SENT = 700
REMEMBERED_STORIES = 40
RUNNERS_UP = 2
ESTIMATE_IS_WITHIN = 0.02
RECENT_STORIES = 10
FEW_LINES = 4
NEW_IN_A_STARTER = 2
# With every new word glossed, this many still beats a few loose lines.
MOST_NEW_IN_A_STARTER = 4
# A model cannot count words exactly, and a slightly easy story is better than none of its own.
EASIEST_ON_RETRY = 0.97


class ChosenStory(NamedTuple):
    """A story, and how it fits the learner and what they asked for."""

    story: Story
    measure: Measure
    # It is a few lines in place of a story.
    too_few_words: bool = False
    off_topic: bool = False


class Pair(BaseModel):
    """A line and its English."""

    chinese: str
    english: str


class StoryProposal(BaseModel):
    """A story and its question."""

    title: Pair
    lines: list[Pair]
    names: list[str]
    question: Pair
    answer: Pair
    wrong_answers: list[Pair]


def _unit_topic(record: Record) -> list[str]:
    unit = Place(record).unit
    return [unit.topic] if unit else []


async def next_story(planner: Planner, topic: str) -> ChosenStory:
    record = planner.record
    if written := await written_story(planner, topic):
        return written
    wishes = _Wishes(
        topic=topic,
        interests=[*_unit_topic(record), *record.preferences.interests, *due.categories(record)],
        read=[facts.get("source", "") for facts in events.served(record, "story", REMEMBERED_STORIES)],
        manner=planner.wish,
    )
    chosen, planner_state = await worker.REPORTS.run(
        _built_in, record.lexicon, due.known(record), due.met(record), wishes, planner.rng
    )
    planner.rng.setstate(planner_state)
    return chosen


async def written_story(planner: Planner, topic: str) -> ChosenStory | None:
    """A model's story, if there is a model and the learner knows enough words for one."""
    known = due.known(planner.record) if planner.can("story") else set()
    if len(known) < FEWEST_FOR_A_MODEL:
        return None
    titles = [facts.get("title") for facts in events.served(planner.record, "story", RECENT_STORIES)]
    easiest = iter((1.0, 1.0) if planner.wish.difficulty == "easier" else (MOST_KNOWN, EASIEST_ON_RETRY))

    async def guard(proposal: StoryProposal) -> ChosenStory:
        limit = next(easiest)
        story = await _story(planner, proposal)
        guards.require(story.title.text not in titles, "The learner has just read that one.")
        return ChosenStory(story, _graded(measure(planner.record.lexicon, story, known), limit))

    in_order = await worker.REPORTS.run(commonest, planner.record.lexicon, known)
    data = {
        **context.brief(planner.record),
        "known_words": " ".join(in_order),
        "recent_titles": titles,
        "topic": topic,
        "current_unit": planner.current_unit(),
        **planner.wish.model_dump(),
    }
    return await planner.ask("story", data, StoryProposal, guard, tools=["measure_text"])


def commonest(lexicon: Lexicon, known: Set[str]) -> list[str]:
    words = [word for hanzi in known if (word := lexicon.get(hanzi))]
    words.sort(key=lambda word: (word.hsk or 9, -word.frequency))
    return [word.hanzi for word in words[:KNOWN_WORDS_SENT]]


async def _story(planner: Planner, proposal: StoryProposal) -> Story:
    async def line(pair: Pair, longest: int) -> Line:
        proposed = Line(pair.chinese, pair.english)
        return await guards.taught_line(planner, courses.MANDARIN, proposed, longest, role_play=True)

    guards.require(4 <= len(proposal.lines) <= 20, "Write 4 to 20 lines.")
    options = [await line(pair, 24) for pair in (proposal.answer, *proposal.wrong_answers)]
    different = {option.text for option in options}
    guards.require(2 <= len(different) == len(options) <= 4, "Give one to three wrong answers, all different.")
    story = Story(
        source="model",
        title=await line(proposal.title, 30),
        lines=[await line(pair, 80) for pair in proposal.lines],
        names=_names(planner.record.lexicon, proposal.names),
        question=Question(ask=await line(proposal.question, 40), answer=options[0], wrong=options[1:]),
    )
    guards.require(40 <= len(story.text) <= 400, "Write 40 to 400 characters in all.")
    return story


def _graded(found: Measure, easiest: float) -> Measure:
    too_hard = f"Only {found.share:.0%} of the words are known, and 90-95% must be."
    guards.require(found.share >= LEAST_KNOWN, f"{too_hard} Replace some of: {' '.join(found.new)}.")
    too_easy = f"{found.share:.0%} of the words are known."
    guards.require(found.share <= easiest, f"{too_easy} Add a new word, used two or three times, to reach 90-95%.")
    once = found.met_once
    guards.require(len(once) <= 1, f"Each new word must come back. Repeat or replace: {' '.join(once)}.")
    return found


def _names(lexicon: Lexicon, names: list[str]) -> dict[str, str]:
    """Each name's reading. Names are left out of the count, so a hard word must not pass as one."""
    guards.require(len(names) <= 4, "Use at most four names.")
    readings = {}
    for name in names:
        could_be_a_name = HAN_RUN.fullmatch(name) and 2 <= len(name) <= 4 and all(map(lexicon.get, name))
        guards.require(could_be_a_name, f"{name!r} is not a name of 2-4 characters.")
        word = lexicon.get(name)
        if word is None:
            readings[name] = " ".join(lexicon.readings(character)[0].pinyin for character in name)
        elif word.pos == "name" or (name[0] in "小老阿" and not word.hsk):
            readings[name] = word.pinyin
    return readings


class _Wishes(NamedTuple):
    """What decides among the shipped stories, apart from their fit."""

    topic: str
    interests: list[str]
    # The ids of the stories read, the latest first.
    read: list[str]
    manner: Wish


def _built_in(
    lexicon: Lexicon, known: Set[str], met: Set[str], wishes: _Wishes, rng: Random
) -> tuple[ChosenStory, tuple[Any, ...]]:
    """A story without a model. This runs in a helper process, so the generator's state goes back with it."""
    familiar = {*met, *known}
    chosen = _shipped(lexicon, known, wishes, rng) or _starter(lexicon, familiar, wishes.read)
    return chosen or _few_lines(lexicon, familiar, rng), rng.getstate()


def _starter(lexicon: Lexicon, met: Set[str], read: list[str]) -> ChosenStory | None:
    """A story for the first days. It is too short for a share of known words, so its new ones are counted."""
    stories = [template.tell({}) for template in library.starters() if template.id not in read[:RECENT_STORIES]]
    options = [ChosenStory(story, measure(lexicon, story, met)) for story in stories]
    options.sort(key=lambda option: (option.story.source in read, max(NEW_IN_A_STARTER, len(option.measure.new))))
    return next((option for option in options if len(option.measure.new) <= MOST_NEW_IN_A_STARTER), None)


def _is_about(template: StoryTemplate, topic: str) -> bool:
    return bool(topic) and template.id in _stories_about(topic)


@lru_cache(500)
def _stories_about(topic: str) -> set[str]:
    listed_as = library.find_topic(topic)
    naming = re.compile(rf"(?<![a-z]){re.escape(topic.lower().removesuffix('s'))}")
    found = set()
    for template in library.stories():
        slot_words = [part for values in template.slots.values() for value in values for part in value]
        if listed_as in template.topics or naming.search(
            " ".join([*template.title, *template.topics, *slot_words]).lower()
        ):
            found.add(template.id)
    return found


def _unwantedness(template: StoryTemplate, wishes: _Wishes, rng: Random) -> float:
    """A story not read lately comes first, then the topic asked for, the interests and the harder story."""
    cost = _staleness(template.id, wishes.read) - 0.5 * template.level + rng.random()
    cost -= 6 * wishes.manner.harder_by * template.level + wishes.manner.longer_by * len(template.lines)
    if _is_about(template, wishes.topic):
        cost -= 30
    if any(_is_about(template, interest) for interest in wishes.interests):
        cost -= 1.5
    return cost


def _shipped(lexicon: Lexicon, known: Set[str], wishes: _Wishes, rng: Random) -> ChosenStory | None:
    """The one that is most wanted and fits best. None is searched or measured once it could no longer win."""
    ranked = sorted(((_unwantedness(one, wishes, rng), one) for one in library.stories()), key=itemgetter(0))
    searched: list[tuple[float, float, StoryTemplate, list[Telling]]] = []
    for unwanted, template in ranked:
        if sum(estimate < unwanted for estimate, *_ in searched) >= RUNNERS_UP:
            break
        tellings = search(lexicon, template, known, rng)
        if tellings[0].share >= LEAST_KNOWN - ESTIMATE_IS_WITHIN:
            searched.append((unwanted + tellings[0].cost, unwanted, template, tellings))
    least, chosen = math.inf, None
    for estimate, unwanted, template, tellings in sorted(searched, key=itemgetter(0)):
        if estimate >= least:
            break
        story, found = fit(lexicon, template, known, tellings)
        if found.share >= LEAST_KNOWN and unwanted + found.distance < least:
            least = unwanted + found.distance
            chosen = ChosenStory(story, found, off_topic=bool(wishes.topic) and not _is_about(template, wishes.topic))
    return chosen


def _staleness(story: str, read: list[str]) -> float:
    """One of the last ten outweighs everything else; an older one only a poor fit."""
    if story in read[:RECENT_STORIES]:
        return 200 - read.index(story)
    if story in read:
        return 14 - read.index(story) / 5
    return 0


def _as_story(lines: list[Line], rng: Random) -> Story:
    """Loose lines, with a question on the first."""
    meanings = [Line(line.english) for line in lines]
    question = Question(ask=Line(lines[0].text, tr("What does this mean?")), answer=meanings[0], wrong=meanings[1:])
    title = Line("", tr("A few lines"))
    return Story(source="lines", title=title, lines=rng.sample(lines, len(lines)), question=question)


def _few_lines(lexicon: Lexicon, met: Set[str], rng: Random) -> ChosenStory:
    """Examples with no new word in them or, failing that, the learner's words alone."""
    examples = [example for hanzi in sorted(met)[:400] for example in lexicon.examples(hanzi)[:1]]
    easy = {line.english: line for line in examples if not measure(lexicon, _as_story([line, line], rng), met).new}
    own = [Line(word.hanzi + "。", word.gloss) for hanzi in sorted(met)[:40] if (word := lexicon.get(hanzi))]
    starters = [Line("你好！", "Hello!"), Line("谢谢！", "Thank you!")]
    pool = next(lines for lines in (list(easy.values()), own, starters) if len(lines) > 1)
    story = _as_story(rng.sample(pool, min(FEW_LINES, len(pool))), rng)
    return ChosenStory(story, measure(lexicon, story, met), too_few_words=True)
