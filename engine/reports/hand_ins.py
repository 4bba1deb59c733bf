"""Speaking and writing that a learner has handed in, and what a teacher made of it."""

from sqlite3 import Connection
from typing import Literal

from pydantic import BaseModel

from engine.delivery import Delivery
from engine.store.record import Record

Grade = Literal["A", "B", "C", "D", "again"]


class Part(BaseModel):
    """One message of it: typed words, or a recording with its transcript if it has one."""

    text: str
    recording: str = ""
    doubtful: bool = False
    delivery: Delivery | None = None


class Mark(BaseModel):
    """A teacher's answer. Her comment is typed, or recorded."""

    grade: Grade
    comment: str = ""
    recording: str = ""


class HandIn(BaseModel):
    """It is stored, so a field may be added but never renamed."""

    id: str
    assignment: str
    ts: float
    parts: list[Part]
    # The attempts that hold Yidian's findings on it.
    attempts: list[str] = []
    mark: Mark | None = None
    # When it was first handed in, if the teacher then asked for it again.
    first_ts: float | None = None

    @property
    def began(self) -> float:
        return self.first_ts or self.ts


def save(record: Record, work: HandIn) -> None:
    """It takes the place of any earlier one for the same homework."""
    record.sql("INSERT OR REPLACE INTO hand_ins VALUES (?, ?, ?, ?)", work.id, work.assignment, work.model_dump_json())


def for_assignment(record: Record, assignment: str) -> HandIn | None:
    row = record.sql("SELECT body FROM hand_ins WHERE learner = ? AND assignment = ?", assignment).fetchone()
    return HandIn.model_validate_json(row[0]) if row else None


def times_since(record: Record, since: float) -> list[float]:
    """When the work was handed in that left no attempt behind, as an unclear recording does not."""
    sql = """
        SELECT json_extract(body, '$.ts') AS ts FROM hand_ins
        WHERE learner = ? AND ts >= ? AND json_array_length(body, '$.attempts') = 0
    """
    return [ts for (ts,) in record.sql(sql, since)]


def _with_owners(db: Connection, clause: str, *values: object) -> list[tuple[str, HandIn]]:
    rows = db.execute(f"SELECT key, body FROM hand_ins JOIN learners ON learners.id = learner WHERE {clause}", values)
    return [(key, HandIn.model_validate_json(body)) for key, body in rows]


def find(db: Connection, hand_in: str) -> tuple[str, HandIn] | None:
    """With its learner's key."""
    return next(iter(_with_owners(db, "hand_ins.id = ?", hand_in)), None)


def latest_of(db: Connection, learner: str) -> tuple[str, HandIn] | None:
    return next(iter(_with_owners(db, "key = ? ORDER BY json_extract(body, '$.ts') DESC LIMIT 1", learner)), None)


def unmarked(db: Connection) -> list[tuple[str, HandIn]]:
    """The oldest first, each with its learner's key. That of homework which was withdrawn is left out."""
    is_set = (
        "EXISTS (SELECT 1 FROM assignments WHERE assignments.learner = learners.id AND assignments.id = assignment)"
    )
    return _with_owners(db, f"json_extract(body, '$.mark') IS NULL AND {is_set} ORDER BY json_extract(body, '$.ts')")
