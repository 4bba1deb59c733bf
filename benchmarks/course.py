"""Seeded learners who follow /today through the real tutor, with no model. See docs/benchmarks.md."""

import argparse
import asyncio
import statistics
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from engine.scheduling import due, goals
from tests.loopback.speech import SpeechServer
from tests.support.chat import Chat, make_app
from tests.support.follower import Follower

DAYS = 90


def report(name, follower, minutes):
    days = follower.days
    fitting = sum(abs(day.seconds / 60 - minutes) <= minutes / 5 for day in days)
    over = sum(day.seconds / 60 > 1.2 * minutes for day in days)
    connected = sum(day.connected for day in days) / sum(day.seconds for day in days)
    inputs = sum(day.review_inputs for day in days) / sum(day.reviews for day in days)
    again = sum(count - 1 for count in Counter(follower.texts).values())
    print(f"{name}, {minutes} minutes a day:")
    median = statistics.median(day.seconds for day in days) / 60
    backlog = due.backlog(follower.chat.record, "zh")
    print(f"  {fitting} of {len(days)} days within a fifth, {over} over; median {median:.1f} min")
    print(f"  {connected:.0%} of the time on sentences and texts; {inputs:.2f} inputs a review")
    print(f"  {len(follower.texts)} texts, {again} presented as new twice; {backlog} reviews left")
    if any(day.played for day in days):
        print(f"  {sum(day.heard >= 3 for day in days)} days with three or more sentences by ear")


async def beginner(app, days, seed):
    follower = Follower(Chat(app, f"beginner{seed}"), seed)
    await follower.chat.say("/settings minutes 15")
    met_on = None
    for number in range(1, days + 1):
        await follower.live_a_day()
        met_on = met_on or number * (goals.words_left(follower.chat.record, 1) == 0)
    report("A beginner", follower, 15)
    print(f"  all of HSK 1 met by day {met_on or 'none'}; {len(due.met(follower.chat.record))} words")
    return follower


async def hsk4(app, days, seed):
    follower = Follower(Chat(app, f"hsk4-{seed}"), seed)
    await follower.come_knowing(level=3)
    await follower.chat.say("/settings minutes 30")
    before = len(due.met(follower.chat.record))
    for _ in range(days):
        await follower.live_a_day()
    report("A learner of HSK 4", follower, 30)
    print(f"  {len(due.met(follower.chat.record)) - before} new words")
    return follower


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", nargs="*", default=["beginner", "hsk4"])
    parser.add_argument("--days", type=int, default=DAYS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--transcripts", type=Path, help="a folder to keep the chats in")
    parser.add_argument("--audio", action="store_true", help="with a loopback voice that fails one call in ten")
    arguments = parser.parse_args()
    async with AsyncExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        voice = await stack.enter_async_context(SpeechServer())
        voice.refused = range(10, 10**9, 10)
        app = make_app(Path(scratch), **(voice.as_edge if arguments.audio else {}))
        for name in arguments.learners:
            follower = await {"beginner": beginner, "hsk4": hsk4}[name](app, arguments.days, arguments.seed)
            if arguments.transcripts:
                lines = [f"> {next(iter(line.values()))}\n{answer}" for line, answer in follower.chat.log]
                (arguments.transcripts / f"{name}.txt").write_text("\n\n".join(lines), encoding="utf-8")
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
