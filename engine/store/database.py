"""The learners' SQLite file: one connection that writes, and others that read."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection
from typing import Literal, TypeVar

from engine.errors import BackendFailed
from engine.lexicon.lexicon import Lexicon
from engine.store import folders
from engine.store.connections import WritingConnection, open_reader
from engine.store.learners import Learner
from engine.store.migrations import migrate
from engine.store.record import Record
from engine.store.writer import Writer
from engine.worker import Helper, in_thread

T = TypeVar("T")
Synchronous = Literal["NORMAL", "FULL"]
FILE_NAME = "yidian.db"
CHECKPOINT_PAUSE_SECONDS = 0.25
READ_SECONDS = 120


class Database:
    """The database of one data folder, brought up to this version.

    `reader` is for look-ups by index, which never wait: in WAL mode no writer blocks a reader.
    """

    def __init__(self, folder: Path, synchronous: Synchronous = "FULL") -> None:
        self.path = folder / FILE_NAME
        self._synchronous = synchronous
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in (*folders.KINDS, "backups", f"{FILE_NAME}.ledger"):
                folders.make_private(folder / name)
            self.writer = self._open_writer()
            migrate(self.writer)
        except (OSError, sqlite3.DatabaseError) as error:
            message = f"Cannot open {self.path}: {error}. Check YIDIAN_DATA_DIR, or restore a backup."
            raise BackendFailed(message) from None
        self.reader = open_reader(self.path)
        self._writes = Writer(self.writer, syncs=synchronous == "FULL")
        self._blocking_writer: WritingConnection | None = None
        self._emptying: asyncio.Task[None] | None = None

    def _open_writer(self) -> WritingConnection:
        db = WritingConnection(self.path)
        db.execute(f"PRAGMA synchronous = {self._synchronous}")
        return db

    async def finish(self) -> None:
        """Commit what is waiting, then close."""
        if self._emptying and self._emptying.cancel():
            await asyncio.wait([self._emptying])
            await self._writes.checkpoint()
        await self._writes.finish()
        self.close()

    def close(self) -> None:
        self.reader.close()
        if self._blocking_writer:
            self._blocking_writer.close()
        self._writes.close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A transaction that blocks, for programs with no event loop."""
        if self._blocking_writer is None:
            self._blocking_writer = self._open_writer()
        with self._blocking_writer.transaction() as db:
            yield db

    async def write(self, work: Callable[[Connection], T], synced: bool = True) -> T:
        """Run a short function in a transaction, and give its result once that is committed.

        One that is not `synced` outlives a crash at once, and a power cut after the next synced commit or `sync`.
        """
        return await self._writes.write(work, synced)

    async def sync(self) -> None:
        """Wait until all that is committed is on the disk."""
        await self._writes.sync()

    async def execute(self, statement: str, *values: object) -> int:
        """Commit one statement that is too long for the event loop. Gives the number of rows changed."""
        return await self._writes.execute(statement, *values)

    async def read(self, work: Callable[[Connection], T]) -> T:
        """A scan of many rows, on a connection and a thread of its own. What computes uses `read_in` instead."""
        deadline = time.monotonic() + READ_SECONDS

        def run() -> T:
            with closing(open_reader(self.path)) as db:
                db.set_progress_handler(lambda: time.monotonic() > deadline, 1_000_000)
                return work(db)

        return await in_thread(run)

    async def read_in(self, helper: Helper, record: Record, report: Callable[[Record], T]) -> T:
        """Run a long report on a learner's record in a helper process."""
        return await helper.run(_report, self.path.absolute(), record.learner, record.now, record.lexicon, report)

    async def empty_journal(self) -> None:
        """Old copies of erased rows live on in the write-ahead log until it is cut, which waits for every reader."""
        if not await self._writes.checkpoint() and (self._emptying is None or self._emptying.done()):
            self._emptying = asyncio.create_task(self._empty_journal_later())

    async def _empty_journal_later(self) -> None:
        while not await self._writes.checkpoint():
            await asyncio.sleep(CHECKPOINT_PAUSE_SECONDS)


def _report(path: Path, learner: Learner, now: datetime, lexicon: Lexicon, report: Callable[[Record], T]) -> T:
    with closing(open_reader(path)) as db:
        return report(Record(db, learner, now, lexicon))


def is_whole(db: Connection) -> bool:
    """Whether SQLite's quick check finds no damage."""
    (verdict,) = db.execute("PRAGMA quick_check").fetchone()
    return bool(verdict == "ok")
