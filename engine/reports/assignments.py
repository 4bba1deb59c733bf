"""Homework, and how far a learner has got with it. That is read from their record, so nothing is ticked off by hand."""

import json
from datetime import date, timedelta
from sqlite3 import Connection
from typing import Literal, NamedTuple

from pydantic import BaseModel

from engine import courses
from engine.ids import digest, grammar_id
from engine.lexicon.words import Word
from engine.reading import shelf
from engine.reports import hand_ins
from engine.scheduling import goals
from engine.scheduling.days import study_day
from engine.scheduling.memory import FIRST_MEETING_CAP
from engine.skills import states
from engine.store import cache, events, lessons
from engine.store.record import Record

Kind = Literal["words", "text", "grammar", "scenario", "lesson", "paper", "unit", "speaking", "writing"]
HANDED_IN: tuple[Kind, ...] = ("speaking", "writing")
DAYS_AFTER_A_LESSON = 3
TRIES_AT_A_PATTERN = 3
SHORTEST_LESSON_MINUTES = 10


class Assignment(BaseModel):
    """It is stored, so a field may be added but never renamed."""

    id: str
    kind: Kind
    title: str
    given: float
    due: date
    # The course that it belongs to.
    course: str
    # A text itself, the id of a pattern or a scenario, a lesson's topic, a paper's level and section, or a task.
    subject: str = ""
    words: list[Word] = []
    # Of a paper, those that must be sat. Homework from an earlier release has none.
    sections: list[str] = []
    # A lesson set it, and no teacher.
    follows_a_lesson: bool = False

    def is_for(self, course: str) -> bool:
        """A learner of either course may take a lesson."""
        return self.course == course or self.kind == "lesson" or self.follows_a_lesson


class Result(NamedTuple):
    """How it stands: so many of its words, tries, steps, questions or pages, or a percentage of a lesson's talk."""

    done: bool
    right: int = 0
    total: int = 0
    # The teacher's, for work that was handed in.
    grade: str = ""
    is_late: bool = False


def save(record: Record, assignment: Assignment) -> None:
    sql = "INSERT OR IGNORE INTO assignments VALUES (?, ?, ?, ?)"
    record.sql(sql, assignment.id, assignment.given, assignment.model_dump_json())


def of_learner(record: Record) -> list[Assignment]:
    """The soonest due first."""
    rows = record.sql("SELECT body FROM assignments WHERE learner = ?")
    return sorted((Assignment.model_validate_json(body) for (body,) in rows), key=lambda one: (one.due, one.given))


def latest(db: Connection, limit: int) -> list[Assignment]:
    """Those that a teacher set."""
    by_a_teacher = "json_extract(body, '$.follows_a_lesson') IS NOT 1"
    sql = f"SELECT body FROM assignments WHERE {by_a_teacher} GROUP BY id ORDER BY given DESC LIMIT ?"
    rows = db.execute(sql, (limit,))
    return [Assignment.model_validate_json(body) for (body,) in rows]


def holders(db: Connection, assignment: str) -> list[str]:
    sql = "SELECT key FROM assignments JOIN learners ON learners.id = learner WHERE assignments.id = ? ORDER BY name"
    return [key for (key,) in db.execute(sql, (assignment,))]


def withdraw(db: Connection, assignment: str) -> None:
    db.execute("DELETE FROM assignments WHERE id = ?", (assignment,))
    db.execute("DELETE FROM open_homework WHERE id = ?", (assignment,))


def move(db: Connection, assignment: str, due: date) -> None:
    with_the_day = "json_set(body, '$.due', :due)"
    values = {"id": assignment, "due": due.isoformat()}
    db.execute(f"UPDATE assignments SET body = {with_the_day} WHERE id = :id", values)
    db.execute(f"UPDATE open_homework SET body = {with_the_day}, due = :due WHERE id = :id", values)


def keep_open(db: Connection, assignment: Assignment, group: str) -> None:
    """For whoever joins the group, or with none the class, before it is due."""
    row = (assignment.id, group.casefold(), assignment.due.isoformat(), assignment.model_dump_json())
    db.execute("INSERT OR IGNORE INTO open_homework VALUES (?, ?, ?, ?)", row)


def missed_by_joining_late(record: Record) -> list[Assignment]:
    sql = """
        SELECT audience, body FROM open_homework
        WHERE id NOT IN (SELECT id FROM assignments WHERE learner = ?) AND due >= ? ORDER BY due
    """
    own = {"", *(group.casefold() for group in record.preferences.groups)}
    rows = record.sql(sql, goals.today(record).isoformat())
    found = [Assignment.model_validate_json(body) for audience, body in rows if audience in own]
    return [one for one in found if one.is_for(record.preferences.course)]


def set_after_a_lesson(record: Record, lesson: str, task: str) -> None:
    """It takes the place of the last lesson's, if that was not handed in."""
    for earlier in of_learner(record):
        if earlier.follows_a_lesson and not result(record, earlier).done:
            record.sql("DELETE FROM assignments WHERE learner = ? AND id = ?", earlier.id)
    assignment = Assignment(
        id=digest(f"{record.learner.id}|{lesson}"),
        kind="speaking",
        title=task,
        given=record.ts,
        due=goals.today(record) + timedelta(DAYS_AFTER_A_LESSON),
        course=courses.ENGLISH.code,
        subject=task,
        follows_a_lesson=True,
    )
    save(record, assignment)


def first_grades(record: Record, assignment: Assignment) -> dict[str, int]:
    """By item, the grade of its first review since the homework was set."""
    grades = {}
    for word in assignment.words:
        since = [event for event in events.of_item(record, word.id) if event.ts >= assignment.given]
        graded = [
            event.data["recall"] for event in since if event.data.get("recall") is not None and event.type == "review"
        ]
        if graded:
            grades[word.id] = graded[0]
    return grades


def result(record: Record, assignment: Assignment) -> Result:
    since = assignment.given
    match assignment.kind:
        case "words":
            return _of_words(record, assignment)
        case "text":
            return of_text(record, assignment)
        case "unit":
            words = _of_words(record, assignment)
            return words._replace(done=words.done and (not assignment.subject or of_text(record, assignment).done))
        case "speaking" | "writing":
            work = hand_ins.for_assignment(record, assignment.id)
            grade = work.mark.grade if work and work.mark else ""
            is_late = work is not None and study_day(work.began, record.preferences.zone) > assignment.due.toordinal()
            has_a_draft = work is None and has_draft(record, assignment)
            return Result(work is not None and grade != "again", total=int(has_a_draft), grade=grade, is_late=is_late)
        case "grammar":
            tries = [one for one in states.evidence(record, grammar_id(assignment.subject)) if one.ts >= since]
            drilled = any(
                one.get("point") == assignment.subject for one in events.served(record, "grammar", since=since)
            )
            return Result(drilled and len(tries) >= TRIES_AT_A_PATTERN, sum(one.passed for one in tries), len(tries))
        case "scenario":
            runs = [event.data for event in events.latest(record, "scenario_run", -1, since)]
            run = next((run for run in runs if run["scenario"] == assignment.subject), None)
            return Result(True, run["unaided"], run["steps"]) if run else Result(False)
        case "lesson":
            taken = [lesson.summary for lesson in lessons.history(record) if lesson.summary and lesson.ts >= since]
            topic = " ".join(assignment.subject.lower().split())
            taken = [one for one in taken if topic in map(str.lower, (one.set_topic, *one.topics, *one.interests))]
            whole = [summary for summary in taken if summary.minutes >= SHORTEST_LESSON_MINUTES]
            best = whole or taken
            return Result(bool(whole), round(100 * best[-1].shares["all"]), 100) if best else Result(False)
        case "paper":
            sat = sections_sat(record, assignment)
            is_whole = all(section in sat for section in sections_set(assignment))
            return Result(
                is_whole, sum(one["right"] for one in sat.values()), sum(one["total"] for one in sat.values())
            )


def draft_key(assignment: Assignment) -> str:
    return f"draft-{assignment.id}"


def has_draft(record: Record, assignment: Assignment) -> bool:
    draft = cache.get(record, "exercise", draft_key(assignment))
    return bool(draft and json.loads(draft)["parts"])


def _of_words(record: Record, assignment: Assignment) -> Result:
    grades = first_grades(record, assignment)
    right = sum(grade >= FIRST_MEETING_CAP for grade in grades.values())
    return Result(len(grades) == len(assignment.words), right, len(grades))


def of_text(record: Record, assignment: Assignment) -> Result:
    text = shelf.with_digest(record, assignment.course, digest(assignment.subject, 24))
    reached = shelf.reached(record, text) if text else 0
    return Result(reached == text.pages, reached, text.pages) if text else Result(False)


def sections_set(assignment: Assignment) -> list[str]:
    section = assignment.subject.split()[1]
    return assignment.sections or ["reading" if section == "all" else section]


def sections_sat(record: Record, assignment: Assignment) -> dict[str, dict[str, int]]:
    """The first score in each of the paper's sections since it was set. One that was mostly skipped was not sat."""
    level, named = assignment.subject.split()
    sat = {}
    for paper in (event.data for event in events.latest(record, "paper", -1, assignment.given)):
        for section, score in paper["sections"].items() if paper["level"] == int(level) else ():
            if named in (section, "all") and 2 * score.get("skipped", 0) <= score["total"]:
                sat[section] = score
    return sat
