"""One learner's record at one moment. A function that takes this cannot reach another learner."""

from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Connection, Cursor

from engine.lexicon.lexicon import Lexicon
from engine.store.learners import Learner, Preferences

DAY = 86_400


@dataclass
class Record:
    """A connection, bound to a learner and a time."""

    db: Connection
    learner: Learner
    now: datetime
    lexicon: Lexicon

    def __post_init__(self) -> None:
        self.lexicon = self.lexicon.in_region(self.preferences.region)

    @property
    def ts(self) -> float:
        return self.now.timestamp()

    @property
    def preferences(self) -> Preferences:
        return self.learner.preferences

    def sql(self, statement: str, *values: object) -> Cursor:
        """The statement's first parameter is the learner."""
        return self.db.execute(statement, (self.learner.id, *values))

    def on(self, db: Connection) -> "Record":
        return Record(db, self.learner, self.now, self.lexicon)


def iso(ts: float | None) -> str | None:
    return None if ts is None else datetime.fromtimestamp(ts, UTC).isoformat(timespec="seconds")
