"""Reference audio: synthesised once, trimmed, levelled and kept in the cache."""

import asyncio
import importlib
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from engine import courses, worker
from engine.errors import BackendFailed, InvalidArgument
from engine.health import Health
from engine.ids import digest
from engine.lexicon import carriers
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN
from engine.proxy import NO_PROXY, Proxy
from engine.speech import audio
from engine.speech.azure import Azure
from engine.speech.cache import AudioCache
from engine.store.usage import Meter
from engine.worker import in_thread

Choice = Literal["edge", "azure", "off"]
_ENGLISH_SHORT_NAMES = ("AriaNeural", "AndrewNeural")
SLOW_RATE = "-30%"
MAX_CHARACTERS = 2000
LONGEST_SECONDS = 600
RETRY_PAUSES = (0, 0.2)
LINES_AT_ONCE = 3
DRILL_PAUSE = 0.65
CHARACTER_SECONDS = 0.24
WORD_SECONDS = 0.35
SILENCE_KEPT_MS = 150


class Repeat(NamedTuple):
    """One step of a drill."""

    text: str
    times: int = 1
    slow: bool = False


class Cue(NamedTuple):
    """One line of a longer recording, and the seconds of silence after it."""

    text: str
    voice: str = ""
    slow: bool = False
    pause: float = 0.5

    @property
    def seconds(self) -> float:
        """An estimate, with its pause."""
        characters = len(re.findall(f"[{HAN}]", self.text))
        words = len(re.findall("[A-Za-z0-9']+", self.text))
        return CHARACTER_SECONDS * characters + WORD_SECONDS * words + 2 * SILENCE_KEPT_MS / 1000 + self.pause


class Recording(NamedTuple):
    """A file of reference audio, and the back end that made it."""

    path: Path
    backend: str


def full_voice(voice: str, text: str) -> str:
    """The voice's name with its locale; with none given, the voice of the text's course."""
    if not voice:
        return courses.of_text(text).voice
    if not re.fullmatch(r"([a-z]{2,3}-[A-Z]{2}-([a-z]+-)?)?[A-Za-z]+Neural", voice):
        raise InvalidArgument(f"{voice!r} is not a voice name. Try XiaoxiaoNeural or en-US-AriaNeural.")
    if "-" in voice:
        return voice
    course = courses.ENGLISH if voice in _ENGLISH_SHORT_NAMES else courses.MANDARIN
    return f"{course.speech_locale}-{voice}"


class Synthesiser:
    """Text to speech by edge-tts, with Azure as the second choice."""

    def __init__(
        self,
        choice: Choice,
        azure: Azure | None,
        folder: Path,
        deadline: float,
        edge_url: str = "",
        lexicon: Lexicon | None = None,
        proxy: Proxy = NO_PROXY,
    ) -> None:
        self._proxy = proxy
        self._lexicon = lexicon
        self.uses_edge = choice == "edge"
        self._azure = None if choice == "off" else azure
        self.cache = AudioCache(folder)
        self._deadline = deadline
        self._edge_url = edge_url
        self.health = Health("edge-tts")

    @property
    def available(self) -> bool:
        by_azure = self._azure is not None and self._azure.voice_health.available
        return by_azure or (self.uses_edge and self.health.available)

    async def speak(self, text: str, meter: Meter, voice: str = "", slow: bool = False) -> Recording:
        if not re.search(r"\w", text) or len(text) > MAX_CHARACTERS:
            raise InvalidArgument(f"Give between 1 and {MAX_CHARACTERS} characters of text to read out.")
        if not (self.uses_edge or self._azure):
            raise BackendFailed("Reference audio is off. Check YIDIAN_TTS.")
        voice = full_voice(voice, text)
        if self._lexicon:
            text = carriers.carrier(self._lexicon, text)
        key = digest(f"{voice}|{_rate(slow)}|{text}", 24)
        if kept := self._kept(key, meter):
            return kept
        backend, pcm = await self._synthesise(text, voice, _rate(slow), meter)
        return await self._keep(key, backend, pcm, meter)

    async def speak_as(self, text: str, reading: Sequence[str], meter: Meter, voice: str, slow: bool) -> Recording:
        """The text in these numbered syllables, which only Azure can be held to."""
        if not self._azure:
            raise BackendFailed("Only Azure can be given a reading.")
        voice = full_voice(voice, text)
        key = digest(f"{voice}|{_rate(slow)}|{text}|{list(reading)}", 24)
        if kept := self._kept(key, meter):
            return kept
        pcm = _whole(await self._azure.synthesise(text, voice, _rate(slow), meter, reading), text)
        return await self._keep(key, "azure", pcm, meter)

    def _kept(self, key: str, meter: Meter) -> Recording | None:
        for backend in ("edge-tts", "azure"):
            if path := self.cache.find(f"{key}.{backend}.ogg", meter.learner):
                return Recording(path, backend)
        return None

    async def _keep(self, key: str, backend: str, pcm: bytes, meter: Meter) -> Recording:
        tidied = await worker.MEDIA.run(_tidied, pcm)
        return Recording(await self._save(f"{key}.{backend}.ogg", tidied, meter), backend)

    async def drill(self, steps: Sequence[Repeat], meter: Meter, voice: str = "") -> Path:
        """One recording of every step, with a pause after each to say it in."""
        cues = [Cue(step.text, voice, step.slow, DRILL_PAUSE) for step in steps for _ in range(step.times)]
        return await self.in_turn(cues, meter)

    async def in_turn(self, cues: Sequence[Cue], meter: Meter) -> Path:
        """One voice note of every cue."""
        name = _name_of(cues, "ogg")
        return self.cache.find(name, meter.learner) or await self._save(name, await self._joined(cues, meter), meter)

    def has_episode(self, cues: Sequence[Cue], meter: Meter) -> bool:
        return self.cache.find(_name_of(cues, "mp3"), meter.learner) is not None

    async def episode(self, cues: Sequence[Cue], meter: Meter) -> Path:
        """One MP3 of every cue, which Telegram shows in its player."""
        name = _name_of(cues, "mp3")
        if path := self.cache.find(name, meter.learner):
            return path
        return self.cache.save(name, await audio.encode(await self._joined(cues, meter), "mp3"), meter.learner)

    async def _joined(self, cues: Sequence[Cue], meter: Meter) -> bytes:
        """Each line is synthesised once, and is cached apart."""
        at_once = asyncio.Semaphore(LINES_AT_ONCE)
        spoken: dict[Cue, bytes] = {}

        async def fetch(line: Cue) -> None:
            async with at_once:
                recording = await self.speak(line.text, meter, line.voice, line.slow)
                spoken[line] = await audio.decode(recording.path.read_bytes(), LONGEST_SECONDS)

        first, *rest = dict.fromkeys(cue._replace(pause=0) for cue in cues)
        # The first line goes alone, so that an outage costs one failed call and not one for each.
        await fetch(first)
        for failure in filter(None, await asyncio.gather(*map(fetch, rest), return_exceptions=True)):
            raise failure
        return b"".join(spoken[cue._replace(pause=0)] + audio.silence(cue.pause) for cue in cues)

    async def _synthesise(self, text: str, voice: str, rate: str, meter: Meter) -> tuple[str, bytes]:
        if self.uses_edge:
            try:
                return "edge-tts", await self._from_edge(text, voice, rate)
            except BackendFailed:
                if not self._azure:
                    raise
        assert self._azure
        return "azure", _whole(await self._azure.synthesise(text, voice, rate, meter), text)

    async def _from_edge(self, text: str, voice: str, rate: str) -> bytes:
        """The service drops a call now and then, so it is tried again within the same deadline."""
        edge: Any = await in_thread(importlib.import_module, "edge_tts")
        if self._edge_url:
            edge.communicate.WSS_URL = self._edge_url
        async with self.health.call(self._deadline + len(text) / 40):
            for pause in RETRY_PAUSES:
                with suppress(BackendFailed):
                    return await self._call_edge(edge, text, voice, rate)
                await asyncio.sleep(pause)
            return await self._call_edge(edge, text, voice, rate)

    async def _call_edge(self, edge: Any, text: str, voice: str, rate: str) -> bytes:
        route = self._proxy.for_aiohttp(edge.communicate.WSS_URL)
        try:
            stream = edge.Communicate(text, voice, rate=rate, boundary="WordBoundary", **route).stream()
            chunks = [chunk async for chunk in stream]
            mp3 = b"".join(chunk["data"] for chunk in chunks if chunk["type"] == "audio")
            pcm = await audio.decode(mp3, LONGEST_SECONDS)
        except Exception as error:
            raise BackendFailed(f"edge-tts failed ({type(error).__name__}). Upgrading it may help.") from None
        ends = [(chunk["offset"] + chunk["duration"]) / 1e7 for chunk in chunks if chunk["type"] == "WordBoundary"]
        return _whole(pcm, text, max(ends, default=0))

    async def _save(self, name: str, pcm: bytes, meter: Meter) -> Path:
        return self.cache.save(name, await audio.encode(pcm, "ogg"), meter.learner)


def _rate(slow: bool) -> str:
    return SLOW_RATE if slow else "+0%"


def _name_of(cues: Sequence[Cue], suffix: str) -> str:
    return f"{digest(repr(list(cues)), 24)}.joined.{suffix}"


def _whole(pcm: bytes, text: str, last_word_ends: float = 0) -> bytes:
    """A connection that closes early gives short audio and no error. Nobody speaks this fast."""
    syllables = len(re.findall(f"[{HAN}]|[a-zA-Z]+", text))
    if audio.seconds(pcm) < max(0.1 * syllables, last_word_ends - 0.15, 0.05):
        raise BackendFailed("The synthesised audio was cut off.")
    return pcm


def _tidied(pcm: bytes) -> bytes:
    """Levelled, and with no more than a short silence at either end."""
    with warnings.catch_warnings():
        # pydub looks for a system ffmpeg on import, though it is only ever given raw samples here.
        warnings.simplefilter("ignore")
        from pydub import AudioSegment
        from pydub.silence import detect_leading_silence

    sound = AudioSegment(pcm, sample_width=2, frame_rate=audio.RATE, channels=1).normalize(headroom=3)
    lead = max(0, detect_leading_silence(sound) - SILENCE_KEPT_MS)
    tail = max(0, detect_leading_silence(sound.reverse()) - SILENCE_KEPT_MS)
    return bytes(sound[lead : len(sound) - tail].raw_data) or pcm
