"""A turn's voice note, and what has been made of it, so that nothing is worked out twice."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.coaching.assessed import Coaching
from engine.courses.judging import Said
from engine.delivery import Delivery
from engine.speech.assessors import Scored
from engine.speech.audio import BadAudio


class Assessed(NamedTuple):
    """A recording held against a phrase."""

    scored: Scored
    # Those of the contrasts missed now that the learner's voice has missed before.
    missed_before: set[str]
    # None if no assessor knows the language.
    coaching: Coaching | None


@dataclass
class Recording:
    """It is empty until something asks for it."""

    pcm: bytes = b""
    # Where its copy is kept.
    path: str = ""
    # By language.
    transcripts: dict[str, Said] = field(default_factory=dict)
    # How its English came across, if the recogniser could tell.
    delivery: Delivery | None = None
    assessed: Assessed | BadAudio | None = None
