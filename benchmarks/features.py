"""How long each command takes in the chat, for a new learner and for one of ten years. `NAME…` runs only those."""

import asyncio
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.common import lexicon
from benchmarks.traffic import seed
from tests.support.chat import Chat, make_app

TIMES = 11
TEN_YEARS = (3650, 3640, 3600, 3400, 3000, 2400, 1600, 800, 200, 30)
PLAIN = "today continue path review speak story tones sounds grammar scenario words progress hsk goal settings exam"


def messages(number: int) -> dict[str, str]:
    """Each round looks other words up, so that no cache answers."""
    word = lexicon().level(3)[7 * number + 5]
    example = lexicon().examples(word.hanzi)[0].text
    return {f"/{name}": f"/{name}" for name in PLAIN.split()} | {
        "/word, characters": f"/word {word.hanzi}",
        "/word, English": f"/word {word.senses[0]}",
        "/word, pinyin": f"/word {word.marked}",
        "a question": f"how do I say {word.senses[0]}?",
        "a sentence": example,
        "/write": f"/write {example}",
    }


async def main(folder: Path, wanted: list[str]) -> None:
    seed(folder, 1, words=5000, days_ago=TEN_YEARS)
    app = make_app(folder, yidian_synchronous="FULL")
    learners = {"new": Chat(app, "new"), "ten years": Chat(app, "1")}
    times = {name: {who: [] for who in learners} for name in messages(0) if not wanted or name in wanted}
    for number in range(TIMES):
        for name, own in times.items():
            for who, chat in learners.items():
                chat.now = max(chat.now if number else datetime.now(UTC), datetime.now(UTC))
                started = time.perf_counter()
                await chat.say(messages(number)[name])
                own[who].append(time.perf_counter() - started)
                await chat.say("/stop")
    for name, own in times.items():
        medians = ", ".join(f"{who} {1000 * statistics.median(seconds[1:]):.0f} ms" for who, seconds in own.items())
        print(f"{name}: {medians}")
    await app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), sys.argv[1:]))
