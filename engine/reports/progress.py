"""What the progress picture shows."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine import courses
from engine.courses.course import Course, Feature
from engine.lexicon.contrasts import CONTRASTS
from engine.scheduling import due
from engine.scheduling.days import study_day
from engine.scheduling.memory import PASS
from engine.skills import graph, states
from engine.store.events import STANDING
from engine.store.record import Record

SHORTEST_HISTORY = 7
FORECAST_DAYS = 14
RECENT_TRIES = 10


class Progress(NamedTuple):
    """One learner's standing in their course."""

    today: int
    # Running totals of words, one for each study day up to today.
    met: list[int]
    recalled: list[int]
    known: int
    declared: int
    forecast: list[int]
    # Right and total tries, by tone pair.
    tones: dict[tuple[int, int], tuple[int, int]]
    # How many skills are in each state.
    skills: dict[str, int]
    # The name, and the right and total tries, of each contrast that was tried, the weakest first.
    sounds: Sequence[tuple[str, int, int]] = ()


def tries(record: Record, skill: str) -> tuple[int, int]:
    """Right and total, among the latest attempts."""
    recent = states.evidence(record, skill)[-RECENT_TRIES:]
    return sum(event.passed for event in recent), len(recent)


def _sounds(record: Record) -> list[tuple[str, int, int]]:
    counted = [(contrast.name, *tries(record, graph.contrast_skill(contrast.id))) for contrast in CONTRASTS]
    return sorted(((name, right, total) for name, right, total in counted if total), key=lambda row: row[1] / row[2])


def _firsts(record: Record, course: str) -> tuple[list[int], list[int]]:
    """The day on which each word was first reviewed or declared, and first recalled on a later day."""
    sql = f"""SELECT item, ts, json_extract(data, '$.recall') AS grade FROM events
        WHERE learner = ?1 AND ts <= ?3 AND (type = 'review' AND grade IS NOT NULL OR type = 'declared')
        AND item IN (SELECT item FROM cards WHERE learner = ?1 AND course = ?2)
        AND {STANDING} ORDER BY ts"""
    met: dict[str, int] = {}
    recalled: dict[str, int] = {}
    for item, ts, grade in record.sql(sql, course, record.ts):
        if item not in recalled:
            day = study_day(ts, record.preferences.zone)
            if met.setdefault(item, day) < day and (grade or 0) >= PASS:
                recalled[item] = day
    return list(met.values()), list(recalled.values())


def _running(days: list[int], first: int, last: int) -> list[int]:
    counts = Counter(days)
    return list(itertools.accumulate(counts[day] for day in range(first, last + 1)))


def _skill_states(record: Record, course: Course) -> Counter[str]:
    words = {item for (item,) in record.sql("SELECT item FROM cards WHERE learner = ? AND course = ?", course.code)}
    held = states.with_prefix(record).values()
    return Counter(one.state for one in held if one.skill in words or graph.is_form_or_scene_of(course, one.skill))


def progress(record: Record) -> Progress:
    course = courses.BY_CODE[record.preferences.course]
    today = study_day(record.ts, record.preferences.zone)
    met, recalled = _firsts(record, course.code)
    first = min([today - SHORTEST_HISTORY + 1, *met])
    sql = "SELECT count(*) FROM cards WHERE learner = ? AND course = ? AND queue = 'review' AND known_until > ?"
    (known,) = record.sql(sql, course.code, record.ts).fetchone()
    pairs = graph.TONE_PAIRS if Feature.TONES in course.features else []
    return Progress(
        today=today,
        met=_running(met, first, today),
        recalled=_running(recalled, first, today),
        known=known,
        declared=due.declared_count(record, course.code),
        forecast=due.forecast(record, FORECAST_DAYS, course.code)["recall"],
        tones={pair: tries(record, graph.pair_skill(*pair)) for pair in pairs},
        skills=_skill_states(record, course),
        sounds=_sounds(record) if pairs else [],
    )
