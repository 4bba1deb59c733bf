"""The replies to beginners' questions with no model, written out for a reader to judge. See docs/benchmarks.md."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.meaning import UNREAD
from tests.support.chat import Chat, make_app
from tests.support.states import table


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=UNREAD)
    with tempfile.TemporaryDirectory() as scratch:
        app = make_app(Path(scratch))
        for number, row in enumerate(table(parser.parse_args().folder / "beginners.tsv"), 1):
            reply = await Chat(app, f"learner{number}").say(row["text"])
            print(f"## {number}. {row['text']}\n{reply.text.partition('Next time (tiny)')[0].strip()}")
            print(f"Buttons: {list(reply.buttons)}\n")
        await app.close()


if __name__ == "__main__":
    asyncio.run(main())
