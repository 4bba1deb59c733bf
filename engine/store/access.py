"""Invitations, and who has been let in or shut out by an admin."""

import json
import secrets
from sqlite3 import Connection

from engine.ids import digest

INVITE_DAYS = 7
MOST_PEOPLE = 200


def ruling(db: Connection, key: str) -> bool | None:
    row = db.execute("SELECT allowed FROM access WHERE learner_key = ?", (key,)).fetchone()
    return bool(row[0]) if row else None


def rule(db: Connection, key: str, allowed: bool) -> None:
    db.execute("INSERT OR REPLACE INTO access VALUES (?, ?)", (key, allowed))


def rulings(db: Connection) -> dict[str, bool]:
    return {key: bool(allowed) for key, allowed in db.execute("SELECT learner_key, allowed FROM access")}


def invites(db: Connection) -> list[tuple[str, float]]:
    """The hash and the expiry of each that is unused."""
    return db.execute("SELECT code_hash, expires FROM invites").fetchall()


def replace_invites(db: Connection, unused: list[tuple[str, float]]) -> None:
    db.execute("DELETE FROM invites")
    db.executemany("INSERT INTO invites VALUES (?, ?)", unused)


def new_code() -> str:
    return secrets.token_urlsafe(16)


def _seats(code: str, count: int) -> list[str]:
    """A hash for each person whom the code lets in."""
    return [digest(f"{code} {seat}" if seat else code, 40) for seat in range(count)]


def invite(db: Connection, code: str, ts: float, people: int = 1) -> None:
    db.executemany(
        "INSERT INTO invites VALUES (?, ?)", [(seat, ts + INVITE_DAYS * 86_400) for seat in _seats(code, people)]
    )


def redeem(db: Connection, code: str, key: str, ts: float) -> bool:
    sql = """
        DELETE FROM invites WHERE code_hash = (
            SELECT code_hash FROM invites WHERE code_hash IN (SELECT value FROM json_each(?)) AND expires > ? LIMIT 1
        )
    """
    used = db.execute(sql, (json.dumps(_seats(code, MOST_PEOPLE)), ts)).rowcount
    if used:
        rule(db, key, True)
    return bool(used)
