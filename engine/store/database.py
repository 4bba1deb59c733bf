"""The learners' SQLite file: one connection that writes, and others that read."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, TypeVar

from engine.errors import BackendFailed
from engine.store.migrations import migrate

T = TypeVar("T")
Synchronous = Literal["NORMAL", "FULL"]
FILE_NAME = "yidian.db"
LOCK_WAIT_SECONDS = 30
CHECKPOINT_TRIES = 10


def connect(path: Path) -> Connection:
    db = sqlite3.connect(
        path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=256
    )
    db.execute("PRAGMA foreign_keys = ON")
    return db


class Database:
    """A turn's transaction takes well under a millisecond, less than a hop to a thread, so it runs on the event loop.

    What can take longer does not: waiting for another process's lock, a commit that syncs, and long reads.
    """

    def __init__(self, folder: Path, synchronous: Synchronous = "NORMAL") -> None:
        self.path = folder / FILE_NAME
        self._syncs = synchronous == "FULL"
        self._turn = asyncio.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.writer = connect(self.path)
            migrate(self.writer, self.path)
        except (OSError, sqlite3.DatabaseError) as error:
            raise BackendFailed(
                f"Cannot open {self.path}: {error}. Check YIDIAN_DATA_DIR, or restore a backup."
            ) from None
        self.writer.execute(f"PRAGMA synchronous = {synchronous}")
        # Erased rows are overwritten, so that /forget leaves nothing in the file.
        self.writer.execute("PRAGMA secure_delete = ON")
        self.writer.execute("PRAGMA busy_timeout = 0")
        self.reader = self._open_reader()

    def _open_reader(self) -> Connection:
        db = connect(self.path)
        db.execute("PRAGMA query_only = ON")
        return db

    def close(self) -> None:
        self.reader.close()
        self.writer.close()

    def _begin(self, deadline: float) -> bool:
        try:
            self.writer.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        return self.writer.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """For programs with no event loop."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while not self._begin(deadline):
            time.sleep(0.005)
        with self.writer:
            yield self.writer

    async def write(self, work: Callable[[Connection], T]) -> T:
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        async with self._turn:
            while not self._begin(deadline):
                await asyncio.sleep(0.005)
            with self.writer:
                result = work(self.writer)
                if self._syncs:
                    await asyncio.to_thread(self.writer.commit)
            return result

    async def read(self, work: Callable[[Connection], T]) -> T:
        """A long read, on a connection and a thread of its own."""

        def run() -> T:
            with closing(self._open_reader()) as db:
                return work(db)

        return await asyncio.to_thread(run)

    async def empty_journal(self) -> None:
        """Old copies of erased rows live on in the write-ahead log until it is cut."""
        async with self._turn:
            for _ in range(CHECKPOINT_TRIES):
                busy, _, _ = await asyncio.to_thread(
                    lambda: self.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0]
                )
                if not busy:
                    return
                await asyncio.sleep(0.1)
