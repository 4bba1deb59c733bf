"""What no restore may undo: who was shut out, let back in or erased. As a file apart, it outlives a ruined database."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from pydantic import BaseModel, ValidationError

from engine.ids import digest
from engine.log import logger

FILE_NAME = "yidian.db.ledger"
DAMAGED_NAME = f"{FILE_NAME}.damaged"
_changing = threading.Lock()


class Ledger(BaseModel):
    """It is stored, so a field may be added but never renamed."""

    revoked: set[str] = set()
    readmitted: set[str] = set()
    # A mark for each erased record, which names nobody.
    erased: set[str] = set()

    def take_in(self, older: "Ledger") -> None:
        """Add what only an older copy knows."""
        self.revoked |= older.revoked - self.readmitted
        self.readmitted |= older.readmitted - self.revoked
        self.erased |= older.erased


def marks(db: Connection, key: str | None = None) -> dict[str, str]:
    """By learner, a hash that tells their record from one that they may start later."""
    rows = db.execute("SELECT key, created FROM learners WHERE key = coalesce(?, key)", (key,))
    return {key: digest(f"{key}|{created!r}", 32) for key, created in rows}


def read(data_dir: Path) -> Ledger | None:
    """None if the file is damaged."""
    path = data_dir / FILE_NAME
    try:
        return Ledger.model_validate_json(path.read_bytes()) if path.exists() else Ledger()
    except ValidationError:
        return None


def put_in_backup(backup: Connection, data_dir: Path) -> None:
    backup.execute("CREATE TABLE saved_ledger (body TEXT NOT NULL)")
    ledger = read(data_dir) or _from_backups(data_dir)
    backup.execute("INSERT INTO saved_ledger VALUES (?)", (ledger.model_dump_json(),))


def in_backup(backup: Connection) -> Ledger:
    """Empty for a backup that holds none."""
    with suppress(sqlite3.DatabaseError):
        (body,) = backup.execute("SELECT body FROM saved_ledger").fetchone()
        return Ledger.model_validate_json(body)
    return Ledger()


def _from_backups(data_dir: Path) -> Ledger:
    ledger = Ledger()
    for path in sorted((data_dir / "backups").glob("*.db"), key=os.path.getmtime, reverse=True):
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            ledger.take_in(in_backup(backup))
    return ledger


@contextmanager
def changed(data_dir: Path) -> Iterator[Ledger]:
    """A damaged file is set aside and made again from the backups, so that it blocks no revocation or erasure."""
    with _changing:
        ledger = read(data_dir)
        if ledger is None:
            logger().error("ledger_damaged", hint="run yidian doctor")
            ledger = _from_backups(data_dir)
            (data_dir / FILE_NAME).replace(data_dir / DAMAGED_NAME)
        yield ledger
        draft = data_dir / f"{FILE_NAME}.{os.getpid()}.part"
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(ledger.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(data_dir / FILE_NAME)


def note_revocation(data_dir: Path, key: str) -> None:
    with changed(data_dir) as ledger:
        ledger.readmitted.discard(key)
        ledger.revoked.add(key)


def note_readmission(data_dir: Path, key: str) -> None:
    with changed(data_dir) as ledger:
        ledger.revoked.discard(key)
        ledger.readmitted.add(key)


def note_erasure(data_dir: Path, key: str, mark: str) -> None:
    with changed(data_dir) as ledger:
        ledger.revoked.discard(key)
        ledger.readmitted.discard(key)
        ledger.erased.add(mark)
