"""What the progress picture shows."""

from collections import Counter
from typing import NamedTuple

from engine.scheduling import due
from engine.scheduling.days import study_day
from engine.scheduling.memory import PASS
from engine.skills import graph, states
from engine.store.events import STANDING
from engine.store.record import Record

SHORTEST_HISTORY, FORECAST_DAYS, RECENT_TRIES = 7, 14, 10


class Progress(NamedTuple):
    """`met` and `recalled` have a running total for each study day up to `today`."""

    today: int
    met: list[int]
    recalled: list[int]
    known: int
    declared: int
    forecast: list[int]
    tones: dict[tuple[int, int], tuple[int, int]]
    skills: dict[str, int]


def tries(record: Record, skill: str) -> tuple[int, int]:
    """Right and total, among the latest attempts."""
    recent = states.evidence(record, skill)[-RECENT_TRIES:]
    return sum(event.passed for event in recent), len(recent)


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
    counts, totals = Counter(days), [0]
    for day in range(first, last + 1):
        totals.append(totals[-1] + counts[day])
    return totals[1:]


def progress(record: Record) -> Progress:
    course, today = record.preferences.course, study_day(record.ts, record.preferences.zone)
    met, recalled = _firsts(record, course)
    first = min([today - SHORTEST_HISTORY + 1, *met])
    own = record.sql(
        "SELECT item, queue = 'review' AND known_until > ?2, queue = 'declared' FROM cards WHERE learner = ?1 AND"
        " course = ?3",
        record.ts,
        course,
    ).fetchall()
    items = {item for item, _, _ in own}
    english = ("e_en", "s_en-")
    skills = [
        s.state
        for s in states.with_prefix(record).values()
        if s.skill in items or (s.skill[0] in "ges" and s.skill.startswith(english) == (course == "en"))
    ]
    return Progress(
        today,
        _running(met, first, today),
        _running(recalled, first, today),
        sum(bool(k) for _, k, _ in own),
        sum(d for _, _, d in own),
        due.forecast(record, FORECAST_DAYS, course)["recall"],
        {pair: tries(record, graph.pair_skill(*pair)) for pair in graph.TONE_PAIRS} if course == "zh" else {},
        Counter(skills),
    )
