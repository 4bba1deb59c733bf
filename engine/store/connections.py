"""Connections to the learners' SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from engine.store.folders import make_private

LOCK_WAIT_SECONDS = 30


def open_reader(path: Path) -> Connection:
    db = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    db.execute("PRAGMA query_only = ON")
    return db


def is_busy(error: sqlite3.OperationalError) -> bool:
    return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY


class WritingConnection(Connection):
    """A connection that no other writes or checkpoints beside, from `begin` until its commit has returned.

    SQLite gives up its own lock before the checkpoint that follows a commit, and before 3.51.3 a write in that
    moment can corrupt the file. So writers also take turns at a second lock, which is held on an empty database.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        lock = path.with_name(f"{path.name}.lock")
        for file in (path, lock):
            _own_file(file, like=path)
        for suffix in ("-wal", "-shm"):
            make_private(path.with_name(path.name + suffix))
        super().__init__(path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=256)
        self._turn = sqlite3.connect(lock, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        self._turn.execute("PRAGMA journal_mode = OFF")
        self.execute("PRAGMA foreign_keys = ON")
        # Erased rows are overwritten, so that /forget leaves nothing in the file.
        self.execute("PRAGMA secure_delete = ON")

    def never_wait(self) -> None:
        """From now on, a lock that is held elsewhere raises at once."""
        for db in (self, self._turn):
            db.execute("PRAGMA busy_timeout = 0")

    def take_turn(self) -> None:
        """Keep other writers out until the next `commit` or `rollback`."""
        self._turn.execute("BEGIN EXCLUSIVE")

    def begin(self) -> None:
        self.take_turn()
        try:
            self.execute("BEGIN IMMEDIATE")
        except sqlite3.Error:
            self._turn.rollback()
            raise

    def commit(self) -> None:
        super().commit()
        self._turn.rollback()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._turn.rollback()

    def close(self) -> None:
        super().close()
        self._turn.close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        self.begin()
        try:
            yield self
            self.commit()
        except BaseException:
            self.rollback()
            raise


def _own_file(path: Path, like: Path) -> None:
    """A file that exists is not opened here, as closing it would drop this process's locks on it."""
    if not path.exists():
        path.touch(mode=0o600)
        # A command that root runs must not leave the bot a lock that it cannot take.
        with suppress(AttributeError, PermissionError):
            os.chown(path, like.stat().st_uid, like.stat().st_gid)
    make_private(path)
