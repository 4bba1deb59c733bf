"""The records of the governed loop. A scenario card is in `engine.content`, and a skill node in `engine.skills`."""

from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from engine.checking.findings import Finding, Layer

Transfer = Literal["repeat", "substitute", "recombine", "cross_scenario", "spontaneous"]
Outcome = Literal["right", "partly", "wrong", "unsure"]
Verdict = Literal["right", "wrong", "not_assessed"]
ClaimStatus = Literal["open", "closed", "pending", "disputed", "rejected", "withdrawn"]
State = Literal["unknown", "seen", "partial", "validated", "transferred", "retained"]
STATES: tuple[State, ...] = ("unknown", "seen", "partial", "validated", "transferred", "retained")


class InteractionContract(BaseModel):
    """What was asked, and how it is judged. `scenario` is empty outside a role-play or a lesson."""

    mode: str
    target_skill: str = ""
    allowed_input: str = "text or voice"
    expected_output: str = ""
    evaluation: str
    success: str
    scenario: str = ""
    language: str = "zh"


class Use(NamedTuple):
    """A skill that an attempt showed. `task` tells a changed task from a repeat."""

    skill: str
    task: str
    produced: bool = True
    transfer: Transfer = "substitute"
    passed: bool = True


class LearnerAttempt(BaseModel):
    """`help` is the rung of the ladder that the learner had seen. `evidence` holds an assessment or measured tones."""

    id: str
    contract: InteractionContract
    answer: str
    help: int = 0
    outcome: Outcome
    layers: dict[Layer, Verdict] = {}
    evidence: dict[str, Any] = {}


class FeedbackClaim(Finding):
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


class ValidationEvent(NamedTuple):
    skill: str
    attempt: str
    claim: str | None
    ts: float
    passed: bool
    produced: bool
    help: int
    transfer: Transfer
    scenario: str
    task: str

    @property
    def unaided(self) -> bool:
        return bool(self.passed and self.produced and not self.help)


class LanguageArtifact(BaseModel):
    attempt: str
    text: str
    context: str
    skill: str
    correction: str | None
    validation_state: Literal["unvalidated", "validated"]
    reuses: list[str]


class LearnerSkillState(NamedTuple):
    skill: str
    state: State
    ts: float
