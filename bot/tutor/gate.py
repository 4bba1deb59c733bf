"""Who may talk to the bot, and how fast. What is turned away here is never stored."""

import time
from functools import lru_cache, partial
from sqlite3 import Connection
from typing import NamedTuple

from aiolimiter import AsyncLimiter

from bot.messages import Incoming
from engine import wording
from engine.store import access, learners, ledger, queues
from engine.store.database import Database
from engine.wording import tr
from engine.worker import in_thread

REMEMBERED = 20_000
REFUSAL_SECONDS = 60
MINUTE = 60


class Admission(NamedTuple):
    """Whether a message may come in."""

    admitted: bool
    # What to tell its sender; empty when they have been told lately.
    refusal: str = ""
    # Word of a readmission has been put in the admins' queues.
    has_queued_notices: bool = False


class _Limits(NamedTuple):
    """How often one sender may write, and be refused."""

    messages: AsyncLimiter
    refusals: AsyncLimiter


async def _take(limiter: AsyncLimiter) -> bool:
    """Use up one allowance if there is one, without waiting."""
    if not limiter.has_capacity():
        return False
    await limiter.acquire()
    return True


class Gate:
    """The check that every message from Telegram passes first."""

    def __init__(self, database: Database, admins: frozenset[str], allowed: frozenset[str], per_minute: int) -> None:
        self._database = database
        self._admins = admins
        self._allowed = allowed
        self._per_minute = per_minute
        self._limits_of = lru_cache(REMEMBERED)(self._new_limits)

    def _new_limits(self, sender: str) -> _Limits:
        return _Limits(AsyncLimiter(self._per_minute, MINUTE), AsyncLimiter(1, REFUSAL_SECONDS))

    def knows(self, key: str) -> bool:
        if key in self._admins:
            return True
        ruling = access.ruling(self._database.reader, key)
        if ruling is not None:
            return ruling
        return "*" in self._allowed or key in self._allowed

    async def admit(self, incoming: Incoming) -> Admission:
        limits = self._limits_of(incoming.learner)
        # A backlog after downtime arrives at once, but was not sent at once.
        sent_lately = time.time() - incoming.at.timestamp() < MINUTE
        too_fast = bool(self._per_minute) and sent_lately and not await _take(limits.messages)
        if not too_fast and self.knows(incoming.learner):
            return Admission(True)
        if not too_fast and (by_invite := await self._admit_by_invite(incoming)):
            return by_invite
        if not await _take(limits.refusals):
            return Admission(False)
        with wording.in_language(learners.interface_of(self._database.reader, incoming.learner)):
            return Admission(False, self._slow_down() if too_fast else self._keep_out(incoming))

    def _slow_down(self) -> str:
        return tr(
            "That is more than {limit} messages a minute, so I skipped some. Wait a moment, then go on.",
            limit=self._per_minute,
        )

    def _keep_out(self, incoming: Incoming) -> str:
        if access.is_revoked(self._database.reader, incoming.learner):
            return tr("This tutor is private, and your access has ended. Only a new invite of your own lets you in.")
        sentences = [tr("That invite has been used, or has expired.")] if _invite_code(incoming) else []
        sentences.append(tr("This tutor is private. Your Telegram id is {id}.", id=incoming.learner))
        if self._admins:
            what_to_do = tr(
                "Ask the person who runs it (Telegram id {admin}) for an invite link, "
                "or to add that id to YIDIAN_ALLOWED_USERS.",
                admin=min(self._admins),
            )
        else:
            what_to_do = tr("Ask the person who runs it for an invite link, or to add that id to YIDIAN_ALLOWED_USERS.")
        return " ".join([*sentences, what_to_do])

    async def _admit_by_invite(self, incoming: Incoming) -> Admission | None:
        was_revoked = access.is_revoked(self._database.reader, incoming.learner)
        redeem = partial(self._redeem, incoming, was_revoked)
        if _invite_code(incoming) == "" or not await self._database.write(redeem):
            return None
        if was_revoked:
            await in_thread(ledger.note_readmission, self._database.path.parent, incoming.learner)
        return Admission(True, has_queued_notices=was_revoked)

    def _redeem(self, incoming: Incoming, was_revoked: bool, db: Connection) -> bool:
        now = time.time()
        if not access.redeem(db, _invite_code(incoming), incoming.learner, now):
            return False
        for admin in self._admins if was_revoked else ():
            notice = Incoming(learner=admin, at=incoming.at, notice="readmission", text=incoming.learner)
            queues.receive(db, f"readmission:{admin}:{now}", admin, notice.model_dump_json(), now)
        return True


def _invite_code(incoming: Incoming) -> str:
    command, _, code = (incoming.text or "").partition(" ")
    return code.strip() if command == "/start" else ""
