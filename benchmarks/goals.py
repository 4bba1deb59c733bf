"""A seeded learner with a goal, and practice papers at each level, through the real tutor."""

import asyncio
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks.common import lexicon
from engine.lexicon.grading import beyond_level
from engine.practice import sittings
from engine.scheduling import goals
from tests.support.chat import Chat, make_app
from tests.support.follower import Follower

GOAL_DAYS = 90


async def goal(folder: Path) -> None:
    follower = Follower(Chat(make_app(folder)), 1)
    chat = follower.chat
    await follower.come_knowing(level=4)
    await chat.say(f"/goal hsk 5 in {GOAL_DAYS} days")
    forecast = goals.standing(chat.record, chat.record.preferences.goal)
    met_on = None
    for day in range(1, GOAL_DAYS + 1):
        await follower.live_a_day()
        chat.log.clear()
        met_on = met_on or day * (goals.words_left(chat.record, 5) == 0)
    minutes = [day.seconds / 60 for day in follower.days]
    print(f"HSK 5 in {GOAL_DAYS} days: {forecast.words_left} words, all met by day {met_on or 'none'}")
    print(f"  forecast {forecast.words_a_day} words and {forecast.minutes_a_day} minutes a day")
    print(f"  took {sum(minutes) / GOAL_DAYS:.0f} on average and {max(minutes):.0f} at most")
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
    for part in (goal, papers):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                asyncio.run(part(Path(scratch)))
