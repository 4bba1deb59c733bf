"""A class's load on the real process with local Whisper: first uses, memory, and thirty pupils' notes in a minute."""

import asyncio
import random
import tempfile
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks.common import CACHE, data, rows, spread
from benchmarks.traffic import Crowd, crowd, memory_mb, seed
from engine.speech import audio
from engine.speech.whisper import Whisper

PUPILS = range(101, 131)
NOTE_SECONDS = 10
SETTLING_SECONDS = 20
READING_SECONDS = 5
FIRST_USES = ["/word 茶", "/story", "我不有书", "/progress", "/read 我们都是学生。", "/english", "Yesterday I go home."]


async def notes() -> list[bytes]:
    """Each is one speaker's sentences, end to end, to about ten seconds."""
    spoken = defaultdict(bytes)
    for row in rows("speech/speechocean762-scored/manifest.tsv"):
        is_wanted = row["speaker"] in spoken or len(spoken) < len(PUPILS)
        if row["split"] == "test" and is_wanted and audio.seconds(spoken[row["speaker"]]) < NOTE_SECONDS:
            spoken[row["speaker"]] += await audio.decode(
                (data("speech/speechocean762-scored") / row["file"]).read_bytes(), 30
            )
    length = NOTE_SECONDS * audio.BYTES_PER_SECOND
    return [await audio.encode(pcm[:length], "ogg") for pcm in spoken.values()]


async def speak(people: Crowd, pupil: int, note: bytes, after: float = 0) -> float:
    await asyncio.sleep(after)
    seconds, _ = await people.send(pupil, until_buttons=False, voice=people.api.attach(note, duration=NOTE_SECONDS))
    await people.until_quiet(pupil)
    return seconds


async def say(people: Crowd, user: int, text: str) -> float:
    seconds, _ = await people.send(user, until_buttons=False, text=text)
    await people.until_quiet(user)
    return seconds


async def main(folder: Path) -> None:
    Whisper("small", CACHE).prepare()
    recordings = await notes()
    seed(folder, 2, words=600)
    async with crowd(folder, warm_taps=0, yidian_stt="whisper") as people:
        await say(people, 2, "/help")
        await asyncio.sleep(SETTLING_SECONDS)
        first = {}
        for text in FIRST_USES:
            first[text] = await say(people, 2, text)
            await asyncio.sleep(READING_SECONDS)
        first["a voice note"] = await speak(people, 2, recordings[0])
        print("First uses, ms:", ", ".join(f"{text} {1000 * seconds:.0f}" for text, seconds in first.items()))
        bot = psutil.Process(people.process.pid)
        shared_once = [round(one.memory_full_info().pss / 2**20) for one in (bot, *bot.children())]
        print(f"Memory, MB: {memory_mb(people.process):.0f}; with shared pages once {sum(shared_once)} {shared_once}")
        for pupil in PUPILS:
            await say(people, pupil, "/settings course en")
            await say(people, pupil, "/english")
        print(
            "A 10 s note alone:", spread([await speak(people, *pair) for pair in zip(PUPILS, recordings, strict=True)])
        )
        rng = random.Random(1)
        together = zip(PUPILS, reversed(recordings), strict=True)
        waits = await asyncio.gather(*(speak(people, *pair, after=rng.uniform(0, 60)) for pair in together))
        print(f"Thirty in a minute: {spread(waits)}, longest {max(waits):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
