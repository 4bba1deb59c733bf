"""Reference audio: synthesised once, trimmed, levelled and kept in the cache."""

import asyncio
import importlib
import os
import re
import secrets
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from engine.errors import BackendFailed, InvalidArgument
from engine.health import Health
from engine.ids import digest
from engine.lexicon.words import HAN, has_han
from engine.speech import audio
from engine.speech.azure import Azure
from engine.store.usage import Meter

Choice = Literal["edge", "azure", "off"]
VOICES = {"zh": "zh-CN-XiaoxiaoNeural", "en": "en-US-AriaNeural"}
SLOW_RATE = "-30%"
MAX_CHARACTERS = 2000
LONGEST_SECONDS = 600
PAUSE_MS = 650


class Repeat(NamedTuple):
    text: str
    times: int = 1
    slow: bool = False


class Recording(NamedTuple):
    path: Path
    backend: str


def full_voice(voice: str, text: str) -> str:
    if not voice:
        return VOICES["zh" if has_han(text) else "en"]
    if not re.fullmatch(r"([a-z]{2,3}-[A-Z]{2}-([a-z]+-)?)?[A-Za-z]+Neural", voice):
        raise InvalidArgument(f"{voice!r} is not a voice name. Try XiaoxiaoNeural or en-US-AriaNeural.")
    return voice if "-" in voice else f"{'en-US' if voice in ('AriaNeural', 'AndrewNeural') else 'zh-CN'}-{voice}"


class Synthesiser:
    def __init__(self, choice: Choice, azure: Azure | None, folder: Path, deadline: float, edge_url: str = "") -> None:
        self.uses_edge, self._azure = choice == "edge", azure if choice != "off" else None
        self._folder, self._deadline, self._edge_url = folder, deadline, edge_url
        self.health = Health("edge-tts")

    @property
    def available(self) -> bool:
        return (self.uses_edge and self.health.available) or (self._azure is not None and self._azure.health.available)

    async def speak(self, text: str, meter: Meter, voice: str = "", slow: bool = False) -> Recording:
        if not re.search(r"\w", text) or len(text) > MAX_CHARACTERS:
            raise InvalidArgument(f"Give between 1 and {MAX_CHARACTERS} characters of text to read out.")
        if not (self.uses_edge or self._azure):
            raise BackendFailed("Reference audio is off. Check YIDIAN_TTS.")
        voice, rate = full_voice(voice, text), SLOW_RATE if slow else "+0%"
        key = digest(f"{voice}|{rate}|{text}", 24)
        for backend in ("edge-tts", "azure"):
            if _touch(path := self._folder / f"{key}.{backend}.ogg"):
                return Recording(path, backend)
        backend, pcm = await self._synthesise(text, voice, rate, meter)
        return Recording(await self._save(f"{key}.{backend}.ogg", await asyncio.to_thread(_tidied, pcm)), backend)

    async def drill(self, steps: Sequence[Repeat], meter: Meter) -> Path:
        """One recording of every step, with a pause after each to say it in."""
        name = f"{digest(repr(list(steps)), 24)}.drill.ogg"
        if _touch(self._folder / name):
            return self._folder / name
        pcm = b""
        for step in steps:
            part = await audio.decode(
                (await self.speak(step.text, meter, slow=step.slow)).path.read_bytes(), LONGEST_SECONDS
            )
            pcm += (_segment(part) + _segment(b"").silent(PAUSE_MS, audio.RATE)).raw_data * step.times
        return await self._save(name, pcm)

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
        edge: Any = await asyncio.to_thread(importlib.import_module, "edge_tts")
        if self._edge_url:
            edge.communicate.WSS_URL = self._edge_url
        async with self.health.call(self._deadline + len(text) / 40):
            try:
                chunks = [
                    chunk async for chunk in edge.Communicate(text, voice, rate=rate, boundary="WordBoundary").stream()
                ]
                pcm = await audio.decode(b"".join(c["data"] for c in chunks if c["type"] == "audio"), LONGEST_SECONDS)
            except Exception as error:
                raise BackendFailed(f"edge-tts failed ({type(error).__name__}). Upgrading it may help.") from None
            ends = [(chunk["offset"] + chunk["duration"]) / 1e7 for chunk in chunks if chunk["type"] == "WordBoundary"]
            return _whole(pcm, text, max(ends, default=0))

    async def _save(self, name: str, pcm: bytes) -> Path:
        encoded, draft = await audio.encode(pcm, "ogg"), self._folder / f"{secrets.token_hex(8)}.part"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(encoded)
            return draft.replace(self._folder / name)
        except OSError as error:
            raise BackendFailed(f"Audio could not be cached: {error.strerror}.") from None


def _whole(pcm: bytes, text: str, last_word_ends: float = 0) -> bytes:
    """A connection that closes early gives short audio and no error. Nobody speaks this fast."""
    syllables = len(re.findall(f"[{HAN}]|[a-zA-Z]+", text))
    if audio.seconds(pcm) < max(0.1 * syllables, last_word_ends - 0.15, 0.05):
        raise BackendFailed("The synthesised audio was cut off.")
    return pcm


def _touch(path: Path) -> bool:
    """Whether the file is cached. Using it keeps it from being collected."""
    try:
        os.utime(path)
    except OSError:
        return False
    return True


def _segment(pcm: bytes) -> Any:
    with warnings.catch_warnings():
        # pydub looks for a system ffmpeg on import, though it is only ever given raw samples here.
        warnings.simplefilter("ignore")
        from pydub import AudioSegment

    return AudioSegment(pcm, sample_width=2, frame_rate=audio.RATE, channels=1)


def _tidied(pcm: bytes) -> bytes:
    sound = _segment(pcm).normalize(headroom=3)
    from pydub.silence import detect_leading_silence

    start, end = (max(0, detect_leading_silence(part) - 150) for part in (sound, sound.reverse()))
    return bytes(sound[start : len(sound) - end].raw_data) or pcm
