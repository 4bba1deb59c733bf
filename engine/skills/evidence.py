"""What a skill's state is derived from."""

from typing import Literal, NamedTuple, get_args

Transfer = Literal["repeat", "substitute", "recombine", "cross_scenario", "spontaneous"]
State = Literal["unknown", "seen", "partial", "validated", "transferred", "retained"]
STATES: tuple[State, ...] = get_args(State)


class Use(NamedTuple):
    """A skill that an attempt showed."""

    skill: str
    # Tells a changed task from a repeat.
    task: str
    produced: bool = True
    transfer: Transfer = "substitute"
    passed: bool = True


class ValidationEvent(NamedTuple):
    """An action of the learner's that confirmed or failed a skill."""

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


class LearnerSkillState(NamedTuple):
    """Where a learner stands on a skill, and when that was last derived."""

    skill: str
    state: State
    ts: float
