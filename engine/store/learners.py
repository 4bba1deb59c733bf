"""Learners, their preferences, and the saved state of what they are doing."""

import json
import statistics
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from sqlite3 import Connection
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field

from engine import wording
from engine.course_codes import DEFAULT_CODE, CourseCode
from engine.ids import digest
from engine.lexicon.words import Edition, Region

ADULT = 18
MOST_DAILY_WORDS = 40
MINUTES = range(3, 241)
VOICE_CLIPS_KEPT = 20
VOICE_CLIPS_NEEDED = 4
_DAY = 86_400


class Goal(BaseModel):
    """To have met every word up to an HSK level by a day. It is stored, like `Preferences`."""

    model_config = ConfigDict(frozen=True)

    level: int = Field(ge=1, le=6)
    by: date
    since: date
    words_at_first: int
    # They know that it does not fit their minutes, and want both to stay.
    is_kept: bool = False


class Occasion(BaseModel):
    """A day by which a deck's words are wanted, such as a trip's. It is stored, like `Preferences`."""

    model_config = ConfigDict(frozen=True)

    day: date
    # The role-plays that lead up to it.
    scenarios: tuple[str, ...] = ()


class Preferences(BaseModel):
    """What a learner has set. It is stored, so a field may be added but never renamed."""

    model_config = ConfigDict(frozen=True)

    course: CourseCode = DEFAULT_CODE
    # The language of everything around the teaching.
    interface: str = wording.SOURCE_LANGUAGE
    timezone: str = "UTC"
    traditional: bool = False
    pinyin: bool = True
    zhuyin: bool = False
    region: Region = "mainland"
    new_words: int = Field(default=2, ge=0, le=2)
    edition: Edition = "2025"
    interests: tuple[str, ...] = ()
    name: str = Field(default="", max_length=40)
    age: int | None = Field(default=None, ge=4, le=120)
    # An admin gave the age, so only an admin changes it.
    age_is_fixed: bool = False
    level: str = Field(default="B1", max_length=20)
    needs: str = Field(default="", max_length=200)
    spoken_replies: bool = True
    # Whether tasks may ask for a voice note, and play audio that was not asked for.
    speaking: bool = True
    listening: bool = True
    reminder: str | None = None
    goal: Goal | None = None
    # New words a day, where the learner asked for a number. It wins over the goal's.
    daily_words: int | None = Field(default=None, ge=1, le=MOST_DAILY_WORDS)
    long_rounds: bool = False
    # The length of a day's study, where the learner has given one.
    minutes: int | None = Field(default=None, ge=MINUTES[0], le=MINUTES[-1])
    # The unit of the path that they last worked in, or chose.
    unit: str = ""
    # Their decks, by name: the one that goes first, those that wait, and those that have a date.
    first_deck: str | None = None
    paused_decks: tuple[str, ...] = ()
    occasions: dict[str, Occasion] = {}
    # The HSK level that placement found.
    placed: int = 0
    # The first study day after a planned break.
    back_on: date | None = None
    # The groups that an admin has put them in.
    groups: tuple[str, ...] = ()
    # The admins who get a weekly report on this learner, each with its language.
    reported_to: dict[str, str] = {}

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_adult(self) -> bool:
        return (self.age or 0) >= ADULT


@dataclass
class Learner:
    """One person who uses the bot."""

    id: int
    # A Telegram id, or a name in the terminal.
    key: str
    name: str
    preferences: Preferences
    session: str
    # Rises with every write to their record.
    version: int
    last_turn: float | None
    last_reminded: float | None
    reminders_ignored: int

    @classmethod
    def unknown(cls, key: str) -> Self:
        """Someone who has never studied, and has no row."""
        return cls(
            id=0,
            key=key,
            name="",
            preferences=Preferences(),
            session="{}",
            version=0,
            last_turn=None,
            last_reminded=None,
            reminders_ignored=0,
        )

    @property
    def label(self) -> str:
        name = self.preferences.name or self.name
        return f"{name} ({self.key})" if name else self.key


class StaleState(Exception):
    """Another process changed the learner's record while this turn was thinking."""


_SELECT = (
    "SELECT id, key, name, preferences, session, version, last_turn, last_reminded, reminders_ignored FROM learners"
)
_preferences = lru_cache(512)(Preferences.model_validate_json)


def _select(db: Connection, clause: str, *values: object) -> list[Learner]:
    rows = db.execute(f"{_SELECT} {clause}", values)
    return [Learner(number, key, name, _preferences(stored), *rest) for number, key, name, stored, *rest in rows]


def find(db: Connection, key: str) -> Learner | None:
    return next(iter(_select(db, "WHERE key = ?", key)), None)


def interface_of(db: Connection, key: str) -> str:
    """The language to address someone in, outside their turn."""
    learner = find(db, key)
    return learner.preferences.interface if learner else wording.SOURCE_LANGUAGE


def everyone(db: Connection) -> list[Learner]:
    return _select(db, "ORDER BY last_turn DESC")


def called(db: Connection, name: str) -> list[Learner]:
    """Those who go by this name, in a terminal, on Telegram or in their profile."""
    sql = "SELECT key, name, coalesce(json_extract(preferences, '$.name'), '') FROM learners"
    keys = [names[0] for names in db.execute(sql) if name and name.lower() in map(str.lower, names)]
    return _select(db, "WHERE key IN (SELECT value FROM json_each(?))", json.dumps(keys))


def wanting_reminders(db: Connection) -> list[Learner]:
    return _select(db, "WHERE NOT blocked AND json_extract(preferences, '$.reminder') IS NOT NULL")


def reported_on(db: Connection) -> list[Learner]:
    return _select(db, "WHERE json_extract(preferences, '$.reported_to') IS NOT NULL")


def courses_taken(db: Connection) -> list[str]:
    """The codes of the courses that have a learner."""
    sql = "SELECT DISTINCT coalesce(json_extract(preferences, '$.course'), ?) FROM learners"
    return [code for (code,) in db.execute(sql, (DEFAULT_CODE,))]


def ensure(db: Connection, key: str, now: datetime, name: str = "") -> Learner:
    if learner := find(db, key):
        return learner
    db.execute("INSERT INTO learners (key, name, created) VALUES (?, ?, ?)", (key, name, now.timestamp()))
    (learner,) = _select(db, "WHERE key = ?", key)
    mark = _mark_for_the_day(key, now.timestamp())
    db.execute("UPDATE calls SET learner = ?, held_for = NULL WHERE held_for = ?", (learner.id, mark))
    return learner


def _mark_for_the_day(key: str, ts: float) -> str:
    return digest(f"{key}|{ts // _DAY}")


def hold_spending(db: Connection, learner: Learner, ts: float) -> None:
    """Before an erasure: what they have spent today is theirs again if they come back today."""
    sql = "UPDATE calls SET held_for = ? WHERE learner = ? AND ts >= ?"
    db.execute(sql, (_mark_for_the_day(learner.key, ts), learner.id, ts // _DAY * _DAY))


def release_spending(db: Connection, ts: float) -> None:
    """Drop the marks of past days."""
    db.execute("UPDATE calls SET held_for = NULL WHERE held_for IS NOT NULL AND ts < ?", (ts // _DAY * _DAY,))


def save_session(db: Connection, learner: Learner, session: str, active_at: datetime | None) -> None:
    """`active_at` is None when the learner did not cause the turn, as with a reminder."""
    sql = "UPDATE learners SET session = ?, preferences = ?, version = version + 1 WHERE id = ? AND version = ?"
    preferences = learner.preferences.model_dump_json(exclude_defaults=True)
    if not db.execute(sql, (session, preferences, learner.id, learner.version)).rowcount:
        raise StaleState
    if active_at:
        db.execute(
            "UPDATE learners SET last_turn = ?, blocked = 0, reminders_ignored = 0 WHERE id = ?",
            (active_at.timestamp(), learner.id),
        )


def amend_session(db: Connection, learner: Learner, session: str) -> None:
    """Within the transaction that has saved it."""
    db.execute("UPDATE learners SET session = ? WHERE id = ?", (session, learner.id))


def touch(db: Connection, learner: Learner) -> None:
    db.execute("UPDATE learners SET version = version + 1 WHERE id = ?", (learner.id,))


def note_reminder(db: Connection, learner: Learner, now: datetime) -> None:
    sql = "UPDATE learners SET last_reminded = ?, reminders_ignored = reminders_ignored + 1 WHERE id = ?"
    db.execute(sql, (now.timestamp(), learner.id))


def note_blocked(db: Connection, key: str) -> None:
    db.execute("UPDATE learners SET blocked = 1 WHERE key = ?", (key,))


def _voice_levels(db: Connection, learner: Learner) -> list[float]:
    row = db.execute("SELECT voice_levels FROM learners WHERE id = ?", (learner.id,)).fetchone()
    return list(json.loads(row[0])) if row else []


def usual_voice_level(db: Connection, learner: Learner) -> float | None:
    levels = _voice_levels(db, learner)
    return statistics.median(levels) if len(levels) >= VOICE_CLIPS_NEEDED else None


def note_voice_level(db: Connection, learner: Learner, level: float) -> None:
    levels = [*_voice_levels(db, learner), round(level, 2)][-VOICE_CLIPS_KEPT:]
    db.execute("UPDATE learners SET voice_levels = ? WHERE id = ?", (json.dumps(levels), learner.id))


def erase(db: Connection, learner: Learner) -> None:
    db.execute("UPDATE calls SET detail = '{}' WHERE learner = ?", (learner.id,))
    db.execute("DELETE FROM outbox WHERE learner_key = ?", (learner.key,))
    # A revocation is the admin's record, and stays. A notice's id names its learner.
    db.execute("DELETE FROM access WHERE learner_key = ? AND allowed", (learner.key,))
    db.execute("DELETE FROM inbox WHERE payload IS NULL AND instr(update_id, ?)", (f":{learner.key}:",))
    db.execute("DELETE FROM learners WHERE id = ?", (learner.id,))
