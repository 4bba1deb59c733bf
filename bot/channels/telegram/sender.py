"""Drain the outbox to Telegram: in order for each chat, with retries, within the rate limits."""

import asyncio
import sqlite3
import time
from collections import OrderedDict
from collections.abc import Awaitable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import structlog
from telegram import Bot, LinkPreviewOptions
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from bot.channels.telegram.wire import keyboard
from bot.messages import Message
from bot.tutor.dispatcher import Lanes
from engine.store import folders, learners, queues
from engine.store.database import Database
from engine.store.queues import Queued

TYPING_AFTER_SECONDS, TYPING_EVERY_SECONDS = 0.15, 4.5
LONGEST_BACKOFF = 30
CHAT_BURST, CHAT_PER_SECOND = 8, 1
REMEMBERED = 2000
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def seconds_asked(error: RetryAfter) -> float:
    return error.retry_after.total_seconds() if isinstance(error.retry_after, timedelta) else error.retry_after


class Sender:
    def __init__(self, bot: Bot, database: Database, paced: bool) -> None:
        self._bot, self._database, self._paced = bot, database, paced
        self.lanes = Lanes(self._deliver)
        self._background: set[asyncio.Task[None]] = set()
        self._file_ids: OrderedDict[str, str] = OrderedDict()
        self._free_at: OrderedDict[str, float] = OrderedDict()

    def send(self, posted: Sequence[Queued]) -> None:
        for row in posted:
            self.lanes.put(row)

    def recover(self) -> None:
        self.send(queues.unsent(self._database.reader))

    def in_background(self, call: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """For calls whose failure does not matter, such as the answer to an expired button press."""
        task = asyncio.create_task(_quietly(call))
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def tell(self, learner: str, text: str) -> None:
        await _quietly(self._bot.send_message(learner, text))

    @contextmanager
    def working(self, learner: str) -> Iterator[None]:
        """Show "typing" during a slow turn. A quick one costs no extra call."""
        loop = asyncio.get_running_loop()

        timer: asyncio.TimerHandle

        def show() -> None:
            nonlocal timer
            self.in_background(self._bot.send_chat_action(learner, "typing"))
            timer = loop.call_later(TYPING_EVERY_SECONDS, show)

        timer = loop.call_later(TYPING_AFTER_SECONDS, show)
        try:
            yield
        finally:
            timer.cancel()

    async def _deliver(self, row: Queued) -> None:
        if row.learner_key.isdecimal():
            await self._pace(row.learner_key)
            await self._send_until_settled(row.learner_key, Message.model_validate_json(row.payload))
        # If the row cannot be deleted it would be sent again, so wait for the disk instead.
        while True:
            with suppress(sqlite3.OperationalError):
                return await self._database.write(lambda db: queues.sent(db, row.id))
            await asyncio.sleep(1)

    async def _pace(self, chat: str) -> None:
        """python-telegram-bot's limiter has no limit for a private chat."""
        if self._paced:
            now = time.monotonic()
            at = max(self._free_at.pop(chat, 0), now - CHAT_BURST / CHAT_PER_SECOND) + 1 / CHAT_PER_SECOND
            _remember(self._free_at, chat, at)
            await asyncio.sleep(max(0, at - now))

    async def _send_until_settled(self, chat: str, message: Message) -> None:
        wait = 0.25
        while True:
            try:
                return await self._send(chat, message)
            except RetryAfter as error:
                await asyncio.sleep(seconds_asked(error))
            except Forbidden:
                return await self._database.write(lambda db: learners.note_blocked(db, chat))
            except (BadRequest, OSError) as error:
                structlog.get_logger().warning("send_refused", kind=type(error).__name__, media=bool(message.media))
                if not message.media:
                    return None
                message = Message(
                    text=f"{message.text}\n(The attachment could not be sent.)".strip(), buttons=message.buttons
                )
            except TelegramError as error:
                if "too large" in error.message.lower() and message.media:
                    message = Message(
                        text=f"{message.text}\n(The attachment is too large for Telegram.)", buttons=message.buttons
                    )
                structlog.get_logger().warning("send_delayed", kind=type(error).__name__)
                await asyncio.sleep(wait := min(2 * wait, LONGEST_BACKOFF))

    async def _send(self, chat: str, message: Message) -> None:
        """No parse mode is ever set, so whatever a learner or a model wrote stays text."""
        markup = keyboard(message.buttons)
        if message.media is None:
            await self._bot.send_message(
                chat,
                message.text,
                reply_markup=markup,
                link_preview_options=_NO_PREVIEW if "://" in message.text else None,
            )
            return
        path = Path(message.media)
        shared: dict[str, Any] = {"caption": message.text or None, "reply_markup": markup}
        if message.image:
            await self._bot.send_photo(chat, path.read_bytes(), filename=folders.shown_name(path), **shared)
        elif not (message.audio and await self._send_voice(chat, path, shared)):
            await self._bot.send_document(
                chat, path.read_bytes(), filename="audio.ogg" if message.audio else folders.shown_name(path), **shared
            )

    async def _send_voice(self, chat: str, path: Path, shared: dict[str, Any]) -> bool:
        """False if the learner's privacy settings forbid voice messages."""
        known = self._file_ids.pop(path.name, None)
        try:
            sent = await self._bot.send_voice(chat, known or path.read_bytes(), filename="voice.ogg", **shared)
        except BadRequest as error:
            if "voice_messages_forbidden" in error.message.lower():
                return False
            if known is None:
                raise
            return await self._send_voice(chat, path, shared)
        if sent.voice:
            _remember(self._file_ids, path.name, sent.voice.file_id)
        return True


def _remember(table: OrderedDict[str, Any], key: str, value: object) -> None:
    table[key] = value
    if len(table) > REMEMBERED:
        table.popitem(last=False)


async def _quietly(call: Awaitable[object]) -> None:
    with suppress(TelegramError):
        await call
