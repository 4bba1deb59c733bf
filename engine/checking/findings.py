"""What a checker finds in a text. A finding becomes a claim once it is stored with an attempt."""

from collections.abc import Callable, Iterable, Set
from typing import Literal, get_args

from pydantic import BaseModel

Layer = Literal["phonological", "lexical", "grammatical", "syntactic", "pragmatic", "cultural"]
Authority = Literal["verified", "provisional", "human-validated"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
MATTERS_OF_TASTE = ("pragmatic", "cultural")
CONFIDENT = 0.85
DOUBTED = 0.6
RECHECKED_AROUND = 120


class Finding(BaseModel):
    """One thing that may be wrong in what a learner wrote or said."""

    layer: Layer
    start: int
    end: int
    # The span `start:end` of the learner's text or, for speech, a field of the assessment.
    evidence: str
    replacement: str
    # How the corrected sentence reads the replacement: numbered pinyin, with a bar between words.
    reading: str = ""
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


def rechecked(text: str, check: Callable[[str], list[Finding]]) -> list[Finding]:
    """The findings, with each repair checked in its turn: "many knowledges" must not become "many knowledge"."""
    first = check(text)
    known = {(finding.evidence, finding.replacement) for finding in first}
    checked = [_with_follow_up(text, finding, check, known) if finding.is_correction else finding for finding in first]
    return without_overlaps(checked)


def _with_follow_up(
    text: str, finding: Finding, check: Callable[[str], list[Finding]], known: Set[tuple[str, str]]
) -> Finding:
    """An error that the repair lays bare beside it is mended with it. If that fails too, it is only a suggestion."""
    offset = max(0, finding.start - RECHECKED_AROUND)
    before = text[offset : finding.start]
    after = text[finding.end : finding.end + RECHECKED_AROUND]
    mended = before + finding.replacement + after
    start = len(before)
    end = start + len(finding.replacement)
    for other in check(mended):
        if other.is_correction and other.start <= end + 1 and start - 1 <= other.end:
            if (other.evidence, other.replacement) in known and (other.end <= start or end <= other.start):
                continue
            first = min(start, other.start)
            last = max(end, other.end)
            original_end = finding.end + last - end
            merged = {
                "start": offset + first,
                "end": original_end,
                "evidence": text[offset + first : original_end],
                "replacement": apply(mended[first:last], [shifted(other, -first)]),
                "why": finding.why if other.why == finding.why else f"{finding.why} {other.why}",
            }
            if merged["replacement"] == merged["evidence"]:
                return finding.model_copy(update={"confidence": DOUBTED, "authority": "provisional"})
            return finding.model_copy(update=merged)
    return finding
