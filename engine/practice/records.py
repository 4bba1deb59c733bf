"""The records of the governed loop. Scenarios are in `engine.content`, and skills' evidence in `engine.skills`."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from engine.checking.findings import Finding, Layer, apply, shifted
from engine.course_codes import DEFAULT_CODE
from engine.courses.judging import Outcome, Verdict

ClaimStatus = Literal["open", "closed", "pending", "disputed", "rejected", "withdrawn"]


class InteractionContract(BaseModel):
    """What was asked, and how it is judged."""

    mode: str
    target_skill: str = ""
    allowed_input: str = "text or voice"
    expected_output: str = ""
    evaluation: str
    success: str
    # Empty outside a role-play or a lesson.
    scenario: str = ""
    language: str = DEFAULT_CODE


class LearnerAttempt(BaseModel):
    """What the learner produced under a contract."""

    id: str
    contract: InteractionContract
    answer: str
    # The rung of the ladder that the learner had seen.
    help: int = 0
    outcome: Outcome
    layers: dict[Layer, Verdict] = {}
    # An assessment, or measured tones.
    evidence: dict[str, Any] = {}


class FeedbackClaim(Finding):
    """A finding that has been stored with its attempt, and waits to be re-tested or ruled on."""

    id: str
    attempt: str
    skill_id: str
    language: str
    task: str = ""
    answer: str
    ts: float
    status: ClaimStatus
    next_action: str
    validation_task: str
    # A suggestion that the learner has chosen to be re-tested on.
    practising: bool = False


def alone_in_its_sentence(claim: FeedbackClaim, others: Sequence[FeedbackClaim]) -> tuple[str, str]:
    """The claim's sentence with every other correction made, and then with this one made too."""
    ends = [found.end() for found in re.finditer(r"[。！？!?\n]+|\. ", claim.answer)]
    start = max((end for end in ends if end <= claim.start), default=0)
    end = min((end for end in ends if end >= claim.end), default=len(claim.answer))
    inside = [other for other in others if other.id != claim.id and start <= other.start and other.end <= end]
    made = [shifted(other, -start) for other in inside if other.is_correction]
    sentence = claim.answer[start:end]
    return apply(sentence, made).strip(), apply(sentence, [*made, shifted(claim, -start)]).strip()


class LanguageArtifact(BaseModel):
    """A sentence of the learner's, with its correction and its later reuse."""

    attempt: str
    text: str
    context: str
    skill: str
    correction: str | None
    validation_state: Literal["unvalidated", "validated"]
    reuses: list[str]
