"""Decode and encode audio with the bundled ffmpeg, in a process that can be killed."""

import asyncio
import io
import re
import tempfile
import wave
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

from engine.errors import InvalidArgument, ToolMissing
from engine.wording import tr
from engine.worker import in_thread

Format = Literal["wav", "ogg", "mp3"]
RATE = 16_000
BYTES_PER_SECOND = 2 * RATE
MAX_AUDIO_BYTES = 20_000_000
DEADLINE_SECONDS = 30
MIME = {"wav": "audio/wav", "ogg": "audio/ogg", "mp3": "audio/mpeg"}
# Playlists and other formats that open further files or addresses are left out.
_CONTAINERS = "ogg,mp3,wav,mov,aac,flac,matroska,amr,caf,aiff"
_ENCODERS = {
    "ogg": ["-c:a", "libopus", "-b:a", "32k", "-f", "ogg"],
    "mp3": ["-c:a", "libmp3lame", "-b:a", "48k", "-f", "mp3"],
}
_MP3_LENGTH = re.compile(rb"\0(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f]....(....)", re.DOTALL)
_PCM = ["-f", "s16le", "-ar", str(RATE), "-ac", "1"]


class BadAudio(InvalidArgument):
    """A recording that cannot be judged. The message tells the learner why."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message, cause=cause)
        self.cause = cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, str(self))


@cache
def ffmpeg() -> str:
    import imageio_ffmpeg

    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError:
        raise ToolMissing("No ffmpeg was found. Install it, or install imageio-ffmpeg again.") from None


async def _run(arguments: Sequence[str], given: bytes = b"") -> bytes | None:
    pipe = asyncio.subprocess.PIPE
    command = [await in_thread(ffmpeg), "-v", "error", "-threads", "1", *arguments, "pipe:1"]
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL)
    try:
        output, _ = await asyncio.wait_for(process.communicate(given), DEADLINE_SECONDS)
    except TimeoutError:
        return None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return None if process.returncode else output


def _is_cut_off(data: bytes) -> bool:
    """ffmpeg reads half a file without complaint. Ogg pages, and WAV and most MP3 headers, state their length."""
    if header := _MP3_LENGTH.search(data[:4096]):
        return len(data) + 1024 < int.from_bytes(header[1], "big")
    if data.startswith(b"RIFF"):
        promised = int.from_bytes(data[4:8], "little")
        return len(data) + 4096 < promised < 0x7FFF0000
    position = 0
    while data[position : position + 4] == b"OggS":
        if position + 27 > len(data):
            return True
        segments = data[position + 26]
        position += 27 + segments + sum(data[position + 27 : position + 27 + segments])
    return position > len(data)


def too_long(seconds: float) -> BadAudio:
    message = tr("That recording is too long: the limit here is {seconds:.0f} seconds.", seconds=seconds)
    return BadAudio("too_long", message)


async def decode(data: bytes, max_seconds: float) -> bytes:
    """16 kHz, 16-bit mono samples. Decoding stops at the limit, so a long file is refused quickly."""
    if len(data) > MAX_AUDIO_BYTES:
        raise too_long(max_seconds)
    if _is_cut_off(data):
        raise BadAudio("cut_off", tr("That recording was cut off before its end."))
    # MP4 keeps its index at the end, so it cannot be read from a pipe.
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "audio")
        await in_thread(source.write_bytes, data)
        guards = ["-protocol_whitelist", "file", "-format_whitelist", _CONTAINERS]
        pcm = await _run(["-nostdin", *guards, "-i", str(source), "-vn", "-t", str(max_seconds + 1), *_PCM])
    if not pcm:
        raise BadAudio("corrupt", tr("I couldn't open that recording: it is damaged, or it isn't audio."))
    if seconds(pcm) > max_seconds + 0.5:
        raise too_long(max_seconds)
    return pcm


def seconds(pcm: bytes) -> float:
    return len(pcm) / BYTES_PER_SECOND


def silence(length: float) -> bytes:
    return bytes(2 * round(RATE * length))


async def encode(pcm: bytes, audio_format: Format) -> bytes:
    if audio_format == "wav":
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm)
        return buffer.getvalue()
    encoded = await _run([*_PCM, "-i", "pipe:0", *_ENCODERS[audio_format]], pcm)
    if not encoded:
        raise ToolMissing(f"ffmpeg could not write {audio_format} audio.")
    return encoded


def as_samples(pcm: bytes) -> Any:
    import numpy as np

    return np.frombuffer(pcm, dtype="<i2").astype(np.float32) / 32768


def other_phrase() -> BadAudio:
    return BadAudio("other_phrase", tr("That sounded like a different phrase, or another language."))
