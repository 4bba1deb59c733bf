"""The tutor in a terminal: a chat for people, and one JSON object a line for scripts."""

import asyncio
import json
import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.messages import Attachment, Incoming, Message, Reply
from bot.tutor.tutor import Tutor
from bot.views.next_step import PREFIX
from bot.views.shaping import shape
from engine.content.loading import first_problem
from engine.errors import InvalidArgument
from engine.files import read_input
from engine.store import learners, queues
from engine.times import parse_time

AUDIO_SUFFIXES = (".ogg", ".oga", ".opus", ".mp3", ".m4a", ".wav", ".mp4")


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    button: str | None = None
    voice: str | None = None
    file: str | None = None
    at: str | None = None

    def incoming(self, learner: str) -> Incoming:
        if sum(value is not None for value in (self.text, self.button, self.voice, self.file)) != 1:
            raise InvalidArgument("Give exactly one of text, button, voice and file.")
        path = self.voice if self.voice is not None else self.file
        attached = None if path is None else Attachment(ref=path)
        is_audio = self.voice is not None or (path or "").lower().endswith(AUDIO_SUFFIXES)
        at = parse_time(self.at) if self.at else datetime.now(UTC)
        return Incoming(
            learner=learner,
            at=at,
            text=self.text,
            button=self.button,
            voice=attached if is_audio else None,
            file=None if is_audio else attached,
        )


async def fetch(attachment: Attachment) -> bytes:
    return read_input(Path(attachment.ref).expanduser())


async def converse(tutor: Tutor, incoming: Incoming) -> Reply:
    """With no dispatcher here, an admin's ruling is applied at once. Its message waits in the outbox."""
    waiting = await _collect(tutor, incoming.learner)
    committed = await tutor.take_turn(incoming)
    for notice in committed.notices:
        await tutor.take_turn(Incoming.model_validate_json(notice.payload), notice.id)
    return (
        committed.reply._replace(messages=shape([*waiting, *committed.reply.messages])) if waiting else committed.reply
    )


async def _collect(tutor: Tutor, learner: str) -> list[Message]:
    """What was posted to this learner since their last turn. A Telegram user's is the bot's to deliver."""
    database = tutor.services.database
    rows = [] if learner.isdecimal() else [row for row in queues.unsent(database.reader) if row.learner_key == learner]
    for row in rows:
        await database.write(partial(queues.sent, message=row.id))
    texts = [Message.model_validate_json(row.payload).text.partition(PREFIX)[0].strip() for row in rows]
    return [Message(text=text) for text in texts if text]


def as_json(reply: Reply) -> dict[str, Any]:
    def message(one: Message) -> dict[str, Any]:
        return one.model_dump(exclude={"long"}, exclude_none=True) | {
            "buttons": [button._asdict() for button in one.buttons]
        }

    return {"messages": [message(one) for one in reply.messages], "activity": reply.activity}


async def answer_line(tutor: Tutor, learner: str, line: str) -> dict[str, Any]:
    try:
        return as_json(await converse(tutor, Line.model_validate_json(line).incoming(learner)))
    except (ValidationError, InvalidArgument) as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else str(error)
    held = learners.find(tutor.services.database.reader, learner)
    activity = (json.loads(held.session).get("activity") or {}).get("name") if held else None
    return as_json(Reply([Message(text=f"I can't read that line. {problem}")], activity)) | {
        "error": {"type": InvalidArgument.kind, "message": problem}
    }


def json_chat(runner: asyncio.Runner, tutor: Tutor, learner: str) -> None:
    for line in sys.stdin:
        if line.strip():
            print(
                json.dumps(runner.run(answer_line(tutor, learner, line.lstrip("\ufeff"))), ensure_ascii=False),
                flush=True,
            )


def _printable(text: str) -> str:
    """A model's or a deck's text must not drive the terminal."""
    return "".join(character for character in text if character.isprintable() or character in "\n\u3000")


def human_chat(runner: asyncio.Runner, tutor: Tutor, learner: str) -> None:
    print(
        "Try /review or /help. Press a button by typing its label or #number. /voice FILE sends a recording, /file FILE"
        " a word list; /quit leaves."
    )
    buttons: list[str] = []
    while True:
        try:
            typed = input("\n> ").strip()
        except EOFError:
            return
        if typed in ("/quit", "/exit"):
            return
        if typed:
            buttons = _show(runner.run(converse(tutor, _typed_line(typed, buttons).incoming(learner))))


def _typed_line(typed: str, buttons: list[str]) -> Line:
    command, _, path = typed.partition(" ")
    if command in ("/voice", "/file"):
        return Line(**{command[1:]: path.strip("'\" ")})
    pressed = {f"#{number}": data for number, data in enumerate(buttons, 1)}.get(typed)
    return Line(button=pressed) if pressed else Line(text=typed)


def _show(reply: Reply) -> list[str]:
    buttons: list[str] = []
    for message in reply.messages:
        labels = [f"[#{number} {button.label}]" for number, button in enumerate(message.buttons, len(buttons) + 1)]
        buttons += [button.data for button in message.buttons]
        print(
            _printable(
                "\n".join(
                    ["", *filter(None, [message.text, message.media and f"(file: {message.media})", "  ".join(labels)])]
                )
            )
        )
    return buttons
