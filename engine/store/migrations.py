"""Bring a database up to this version, one numbered file at a time."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

from engine.errors import InvalidArgument
from engine.files import shipped
from engine.store.connections import WritingConnection, is_busy
from engine.store.folders import private_folder

APPLICATION_ID = 0x59694469


def scripts() -> list[Path]:
    return sorted(shipped("migrations").glob("[0-9]*.sql"))


def version_of(db: Connection, path: Path) -> int:
    """Refuses a file that another program, or a newer Yidian, wrote."""
    sql = """
        SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id
    """
    version, application, tables = db.execute(sql).fetchone()
    if tables and application != APPLICATION_ID:
        raise InvalidArgument(f"{path} is not a Yidian database.")
    if version > len(scripts()):
        raise InvalidArgument(
            f"{path} is from a newer Yidian (format {version}; this one reads {len(scripts())}). Upgrade Yidian."
        )
    return int(version)


def copy_to(db: Connection, target: Path, add_to: Callable[[Connection], None] | None = None) -> None:
    """A consistent copy, made while others write. It appears whole, with what was added to it, or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.{time.time_ns()}.part")
    try:
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if add_to:
                add_to(copy)
                copy.commit()
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def migrate(db: WritingConnection) -> None:
    path = db.path
    version = version_of(db, path)
    _use_wal(db)
    if version == len(scripts()):
        return
    if version:
        copy_to(
            db,
            private_folder(path.parent / "backups")
            / f"before-format-{version + 1}-{time.strftime('%Y%m%d-%H%M%S')}.db",
        )
    with db.transaction():
        # Another process may have done it while this one waited for the lock.
        for script in scripts()[version_of(db, path) :]:
            for statement in _statements(script.read_text(encoding="utf-8")):
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(scripts())}")


def _use_wal(db: Connection, tries: int = 100) -> None:
    """SQLite does not wait for the lock when it changes the journal mode."""
    for left in range(tries, 0, -1):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if left == 1 or not is_busy(error):
                raise
            time.sleep(0.02)


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit, and a migration must be all or nothing."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
