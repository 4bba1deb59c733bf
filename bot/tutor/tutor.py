"""One turn from start to finish: load, decide with no transaction open, then commit everything at once."""

import errno
import sqlite3
import traceback
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from sqlite3 import Connection
from typing import NamedTuple

import structlog

from bot.features.account import care
from bot.kernel.services import Services
from bot.kernel.session import Session
from bot.kernel.turn import Turn
from bot.meaning.meanings import Concern
from bot.messages import Incoming, Message, Reply
from bot.orchestrator.requests import LearnerMayBeUnsafe
from bot.tutor import languages
from bot.tutor.commands import load_activity
from bot.tutor.examiner import Examiner
from bot.tutor.routing import TABLE, route
from bot.views.chinese import Display
from bot.views.next_step import PREFIX, REMEMBERED, mark_of, next_step
from bot.views.shaping import as_displayed, in_english_only, shape
from engine import courses, wording
from engine.courses.course import Course, Feature
from engine.errors import YidianError
from engine.lexicon.words import has_han
from engine.reports import classroom
from engine.spans import joined
from engine.speech.audio import BadAudio
from engine.store import access, conversation, learners, queues
from engine.store.conversation import PastTurn
from engine.store.learners import Learner, StaleState
from engine.store.queues import Queued
from engine.store.record import Record
from engine.wording import later, tr

APOLOGY = later(
    "Sorry, something went wrong on my side with that one, so I set it aside. "
    "Nothing else is lost; /stop gets you unstuck."
)
DISK_FULL = later("My disk is full, so I couldn't do that. Please tell whoever runs this bot, and try again later.")
LONGEST_REMEMBERED = 2500
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_STORAGE_TROUBLE_CODES = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
)


class Committed(NamedTuple):
    """What a turn has stored."""

    reply: Reply
    # The outbox's new rows, and the inbox's.
    posted: list[Queued]
    notices: list[Queued]


class Tutor:
    """Takes turns, for every learner and whatever the channel."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.examiner = Examiner(services)

    async def take_turn(self, incoming: Incoming, updates: Sequence[int] = (), give_up: bool = False) -> Committed:
        """With inbox rows in `updates`, the reply goes to the outbox. Trouble with the database itself is raised."""
        while True:
            learner = await self._learner(incoming)
            try:
                with wording.in_language(learner.preferences.interface):
                    if give_up:
                        turn = self._excuse(incoming, learner, tr(APOLOGY))
                    else:
                        turn = await self._decide(incoming, learner)
                    _switch_to_closing_language(turn)
                    _settle_session(turn)
                    _pass_on_alarms(turn)
                    committed = await self.services.database.write(partial(_commit, turn, updates))
            except StaleState:
                continue
            except Exception as error:
                if give_up or is_storage_trouble(error):
                    raise
                # The message may quote the learner, so only the type and the place are logged.
                log = structlog.get_logger()
                log.error("turn_failed", kind=type(error).__name__, where=_where(error), learner=learner.id)
                give_up = True
                continue
            for step in turn.afterwards:
                await step()
            self.examiner.start_if_due()
            return committed

    async def _learner(self, incoming: Incoming) -> Learner:
        database = self.services.database
        if found := learners.find(database.reader, incoming.learner):
            return found
        return await database.write(lambda db: learners.ensure(db, incoming.learner, incoming.at, incoming.name[:64]))

    def _load(self, incoming: Incoming, learner: Learner) -> Turn:
        record = Record(self.services.database.reader, replace(learner), incoming.at, self.services.lexicon)
        rng = Random(f"{learner.key}|{learner.id}|{learner.version}|{incoming.at.timestamp()}")
        session = Session.model_validate_json(learner.session)
        session.step = session.step or rng.randrange(1, 10**6)
        activity = load_activity(session.activity) if session.activity else None
        return Turn(self.services, TABLE, record, session, incoming, rng, activity, wish=session.wish_at(record.ts))

    async def _decide(self, incoming: Incoming, learner: Learner) -> Turn:
        turn = self._load(incoming, learner)
        wording.switch_to(_language_of(turn))
        try:
            await route(turn)
        except LearnerMayBeUnsafe:
            return self._stop_for_care(turn, learner)
        except BadAudio as error:
            return self._excuse(incoming, learner, tr("{problem} Please record it again.", problem=error))
        except YidianError as error:
            return self._excuse(incoming, learner, str(error))
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            structlog.get_logger().error("storage_failed", reason="disk full")
            return self._excuse(incoming, learner, tr(DISK_FULL))
        return turn

    def _stop_for_care(self, begun: Turn, learner: Learner) -> Turn:
        """A model has noticed something, so all that the turn had said and written is dropped."""
        turn = self._load(begun.incoming, learner)
        turn.said = begun.said
        turn.recording = begun.recording
        care.respond(turn, Concern())
        return turn

    def _excuse(self, incoming: Incoming, learner: Learner, text: str) -> Turn:
        """A turn that changes nothing. An activity that no longer loads is dropped, so that the learner can go on."""
        try:
            turn = self._load(incoming, learner)
        except (ValueError, KeyError):
            turn = self._load(incoming, replace(learner, session="{}"))
        turn.say(text, keeps_chinese=learner.preferences.interface != wording.SOURCE_LANGUAGE)
        turn.off_the_record = True
        return turn


def _language_of(turn: Turn) -> str:
    return languages.of_activity(type(turn.activity) if turn.activity else None, turn.preferences)


def _ends_a_lesson(turn: Turn) -> bool:
    return bool(turn.messages) and turn.messages[-1].in_english


def _switch_to_closing_language(turn: Turn) -> None:
    """Steps that were worded in another language would make a closing line of two."""
    language = wording.SOURCE_LANGUAGE if _ends_a_lesson(turn) else _language_of(turn)
    if language != wording.language():
        turn.next_steps.clear()
    wording.switch_to(language)


def _settle_session(turn: Turn) -> None:
    """Put an open question again if the turn went elsewhere, and note what is now on the screen."""
    session = turn.session
    notice = turn.incoming.notice
    is_silent = notice == "reminder" or (notice is not None and not turn.messages)
    if turn.activity and session.prompt and not turn.asked and not is_silent:
        turn.messages.append(session.prompt.model_copy(update={"role": "question"}))
    session.activity = turn.activity.stored() if turn.activity else None
    if turn.messages:
        awaited = session.expecting.as_of(turn.ts)
        buttons = [button for message in reversed(turn.messages) for button in message.buttons]
        at = awaited.at if notice and awaited.command else turn.ts
        session.expecting = awaited.model_copy(update={"at": at, "buttons": buttons})
    for message in turn.messages:
        session.note_shown(message.text, turn.ts)


def _pass_on_alarms(turn: Turn) -> None:
    for alarm in turn.services.take_alarms():
        for admin in sorted(turn.services.admins):
            turn.notices.append(Incoming(learner=admin, at=turn.record.now, notice="alarm", text=alarm))


def _commit(turn: Turn, updates: Sequence[int], db: Connection) -> Committed:
    record = turn.record.on(db)
    active_at = None if turn.incoming.notice else record.now
    learners.save_session(db, record.learner, turn.session.model_dump_json(exclude_none=True), active_at)
    for write in turn.writes:
        write(record)
    committed = Committed(_reply(turn, record), posted=[], notices=[])
    if turn.services.model and committed.reply.messages and not turn.off_the_record:
        conversation.add(record, _as_seen(turn, committed.reply))
    for notice in turn.notices:
        notice_id = f"notice:{turn.rng.getrandbits(64)}"
        if row := queues.receive(db, notice_id, notice.learner, notice.model_dump_json(), record.ts):
            committed.notices.append(row)
    for update in updates:
        queues.finish(db, update)
    is_shut_out = turn.incoming.notice and not turn.is_admin and access.is_revoked(db, record.learner.key)
    if updates and not is_shut_out:
        for message in committed.reply.messages:
            committed.posted.append(queues.post(db, record.learner.key, message.model_dump_json(exclude_defaults=True)))
    return committed


def _as_seen(turn: Turn, reply: Reply) -> PastTurn:
    """The turn for a model to read later, without the closing line."""
    said = turn.words or turn.incoming.button or ""
    lines = []
    for message in reply.messages:
        lines.append(message.text.rpartition("\n")[0].strip() if message.role == "next_step" else message.text)
        lines.append(" ".join(f"[{button.label}]" for button in message.buttons))
    shown = turn.tutor_said or joined("\n", lines)
    return PastTurn(said[:LONGEST_REMEMBERED], shown[:LONGEST_REMEMBERED], turn.is_talk)


def _course_spoken_in(turn: Turn) -> Course:
    if _ends_a_lesson(turn):
        return courses.ENGLISH
    return (turn.activity and turn.activity.own_course) or turn.course


def _shows_only_english(turn: Turn, course: Course) -> bool:
    """Whether the reply is to show no Chinese, even where it quotes the learner's own."""
    if Feature.IMMERSION not in course.features or turn.incoming.notice:
        return False
    is_a_lesson = _ends_a_lesson(turn) or (turn.activity is not None and turn.activity.own_course is not None)
    quotes_chinese = has_han(turn.words)
    return wording.language() == wording.SOURCE_LANGUAGE and (is_a_lesson or quotes_chinese)


def _reply(turn: Turn, record: Record) -> Reply:
    """The closing line is drawn after the writes, so that it knows of this turn's answer."""
    course = _course_spoken_in(turn)
    messages = list(turn.messages)
    if messages and turn.activity is None and messages[-1].role not in ("next_step", "question", "care"):
        closed = joined("\n\n", [messages[-1].styled, _closing_line(turn, record, course)])
        messages[-1] = messages[-1].with_text(closed, role="next_step")
    if _shows_only_english(turn, course):
        messages = [message if message.keeps_chinese else in_english_only(message) for message in messages]
    display = Display.of(record)
    messages = [as_displayed(message, display, turn.incoming.text or "") for message in shape(messages)]
    _aim_replacement(messages, turn.incoming)
    if messages:
        messages[0].open_tap = turn.incoming.open_tap
        messages[0].pops_up = messages[0].pops_up and len(messages) == 1 and turn.activity is None
    return Reply(messages, turn.activity.name if turn.activity else None)


def _closing_line(turn: Turn, record: Record, course: Course) -> str:
    """The session has been saved by now, and is saved again with the line that was chosen."""
    offered = list(turn.next_steps)
    if not offered and _is_for_a_teacher(turn, record):
        return tr(PREFIX) + tr("see who is behind, in /class.")
    for claim in turn.claims:
        if claim.is_correction and claim.end and claim.replacement and claim.rule != "dictionary":
            offered.append(
                tr(
                    'write one new sentence with "{words}".',
                    words=turn.display.short(claim.replacement, reading=claim.reading),
                )
            )
    line = next_step(record, course.code, offered, turn.session.closings)
    earlier = [mark for mark in turn.session.closings if mark != mark_of(line)]
    turn.session.closings = [*earlier, mark_of(line)][-REMEMBERED:]
    learners.amend_session(record.db, record.learner, turn.session.model_dump_json(exclude_none=True))
    return line


def _is_for_a_teacher(turn: Turn, record: Record) -> bool:
    if languages.is_a_learner(turn):
        return False
    return turn.off_the_record or bool(classroom.members(record.db, turn.services.admins))


def _aim_replacement(messages: list[Message], incoming: Incoming) -> None:
    """Only a reply to a tap can replace anything, and only with its first message, if that is text."""
    for place, message in enumerate(messages):
        if place or message.media or incoming.button is None:
            message.replaces = False
        if message.replaces:
            message.replaced_id = incoming.pressed_id


def is_storage_trouble(error: Exception) -> bool:
    """A full disk or a held lock is not the update's fault, and it will be tried again."""
    return isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_TROUBLE_CODES


def _where(error: Exception) -> list[str]:
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    return [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
