"""Yidian beside a bare bot, the anki package, and itself under load. Name sections to run only those."""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.common import data, lexicon, p95, rows, spread, timed
from benchmarks.traffic import Crowd, crowd, memory_mb, seed
from engine.scheduling import due, reviews
from engine.store import learners
from engine.store.database import Database
from engine.store.record import Record

BOTS = {"bare": {"module": "benchmarks.bare_bot"}, "NORMAL": {}, "FULL": {"yidian_synchronous": "FULL"}}


def ratios(times: list[float], beside: list[float]) -> str:
    return (
        f"{spread(times)} ({statistics.median(times) / statistics.median(beside):.2f}x,"
        f" {p95(times) / p95(beside):.2f}x)"
    )


async def turns_a_second(people: Crowd, learners: int, each: int) -> float:
    started = time.perf_counter()
    await asyncio.gather(*(people.taps(user, each) for user in range(1, learners + 1)))
    return learners * each / (time.perf_counter() - started)


async def taps(folder: Path) -> None:
    seed(folder, 1000)
    latency = ({})
    rate = ({})
    for name, options in BOTS.items():
        async with crowd(folder, **options) as people:
            latency[name] = [seconds for user in range(2, 22) for seconds in (await people.taps(user, 41))[1:]]
            await turns_a_second(people, 1000, 1)
            rate[name] = await turns_a_second(people, 1000, 5)
        print(
            f"{name}: tap to first reply {ratios(latency[name], latency['bare'])};",
            f"1,000 at once {rate[name]:.0f} turns/s ({rate[name] / rate['bare']:.2f}x)",
        )


def _anki_times(folder: Path, synchronous: str) -> list[float]:
    from anki.collection import Collection

    collection = Collection(str(folder / f"{synchronous}.anki2"))
    collection.set_config("fsrs", True)
    limits = collection.decks.config_dict_for_deck_id(1)
    limits["rev"]["perDay"] = 9999
    collection.decks.update_config(limits)
    for number in range(10_000):
        note = collection.new_note(collection.models.by_name("Basic"))
        note["Front"] = str(number)
        collection.add_note(note, 1)
    collection.sched.set_due_date(collection.find_cards(""), "0")
    collection.db.execute(f"PRAGMA synchronous = {synchronous}")
    return [timed(lambda: collection.sched.answerCard(collection.sched.getCard(), 3)) for _ in range(1000)]


async def engine(folder: Path) -> None:
    seed(folder, 1, words=10_000)
    for synchronous in ("NORMAL", "FULL"):
        with closing(Database(folder / "data", synchronous)) as database:
            record = Record(database.reader, learners.find(database.reader, "1"), datetime.now(UTC), lexicon())

            def next_and_grade(record: Record = record, database: Database = database) -> None:
                word = due.recall(record, "zh", 1)[0].word(record)
                with database.transaction() as db:
                    reviews.grade(record.on(db), word, 4)

            print(
                f"{synchronous}: next card and grade, beside anki:",
                ratios([timed(next_and_grade) for _ in range(1000)], _anki_times(folder, synchronous)),
            )


async def scale(folder: Path) -> None:
    """The two bots take turns, so that both see the same machine."""
    for size in (1000, 10_000):
        (folder / str(size)).mkdir()
        seed(folder / str(size), size)
    small = ([])
    large = ([])
    async with crowd(folder / "1000") as few, crowd(folder / "10000") as many:
        for user in range(2, 1000, 8):
            small += await few.taps(user, 8)
            large += await many.taps(user * 10, 8)
    print("10,000 learners and 2 million reviews, beside a tenth:", ratios(large, small))


def _phrase() -> tuple[str, bytes]:
    row = next(
        r
        for r in rows("speech/common-voice/manifest.tsv")
        if 2.9 < float(r["seconds"]) < 3.2 and 5 <= len(r["pinyin"].split()) <= 7
    )
    return row["hanzi"], (data("speech/common-voice") / row["file"]).read_bytes()


async def _speak(people: Crowd, user: int, phrase: tuple[str, bytes]) -> float:
    await people.send(user, text=f"/speak {phrase[0]}")
    seconds, _ = await people.send(user, voice={"file_id": "note", "file_unique_id": "n", "duration": 3})
    return seconds


async def voice(folder: Path) -> None:
    seed(folder, 50)
    phrase = _phrase()
    async with crowd(folder) as people:
        people.api.files["note"] = phrase[1]
        print(
            "A 3 s note, update to verdict and picture:",
            spread([await _speak(people, 50, phrase) for _ in range(31)][1:]),
        )
        quiet = [seconds for user in range(2, 22) for seconds in await people.taps(user, 40)]

        async def keep_speaking() -> None:
            while True:
                await _speak(people, 50, phrase)

        speaker = asyncio.create_task(keep_speaking())
        busy = [seconds for user in range(22, 42) for seconds in await people.taps(user, 40)]
        speaker.cancel()
        print("Text turns while notes are scored without a break:", ratios(busy, quiet))


async def memory(folder: Path) -> None:
    seed(folder, 200)
    phrase = _phrase()
    async with crowd(folder) as people:
        people.api.files["note"] = phrase[1]
        print(f"Idle after a round: {memory_mb(people.process):.0f} MB")
        for text in ("/story", "/scenario", "/settings script traditional", "我不有书", "/progress"):
            await people.send(300 + len(text), until_buttons=False, text=text)
        sizes = []
        for _ in range(10):
            await turns_a_second(people, 200, 50)
            for _ in range(10):
                await _speak(people, 400, phrase)
            sizes.append(f"{memory_mb(people.process):.0f}")
        print("MB after each 10,000 turns, with voice notes and charts:", " ".join(sizes))
        for text in ("/english", *["Yesterday I go to the park with my friends."] * 20):
            await people.send(500, until_buttons=False, text=text)
        await asyncio.sleep(5)
        print(f"With English: {memory_mb(people.process):.0f} MB")


SECTIONS = {section.__name__: section for section in (taps, engine, scale, voice, memory)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(SECTIONS[name](Path(scratch)))
