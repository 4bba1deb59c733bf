"""The tutor in a terminal: a chat for people, and one JSON object a line for scripts."""

import asyncio
import json
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError
from rich.console import Console
from rich.text import Text

from bot.kernel.session import activity_name
from bot.messages import Attachment, Button, Incoming, Message, Reply
from bot.tutor.tutor import Tutor
from bot.views.shaping import shape
from engine.content.loading import first_problem
from engine.errors import InvalidArgument
from engine.files import read_input
from engine.spans import converted, joined
from engine.store import learners, queues
from engine.times import parse_time
from engine.wording import tr

AUDIO_SUFFIXES = (".ogg", ".oga", ".opus", ".mp3", ".m4a", ".wav", ".mp4")
# A spoiler is grey on grey, and shows when it is selected.
_STYLES = {"bold": "bold", "strike": "strike", "spoiler": "grey50 on grey50", "quote": "italic dim"}


class Line(BaseModel):
    """One line of input to `chat --json`."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    button: str | None = None
    voice: str | None = None
    file: str | None = None
    photo: str | None = None
    caption: str = ""
    quote: str = ""
    forwarded: bool = False
    at: str | None = None

    def incoming(self, learner: str) -> Incoming:
        if sum(value is not None for value in (self.text, self.button, self.voice, self.file, self.photo)) != 1:
            raise InvalidArgument("Give exactly one of text, button, voice, file and photo.")
        at = parse_time(self.at) if self.at else datetime.now(UTC)
        if self.caption and (self.text is not None or self.button is not None):
            raise InvalidArgument("A caption goes beside a voice, a file or a photo.")
        incoming = Incoming(learner=learner, at=at, **self.model_dump(exclude={"voice", "file", "photo", "at"}))
        if self.voice is not None:
            incoming.voice = Attachment(ref=self.voice)
        elif self.photo is not None:
            incoming.photo = Attachment(ref=self.photo)
        elif self.file is not None and self.file.lower().endswith(AUDIO_SUFFIXES):
            incoming.voice = Attachment(ref=self.file)
        elif self.file is not None:
            incoming.file = Attachment(ref=self.file)
        return incoming


async def fetch(attachment: Attachment) -> bytes:
    return read_input(Path(attachment.ref).expanduser())


async def converse(tutor: Tutor, incoming: Incoming) -> Reply:
    """With no dispatcher here, an admin's ruling is applied at once. Its message waits in the outbox."""
    for row in queues.waiting(tutor.services.database.reader):
        if row.learner_key == incoming.learner and not incoming.learner.isdecimal():
            await tutor.take_turn(Incoming.model_validate_json(row.payload), [row.id])
    waiting = await _collect(tutor, incoming.learner)
    committed = await tutor.take_turn(incoming)
    for notice in committed.notices:
        await tutor.take_turn(Incoming.model_validate_json(notice.payload), [notice.id])
    if waiting:
        return committed.reply._replace(messages=shape([*waiting, *committed.reply.messages]))
    return committed.reply


async def _collect(tutor: Tutor, learner: str) -> list[Message]:
    """What was posted to this learner since their last turn. A Telegram user's is the bot's to deliver."""
    if learner.isdecimal():
        return []
    database = tutor.services.database
    collected = []
    for row in queues.unsent(database.reader):
        if row.learner_key == learner:
            await database.write(partial(queues.sent, message=row.id))
            message = Message.model_validate_json(row.payload)
            # The reply that follows has a closing line of its own.
            text = message.text.rpartition("\n")[0].strip() if message.role == "next_step" else message.text
            if text:
                collected.append(Message(text=text, audio=message.audio, image=message.image, file=message.file))
    return collected


def _message_as_json(message: Message) -> dict[str, Any]:
    fields = message.model_dump(include={"text", "role", "audio", "title", "image", "file"}, exclude_none=True)
    fields["buttons"] = [button._asdict() for button in message.buttons]
    if message.spans:
        fields["spans"] = [span._asdict() for span in message.spans]
    if message.replaces:
        fields["replaces"] = True
    return fields


def as_json(reply: Reply) -> dict[str, Any]:
    return {"messages": [_message_as_json(message) for message in reply.messages], "activity": reply.activity}


async def answer_line(tutor: Tutor, learner: str, line: str) -> dict[str, Any]:
    try:
        return as_json(await converse(tutor, Line.model_validate_json(line).incoming(learner)))
    except ValidationError as error:
        problem = first_problem(error)
    except InvalidArgument as error:
        problem = str(error)
    held = learners.find(tutor.services.database.reader, learner)
    reply = Reply([Message(text=f"I can't read that line. {problem}")], activity_name(held) if held else None)
    return as_json(reply) | {"error": {"type": InvalidArgument.kind, "message": problem}}


@contextmanager
def _loop_running(runner: asyncio.Runner) -> Iterator[None]:
    """Let background work go on while this thread waits for the learner."""
    loop = runner.get_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()


def json_chat(runner: asyncio.Runner, tutor: Tutor, learner: str) -> None:
    while True:
        with _loop_running(runner):
            line = sys.stdin.readline()
        if not line:
            return
        if line.strip():
            answer = runner.run(answer_line(tutor, learner, line.lstrip("\ufeff")))
            print(json.dumps(answer, ensure_ascii=False), flush=True)


def _printable(text: str) -> str:
    """A model's or a deck's text must not drive the terminal."""
    return "".join(character for character in text if character.isprintable() or character in "\n\u3000")


def human_chat(runner: asyncio.Runner, tutor: Tutor, learner: str) -> None:
    print(tr("Try /review or /help. Press a button by typing its label or #number."), end=" ")
    print(tr("/voice FILE sends a recording, /file FILE a word list, a text or a photo; /quit leaves."))
    buttons: list[Button] = []
    while True:
        try:
            with _loop_running(runner):
                typed = input("\n> ").strip()
        except EOFError:
            return
        if typed in ("/quit", "/exit"):
            return
        if typed:
            reply = runner.run(converse(tutor, _typed_line(typed, buttons).incoming(learner)))
            buttons = _show(reply)


def _typed_line(typed: str, buttons: list[Button]) -> Line:
    command, _, path = typed.partition(" ")
    if command == "/voice":
        return Line(voice=path.strip("'\" "))
    if command == "/file":
        return Line(file=path.strip("'\" "))
    for number, button in enumerate(buttons, 1):
        if typed == f"#{number}":
            return Line(button=button.data)
    return Line(text=typed)


def _show(reply: Reply) -> list[Button]:
    """Print a reply, and give its buttons in the order of their numbers."""
    console = Console(soft_wrap=True)
    buttons: list[Button] = []
    for message in reply.messages:
        labels = [f"[#{number} {button.label}]" for number, button in enumerate(message.buttons, len(buttons) + 1)]
        buttons += message.buttons
        file = tr("(file: {path})", path=message.media) if message.media else ""
        shown = converted(joined("\n", [message.styled, file, "  ".join(labels)]), _printable)
        text = Text(shown)
        for kind, start, end in shown.spans:
            text.stylize(_STYLES[kind], start, end)
        console.print()
        console.print(text)
    return buttons
