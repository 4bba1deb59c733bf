"""The Telegram channel. An update is in the inbox before Telegram learns that it arrived."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import structlog
from telegram import BotCommandScopeChat, Update
from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError
from telegram.ext import AIORateLimiter, ExtBot

from bot.channels.telegram.requests import PollingRequest, Request
from bot.channels.telegram.sender import Sender, seconds_asked
from bot.channels.telegram.wire import ALLOWED_UPDATES, Edits, incoming_of
from bot.messages import Attachment, Incoming
from bot.tutor import commands, languages
from bot.tutor.dispatcher import Dispatcher
from bot.tutor.gate import Gate
from bot.tutor.tutor import Tutor
from engine import wording
from engine.course_codes import DEFAULT_CODE
from engine.decks.rows import MAX_FILE_BYTES
from engine.errors import AuthFailed, BackendFailed, InvalidArgument
from engine.proxy import NO_PROXY, Proxy
from engine.reports import classroom
from engine.store import learners
from engine.store.learners import Learner, Preferences
from engine.store.record import Record
from engine.wording import tr

POLL_SECONDS = 25
UNREACHABLE = "Telegram cannot be reached. Check the network, YIDIAN_PROXY and TELEGRAM_API_URL."
BAD_TOKEN = "Telegram refused the token. Check TELEGRAM_BOT_TOKEN."


def make_bot(token: str, api_url: str, paced: bool, proxy: Proxy = NO_PROXY) -> ExtBot[Any]:
    root = api_url.rstrip("/")
    return ExtBot(
        token,
        base_url=f"{root}/bot",
        base_file_url=f"{root}/file/bot",
        request=Request(proxy.for_httpx(root)),
        get_updates_request=PollingRequest(proxy.for_httpx(root)),
        rate_limiter=AIORateLimiter() if paced else None,
    )


class Telegram:
    """Receives updates by polling or from the webhook, and fetches what they have attached."""

    def __init__(self, bot: ExtBot[Any], tutor: Tutor, gate: Gate, paced: bool) -> None:
        self.bot = bot
        self._gate = gate
        self._services = tutor.services
        self.sender = Sender(bot, tutor.services.database, paced)
        self.dispatcher = Dispatcher(tutor, self.sender)
        self._told_of_trouble: set[str] = set()
        self._edits = Edits()
        tutor.services.fetch = self._fetch
        tutor.services.tell = self.sender.tell
        tutor.services.thinking = self.sender.thinking
        tutor.services.set_menu = self._set_menu

    async def start(self) -> None:
        await self.connect()
        self._services.bot_name = self.bot.username
        self.sender.in_background(self.bot.set_my_commands(commands.menu(DEFAULT_CODE, admin=False, short=True)))
        for admin in self._services.admins:
            learner = learners.find(self._services.database.reader, admin)
            self._set_menu(admin, learner.preferences if learner else Preferences())
        self.recover()
        structlog.get_logger().info("started", bot=self.bot.username)

    def _set_menu(self, key: str, preferences: Preferences) -> None:
        """One chat's own, in its language and for its course."""
        if key.isdecimal():
            with wording.in_language(preferences.interface):
                is_admin = key in self._services.admins
                studies = not (is_admin and self._only_teaches(key))
                menu = commands.menu(preferences.course, is_admin, short=True, studies=studies)
            self.sender.in_background(self.bot.set_my_commands(menu, BotCommandScopeChat(int(key))))

    def _only_teaches(self, admin: str) -> bool:
        """Whether they have learners, and have not studied themselves."""
        db = self._services.database.reader
        record = Record(
            db, learners.find(db, admin) or Learner.unknown(admin), datetime.now(UTC), self._services.lexicon
        )
        return not languages.has_studied(record) and bool(classroom.members(db, self._services.admins))

    async def connect(self) -> None:
        """At boot the network may not be up yet."""
        for wait in (0.5, 1, 2, 4, None):
            try:
                return await self.bot.initialize()
            except InvalidToken:
                raise AuthFailed(BAD_TOKEN) from None
            except TelegramError:
                if wait is None:
                    raise BackendFailed(UNREACHABLE) from None
                await asyncio.sleep(wait)

    def recover(self) -> None:
        self.sender.recover()
        self.dispatcher.recover()

    def may_write_to(self, learner: str) -> bool:
        return learner.isdecimal() and self._gate.knows(learner)

    async def drain(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        await self.dispatcher.lanes.drain(seconds * 0.75)
        await self.sender.lanes.drain(deadline - time.monotonic())

    async def receive(self, updates: Sequence[Update]) -> None:
        """Raises sqlite3.Error if they could not be stored, and then Telegram must send them again."""
        now = datetime.now(UTC)
        admitted: list[tuple[str, Incoming]] = []
        for update in updates:
            if not self._edits.changes_nothing(update, now) and (incoming := incoming_of(update, now)):
                admission = await self._gate.admit(incoming)
                if admission.has_queued_notices:
                    self.dispatcher.recover()
                if admission.admitted:
                    admitted.append((f"{self.bot.id}:{update.update_id}", incoming))
                elif admission.refusal:
                    self.sender.in_background(self.sender.tell(incoming.learner, admission.refusal))
        try:
            await self.dispatcher.accept(admitted, now.timestamp())
        except sqlite3.Error:
            for learner in {incoming.learner for _, incoming in admitted} - self._told_of_trouble:
                self._told_of_trouble.add(learner)
                self.sender.in_background(self.dispatcher.tell_of_storage_trouble(learner))
            raise
        self._told_of_trouble.clear()
        left_open = {incoming.open_tap for _, incoming in admitted}
        for update in updates:
            if update.callback_query and update.callback_query.id not in left_open:
                self.sender.in_background(self.bot.answer_callback_query(update.callback_query.id))

    async def poll(self) -> None:
        offset = None
        wait = 0.0
        may_have_webhook = True
        while True:
            try:
                if may_have_webhook:
                    await self.bot.delete_webhook()
                    may_have_webhook = False
                updates = await self.bot.get_updates(offset, timeout=POLL_SECONDS, allowed_updates=ALLOWED_UPDATES)
                await self.receive(updates)
                # Ids may start again lower after an idle week, so an offset is never kept longer than it is needed.
                offset = updates[-1].update_id + 1 if updates else None
                wait = 0
            except RetryAfter as error:
                await asyncio.sleep(seconds_asked(error))
            except (TelegramError, sqlite3.Error) as error:
                # The token has worked, so a 404 is someone else's.
                if isinstance(error, InvalidToken) and "unauthorized" in error.message.lower():
                    raise AuthFailed(BAD_TOKEN) from None
                may_have_webhook = isinstance(error, Conflict) and "webhook" in error.message.lower()
                hint = "retrying"
                if isinstance(error, Conflict):
                    hint = "another bot is polling with this TELEGRAM_BOT_TOKEN, or a webhook is set"
                structlog.get_logger().warning("polling_failed", kind=type(error).__name__, hint=hint)
                wait = min(30, 2 * wait + 0.5)
                await asyncio.sleep(wait)

    async def _fetch(self, attachment: Attachment) -> bytes:
        limit = MAX_FILE_BYTES // 10**6
        too_big = InvalidArgument(
            tr("That file is larger than {limit} MB, which is all that I can download.", limit=limit)
        )
        for wait in (0.5, 2, None):
            try:
                file = await self.bot.get_file(attachment.ref)
                if (file.file_size or 0) > MAX_FILE_BYTES:
                    raise too_big
                return bytes(await file.download_as_bytearray())
            except TelegramError as error:
                if "too big" in error.message.lower():
                    raise too_big from None
                if wait is None or isinstance(error, BadRequest):
                    break
                await asyncio.sleep(wait)
        raise InvalidArgument(tr("I couldn't download that from Telegram. Please send it again."))
