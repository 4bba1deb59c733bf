"""Drain the outbox to Telegram: in order for each chat, with retries, within the rate limits."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import timedelta
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import httpx
import structlog
from aiolimiter import AsyncLimiter
from telegram import Bot, LinkPreviewOptions
from telegram.constants import CallbackQueryLimit
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError, TimedOut

from bot.channels.telegram.questions import OpenQuestions
from bot.channels.telegram.wire import entities, keyboard
from bot.messages import Message
from bot.tutor.dispatcher import Lanes
from engine import wording
from engine.errors import YidianError
from engine.spans import joined
from engine.speech import audio
from engine.speech.synthesis import LONGEST_SECONDS
from engine.store import folders, learners, queues
from engine.store.database import Database
from engine.store.queues import Queued
from engine.wording import later, tr
from engine.worker import in_thread

TYPING_AFTER_SECONDS = 0.15
TYPING_EVERY_SECONDS = 4.5
THINKING_AFTER_SECONDS = 0.5
# A draft is shown for 30 s.
THINKING_EVERY_SECONDS = 25
DRAFT_ID = 1
FIRST_BACKOFF = 0.5
LONGEST_BACKOFF = 30
TRIES = 5
TRIES_WHEN_TOLD_TO_WAIT = 20
NOT_SENT = later("(The attachment could not be sent: {name}.)")
TOO_LARGE = later("(The attachment is too large for Telegram: {name}.)")
UNCONFIRMED = later("(Telegram did not confirm {name}. If it has not arrived, please ask again.)")
CHAT_BURST = 8
CHAT_PER_SECOND = 1
REMEMBERED = 2000
PERFORMER = "Yidian"
_VOICE_IS_BLOCKED = ("voice_messages_forbidden", "restricted receiving of voice")
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def seconds_asked(error: RetryAfter) -> float:
    return error.retry_after.total_seconds() if isinstance(error.retry_after, timedelta) else error.retry_after


def _reason_not_to_repeat(error: TelegramError | OSError, message: Message) -> str:
    if isinstance(error, BadRequest | OSError):
        return NOT_SENT
    if message.media and "too large" in error.message.lower():
        return TOO_LARGE
    never_left = isinstance(error.__cause__, httpx.ConnectTimeout | httpx.PoolTimeout)
    # Telegram may deliver an upload after the client has stopped waiting, and a second try would be a second copy.
    return UNCONFIRMED if message.media and isinstance(error, TimedOut) and not never_left else ""


def _new_pace(chat: str) -> AsyncLimiter:
    """python-telegram-bot's limiter has no limit for a private chat."""
    return AsyncLimiter(CHAT_BURST, CHAT_BURST / CHAT_PER_SECOND)


class Sender:
    """The outlet of the Telegram channel."""

    def __init__(self, bot: Bot, database: Database, paced: bool) -> None:
        self._bot = bot
        self._database = database
        self._paced = paced
        self._questions = OpenQuestions()
        self.lanes = Lanes(self._deliver)
        self._background: set[asyncio.Task[None]] = set()
        # Telegram's ids of the recordings that it already has, by file name.
        self._file_ids: OrderedDict[str, str] = OrderedDict()
        self._pace_of = lru_cache(REMEMBERED)(_new_pace)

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

    def working(self, learner: str) -> AbstractContextManager[None]:
        """Show "typing" during a slow turn. A quick one costs no extra call."""
        show = partial(self._bot.send_chat_action, learner, "typing")
        return self._repeating(show, TYPING_AFTER_SECONDS, TYPING_EVERY_SECONDS)

    def thinking(self, learner: str) -> AbstractContextManager[None]:
        """Show "Thinking…", which is how Telegram shows a draft with no text."""
        if not learner.isdecimal():
            return nullcontext()
        show = partial(self._bot.send_message_draft, int(learner), DRAFT_ID, "")
        return self._repeating(show, THINKING_AFTER_SECONDS, THINKING_EVERY_SECONDS)

    @contextmanager
    def _repeating(self, call: Callable[[], Coroutine[Any, Any, object]], after: float, every: float) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        timer: asyncio.TimerHandle

        def repeat() -> None:
            nonlocal timer
            self.in_background(call())
            timer = loop.call_later(every, repeat)

        timer = loop.call_later(after, repeat)
        try:
            yield
        finally:
            timer.cancel()

    async def _deliver(self, row: Queued) -> None:
        chat = row.learner_key
        message = Message.model_validate_json(row.payload)
        if chat.isdecimal() and not await self._popped_up(message):
            if self._paced:
                await self._pace_of(chat).acquire()
            await self._send_until_settled(chat, message)
        # If the row cannot be deleted it would be sent again, so wait for the disk instead.
        while True:
            with suppress(sqlite3.OperationalError):
                return await self._database.write(lambda db: queues.sent(db, row.id), synced=False)
            await asyncio.sleep(1)

    async def _popped_up(self, message: Message) -> bool:
        """Answer the message's tap. Gives whether all of it was shown in that answer, its closing line apart."""
        if message.open_tap is None:
            return False
        text = message.text.rpartition("\n")[0].strip()
        fits = (
            message.pops_up
            and 0 < len(text) <= CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
            and not message.buttons
        )
        with suppress(TelegramError):
            await self._bot.answer_callback_query(message.open_tap, text if fits else None, show_alert=fits)
            return fits
        return False

    async def _send_until_settled(self, chat: str, message: Message) -> None:
        """What does not get through gives way to less: its text alone, and at last a word that it is missing."""
        try:
            reason = await self._try_for_a_while(chat, message)
            if reason and (message.media or message.spans):
                reason = await self._try_for_a_while(chat, self._plainer(chat, message, reason))
            if reason:
                await self._try_for_a_while(chat, self._word_of_loss(chat))
        except Forbidden:
            await self._database.write(lambda db: learners.note_blocked(db, chat))

    async def _try_for_a_while(self, chat: str, message: Message) -> str:
        """Empty once it is sent; else what to say of its attachment. A try does not count while Telegram is down."""
        wait = FIRST_BACKOFF
        patience = float(TRIES)
        while patience > 0:
            try:
                await self._send(chat, message)
                return ""
            except RetryAfter as error:
                patience -= TRIES / TRIES_WHEN_TOLD_TO_WAIT
                await asyncio.sleep(seconds_asked(error))
            except Forbidden:
                raise
            except (TelegramError, OSError) as error:
                structlog.get_logger().warning("send_failed", kind=type(error).__name__, media=bool(message.media))
                if reason := _reason_not_to_repeat(error, message):
                    return reason
                if await self._is_up():
                    patience -= 1
                await asyncio.sleep(wait if patience > 0 else 0)
                wait = min(2 * wait, LONGEST_BACKOFF)
        return NOT_SENT

    async def _is_up(self) -> bool:
        with suppress(TelegramError):
            return bool(await self._bot.get_me())
        return False

    def _word_of_loss(self, chat: str) -> Message:
        with wording.in_language(learners.interface_of(self._database.reader, chat)):
            return Message(text=tr("Telegram would not take one of my messages, so it is missing. Please ask again."))

    def _plainer(self, chat: str, message: Message, reason: str) -> Message:
        if not message.media:
            return message.with_text(message.text)
        name = "audio.ogg" if message.audio else folders.shown_name(Path(message.media))
        with wording.in_language(learners.interface_of(self._database.reader, chat)):
            return Message(buttons=message.buttons).with_text(joined("\n", [message.text, tr(reason, name=name)]))

    async def _send(self, chat: str, message: Message) -> None:
        """No parse mode is ever set, so whatever a learner or a model wrote stays text."""
        if message.media:
            message_id = await self._send_media(chat, message, Path(message.media))
        else:
            message_id = await self._send_text(chat, message)
        if answered := self._questions.note_sent(chat, message_id, message):
            markup = keyboard(answered.lasting)
            self.in_background(self._bot.edit_message_reply_markup(chat, answered.message_id, reply_markup=markup))

    async def _send_text(self, chat: str, message: Message) -> int:
        content: dict[str, Any] = {
            "text": message.text,
            "entities": entities(message),
            "reply_markup": keyboard(message.buttons),
            "link_preview_options": _NO_PREVIEW if "://" in message.text else None,
        }
        if message.replaced_id is not None and await self._edit(chat, message.replaced_id, content):
            return message.replaced_id
        return (await self._bot.send_message(chat, **content)).message_id

    async def _edit(self, chat: str, message_id: int, content: dict[str, Any]) -> bool:
        """False if Telegram refuses, as it does for a message that is deleted, too old, or a picture."""
        try:
            await self._bot.edit_message_text(chat_id=chat, message_id=message_id, **content)
        except BadRequest as error:
            # After a crash, the edit may have been made already.
            return "not modified" in error.message.lower()
        return True

    async def _send_media(self, chat: str, message: Message, path: Path) -> int:
        caption: dict[str, Any] = {
            "caption": message.text or None,
            "caption_entities": entities(message),
            "reply_markup": keyboard(message.buttons),
        }
        if message.audio and not message.title and (message_id := await self._send_voice(chat, path, caption)):
            return message_id
        content = await in_thread(path.read_bytes)
        if message.audio:
            mp3 = content if message.title else await _as_mp3(content)
            player: dict[str, Any] = {"title": message.title or PERFORMER, "performer": PERFORMER}
            return (await self._bot.send_audio(chat, mp3, filename="audio.mp3", **player, **caption)).message_id
        name = folders.shown_name(path)
        send = self._bot.send_photo if message.image else self._bot.send_document
        return (await send(chat, content, filename=name, **caption)).message_id

    async def _send_voice(self, chat: str, path: Path, caption: dict[str, Any]) -> int | None:
        """The message's id, or None if the learner's privacy settings forbid voice messages."""
        known = self._file_ids.pop(path.name, None)
        voice: str | bytes = known or ""
        if not voice:
            voice = await in_thread(path.read_bytes)
        try:
            sent = await self._bot.send_voice(chat, voice, filename="voice.ogg", **caption)
        except BadRequest as error:
            if any(refusal in error.message.lower() for refusal in _VOICE_IS_BLOCKED):
                return None
            if known is None:
                raise
            return await self._send_voice(chat, path, caption)
        if sent.voice:
            self._file_ids[path.name] = sent.voice.file_id
        if len(self._file_ids) > REMEMBERED:
            self._file_ids.popitem(last=False)
        return sent.message_id


async def _as_mp3(voice_note: bytes) -> bytes:
    """A failure is raised as an unreadable file's would be, so that the text still goes."""
    try:
        return await audio.encode(await audio.decode(voice_note, LONGEST_SECONDS), "mp3")
    except YidianError as error:
        raise OSError(str(error)) from None


async def _quietly(call: Awaitable[object]) -> None:
    with suppress(TelegramError):
        await call
