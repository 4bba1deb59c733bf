"""Start-up, JSON commands, a lesson's turn, the audit, Anki reading an export, and /class."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest

from benchmarks.common import lexicon, spread, timed
from benchmarks.traffic import crowd, seed
from engine.decks.exporting import export_deck
from engine.reports import hsk
from tests.support.bot import environment
from tests.support.chat import Chat, make_app

CLASS = 30
JSON_COMMANDS = [
    "version",
    "learner state",
    "review start",
    "report hsk --level 6",
    "text analyze --text 我得走了",
    "text check --lang zh --text 我不有书",
    "skill list",
]
TURN = (
    "Yesterday I go to the library with my best friend and we stayed there for three hours, because it is quiet and"
    " there are many interesting books about history and animals that I can borrow for the whole month."
)


def starts(folder: Path) -> None:
    def run(command: str, **settings: object) -> float:
        arguments = [sys.executable, "-m", "bot", *command.split(), "--json"]
        return timed(
            lambda: subprocess.run(
                arguments, env=environment(folder, **settings), cwd=folder, capture_output=True, check=True
            )
        )

    print(f"First start, compiling the dictionary: {run('db init', yidian_cache_dir=folder / 'empty'):.1f} s")
    for command in JSON_COMMANDS:
        print(f"  {command}: {statistics.median(run(command) for _ in range(5)):.2f} s")


async def lesson_turns(folder: Path) -> None:
    chat = Chat(make_app(folder))
    times = []
    await chat.say("/english")
    for _ in range(100):
        started = time.perf_counter()
        await chat.say(TURN, 15)
        times.append(time.perf_counter() - started)
    print(f"A typed lesson turn: {spread(times[1:])}; the first, which loads the checker, {times[0]:.1f} s")


def big_deck(folder: Path) -> None:
    seed(folder, 2, words=10_000)
    chat = Chat(make_app(folder), "1")
    chat.now = chat.now.now(chat.now.tzinfo)
    record = chat.record
    print(
        "An audit over 10,000 cards:",
        spread([timed(lambda: hsk.audit(record, "7-9", "2025", max_items=200)) for _ in range(21)][1:]),
    )
    (folder / "deck.apkg").write_bytes(export_deck(record, "apkg")[0])
    collection = Collection(str(folder / "anki.anki2"))
    options = ImportAnkiPackageOptions(with_scheduling=True)
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(folder / "deck.apkg"), options=options))
    due = len(collection.find_cards("is:review is:due"))
    print(f"The anki package opens the export: {collection.note_count()} notes, with {due} overdue cards still due")


async def whole_class(folder: Path) -> None:
    admin = CLASS + 1
    seed(folder, CLASS, words=1000)
    async with crowd(folder, yidian_admins=admin) as people:
        times = []
        for _ in range(11):
            times.append((await people.send(admin, until_buttons=False, text="/class"))[0])
            await people.until_quiet(admin)
    print(f"/class for {CLASS} learners of 1,000 cards: {spread(times[1:])}; the first {times[0]:.1f} s")


if __name__ == "__main__":
    assert lexicon()
    with tempfile.TemporaryDirectory() as scratch:
        starts(Path(scratch))
        asyncio.run(lesson_turns(Path(scratch)))
        big_deck(Path(scratch, "deck"))
        asyncio.run(whole_class(Path(scratch, "class")))
