"""The running bot's writes. aiosqlite does all that can wait for the disk: committing and checkpointing."""

import asyncio
import contextvars
import os
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, TypeVar

import aiosqlite

from engine.store.connections import LOCK_WAIT_SECONDS, WritingConnection, is_busy
from engine.worker import in_thread

T = TypeVar("T")
LOCK_PAUSE_SECONDS = 0.005
BATCH_SECONDS = 0.01
SYNCED_COMMIT_SECONDS = 0.01
ROWS_A_FETCH = 64
# SQLite's own default.
CHECKPOINT_PAGES = 1000


@dataclass
class _Write:
    """One caller's work, and the future that learns how it ended."""

    work: Callable[[Connection], Any]
    done: asyncio.Future[Any]
    synced: bool
    result: Any = None


class Writer:
    """Queued writes share a commit, each under a savepoint. None is reported as done before that commit.

    The commits belong to a task of their own, so cancelling a caller cannot cut one short.
    """

    def __init__(self, db: WritingConnection, syncs: bool) -> None:
        self._db = db
        self._db.never_wait()
        self._syncs = syncs
        self._is_syncing = True
        self._aiosqlite: aiosqlite.Connection | None = None
        self._waiting: deque[_Write] = deque()
        self._committer: asyncio.Task[None] | None = None
        self._in_use = asyncio.Lock()
        self._is_on_disk = asyncio.Event()

    async def write(self, work: Callable[[Connection], T], synced: bool) -> T:
        """Run a short function in a transaction. If it raises, its own changes alone are undone."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        # The work runs in the committer's task, and must still see its caller's language.
        context = contextvars.copy_context()
        self._waiting.append(_Write(lambda db: context.run(work, db), done, synced))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return await done

    async def execute(self, statement: str, *values: object) -> int:
        """Run one longer statement on aiosqlite's thread, and commit it. Gives the number of rows changed."""
        async with self._transaction(synced=True) as connection:
            cursor = await connection.execute(statement, values)
        return cursor.rowcount

    async def sync(self) -> None:
        """Put the write-ahead log on the disk. Other writes go on meanwhile.

        A synced commit does that too. One mostly follows at once, and would have to queue behind a sync of our own.
        """
        if not self._syncs:
            return
        try:
            async with asyncio.timeout(SYNCED_COMMIT_SECONDS):
                await self._is_on_disk.wait()
        except TimeoutError:
            await in_thread(self._sync_log)

    def _sync_log(self) -> None:
        try:
            with open(f"{self._db.path}-wal", "r+b") as log:
                os.fsync(log.fileno())
        except OSError as error:
            raise sqlite3.OperationalError(f"disk I/O error: {error.strerror}") from None

    async def checkpoint(self) -> bool:
        """Move the write-ahead log into the file and cut it. False if a reader or a writer was in the way."""
        async with self._in_use:
            connection = await self._connection()
            try:
                self._db.take_turn()
                [(busy, _, _)] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.OperationalError as error:
                if not is_busy(error):
                    raise
                return False
            finally:
                await connection.rollback()
        return not busy

    async def finish(self) -> None:
        """Commit what is waiting, and close the connection."""
        if self._committer and not self._committer.done():
            await self._committer
        async with self._in_use:
            if self._aiosqlite:
                await self._aiosqlite.close()
                self._aiosqlite = None

    def close(self) -> None:
        """For callers that cannot wait."""
        self._db.close()
        if self._aiosqlite:
            self._aiosqlite.stop()
            self._aiosqlite = None

    async def _connection(self) -> aiosqlite.Connection:
        if self._aiosqlite is None:
            # Made on a daemon thread, its own thread is one too, so a program that never closes it can still exit.
            unopened = await in_thread(aiosqlite.Connection, lambda: self._db, ROWS_A_FETCH)
            self._aiosqlite = await unopened
        return self._aiosqlite

    @asynccontextmanager
    async def _transaction(self, synced: bool) -> AsyncIterator[aiosqlite.Connection]:
        async with self._in_use:
            connection = await self._connection()
            try:
                await self._begin(synced)
                changes_before = self._db.total_changes
                yield connection
                # SQLite syncs nothing for a commit that changes nothing.
                has_changed = self._db.total_changes > changes_before
                await self._commit(connection, synced, has_changed)
            except BaseException:
                # aiosqlite keeps its calls in order, so this also follows one that was cancelled on its way.
                await connection.rollback()
                raise

    async def _begin(self, synced: bool) -> None:
        """The lock is nearly always free. When another process has it, the loop goes on meanwhile."""
        if synced != self._is_syncing:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if synced and self._syncs else 'NORMAL'}")
            self._db.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES if synced else 0}")
            self._is_syncing = synced
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                return self._db.begin()
            except sqlite3.OperationalError as error:
                if not is_busy(error) or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(LOCK_PAUSE_SECONDS)

    async def _commit(self, connection: aiosqlite.Connection, synced: bool, has_changed: bool) -> None:
        """One that is not synced starts no checkpoint either, and so is quicker than handing it to a thread."""
        if not synced:
            self._db.commit()
            self._is_on_disk.clear()
            return
        await connection.commit()
        if has_changed:
            self._is_on_disk.set()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            synced = any(write.synced for write in self._waiting)
            batch = [self._waiting.popleft()]
            try:
                async with self._transaction(synced):
                    self._fill(batch, synced)
            except Exception as error:
                for write in batch:
                    if not write.done.done():
                        write.done.set_exception(error)
            else:
                for write in batch:
                    if not write.done.done():
                        write.done.set_result(write.result)

    def _fill(self, batch: list[_Write], synced: bool) -> None:
        """Run the batch's first write, and then more for as long as the loop can spare."""
        until = time.monotonic() + BATCH_SECONDS
        self._run(batch[0])
        while self._waiting and (synced or not self._waiting[0].synced) and time.monotonic() < until:
            batch.append(self._waiting.popleft())
            self._run(batch[-1])

    def _run(self, write: _Write) -> None:
        if write.done.cancelled():
            return
        self._db.execute("SAVEPOINT one_write")
        try:
            write.result = write.work(self._db)
        except Exception as error:
            # A full disk can make SQLite undo the whole transaction, and then the whole batch has failed.
            if not self._db.in_transaction:
                raise
            self._db.execute("ROLLBACK TO one_write")
            write.done.set_exception(error)
        self._db.execute("RELEASE one_write")
