"""Yidian beside a bare bot, the anki package, and itself under load. Name sections to run only those."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path

from anki.collection import Collection

from benchmarks.common import data, p95, rows, spread
from benchmarks.traffic import Crowd, crowd, memory_mb, seed
from tests.support.chat import Chat, make_app
from tests.support.student import right_answer

BOTS = {"bare": {"module": "benchmarks.bare_bot"}, "NORMAL": {}, "FULL": {"yidian_synchronous": "FULL"}}
FIRST_TURNS = [
    *("/start", "/settings timezone Tokyo", "/review", "ma3", "/scenario", "我不有书", "/why", "/grammar", "我是学生"),
    *("/story", "/tones", "/stop", "/word tea", "/add 茶 水 书", "/settings script traditional", "/progress", "/hsk"),
    *("/placement", "/export anki", "/export all", "/learners", "/claims", "/status"),
]
FIRST_ENGLISH_TURNS = [
    *("/settings course en", "/scenario", "He go to school.", "/english", "Yesterday I go to the park."),
    *("/word borrow", "/review", "/forget"),
]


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
    """The bots run side by side and take turns, so that all see the same machine."""
    latency = defaultdict(list)
    rates = defaultdict(list)
    async with AsyncExitStack() as running:
        crowds = {}
        for name, options in BOTS.items():
            (folder / name).mkdir()
            seed(folder / name, 1000)
            crowds[name] = await running.enter_async_context(crowd(folder / name, **options))
        for user in range(2, 82):
            for name, people in crowds.items():
                latency[name] += (await people.taps(user, 11))[1:]
        for people in crowds.values():
            await turns_a_second(people, 1000, 1)
        for _ in range(5):
            for name, people in crowds.items():
                rates[name].append(await turns_a_second(people, 1000, 1))
    for name in BOTS:
        rate = statistics.median(rates[name])
        print(f"{name}: tap to first reply {ratios(latency[name], latency['bare'])}")
        print(f"  1,000 at once: {rate:.0f} turns/s ({rate / statistics.median(rates['bare']):.2f}x)")


async def loop(folder: Path) -> None:
    """How long the event loop is held at worst, in a fresh process, by the first use of everything."""
    seed(folder, 1, words=1000)
    phrase = _phrase()
    held = []
    beats_read = 0
    async with crowd(folder, "benchmarks.watched_bot", warm_taps=0, yidian_admins="1") as people:
        people.api.files["note"] = phrase[1]
        messages = [{"text": text} for text in (*FIRST_TURNS, f"/speak {phrase[0]}")]
        messages.append({"voice": {"file_id": "note", "file_unique_id": "n", "duration": 3}})
        messages += [{"text": text} for text in FIRST_ENGLISH_TURNS]
        for message in messages:
            await people.send(1, until_buttons=False, **message)
            await people.until_quiet(1)
            beats = [float(line) for line in (folder / "held.txt").read_text().split()]
            held.append((max(beats[beats_read:], default=0), message.get("text", "a voice note")))
            beats_read = len(beats)
    worst = sorted(held, reverse=True)
    print("The loop was held longest by:", ", ".join(f"{text} {1000 * seconds:.0f} ms" for seconds, text in worst[:4]))


def _anki_collection(folder: Path, synchronous: str) -> Collection:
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
    return collection


async def engine(folder: Path) -> None:
    """Our side is a whole turn: load, judge, store the attempt, grade, ask the next card, and commit."""
    seed(folder, 1, words=10_000)
    for synchronous in ("NORMAL", "FULL"):
        collection = _anki_collection(folder, synchronous)
        chat = Chat(make_app(folder, yidian_synchronous=synchronous), "1")
        chat.now = datetime.now(UTC)
        ours = []
        theirs = []
        while len(ours) < 1000:
            await chat.say("/review")
            while chat.last.activity and chat.task.task == "card":
                answer = right_answer(chat.task, chat.record)
                pressed = [data for data in chat.last.buttons.values() if data.endswith(f":{answer.get('action')}")]
                started = time.perf_counter()
                await chat.send(**({"button": pressed[0]} if pressed else answer))
                ours.append(time.perf_counter() - started)
                started = time.perf_counter()
                collection.sched.answerCard(collection.sched.getCard(), 3)
                theirs.append(time.perf_counter() - started)
        print(f"{synchronous}: an answer and the next card, beside anki's {spread(theirs)}:", ratios(ours, theirs))
        await chat.app.close()


async def scale(folder: Path) -> None:
    """The two bots take turns, so that both see the same machine."""
    for size in (1000, 10_000):
        (folder / str(size)).mkdir()
        seed(folder / str(size), size)
    small = []
    large = []
    async with crowd(folder / "1000") as few, crowd(folder / "10000") as many:
        for user in range(2, 1000, 8):
            small += await few.taps(user, 12, types=True)
            large += await many.taps(user * 10, 12, types=True)
    print("10,000 learners, 2 million reviews and 500,000 attempts, beside a tenth:", ratios(large, small))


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
        quiet = []
        busy = []
        for user in range(2, 42):
            quiet += await people.taps(user, 20)
            speaking = asyncio.create_task(_speak(people, 50, phrase))
            while not speaking.done():
                busy += await people.taps(user, 1)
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
        for _ in range(5):
            await turns_a_second(people, 200, 50)
            for _ in range(10):
                await _speak(people, 400, phrase)
            sizes.append(f"{memory_mb(people.process):.0f}")
        print("MB after each 10,000 turns, with voice notes and charts:", " ".join(sizes))
        for text in ("/english", *["Yesterday I go to the park with my friends."] * 20):
            await people.send(500, until_buttons=False, text=text)
        await asyncio.sleep(5)
        print(f"With English: {memory_mb(people.process):.0f} MB")


SECTIONS = {section.__name__: section for section in (taps, loop, engine, scale, voice, memory)}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(SECTIONS[name](Path(scratch)))
