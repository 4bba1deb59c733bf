"""Which grammar comes next: a claim to re-test, a form to carry further, or a new pattern."""

from typing import Literal, NamedTuple

from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.practice import claims, load
from engine.practice.records import FeedbackClaim, LearnerSkillState
from engine.scheduling import due
from engine.skills import states
from engine.skills.states import RETAINED_AFTER_DAYS
from engine.store.record import DAY, Record

WORDS_BEFORE_PATTERNS = 6
FORMS_IN_PROGRESS = 4
_WAIT_DAYS = {"seen": 0.5, "partial": 0.5, "validated": 3, "transferred": RETAINED_AFTER_DAYS}


class FormWork(NamedTuple):
    purpose: Literal["claim", "reuse", "transfer", "new"]
    point: GrammarPoint | None
    claim: FeedbackClaim | None = None


def next_new(record: Record) -> GrammarPoint | None:
    held = states.with_prefix(record, "g_")
    level = load.declared_level(record)
    ordered = sorted(library.grammar().values(), key=lambda point: point.level < level)
    fresh = (point for point in ordered if point.item not in held or held[point.item].state == "seen")
    return next((point for point in fresh if not load.missing_prerequisites(record, point)), None)


def first_missing(record: Record, point: GrammarPoint) -> GrammarPoint:
    """The point itself if the learner is ready for it, or else the prerequisite to start from."""
    missing = load.missing_prerequisites(record, point)
    return first_missing(record, missing[0]) if missing else point


def _lateness(record: Record, skill: LearnerSkillState) -> float:
    return (record.ts - skill.ts) / DAY - _WAIT_DAYS.get(skill.state, float("inf"))


def form_work(record: Record, coin: float) -> list[FormWork]:
    """In order of need. The caller takes the first that fits the round's load."""
    course = record.preferences.course
    found = [
        FormWork("claim", library.grammar_by_item().get(claim.skill_id) if course == "zh" else None, claim)
        for claim in claims.due(record, course, 3)
    ]
    if course != "zh":
        return found
    held = [skill for skill in states.with_prefix(record, "g_").values() if skill.skill in library.grammar_by_item()]
    late = sorted(
        (skill for skill in held if _lateness(record, skill) >= 0), key=lambda skill: -_lateness(record, skill)
    )
    again = [
        FormWork("transfer" if skill.state == "validated" else "reuse", library.grammar_by_item()[skill.skill])
        for skill in late[:8]
    ]
    shaky = sum(skill.state in ("seen", "partial") for skill in late)
    new = (
        next_new(record)
        if len(
            due.soonest(record, "zh", WORDS_BEFORE_PATTERNS) or due.declared(record, "zh", WORDS_BEFORE_PATTERNS, True)
        )
        >= WORDS_BEFORE_PATTERNS
        else None
    )
    fresh = [FormWork("new", new)] if new else []
    return found + (fresh + again if shaky < FORMS_IN_PROGRESS and coin < 0.3 else again + fresh)
