"""Each kind of input at a tenth of its limit and at the limit, through the real process, while another learner taps.

Then the reader's own targets. YIDIAN_TEST_FONT names a font with Chinese characters, in which the photo is drawn.
"""

import asyncio
import os
import sqlite3
import string
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.common import lexicon, p95, spread
from benchmarks.traffic import Crowd, crowd, memory_mb, query, seed
from bot.tutor.routing import MAX_TEXT
from engine.decks.anki import MAX_REVIEWS
from engine.decks.rows import MAX_FILE_BYTES, MAX_ROWS
from engine.reading.document import MAX_CHARACTERS
from engine.reading.pdf import MAX_PAGES
from tests.loopback.telegram import buttons_of
from tests.support import books

BYSTANDER = 1
# Each input comes from a learner of its own.
LEARNERS = 50
BOOK_CHARACTERS = 200_000
LINES_A_PDF_PAGE = 25


class Input(NamedTuple):
    """A kind of input, and how to make one of a share of its limit."""

    name: str
    make: Callable[[float], str | bytes]
    # The buttons and commands that take it on to its end.
    taps: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    has_history: bool = False


def sentences(characters: float) -> list[str]:
    """The shipped examples, joined in pairs at random so that a cache of clauses cannot help."""
    words = [word for level in range(1, 7) for word in lexicon().level(level)]
    pool = [line.text for word in words for line in lexicon().examples(word.hanzi)]
    rng = Random(0)
    found: list[str] = []
    length = 0
    while length + 80 < characters:
        found.append(rng.choice(pool)[:-1] + rng.choice(pool))
        length += len(found[-1]) + 1
    return found


def word_list(share: float) -> bytes:
    words = [word for word in lexicon().all_costs() if len(word) == 2]
    return "\n".join(words[: int(share * MAX_ROWS)]).encode()


def epub(characters: float) -> bytes:
    return books.epub(["".join(f"<p>{line}</p>" for line in sentences(characters))])


def pdf(share: float) -> bytes:
    lines = sentences(share * MAX_CHARACTERS)[: int(share * MAX_PAGES) * LINES_A_PDF_PAGE]
    return books.pdf([lines[start : start + LINES_A_PDF_PAGE] for start in range(0, len(lines), LINES_A_PDF_PAGE)])


def nonsense(words: int, letters: int) -> str:
    rng = Random(words)
    return " ".join("".join(rng.choices(string.ascii_lowercase, k=letters)) for _ in range(words))


def give_history(folder: Path, user: int, share: float) -> None:
    """Copy the learner's reviews until there are that share of the most that an import may bring."""
    with closing(sqlite3.connect(folder / "data/yidian.db", timeout=60)) as db, db:
        columns = ", ".join(name for _, name, *_ in db.execute("PRAGMA table_info(events)") if name != "id")
        own = f"SELECT {columns} FROM events WHERE learner = {user} AND type = 'review'"
        while (missing := int(share * MAX_REVIEWS) - db.execute(f"SELECT count(*) FROM ({own})").fetchone()[0]) > 0:
            db.execute(f"INSERT INTO events ({columns}) {own} LIMIT {missing}")


def chinese(share: float) -> str:
    return "".join(sentences(share * MAX_TEXT))


INPUTS = [
    Input("pasted Chinese", chinese),
    Input("/write", lambda share: f"/write {chinese(share)}"),
    Input("pasted English", lambda share: "He go to the shops yesturday. " * int(share * MAX_TEXT / 30)),
    Input("one letter, repeated", lambda share: "a" * int(share * MAX_TEXT)),
    Input("letters in a lesson", lambda share: nonsense(1, int(share * MAX_TEXT)), before=("/english",)),
    Input("nonsense in a lesson", lambda share: nonsense(int(share * 450), 8), before=("/english",)),
    Input("/add shi,shi,…", lambda share: "/add " + "shi," * int(share * 1020)),
    Input("word list, /tones", word_list, ("Add them", "I already know these", "/tones")),
    Input("/export all", lambda share: "/export all", has_history=True),
    Input("/forget", lambda share: "/forget", ("Yes",), has_history=True),
    Input("lines of 900 words", lambda share: ("朋友 " * 900 + "\n").encode() * int(share * MAX_FILE_BYTES / 6400)),
    Input("text file", lambda share: "\n".join(sentences(share * MAX_CHARACTERS)).encode(), ("Read it",)),
    Input("EPUB", lambda share: epub(share * MAX_CHARACTERS)),
    Input("PDF", pdf),
]


async def _settled(people: Crowd, user: int, **content: object) -> tuple[float, dict]:
    """Seconds to the reply, and its last message. Notes of progress do not end the wait."""
    started = time.perf_counter()
    _, message = await people.send(user, until_buttons=False, **content)
    while message.get("text", "").startswith("Adding your words"):
        message = await people.next_message(user)
    seconds = time.perf_counter() - started
    with suppress(TimeoutError):
        while True:
            message = await asyncio.wait_for(people.next_message(user), 0.3)
    return seconds, message


async def bring(people: Crowd, user: int, content: str | bytes, taps: tuple[str, ...] = ()) -> str:
    """Send it, and say what it cost."""
    if isinstance(content, bytes):
        update = {"document": people.api.attach(content, file_name="file")}
    else:
        update = {"text": content}

    async def to_the_end() -> tuple[float, dict]:
        seconds, message = await _settled(people, user, **update)
        for label in taps:
            pressed = (button["callback_data"] for button in buttons_of(message) if button["text"].startswith(label))
            data = label if label.startswith("/") else next(pressed)
            more, message = await _settled(people, user, data=data)
            seconds += more
        return seconds, message

    work = asyncio.create_task(to_the_end())
    waits = []
    memory = 0.0
    while not work.done():
        waits.append(await people.review_turn(BYSTANDER))
        memory = max(memory, memory_mb(people.process))
        await asyncio.sleep(0.05)
    seconds, message = await work
    waited = f"{1000 * p95(waits):.0f} ms at p95, {1000 * max(waits):.0f} at most"
    return f"{seconds:6.2f} s, {memory:4.0f} MB, bystander {waited}: {message.get('text', '')[:50]!r}"


async def limits(people: Crowd, folder: Path) -> None:
    users = iter(range(10, LEARNERS))
    for kind in INPUTS:
        for share in (0.1, 1):
            user = next(users)
            for text in kind.before:
                await _settled(people, user, text=text)
            if kind.has_history:
                give_history(folder, user, share)
            print(f"{kind.name:22} {share:4.0%}", await bring(people, user, kind.make(share), kind.taps), flush=True)


async def reader(people: Crowd, folder: Path) -> None:
    for user in (2, 3, 4):
        print("a 200,000-character EPUB", await bring(people, user, epub(BOOK_CHARACTERS)))
    ((text,),) = query(folder, "SELECT id FROM texts WHERE learner = 2")
    turns = [(await people.send(2, until_buttons=False, data=f"/page {text} {page}"))[0] for page in range(1, 201)]
    print("a page turn", spread(turns))
    page = "".join(sentences(450))
    photo = books.photo([page[start : start + 28] for start in range(0, 336, 28)], os.environ["YIDIAN_TEST_FONT"])
    for user in (5, 6, 7):
        print("a photo of 336 characters", await bring(people, user, photo))


async def main(names: list[str]) -> None:
    for part in (limits, reader):
        if part.__name__ in names or not names:
            with tempfile.TemporaryDirectory() as scratch:
                seed(Path(scratch), LEARNERS, words=1000)
                async with crowd(Path(scratch)) as people:
                    await part(people, Path(scratch))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
