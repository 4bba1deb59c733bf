"""What no restore may undo: revocations and erasures. It is a file of its own, so it outlives a ruined database."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection

from pydantic import BaseModel, ValidationError

from engine.errors import BackendFailed
from engine.ids import digest

FILE_NAME = "yidian.db.ledger"
_changing = threading.Lock()


class Ledger(BaseModel):
    """It is stored, so a field may be added but never renamed."""

    revoked: set[str] = set()
    # A mark for each erased record, which names nobody.
    erased: set[str] = set()


def marks(db: Connection, key: str | None = None) -> dict[str, str]:
    """By learner, a hash that tells their record from one that they may start later."""
    rows = db.execute("SELECT key, created FROM learners WHERE key = coalesce(?, key)", (key,))
    return {key: digest(f"{key}|{created!r}", 32) for key, created in rows}


def read(data_dir: Path) -> Ledger:
    path = data_dir / FILE_NAME
    try:
        return Ledger.model_validate_json(path.read_bytes()) if path.exists() else Ledger()
    except ValidationError:
        raise BackendFailed(f"{path} is damaged. Move it away; a restore may then undo past erasures.") from None


@contextmanager
def _changed(data_dir: Path) -> Iterator[Ledger]:
    with _changing:
        ledger = read(data_dir)
        yield ledger
        draft = data_dir / f"{FILE_NAME}.{os.getpid()}.part"
        with draft.open("w", encoding="utf-8") as file:
            file.write(ledger.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(data_dir / FILE_NAME)


def note_revocation(data_dir: Path, key: str) -> None:
    with _changed(data_dir) as ledger:
        ledger.revoked.add(key)


def note_erasure(data_dir: Path, key: str, mark: str) -> None:
    with _changed(data_dir) as ledger:
        ledger.revoked.discard(key)
        ledger.erased.add(mark)
