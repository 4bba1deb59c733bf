"""Which grammar comes next: a claim to re-test, a form to carry further, or a new pattern."""

from typing import Literal, NamedTuple

from engine import courses
from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.courses.course import Feature
from engine.path.place import Place
from engine.practice import claims, load
from engine.practice.records import FeedbackClaim
from engine.scheduling import due
from engine.skills import states
from engine.skills.evidence import LearnerSkillState
from engine.skills.states import RETAINED_AFTER_DAYS
from engine.store.record import DAY, Record

WORDS_BEFORE_PATTERNS = 6
FORMS_IN_PROGRESS = 4
CHANCE_OF_NEW_FIRST = 0.3
_WAIT_DAYS = {"seen": 0.5, "partial": 0.5, "validated": 3, "transferred": RETAINED_AFTER_DAYS}


class FormWork(NamedTuple):
    """One piece of work on a form. A claim on a family of errors has no grammar point."""

    purpose: Literal["claim", "reuse", "transfer", "new"]
    point: GrammarPoint | None
    claim: FeedbackClaim | None = None


def next_new(record: Record) -> GrammarPoint | None:
    held = states.with_prefix(record, "g_")
    ordered = (library.grammar()[pattern] for pattern in Place(record).next_patterns())
    fresh = (point for point in ordered if point.item not in held or held[point.item].state == "seen")
    return next((point for point in fresh if not load.missing_prerequisites(record, point)), None)


def first_missing(record: Record, point: GrammarPoint) -> GrammarPoint:
    """The point itself if the learner is ready for it, or else the prerequisite to start from."""
    missing = load.missing_prerequisites(record, point)
    return first_missing(record, missing[0]) if missing else point


def _lateness(record: Record, skill: LearnerSkillState) -> float:
    return (record.ts - skill.ts) / DAY - _WAIT_DAYS.get(skill.state, float("inf"))


def _overdue(record: Record) -> list[LearnerSkillState]:
    """Grammar points that have waited long enough to be carried further, the longest first."""
    held = [skill for skill in states.with_prefix(record, "g_").values() if skill.skill in library.grammar_by_item()]
    overdue = [skill for skill in held if _lateness(record, skill) >= 0]
    return sorted(overdue, key=lambda skill: -_lateness(record, skill))


def _has_words_for_patterns(record: Record, course: str) -> bool:
    words = due.soonest(record, course, WORDS_BEFORE_PATTERNS)
    words = words or due.declared(record, course, WORDS_BEFORE_PATTERNS, early=True)
    return len(words) >= WORDS_BEFORE_PATTERNS


def form_work(record: Record, coin: float, with_new: bool = True) -> list[FormWork]:
    """In order of need. The caller takes the first that fits the round's load."""
    course = courses.BY_CODE[record.preferences.course]
    points = library.grammar_by_item()
    retests = [FormWork("claim", points.get(claim.skill_id), claim) for claim in claims.due(record, course.code, 3)]
    retests += [FormWork("claim", None, claim) for claim in claims.practised(record, course.code)]
    if Feature.GRAMMAR_POINTS not in course.features:
        return retests
    overdue = _overdue(record)
    again = [FormWork("transfer" if one.state == "validated" else "reuse", points[one.skill]) for one in overdue[:8]]
    fresh = []
    if with_new and _has_words_for_patterns(record, course.code) and (point := next_new(record)):
        fresh = [FormWork("new", point)]
    shaky = sum(skill.state in ("seen", "partial") for skill in overdue)
    if shaky < FORMS_IN_PROGRESS and coin < CHANCE_OF_NEW_FIRST:
        return retests + fresh + again
    return retests + again + fresh
