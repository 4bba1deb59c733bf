"""What a checker finds in a text. A finding becomes a claim once it is stored with an attempt."""

from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import BaseModel

Layer = Literal["phonological", "lexical", "grammatical", "syntactic", "pragmatic", "cultural"]
Authority = Literal["verified", "provisional", "human-validated"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
MATTERS_OF_TASTE = ("pragmatic", "cultural")
CONFIDENT = 0.85


class Finding(BaseModel):
    """One thing that may be wrong in what a learner wrote or said."""

    layer: Layer
    start: int
    end: int
    # The span `start:end` of the learner's text or, for speech, a field of the assessment.
    evidence: str
    replacement: str
    rule: str
    why: str
    hint: str = ""
    skill: str = ""
    confidence: float
    authority: Authority

    @property
    def is_correction(self) -> bool:
        """Anything else is shown as an uncertain suggestion, and moves no grade or skill."""
        return self.authority != "provisional"


def authority_of(layer: Layer, confidence: float) -> Authority:
    return "verified" if confidence >= CONFIDENT and layer not in MATTERS_OF_TASTE else "provisional"


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda f: (not f.is_correction, -f.confidence, f.start)):
        if all(finding.end <= other.start or other.end <= finding.start for other in kept):
            kept.append(finding)
    return sorted(kept, key=lambda f: f.start)


def apply(text: str, findings: Iterable[Finding]) -> str:
    for finding in sorted(findings, key=lambda f: -f.start):
        before = text[: finding.start]
        after = text[finding.end :]
        if not finding.replacement and (not before or before.endswith(" ")):
            after = after.removeprefix(" ")
        text = before + finding.replacement + after
    return text


def corrected(text: str, findings: Iterable[Finding]) -> str:
    return apply(text, (finding for finding in findings if finding.is_correction))


def shifted(finding: Finding, by: int) -> Finding:
    return finding.model_copy(update={"start": finding.start + by, "end": finding.end + by})
