"""Open a long book in the chat, and turn its pages. Its clauses are real ones, shuffled so that few repeat."""

import asyncio
import random
import re
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.common import rows, spread
from tests.support.chat import Chat, make_app

SIZES = (100_000, 1_000_000, 3_000_000)


def book(length: int) -> str:
    sentences = [
        row["sentence"] for name in ("cpp-polyphones/polyphones", "mucgec/learner") for row in rows(f"text/{name}.tsv")
    ]
    clauses = re.findall("[一-鿿]{4,}", " ".join(sentences))
    rng = random.Random(length)

    def clause() -> str:
        return rng.choice(clauses)[:5] + rng.choice(clauses)[-4:]

    lines = [f"{clause()}，{clause()}，{clause()}，{clause()}。" for _ in range(length // 41)]
    lines[::150] = [f"第{number + 1}回 {clause()}" for number in range(len(lines[::150]))]
    return "\n".join(lines)


async def main(folder: Path) -> None:
    chat = Chat(make_app(folder))
    chat.know_first(600)
    for size in (20_000, *SIZES):
        path = folder / "book.txt"
        path.write_text(book(size), encoding="utf-8")
        started = time.perf_counter()
        await chat.send(file=path, caption="/read")
        await chat.tap("Read")
        opened = time.perf_counter() - started
        turns = []
        for _ in range(40):
            started = time.perf_counter()
            await chat.tap("Next")
            turns.append(time.perf_counter() - started)
        memory = max(child.memory_info().rss for child in psutil.Process().children())
        print(f"{size:,} characters: first page {opened:.1f} s; a turn {spread(turns)}; helper {memory / 1e6:.0f} MB")
    await chat.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
