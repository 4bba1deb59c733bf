"""Seeded learners with a goal, a year from zero, and practice papers at each level, through the real tutor."""

import asyncio
import sys
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path
from random import Random

from benchmarks.common import lexicon
from benchmarks.simulation import Learner, with_imported_deck
from engine.lexicon.grading import beyond_level
from engine.practice import sittings
from engine.scheduling import goals
from engine.store import events
from tests.support.chat import Chat, make_app

GOAL_DAYS = 90
YEAR = 365
MOST_STEPS_A_DAY = 25


async def through_the_day(learner: Learner, only_rounds: bool) -> float:
    """Follow /today to its end, and give the minutes spent in rounds."""
    chat = learner.chat
    minutes = 0.0
    for _ in range(MOST_STEPS_A_DAY):
        plan = await chat.say("/today", seconds=0)
        if "Continue" not in plan.buttons or (only_rounds and "(done)" in plan.text.splitlines()[1]):
            break
        began = chat.now
        kind = (await chat.tap("Continue")).activity
        while chat.last.activity:
            await learner.answer()
        if "Read" in chat.last.buttons:
            await chat.tap("Read")
        minutes += (chat.now - began).total_seconds() / 60 * (kind == "review")
    chat.log.clear()
    return minutes


async def goal(folder: Path) -> None:
    """The forecast is of the rounds, so this learner does only those."""
    learner = Learner(Chat(make_app(folder)), 1)
    chat = learner.chat
    await with_imported_deck(learner, folder, top_level=4)
    first = chat.now
    await chat.say(f"/goal hsk 5 in {GOAL_DAYS} days")
    forecast = goals.standing(chat.record, chat.record.preferences.goal)
    minutes = []
    met_on = None
    for day in range(GOAL_DAYS):
        chat.now = first + timedelta(days=day, hours=1)
        minutes.append(await through_the_day(learner, only_rounds=True) if learner.rng.random() < 0.93 else 0)
        met_on = met_on or (day + 1) * (goals.words_left(chat.record, 5) == 0)
    print(f"HSK 5 in {GOAL_DAYS} days: {forecast.words_left} words, all met by day {met_on or 'none'}")
    print(f"  forecast {forecast.words_a_day} words and {forecast.minutes_a_day} minutes a day")
    print(f"  took {sum(minutes) / GOAL_DAYS:.0f} on average and {max(minutes):.0f} at most")
    print(f"  with {minutes.count(0)} days missed")
    await chat.app.close()


async def year(folder: Path) -> None:
    learner = Learner(Chat(make_app(folder)), 2)
    chat = learner.chat
    first = chat.now
    for day in range(YEAR):
        chat.now = first + timedelta(days=day, hours=1)
        await through_the_day(learner, only_rounds=False)
    for quarter in range(4):
        since, until = (first.timestamp() + 86_400 * YEAR * part / 4 for part in (quarter, quarter + 1))

        def during(kind: str, since: float = since, until: float = until) -> list[events.Event]:
            return [event for event in events.latest(chat.record, kind, -1, since) if event.ts < until]

        served = [event.data for event in during("content_served")]
        stories = Counter(one["source"] for one in served if one["content"] == "story")
        scenes = Counter(one["scenario"] for one in served if one["content"] == "scenario")
        lines = Counter(event.data["line"] for event in during("line_asked"))
        print(
            f"Quarter {quarter + 1}: {len(during('card_added'))} new cards; stories {stories.total()}, different"
            f" {len(stories)}; scenes {scenes.total()}, different {len(scenes)};"
            f" articles {len(during('article_opened'))};"
            f" rounds' lines {lines.total()}, different {len(lines)}, the commonest {max(lines.values())} times"
        )
    await chat.app.close()


async def papers(folder: Path) -> None:
    """A learner answers rightly if they know a question's words and nine tenths of its text, and else guesses."""
    rng = Random(0)
    for level in range(1, 7):
        sitting = sittings.set_paper(lexicon(), "paper-", level, ["listening", "reading", "writing"], is_resit=False)
        marked = [item for item in sitting.items if item.kind != "free"]
        scores = []
        for own_level in range(7):
            right = 0
            for item in marked:
                text = "".join([*(said for _, said in item.heard), item.text, item.ask, item.answer])
                words = len(beyond_level(lexicon(), text, 0, sitting.names))
                follows = len(beyond_level(lexicon(), text, own_level, sitting.names)) <= words / 10
                knows = follows and not beyond_level(lexicon(), "，".join(item.words), own_level)
                right += knows or rng.choice(item.options or [""]) == item.answer
            scores.append(f"{right / len(marked):.0%}")
        print(f"HSK {level} paper, for learners of levels 0 to 6:", " ".join(scores))


if __name__ == "__main__":
    for part in (goal, year, papers):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                asyncio.run(part(Path(scratch)))
