"""Invitations, and who has been let in or shut out by an admin."""

import json
import secrets
from sqlite3 import Connection
from typing import NamedTuple

from engine.ids import digest

INVITE_DAYS = 7
INVITE_SECONDS = INVITE_DAYS * 86_400
MOST_PEOPLE = 200
# One place on an invite: its hash, its expiry, and how many people the invite was for.
Seat = tuple[str, float, int]


class Ruling(NamedTuple):
    """Whether someone is let in, and since when."""

    allowed: bool
    ts: float


def ruling(db: Connection, key: str) -> bool | None:
    row = db.execute("SELECT allowed FROM access WHERE learner_key = ?", (key,)).fetchone()
    return bool(row[0]) if row else None


def is_revoked(db: Connection, key: str) -> bool:
    return ruling(db, key) is False


def rule(db: Connection, key: str, allowed: bool, ts: float) -> None:
    db.execute("INSERT OR REPLACE INTO access VALUES (?, ?, ?)", (key, allowed, ts))


def rulings(db: Connection) -> dict[str, Ruling]:
    rows = db.execute("SELECT learner_key, allowed, ts FROM access")
    return {key: Ruling(bool(allowed), ts) for key, allowed, ts in rows}


def invites(db: Connection) -> list[Seat]:
    """The seats that are unused."""
    return db.execute("SELECT code_hash, expires, people FROM invites").fetchall()


def replace_invites(db: Connection, unused: list[Seat]) -> None:
    db.execute("DELETE FROM invites")
    db.executemany("INSERT INTO invites VALUES (?, ?, ?)", unused)


def new_code() -> str:
    return secrets.token_urlsafe(16)


def _seats(code: str, count: int) -> list[str]:
    """A hash for each person whom the code lets in."""
    return [digest(f"{code} {seat}" if seat else code, 40) for seat in range(count)]


def invite(db: Connection, code: str, ts: float, people: int = 1) -> None:
    seats = [(seat, ts + INVITE_SECONDS, people) for seat in _seats(code, people)]
    db.executemany("INSERT INTO invites VALUES (?, ?, ?)", seats)


def lead_into_group(db: Connection, code: str, group: str) -> None:
    db.execute("INSERT INTO invite_groups VALUES (?, ?)", (digest(code, 40), group))


def group_of(db: Connection, code: str) -> str:
    """The group that an invite leads into, if any."""
    row = db.execute("SELECT name FROM invite_groups WHERE code = ?", (digest(code, 40),)).fetchone()
    return str(row[0]) if row else ""


def redeem(db: Connection, code: str, key: str, ts: float) -> bool:
    """Someone who was shut out needs an invite for one person that was made since."""
    sql = """
        DELETE FROM invites WHERE code_hash = (
            SELECT code_hash FROM invites
            WHERE code_hash IN (SELECT value FROM json_each(:seats)) AND expires > :now AND NOT EXISTS (
                SELECT 1 FROM access
                WHERE learner_key = :key AND NOT allowed AND (people > 1 OR expires < access.ts + :lifetime)
            )
            LIMIT 1
        )
    """
    values = {"seats": json.dumps(_seats(code, MOST_PEOPLE)), "now": ts, "key": key, "lifetime": INVITE_SECONDS}
    used = db.execute(sql, values).rowcount
    if used:
        rule(db, key, True, ts)
    return bool(used)
