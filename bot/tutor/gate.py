"""Who may talk to the bot, and how fast. What is turned away here is never stored."""

import time
from collections import OrderedDict
from typing import NamedTuple

from bot.messages import Incoming
from engine.store import access
from engine.store.database import Database

REMEMBERED = 20_000
REFUSAL_SECONDS = 60


class Admission(NamedTuple):
    """`refusal` is empty when the sender has been told lately."""

    admitted: bool
    refusal: str = ""


class _Sender:
    def __init__(self, allowance: float) -> None:
        self.allowance, self.seen, self.refused = allowance, time.monotonic(), -float("inf")


class Gate:
    def __init__(self, database: Database, admins: frozenset[str], allowed: frozenset[str], per_minute: int) -> None:
        self._database, self._admins, self._allowed, self._per_minute = database, admins, allowed, per_minute
        self._senders: OrderedDict[str, _Sender] = OrderedDict()

    def knows(self, key: str) -> bool:
        if key in self._admins:
            return True
        ruling = access.ruling(self._database.reader, key)
        return ruling if ruling is not None else bool({"*", key} & self._allowed)

    async def admit(self, incoming: Incoming) -> Admission:
        sender, now = self._sender(incoming.learner), time.monotonic()
        # A backlog after downtime arrives at once, but was not sent at once.
        sent_lately = time.time() - incoming.at.timestamp() < 60
        if self._per_minute and sent_lately:
            sender.allowance = min(self._per_minute, sender.allowance + (now - sender.seen) * self._per_minute / 60)
            sender.seen = now
            if sender.allowance < 1:
                return self._refuse(
                    sender,
                    f"That is more than {self._per_minute} messages a minute, so I skipped some. Wait a moment, then"
                    " go on.",
                )
            sender.allowance -= 1
        if self.knows(incoming.learner) or await self._redeems_invite(incoming):
            return Admission(True)
        asked = (
            f"the person who runs it (Telegram id {min(self._admins)})" if self._admins else "the person who runs it"
        )
        invite = "That invite has been used, or has expired. " if _invite_code(incoming) else ""
        text = (
            f"{invite}This tutor is private. Your Telegram id is {incoming.learner}. Ask {asked} for an invite link, or"
            " to add that id to YIDIAN_ALLOWED_USERS."
        )
        return self._refuse(sender, text)

    def _sender(self, key: str) -> _Sender:
        sender = self._senders.setdefault(key, _Sender(self._per_minute))
        self._senders.move_to_end(key)
        if len(self._senders) > REMEMBERED:
            self._senders.popitem(last=False)
        return sender

    def _refuse(self, sender: _Sender, text: str) -> Admission:
        if time.monotonic() - sender.refused < REFUSAL_SECONDS:
            return Admission(False)
        sender.refused = time.monotonic()
        return Admission(False, text)

    async def _redeems_invite(self, incoming: Incoming) -> bool:
        code = _invite_code(incoming)
        return bool(code) and await self._database.write(
            lambda db: access.redeem(db, code, incoming.learner, time.time())
        )


def _invite_code(incoming: Incoming) -> str:
    command, _, code = (incoming.text or "").partition(" ")
    return code.strip() if command == "/start" else ""
