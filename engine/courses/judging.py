"""What judging an answer takes and gives, in any course."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel

from engine.checking.findings import Finding, Layer, corrected
from engine.content import patterns
from engine.course_codes import DEFAULT_CODE
from engine.lexicon import pinyin
from engine.lexicon.words import Word

Outcome = Literal["right", "partly", "wrong", "unsure"]
Verdict = Literal["right", "wrong", "not_assessed"]
MAX_CORRECTIONS = 2


class Target(BaseModel):
    """The sentence that a task asks for. With no `answer`, any sentence will do, and it is only checked for errors."""

    answer: str
    accept: list[str] = []
    grammar: str = ""
    language: str = DEFAULT_CODE

    def accepts(self, text: str) -> bool:
        return patterns.matches(self.accept, self.answer, text)

    def accepts_exactly(self, text: str) -> bool:
        exact = [pattern for pattern in self.accept if not patterns.is_loose(pattern)]
        return patterns.matches(exact, self.answer, text)

    def is_model_answer(self, text: str) -> bool:
        return bool(self.answer) and patterns.normalise(text) == patterns.normalise(self.answer)


class Said(NamedTuple):
    """A learner's words."""

    text: str
    spoken: bool = False
    # The transcript may not be what they said, so it yields no claim.
    doubtful: bool = False


class Evaluation(NamedTuple):
    """The judgement on a sentence."""

    outcome: Outcome
    findings: list[Finding]
    layers: dict[Layer, Verdict]
    # The answer as it was understood: in Mandarin, in simplified characters.
    reading: str
    # That reading with the corrections made.
    fixed: str


class ToneSlip(NamedTuple):
    """A right syllable with a wrong or a missing tone."""

    typed: pinyin.Typed
    wanted: str


class Judgement(NamedTuple):
    """The judgement on one word."""

    outcome: Outcome
    slips: tuple[ToneSlip, ...] = ()
    # The synonym or homophone that was given in the word's place.
    other: Word | None = None


def conclude(text: str, target: Target, findings: list[Finding]) -> Evaluation:
    """Judge a checked sentence layer by layer. What the rules cannot place is unsure, never wrong."""
    layers: dict[Layer, Verdict] = {}
    outcome: Outcome = "unsure"
    if target.accepts(text):
        outcome = "right"
        layers["lexical"] = "right"
    if target.accepts_exactly(text):
        layers |= {"grammatical": "right", "syntactic": "right"}
    for finding in findings:
        if finding.is_correction:
            outcome = "wrong"
            layers[finding.layer] = "wrong"
    return Evaluation(outcome, most_important(findings), layers, reading=text, fixed=corrected(text, findings))


def most_important(findings: Iterable[Finding]) -> list[Finding]:
    """As many as one attempt may be shown, corrections before suggestions."""
    return sorted(findings, key=lambda finding: not finding.is_correction)[:MAX_CORRECTIONS]
