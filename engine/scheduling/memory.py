"""FSRS on whole study days, and the grades that feed it."""

from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from engine.scheduling.days import day_start, study_day

PASS = 3
TOP_GRADE = 5
FIRST_MEETING_CAP = 2
LIKELY_REMEMBERED = 0.8
GRADES_KEPT = 8
LONGEST_INTERVAL = 3650
INSTANT_SECONDS = 4
QUICK_SECONDS = 20
QUICK_TYPED_SECONDS = 30
_RATING_OF_GRADE = {0: "Again", 1: "Again", 2: "Again", 3: "Hard", 4: "Good", 5: "Easy"}
# Where FSRS keeps the power of its forgetting curve, and the chance of recall that defines stability.
_DECAY_PARAMETER = 20
_RECALL_AT_STABILITY = 0.9
_PRONUNCIATION_BANDS = (50, 70, 85, 95)


class Memory(NamedTuple):
    """How well one item is remembered on one track. It is stored as a list, so the fields keep their order."""

    stability: float
    difficulty: float
    # The study day of the last review.
    day: int
    # The day of the first meeting or the last failure: only a later recall proves anything.
    learning_since: int
    reviews: int
    lapses: int
    grades: list[int]

    @classmethod
    def new(cls, day: int) -> Self:
        return cls(stability=0, difficulty=0, day=day, learning_since=day, reviews=0, lapses=0, grades=[])

    @property
    def proven(self) -> bool:
        return self.grades[-1] >= PASS and self.day > self.learning_since


def _fsrs() -> Any:
    """Loaded late, as most JSON commands grade nothing."""
    import fsrs

    return fsrs


@cache
def scheduler() -> Any:
    return _fsrs().Scheduler(
        learning_steps=(), relearning_steps=(), enable_fuzzing=False, maximum_interval=LONGEST_INTERVAL
    )


def _as_time(day: int) -> datetime:
    """FSRS counts whole days between times, so it is given the study day and not the clock."""
    return datetime.fromordinal(day).replace(tzinfo=UTC)


def _as_fsrs_card(memory: Memory | None, day: int) -> Any:
    if memory is None:
        return _fsrs().Card(card_id=1, due=_as_time(day))
    return _fsrs().Card(
        card_id=1,
        state=_fsrs().State.Review,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=_as_time(day),
        last_review=_as_time(memory.day),
    )


def review(memory: Memory | None, grade: int, ts: float, zone: ZoneInfo, capped: bool = False) -> tuple[Memory, float]:
    """The new memory and when it is due. `capped` marks a right answer at a first meeting, which is Hard."""
    day = study_day(ts, zone)
    before = memory or Memory.new(day)
    day = max(day, before.day)
    counts_as = max(grade, PASS) if capped else grade
    rating = _fsrs().Rating[_RATING_OF_GRADE[counts_as]]
    card, _ = scheduler().review_card(_as_fsrs_card(memory, day), rating, _as_time(day))
    after = before._replace(
        stability=card.stability,
        difficulty=card.difficulty,
        day=day,
        reviews=before.reviews + 1,
        grades=[*before.grades, grade][-GRADES_KEPT:],
    )
    if counts_as >= PASS:
        return after, day_start(card.due.toordinal(), zone)
    if before.day < day:
        after = after._replace(lapses=before.lapses + 1)
    return after._replace(learning_since=day), ts


def days_remembered(memory: Memory) -> float:
    """How long after the last review the chance of recall stays above LIKELY_REMEMBERED."""
    power = 1 / scheduler().parameters[_DECAY_PARAMETER]
    return float(memory.stability * (LIKELY_REMEMBERED**-power - 1) / (_RECALL_AT_STABILITY**-power - 1))


def recall_grade(seconds: float, typed: bool) -> int:
    """For a right, unaided answer.

    However slow, it passes: people get interrupted. A tap may be a guess, so it is never 5.
    """
    if typed and seconds <= INSTANT_SECONDS:
        return 5
    quick = QUICK_TYPED_SECONDS if typed else QUICK_SECONDS
    return 4 if seconds <= quick else PASS


def pronunciation_grade(score: float) -> int:
    return 1 + sum(score >= band for band in _PRONUNCIATION_BANDS)
