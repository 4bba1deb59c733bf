"""The log of paid calls, and the daily budgets that it enforces. A day is a UTC day."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

from engine.errors import QuotaExceeded
from engine.store.database import Database
from engine.store.record import DAY
from engine.wording import tr

Service = Literal["model", "azure"]


class Budget(NamedTuple):
    """Tokens for the model, seconds of audio for Azure."""

    learner: float
    bot: float


def used_today(db: Connection, service: Service, ts: float, learner: int | None = None) -> tuple[float, float]:
    """By one learner, and by everyone."""
    sql = "SELECT total(amount * (learner IS ?)), total(amount) FROM calls WHERE service = ? AND ts >= ? AND ts < ?"
    midnight = ts // DAY * DAY
    own, everyone = db.execute(sql, (learner, service, midnight, midnight + DAY)).fetchone()
    return own, everyone


def used_by_task(db: Connection, task: str) -> tuple[int, float]:
    """The number of calls for one kind of proposal, and their tokens."""
    sql = "SELECT count(*), total(amount) FROM calls WHERE json_extract(detail, '$.task') = ?"
    calls, tokens = db.execute(sql, (task,)).fetchone()
    return calls, tokens


@dataclass
class Meter:
    """A call is written at once and apart from the turn, since it is paid for even if the turn fails."""

    database: Database
    budgets: Mapping[Service, Budget]
    learner: int | None
    ts: float
    # What this one piece of work may still spend.
    room: float = math.inf

    def check(self, service: Service) -> None:
        own, everyone = used_today(self.database.reader, service, self.ts, self.learner)
        budget = self.budgets[service]
        if own >= budget.learner or everyone >= budget.bot:
            raise QuotaExceeded(tr("Today's {service} budget is spent.", service=service))

    async def spend(self, service: Service, amount: float, **detail: object) -> None:
        self.room -= amount
        sql = "INSERT INTO calls (learner, ts, service, amount, detail) VALUES (?, ?, ?, ?, ?)"
        row = (self.learner, self.ts, service, amount, json.dumps(detail))
        await self.database.write(lambda db: db.execute(sql, row), synced=False)
