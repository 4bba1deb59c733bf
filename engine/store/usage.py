"""The log of paid calls, and the daily budgets that it enforces. A day is a UTC day."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Literal, NamedTuple

from engine.errors import QuotaExceeded
from engine.store.database import Database
from engine.store.record import DAY

Service = Literal["model", "azure"]


class Budget(NamedTuple):
    """Tokens for the model, seconds of audio for Azure."""

    learner: float
    bot: float


def used_today(db: Connection, service: Service, ts: float, learner: int | None = None) -> tuple[float, float]:
    """By one learner, and by everyone."""
    sql = "SELECT total(amount * (learner IS ?)), total(amount) FROM calls WHERE service = ? AND ts >= ? AND ts < ?"
    own, everyone = db.execute(sql, (learner, service, ts // DAY * DAY, (ts // DAY + 1) * DAY)).fetchone()
    return own, everyone


@dataclass
class Meter:
    """A call is written at once and apart from the turn, since it is paid for even if the turn fails."""

    database: Database
    budgets: Mapping[Service, Budget]
    learner: int | None
    ts: float

    def check(self, service: Service) -> None:
        own, everyone = used_today(self.database.reader, service, self.ts, self.learner)
        if own >= self.budgets[service].learner or everyone >= self.budgets[service].bot:
            raise QuotaExceeded(f"Today's {service} budget is spent.")

    async def spend(self, service: Service, amount: float, **detail: object) -> None:
        sql = "INSERT INTO calls (learner, ts, service, amount, detail) VALUES (?, ?, ?, ?, ?)"
        await self.database.write(
            lambda db: db.execute(sql, (self.learner, self.ts, service, amount, json.dumps(detail)))
        )
