"""English lessons: every exchange, and a summary of each."""

from sqlite3 import Connection
from typing import NamedTuple

from pydantic import BaseModel

from engine.delivery import Delivery
from engine.store.record import Record

# A shorter one was only opened.
SHORTEST_LESSON_MINUTES = 5


class Focus(BaseModel):
    """The one kind of error that is followed from lesson to lesson."""

    # Its family in the rules.
    rule: str
    # How often it came up in each lesson since it was chosen, that one first.
    counts: list[int]

    @property
    def is_gone(self) -> bool:
        return self.counts[-2:] == [0, 0]


class Summary(BaseModel):
    """What is kept of a finished lesson."""

    minutes: int
    # The deepest level of question that each topic reached.
    topics: dict[str, int]
    # The learner's share of the words, by phase.
    shares: dict[str, float]
    words: list[str]
    strength: str
    improve: str
    homework: str
    # A model's corrections, which are not certain.
    suggestions: list[str] = []
    # The topic that it was started with, by which homework is recognised.
    set_topic: str = ""
    # The subjects of their own that the pupil talked about.
    interests: list[str] = []
    # The words that the pupil asked for.
    asked_for: list[str] = []
    # All its voice notes together.
    delivery: Delivery | None = None
    focus: Focus | None = None


class Exchange(NamedTuple):
    """One line of a transcript."""

    ts: float
    phase: str
    speaker: str
    text: str


class Lesson(NamedTuple):
    """A lesson, which has no summary while it runs."""

    id: str
    ts: float
    summary: Summary | None


def start(record: Record, lesson: str) -> None:
    record.sql("INSERT INTO lessons VALUES (?, ?, ?, NULL)", lesson, record.ts)


def add_line(record: Record, lesson: str, phase: str, speaker: str, text: str) -> None:
    sql = "INSERT INTO lesson_lines (learner, lesson, ts, phase, speaker, text) VALUES (?, ?, ?, ?, ?, ?)"
    record.sql(sql, lesson, record.ts, phase, speaker, text)


def finish(record: Record, lesson: str, summary: Summary) -> None:
    record.sql("UPDATE lessons SET summary = ?3 WHERE learner = ?1 AND id = ?2", lesson, summary.model_dump_json())


def history(record: Record) -> list[Lesson]:
    """Oldest first."""
    rows = record.sql("SELECT id, ts, summary FROM lessons WHERE learner = ? ORDER BY ts, rowid")
    return [
        Lesson(lesson, ts, Summary.model_validate_json(summary) if summary else None) for lesson, ts, summary in rows
    ]


def taken(record: Record) -> list[tuple[float, Summary]]:
    """When each real lesson began, and its summary. Oldest first."""
    finished = [(lesson.ts, lesson.summary) for lesson in history(record) if lesson.summary]
    return [(ts, summary) for ts, summary in finished if summary.minutes >= SHORTEST_LESSON_MINUTES]


def transcript(record: Record, lesson: str) -> list[Exchange]:
    sql = "SELECT ts, phase, speaker, text FROM lesson_lines WHERE learner = ? AND lesson = ? ORDER BY id"
    return [Exchange(*row) for row in record.sql(sql, lesson)]


def unfinished(db: Connection, idle_since: float) -> list[str]:
    """The keys of learners whose open lesson has been silent since then."""
    last = "SELECT max(ts) FROM lesson_lines WHERE learner = lessons.learner AND lesson = lessons.id"
    sql = f"SELECT key FROM lessons JOIN learners ON learners.id = learner WHERE summary IS NULL AND ({last}) < ?"
    return [key for (key,) in db.execute(sql, (idle_since,))]
