"""One turn from start to finish: load, decide with no transaction open, then commit everything at once."""

import sqlite3
import traceback
from collections.abc import Callable
from dataclasses import replace
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

import structlog

from bot.activities.session import Session
from bot.activities.turn import Services, Turn
from bot.messages import Incoming, Reply
from bot.tutor.commands import load_activity
from bot.tutor.routing import route
from bot.views.next_step import PREFIX, next_step
from bot.views.shaping import in_script, shape
from engine.errors import YidianError
from engine.speech.audio import BadAudio
from engine.store import learners, queues
from engine.store.learners import Learner, StaleState
from engine.store.queues import Queued
from engine.store.record import Record

APOLOGY = (
    "Sorry, something went wrong on my side with that one, so I set it aside. Nothing else is lost; /stop gets you"
    " unstuck."
)


class Committed(NamedTuple):
    """`posted` are the outbox's new rows, and `notices` the inbox's."""

    reply: Reply
    posted: list[Queued]
    notices: list[Queued]


class Tutor:
    def __init__(self, services: Services) -> None:
        self.services = services

    async def take_turn(self, incoming: Incoming, update: int | None = None, give_up: bool = False) -> Committed:
        """With an inbox row in `update`, the reply goes to the outbox. Trouble with the database itself is raised."""
        while True:
            learner = await self._learner(incoming)
            try:
                turn = (
                    await self._decide(incoming, learner) if not give_up else self._excuse(incoming, learner, APOLOGY)
                )
                committed = await self.services.database.write(self._commit(turn, update))
            except StaleState:
                continue
            except Exception as error:
                if give_up or is_storage_trouble(error):
                    raise
                # The message may quote the learner, so only the type and the place are logged.
                structlog.get_logger().error(
                    "turn_failed", kind=type(error).__name__, where=_where(error), learner=learner.id
                )
                give_up = True
                continue
            for step in turn.afterwards:
                await step()
            return committed

    async def _learner(self, incoming: Incoming) -> Learner:
        database = self.services.database
        found = learners.find(database.reader, incoming.learner)
        return found or await database.write(
            lambda db: learners.ensure(db, incoming.learner, incoming.at, incoming.name[:64])
        )

    def _load(self, incoming: Incoming, learner: Learner) -> Turn:
        record = Record(self.services.database.reader, replace(learner), incoming.at, self.services.lexicon)
        rng = Random(f"{learner.key}|{learner.id}|{learner.version}|{incoming.at.timestamp()}")
        session = Session.model_validate_json(learner.session)
        session.step = session.step or rng.randrange(1, 10**6)
        return Turn(
            self.services, record, session, incoming, rng, load_activity(session.activity) if session.activity else None
        )

    async def _decide(self, incoming: Incoming, learner: Learner) -> Turn:
        turn = self._load(incoming, learner)
        try:
            await route(turn)
        except YidianError as error:
            return self._excuse(
                incoming, learner, f"{error} Please record it again." if isinstance(error, BadAudio) else str(error)
            )
        return turn

    def _excuse(self, incoming: Incoming, learner: Learner, text: str) -> Turn:
        """A turn that changes nothing. An activity that no longer loads is dropped, so that the learner can go on."""
        try:
            turn = self._load(incoming, learner)
        except (ValueError, KeyError):
            turn = self._load(incoming, replace(learner, session="{}"))
        turn.say(text)
        return turn

    def _commit(self, turn: Turn, update: int | None) -> Callable[[Connection], Committed]:
        _settle_session(turn)

        def commit(db: Connection) -> Committed:
            record, by_learner = turn.record.on(db), turn.incoming.notice is None
            learners.save_session(
                db, record.learner, turn.session.model_dump_json(exclude_none=True), record.now if by_learner else None
            )
            for write in turn.writes:
                write(record)
            reply = _reply(turn, record)
            notices = [
                queues.receive(db, f"notice:{turn.rng.getrandbits(64)}", n.learner, n.model_dump_json(), record.ts)
                for n in turn.notices
            ]
            if update is None:
                return Committed(reply, [], list(filter(None, notices)))
            queues.finish(db, update)
            posted = [
                queues.post(db, record.learner.key, message.model_dump_json(exclude_defaults=True))
                for message in reply.messages
            ]
            return Committed(reply, posted, list(filter(None, notices)))

        return commit


def _settle_session(turn: Turn) -> None:
    session = turn.session
    if (
        turn.activity
        and not turn.asked
        and session.prompt
        and turn.incoming.notice != "reminder"
        and (turn.messages or not turn.incoming.notice)
    ):
        turn.messages.append(session.prompt.model_copy())
    session.activity = turn.activity.stored() if turn.activity else None
    if turn.messages:
        session.offered = [button for message in reversed(turn.messages) for button in message.buttons]
    for message in turn.messages:
        session.note_shown(message.text, turn.ts)


def _reply(turn: Turn, record: Record) -> Reply:
    """The closing line is drawn after the writes, so that it knows of this turn's answer."""
    messages, name = turn.messages, turn.activity.name if turn.activity else None
    english = turn.english_only or name == "english" or record.preferences.course == "en"
    if messages and name is None and not messages[-1].text.rpartition("\n")[2].startswith(PREFIX):
        closing = next_step(record, "en" if english else record.preferences.course)
        messages = [
            *messages[:-1],
            messages[-1].model_copy(update={"text": f"{messages[-1].text}\n\n{closing}".strip()}),
        ]
    return Reply([in_script(message, record.preferences.traditional, english) for message in shape(messages)], name)


def is_storage_trouble(error: Exception) -> bool:
    """A full disk or a held lock is not the update's fault, and it will be tried again."""
    codes = (
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
    )
    return isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorcode", 0) & 0xFF in codes


def _where(error: Exception) -> list[str]:
    return [
        f"{frame.filename.rpartition('/')[2]}:{frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)[-6:]
    ]
