"""FSRS on whole study days, and the grades that feed it."""

from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from engine.scheduling.days import day_start, study_day

if TYPE_CHECKING:
    import fsrs

PASS = 3
FIRST_MEETING_CAP = 2
LIKELY_REMEMBERED = 0.8
GRADES_KEPT = 8
LONGEST_INTERVAL = 3650
INSTANT_SECONDS, QUICK_SECONDS = 4, 20
_PRONUNCIATION_BANDS = (50, 70, 85, 95)


class Memory(NamedTuple):
    """`learning_since` is the day of the first meeting or the last failure: only a later recall proves anything."""

    stability: float
    difficulty: float
    day: int
    learning_since: int
    reviews: int
    lapses: int
    grades: list[int]

    @property
    def proven(self) -> bool:
        return self.grades[-1] >= PASS and self.day > self.learning_since


@cache
def _scheduler() -> "fsrs.Scheduler":
    import fsrs

    return fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), enable_fuzzing=False, maximum_interval=LONGEST_INTERVAL
    )


def _as_time(day: int) -> datetime:
    """FSRS counts whole days between times, so it is given the study day and not the clock."""
    return datetime.fromordinal(day).replace(tzinfo=UTC)


def review(memory: Memory | None, grade: int, ts: float, zone: ZoneInfo, capped: bool = False) -> tuple[Memory, float]:
    """The new memory and when it is due. `capped` marks a right answer at a first meeting, which is Hard."""
    import fsrs

    day = max(study_day(ts, zone), memory.day if memory else 0)
    failed = grade < PASS and not capped
    card = fsrs.Card(1, due=_as_time(day))
    if memory:
        card = fsrs.Card(
            1, fsrs.State.Review, None, memory.stability, memory.difficulty, card.due, _as_time(memory.day)
        )
    card, _ = _scheduler().review_card(card, fsrs.Rating(1 if failed else max(grade, PASS) - 1), _as_time(day))
    assert card.stability is not None and card.difficulty is not None
    before = memory or Memory(0, 0, day, day, 0, 0, [])
    after = Memory(
        card.stability,
        card.difficulty,
        day,
        day if failed else before.learning_since,
        before.reviews + 1,
        before.lapses + (failed and before.day < day),
        [*before.grades, grade][-GRADES_KEPT:],
    )
    return after, ts if failed else day_start(card.due.toordinal(), zone)


def days_remembered(memory: Memory) -> float:
    """How long after the last review the chance of recall stays above LIKELY_REMEMBERED."""
    power = 1 / _scheduler().parameters[20]
    return float(memory.stability * (LIKELY_REMEMBERED**-power - 1) / (0.9**-power - 1))


def recall_grade(seconds: float, typed: bool) -> int:
    """For a right, unaided answer.

    However slow, it passes: people get interrupted. A tap may be a guess, so it is never 5.
    """
    if typed and seconds <= INSTANT_SECONDS:
        return 5
    return 4 if seconds <= QUICK_SECONDS * (1.5 if typed else 1) else PASS


def pronunciation_grade(score: float) -> int:
    return 1 + sum(score >= band for band in _PRONUNCIATION_BANDS)
