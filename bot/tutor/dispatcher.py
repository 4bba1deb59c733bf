"""Each learner's queue. One learner's updates run in order, and different learners side by side."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime
from functools import partial
from sqlite3 import Connection
from typing import Protocol

import structlog

from bot.features.study.today import has_studied_today
from bot.messages import Incoming
from bot.tutor import gathering
from bot.tutor.notices import reminder_due, weekly_reports
from bot.tutor.tutor import Tutor, is_storage_trouble
from engine import wording
from engine.ids import digest
from engine.store import learners, lessons, queues
from engine.store.queues import Queued
from engine.store.record import Record
from engine.wording import later, tr

# After this many crashes an update runs alone, and after this many it is given up.
SUSPECT_AFTER = 2
SET_ASIDE_AFTER = 5
STORAGE_RETRY_SECONDS = 2.0
LOOK_EVERY_SECONDS = 0.02
# These reach an admin who has never written to the bot. Any other notice must not bring an erased learner back.
ADMINS_NOTICES = ("alarm", "distress", "help_wanted", "readmission")
STORAGE_TROUBLE = later(
    "I can't save anything just now; my disk may be full. I have kept your message and will answer when I can."
)


class Outlet(Protocol):
    """What the dispatcher needs from a channel."""

    def send(self, posted: Sequence[Queued]) -> None: ...

    def working(self, learner: str) -> AbstractContextManager[object]: ...

    async def tell(self, learner: str, text: str) -> None:
        """Straight out, past the outbox, and at most once."""


class Lanes:
    """Work that runs in order for each key. A key's task lives only while it has work."""

    def __init__(self, work: Callable[[Queued], Awaitable[None]]) -> None:
        self._work = work
        self._lanes: dict[str, deque[Queued]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def put(self, row: Queued) -> None:
        if row.learner_key not in self._lanes:
            self._lanes[row.learner_key] = deque()
            task = asyncio.create_task(self._run(row.learner_key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        # A recovery sweep may find a row between its commit and its first `put`.
        if all(row.id != held.id for held in self._lanes[row.learner_key]):
            self._lanes[row.learner_key].append(row)

    async def after(self, row: Queued, seconds: float) -> Queued | None:
        """The row that follows this one in its lane, if it comes in time."""
        lane = self._lanes[row.learner_key]
        place = lane.index(row) + 1
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while len(lane) <= place:
                    await asyncio.sleep(LOOK_EVERY_SECONDS)
        return lane[place] if len(lane) > place else None

    def drop(self, rows: Sequence[Queued]) -> None:
        """Take out rows that were dealt with together with the one before them."""
        for row in rows:
            self._lanes[row.learner_key].remove(row)

    def held(self) -> set[int]:
        return {row.id for lane in self._lanes.values() for row in lane}

    async def _run(self, key: str) -> None:
        lane = self._lanes[key]
        while lane:
            try:
                await self._work(lane[0])
            except Exception as error:
                structlog.get_logger().error("queue_failed", kind=type(error).__name__)
            lane.popleft()
        del self._lanes[key]

    async def drain(self, seconds: float) -> None:
        """What is unfinished after that stays in the database for the next start."""
        deadline = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := deadline - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Dispatcher:
    """Takes updates from the inbox to the tutor, and its replies to the channel."""

    def __init__(self, tutor: Tutor, outlet: Outlet) -> None:
        self._tutor = tutor
        self._outlet = outlet
        self._database = tutor.services.database
        self.lanes = Lanes(self._process)
        self._recovered: set[int] = set()
        self._quarantine = asyncio.Lock()

    async def accept(self, updates: Sequence[tuple[str, Incoming]], ts: float) -> None:
        """Once this returns, the updates are safe, and Telegram may be told so. Each comes with its id."""

        def store(db: Connection) -> list[Queued]:
            stored = []
            for update_id, incoming in updates:
                payload = incoming.model_dump_json(exclude_defaults=True)
                if row := queues.receive(db, update_id, incoming.learner, payload, ts):
                    stored.append(row)
            return stored

        if updates:
            for row in await self._database.write(store, synced=False):
                self.lanes.put(row)
            # Their turns have begun, so no reply waits for this.
            await self._database.sync()

    async def tell_of_storage_trouble(self, learner: str) -> None:
        with wording.in_language(learners.interface_of(self._database.reader, learner)):
            await self._outlet.tell(learner, tr(STORAGE_TROUBLE))

    def recover(self) -> None:
        """Take up what a crash, or another process, left in the inbox."""
        held = self.lanes.held()
        for row in queues.waiting(self._database.reader):
            if row.id not in held:
                self._recovered.add(row.id)
                self.lanes.put(row)

    async def _process(self, row: Queued) -> None:
        """An update that keeps killing the process runs alone, so that its neighbours are not blamed with it."""
        warned = False
        while True:
            try:
                async with self._quarantine if row.tries >= SUSPECT_AFTER else nullcontext():
                    return await self._attempt(row)
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                if not warned:
                    structlog.get_logger().error("storage_failed", reason=error.sqlite_errorname)
                    await self.tell_of_storage_trouble(row.learner_key)
                warned = True
                await asyncio.sleep(STORAGE_RETRY_SECONDS)

    async def _gather(self, row: Queued) -> tuple[list[Queued], Incoming]:
        """The rows of one message, and that message. Each stays in the inbox until the turn's commit ends them all."""
        rows = [row]
        parts = [Incoming.model_validate_json(row.payload)]
        while gathering.may_go_on(parts[-1]) and (
            following := await self.lanes.after(rows[-1], gathering.WAIT_SECONDS)
        ):
            part = Incoming.model_validate_json(following.payload)
            if not gathering.goes_on(parts[-1], part):
                break
            rows.append(following)
            parts.append(part)
        return rows, gathering.as_one(parts)

    async def _attempt(self, row: Queued) -> None:
        if row.id in self._recovered:
            await self._database.write(lambda db: queues.note_try(db, row.id))
            self._recovered.discard(row.id)
        rows, incoming = await self._gather(row)
        needs_a_record = incoming.notice not in (None, *ADMINS_NOTICES)
        if needs_a_record and learners.find(self._database.reader, incoming.learner) is None:
            await self._database.write(lambda db: queues.finish(db, row.id))
            return
        with nullcontext() if incoming.notice else self._outlet.working(row.learner_key):
            committed = await self._tutor.take_turn(
                incoming, [one.id for one in rows], give_up=row.tries >= SET_ASIDE_AFTER
            )
        self.lanes.drop(rows[1:])
        self._recovered -= {one.id for one in rows}
        self._outlet.send(committed.posted)
        for notice in committed.notices:
            self.lanes.put(notice)

    async def post_notices(self, now: datetime, admitted: Callable[[str], bool]) -> None:
        """Queue the reminders that are due, and close the lessons that were walked away from."""
        services = self._tutor.services

        def find_due(db: Connection) -> list[Incoming]:
            notices = []
            for learner in learners.wanting_reminders(db):
                if reminder_due(learner, now) and not has_studied_today(Record(db, learner, now, services.lexicon)):
                    notices.append(Incoming(learner=learner.key, at=now, notice="reminder"))
            idle_since = now.timestamp() - (services.lesson_times.absence + 1) * 60
            for key in lessons.unfinished(db, idle_since):
                notices.append(Incoming(learner=key, at=now, notice="lesson_timeout"))
            return notices

        found = [notice for notice in await self._database.read(find_due) if admitted(notice.learner)]
        # The hour in the id keeps a notice from being queued again each minute.
        with_ids = [(f"{notice.notice}:{notice.learner}:{now:%Y%m%d%H}", notice) for notice in found]
        for notice in await self._database.read(partial(weekly_reports, admins=services.admins, now=now)):
            with_ids.append((f"report:{notice.learner}:{digest(notice.text or '')}:{notice.at:%Y%m%d}", notice))
        await self.accept(with_ids, now.timestamp())
