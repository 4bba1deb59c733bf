"""Speech to text, behind one interface."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.delivery import Delivery
from engine.health import Health
from engine.store.usage import Meter

DOUBTFUL_BELOW = 0.7
_STUCK = re.compile(r"(.{2,40}?)(?:\W*\1){3,}")


class Transcript(NamedTuple):
    """What a recogniser heard."""

    text: str
    # None where the back end gives none.
    confidence: float | None
    backend: str
    # Local Whisper rates English from the same encoding.
    delivery: Delivery | None = None

    @property
    def doubtful(self) -> bool:
        return self.confidence is None or self.confidence < DOUBTFUL_BELOW


class Recogniser(Protocol):
    """A back end that turns speech into text."""

    health: Health

    async def transcribe(self, pcm: bytes, language: str, meter: Meter) -> Transcript: ...


def without_loops(text: str) -> str:
    """Whisper sometimes says one thing over and over."""
    return _STUCK.sub(r"\1", text).strip()


def mean_probability(log_probabilities: Sequence[float]) -> float | None:
    return math.exp(sum(log_probabilities) / len(log_probabilities)) if log_probabilities else None
