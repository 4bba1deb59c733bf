"""A learner's goal, the pace that it asks for, and a planned break."""

import math
from datetime import date
from typing import NamedTuple

from engine import courses
from engine.courses.course import Feature
from engine.errors import InvalidArgument
from engine.scheduling import cards, workload
from engine.scheduling.days import day_start, study_day
from engine.store.events import STANDING
from engine.store.learners import MOST_DAILY_WORDS, Goal
from engine.store.record import Record
from engine.wording import tr

TOP_LEVEL = 6
EDITION = "2025"
# The last tenth of the time is kept for days missed, and for the last words to settle.
TEACHING_SHARE = 0.9
MOST_MINUTES = 90
FITS_WITHIN = 1.2
LONGEST_YEARS = 5
SHORTEST_SPREAD_DAYS = 3


class Standing(NamedTuple):
    """How a goal stands."""

    level: int
    by: date
    days_left: int
    words_left: int
    # What it would take, which may be more than can be taught.
    words_a_day: int
    minutes_a_day: int
    on_track: bool

    @property
    def is_realistic(self) -> bool:
        return self.words_a_day <= MOST_DAILY_WORDS and self.minutes_a_day <= MOST_MINUTES


def today(record: Record) -> date:
    return date.fromordinal(study_day(record.ts, record.preferences.zone))


def words_left(record: Record, level: int) -> int:
    taken = {
        item for (item,) in record.sql("SELECT item FROM cards WHERE learner = ? AND queue NOT IN ('new', 'spoken')")
    }
    return sum(listed <= level and item not in taken for item, listed in record.lexicon.levels(EDITION).items())


def met_today(record: Record) -> int:
    return met_since(record, day_start(today(record).toordinal(), record.preferences.zone))


def met_since(record: Record, since: float) -> int:
    """Words whose first review came after that time."""
    sql = f"""
        SELECT count(DISTINCT item) FROM events
        WHERE learner = ?1 AND type = 'review' AND ts >= ?2 AND json_extract(data, '$.recall') IS NOT NULL
        AND {STANDING} AND NOT EXISTS (
            SELECT 1 FROM events AS earlier INDEXED BY events_by_item
            WHERE earlier.learner = ?1 AND earlier.item = events.item
            AND (earlier.type = 'declared' OR earlier.type = 'review' AND earlier.ts < ?2)
        )
    """
    return int(record.sql(sql, since).fetchone()[0])


def new_goal(record: Record, level: int, by: date) -> Goal:
    if not 1 <= level <= TOP_LEVEL:
        raise InvalidArgument(tr("A goal is an HSK level from 1 to {top}.", top=TOP_LEVEL))
    if not 0 < (by - today(record)).days <= 366 * LONGEST_YEARS:
        raise InvalidArgument(tr("Give a date after today, and within {years} years.", years=LONGEST_YEARS))
    return Goal(level=level, by=by, since=today(record), words_at_first=words_left(record, level))


def _teaching_days(goal: Goal) -> int:
    return max(1, round(TEACHING_SHARE * (goal.by - goal.since).days))


def _needed_a_day(record: Record, goal: Goal, left: int) -> int:
    """It is counted from the start of the day, so that it does not move as the day's words are met."""
    planned_days = _teaching_days(goal) - (today(record) - goal.since).days
    days = max(planned_days, (goal.by - today(record)).days // 2, 1)
    return math.ceil((left + met_today(record)) / days) if left else 0


def pace(record: Record) -> int | None:
    """New words a day, if the learner has asked for a pace. A goal that is met or past asks for none."""
    preferences = record.preferences
    if preferences.daily_words:
        return preferences.daily_words
    goal = preferences.goal
    if goal is None or goal.by < today(record) or Feature.LEVELS not in courses.BY_CODE[preferences.course].features:
        return None
    return min(MOST_DAILY_WORDS, _needed_a_day(record, goal, words_left(record, goal.level))) or None


def fits(needed: float, minutes: int | None) -> bool:
    """Whether a day of so many minutes, if the learner has set any, has about the time that is needed."""
    return minutes is None or needed <= FITS_WITHIN * minutes


def standing(record: Record, goal: Goal | None) -> Standing | None:
    if goal is None:
        return None
    left = words_left(record, goal.level)
    days_left = max(0, (goal.by - today(record)).days)
    needed = _needed_a_day(record, goal, left)
    days = max(1, days_left)
    minutes = workload.minutes_a_day(needed, left, days, workload.questions_on_old_words(record, days))
    # On the straight line from the start, which leaves the spare days as slack.
    allowed = goal.words_at_first * days_left / (goal.by - goal.since).days
    on_track = left <= allowed and needed <= MOST_DAILY_WORDS and fits(round(minutes), record.preferences.minutes)
    return Standing(goal.level, goal.by, days_left, left, needed, round(minutes), on_track)


def after_a_break(record: Record, days: int) -> list[tuple[str, float]]:
    """Each card that would fall due meanwhile, with a new time. The least stable come first, over as many days."""
    zone = record.preferences.zone
    back = today(record).toordinal() + days + 1
    clause = "AND course = ? AND queue = 'review' AND recall_due < ?"
    waiting = cards.select(record, clause, record.preferences.course, day_start(back, zone))
    waiting.sort(key=lambda card: card.recall.stability if card.recall else 0)
    spread = max(SHORTEST_SPREAD_DAYS, days)
    return [(card.item, day_start(back + place * spread // len(waiting), zone)) for place, card in enumerate(waiting)]
