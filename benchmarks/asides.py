"""What becomes of asides and of answers with no model. The router was written with no sight of the set in `unread`."""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from bot.orchestrator.trial_sets import rows
from tests.support.asides import fate_of_answer, fate_of_aside
from tests.support.chat import make_app

UNREAD = Path(__file__).parent / "unread"


async def measure(folder: Path | None, show: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        fates: Counter[str] = Counter()
        for number, row in enumerate(rows("asides", folder)):
            fate, reply = await fate_of_aside(app, row, f"aside{number}")
            fates[fate] += 1
            if show and fate != "right":
                print(fate, row, repr(reply)[:150].replace("\n", " "))
        print(f"{fates.total()} asides:", dict(fates))
        answers = rows("answers", folder)
        mistaken = 0
        for number, row in enumerate(answers):
            is_answer, reply = await fate_of_answer(app, row, f"answer{number}")
            mistaken += not is_answer
            if show and not is_answer:
                print(row, repr(reply)[:150].replace("\n", " "))
        print(f"{len(answers)} answers: {mistaken} taken for an aside")
        await app.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--read", action="store_true", help="the shipped set instead, with each miss shown")
    arguments = parser.parse_args()
    asyncio.run(measure(None if arguments.read else UNREAD, show=arguments.read))
