"""Everyone's standing at once, and one learner's week."""

import statistics
from collections import Counter
from collections.abc import Set
from dataclasses import replace
from datetime import date
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import BaseModel

from engine import courses
from engine.courses.course import Feature
from engine.reports import assignments, hand_ins, hsk
from engine.reports.assignments import Assignment, Result
from engine.scheduling import goals
from engine.scheduling.days import day_start, study_day
from engine.skills import graph
from engine.store import access, events, learners, lessons
from engine.store.events import STANDING, stands
from engine.store.learners import Learner
from engine.store.record import DAY, Record

WEEK = 7
TERM_DAYS = 183
MISSED_IN_DAYS = 30
MISSED_LISTED = 5


class Week(BaseModel):
    """A learner's last seven study days."""

    last_day: date
    # Oldest first.
    answers: list[int]
    new_words: int
    # Of the reviews of words met earlier.
    reviews: int
    reviews_right: int
    lessons: int
    # The learner's share of the words in those lessons, each weighed by its length.
    talk_share: float | None
    minutes_spoken: float = 0

    @property
    def days_active(self) -> int:
        return sum(map(bool, self.answers))


class Homework(BaseModel):
    """How a learner stands with what a teacher has set."""

    done: int
    set: int
    # Past its day, and not done.
    late: int


class Member(BaseModel):
    """One learner's row. Its fields are the JSON of `report class`."""

    learner: str
    name: str
    course: str
    week: Week
    # None in a course with no HSK.
    coverage: hsk.Totals | None
    groups: list[str]
    homework: Homework
    # Their latest practice paper: its `level`, `right` and `total`.
    paper: dict[str, int] | None


class Missed(NamedTuple):
    """Something that learners got wrong, and how many of them."""

    title: str
    learners: int


class ClassReport(BaseModel):
    """The class against one level."""

    level: str
    edition: str
    learners: list[Member]
    # By `words`, `patterns` and `sounds`.
    missed: dict[str, list[Missed]]


def members(db: Connection, admins: Set[str]) -> list[Learner]:
    """Everyone but the admins and those who were shut out."""
    let_in = [one for one in learners.everyone(db) if one.key not in admins and not access.is_revoked(db, one.key)]
    return sorted(let_in, key=lambda one: one.label.casefold())


def week_of(record: Record) -> Week:
    zone = record.preferences.zone
    today = goals.today(record)
    first = today.toordinal() - WEEK + 1
    since = day_start(first, zone)
    answered = [ts for (ts,) in record.sql("SELECT ts FROM attempts WHERE learner = ? AND ts >= ?", since)]
    by_day = Counter(study_day(ts, zone) for ts in (*answered, *hand_ins.times_since(record, since)))
    sql = f"""
        SELECT json_extract(data, '$.recall'), json_extract(data, '$.capped') FROM events
        WHERE learner = ? AND type = 'review' AND ts >= ? AND json_extract(data, '$.recall') IS NOT NULL AND {STANDING}
    """
    grades = [grade for grade, capped in record.sql(sql, since) if not capped]
    taken = [summary for ts, summary in lessons.taken(record) if ts >= since]
    shares = [summary.shares["all"] for summary in taken]
    minutes = [max(1, summary.minutes) for summary in taken]
    return Week(
        last_day=today,
        answers=[by_day[first + day] for day in range(WEEK)],
        new_words=goals.met_since(record, since),
        reviews=len(grades),
        reviews_right=sum(grade >= 3 for grade in grades),
        lessons=len(shares),
        talk_share=round(statistics.fmean(shares, minutes), 3) if shares else None,
        minutes_spoken=round(sum(summary.delivery.seconds for summary in taken if summary.delivery) / 60, 1),
    )


def homework_of(record: Record) -> tuple[int, int]:
    """Done and in all, of the last half year's. What lessons set is included."""
    recent = [one for one in assignments.of_learner(record) if record.ts - one.given < TERM_DAYS * DAY]
    return sum(assignments.result(record, one).done for one in recent), len(recent)


def missed_by(records: list[Record], days: int = MISSED_IN_DAYS) -> dict[str, list[Missed]]:
    """The commonest first, by how many learners missed it and then by how often."""
    sql = f"""
        SELECT skill, count(*) FROM validations
        WHERE learner = ? AND NOT passed AND ts >= ? AND {stands("validations.attempt")} GROUP BY skill
    """
    who: dict[str, list[Record]] = {}
    times: Counter[str] = Counter()
    for record in records:
        for skill, count in record.sql(sql, record.ts - days * DAY):
            who.setdefault(skill, []).append(record)
            times[skill] += count
    kinds = {"words": ("w_",), "patterns": ("g_", "e_"), "sounds": ("p_sound", "p_tones", "p_sandhi")}
    ranked = sorted(who, key=lambda skill: (-len(who[skill]), -times[skill], skill))
    missed = {}
    for kind, prefixes in kinds.items():
        worst = [skill for skill in ranked if skill.startswith(prefixes)][:MISSED_LISTED]
        missed[kind] = [Missed(graph.describe(who[skill][0], skill).title, len(who[skill])) for skill in worst]
    return missed


def _has_hsk(record: Record) -> bool:
    return Feature.LEVELS in courses.BY_CODE[record.preferences.course].features


def term_results(record: Record) -> list[tuple[Assignment, Result]]:
    """Each piece of homework that a teacher has set in the last half year."""
    recent = [one for one in assignments.of_learner(record) if record.ts - one.given < TERM_DAYS * DAY]
    return [(one, assignments.result(record, one)) for one in recent if not one.follows_a_lesson]


def _homework(record: Record) -> Homework:
    results = term_results(record)
    late = sum(not result.done and one.due < goals.today(record) for one, result in results)
    return Homework(done=sum(result.done for _, result in results), set=len(results), late=late)


def _latest_paper(record: Record) -> dict[str, int] | None:
    for paper in events.latest(record, "paper", 1):
        scores = paper.data["sections"].values()
        return {"level": paper.data["level"], **{name: sum(one[name] for one in scores) for name in ("right", "total")}}
    return None


def _how_far_behind(member: Member) -> tuple[int, int, int]:
    return member.homework.late, member.homework.set - member.homework.done, -member.week.days_active


def records_of(record: Record, admins: Set[str], group: str) -> list[Record]:
    """`record` is the admin's. With no group, everyone's."""
    in_it = [one for one in members(record.db, admins) if not group or group in one.preferences.groups]
    return [replace(record, learner=learner) for learner in in_it]


def class_report(record: Record, admins: Set[str], level: str, edition: str, group: str = "") -> ClassReport:
    """Who is behind comes first. With no level, it is the one that the middle learner is working on."""
    records = records_of(record, admins, group)
    if not level:
        working = [int(hsk.working_level(one, edition)) for one in records if _has_hsk(one)]
        level = str(statistics.median_low(working or [1]))
    rows = []
    for one in records:
        coverage = hsk.audit_of(one, level, edition).coverage if _has_hsk(one) else None
        learner = one.learner
        rows.append(
            Member(
                learner=learner.key,
                name=learner.name,
                course=one.preferences.course,
                week=week_of(one),
                coverage=coverage,
                groups=list(one.preferences.groups),
                homework=_homework(one),
                paper=_latest_paper(one),
            )
        )
    rows.sort(key=_how_far_behind, reverse=True)
    name = hsk.level_name(hsk.level_number(level, edition))
    return ClassReport(level=name, edition=edition, learners=rows, missed=missed_by(records))


def table(report: ClassReport) -> list[list[object]]:
    """For a spreadsheet."""
    header = "learner name course level words_known words_declared words_total grammar_known grammar_total".split()
    header += "days_active answers new_words reviews reviews_right lessons talk_share".split()
    header += "groups homework_done homework_set homework_late".split()
    rows: list[list[object]] = [list(header)]
    for member in report.learners:
        audit: list[object] = [""] * 6
        if totals := member.coverage:
            words = totals.vocab
            audit = [report.level, words.known, words.declared, words.total, totals.grammar.known, totals.grammar.total]
        week = member.week
        activity = [week.days_active, sum(week.answers), week.new_words, week.reviews, week.reviews_right, week.lessons]
        share = "" if week.talk_share is None else week.talk_share
        homework = [" ".join(member.groups), member.homework.done, member.homework.set, member.homework.late]
        rows.append([member.learner, member.name, member.course, *audit, *activity, share, *homework])
    return rows
