"""Homework, and how far a learner has got with it. That is read from their record, so nothing is ticked off by hand."""

from datetime import date
from sqlite3 import Connection
from typing import Literal, NamedTuple

from pydantic import BaseModel

from engine.ids import digest, grammar_id
from engine.lexicon.words import Word
from engine.reading import shelf
from engine.scheduling.memory import FIRST_MEETING_CAP
from engine.skills import states
from engine.store import events, lessons
from engine.store.record import Record

Kind = Literal["words", "text", "grammar", "scenario", "lesson", "paper"]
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
    # A text itself, the id of a pattern or a scenario, a lesson's topic, or a paper's level and section.
    subject: str = ""
    words: list[Word] = []


class Result(NamedTuple):
    """How it stands: so many of its words, tries, steps, questions or pages, or a percentage of a lesson's talk."""

    done: bool
    right: int = 0
    total: int = 0


def save(record: Record, assignment: Assignment) -> None:
    sql = "INSERT OR IGNORE INTO assignments VALUES (?, ?, ?, ?)"
    record.sql(sql, assignment.id, assignment.given, assignment.model_dump_json())


def of_learner(record: Record) -> list[Assignment]:
    """The soonest due first."""
    rows = record.sql("SELECT body FROM assignments WHERE learner = ?")
    return sorted((Assignment.model_validate_json(body) for (body,) in rows), key=lambda one: (one.due, one.given))


def latest(db: Connection, limit: int) -> list[Assignment]:
    rows = db.execute("SELECT body FROM assignments GROUP BY id ORDER BY given DESC LIMIT ?", (limit,))
    return [Assignment.model_validate_json(body) for (body,) in rows]


def holders(db: Connection, assignment: str) -> list[str]:
    sql = "SELECT key FROM assignments JOIN learners ON learners.id = learner WHERE assignments.id = ? ORDER BY name"
    return [key for (key,) in db.execute(sql, (assignment,))]


def withdraw(db: Connection, assignment: str) -> None:
    db.execute("DELETE FROM assignments WHERE id = ?", (assignment,))


def first_grades(record: Record, assignment: Assignment) -> dict[str, int]:
    """By item, the grade of its first review since the homework was set. One set aside since then has 0."""
    grades = {}
    for word in assignment.words:
        since = [event for event in events.of_item(record, word.id) if event.ts >= assignment.given]
        graded = [
            event.data["recall"] for event in since if event.data.get("recall") is not None and event.type == "review"
        ]
        if graded:
            grades[word.id] = graded[0]
        elif any(event.type in ("declared", "buried") for event in since):
            grades[word.id] = 0
    return grades


def result(record: Record, assignment: Assignment) -> Result:
    since = assignment.given
    match assignment.kind:
        case "words":
            grades = first_grades(record, assignment)
            right = sum(grade >= FIRST_MEETING_CAP for grade in grades.values())
            return Result(len(grades) == len(assignment.words), right, len(grades))
        case "text":
            text = shelf.with_digest(record, assignment.course, digest(assignment.subject, 24))
            return Result(text.place == text.pages, text.place, text.pages) if text else Result(False)
        case "grammar":
            tries = [one for one in states.evidence(record, grammar_id(assignment.subject)) if one.ts >= since]
            drilled = any(
                one.data.get("point") == assignment.subject
                for one in events.latest(record, "content_served", -1, since)
            )
            return Result(drilled and len(tries) >= TRIES_AT_A_PATTERN, sum(one.passed for one in tries), len(tries))
        case "scenario":
            runs = [event.data for event in events.latest(record, "scenario_run", -1, since)]
            run = next((run for run in runs if run["scenario"] == assignment.subject), None)
            return Result(True, run["unaided"], run["steps"]) if run else Result(False)
        case "lesson":
            taken = [lesson.summary for lesson in lessons.history(record) if lesson.summary and lesson.ts >= since]
            taken = [summary for summary in taken if summary.set_topic.split() == assignment.subject.split()]
            whole = [summary for summary in taken if summary.minutes >= SHORTEST_LESSON_MINUTES]
            best = whole or taken
            return Result(bool(whole), round(100 * best[-1].shares["all"]), 100) if best else Result(False)
        case "paper":
            level, section = assignment.subject.split()
            papers = [event.data for event in events.latest(record, "paper", -1, since)]
            for paper in (paper for paper in papers if paper["level"] == int(level)):
                if section in paper["sections"] or (section == "all" and "reading" in paper["sections"]):
                    scores = paper["sections"].values()
                    return Result(True, sum(one["right"] for one in scores), sum(one["total"] for one in scores))
            return Result(False)
