"""What a JSON command is given, and how one is declared."""

import asyncio
import mimetypes
import secrets
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bot.app import App
from engine.errors import InvalidArgument
from engine.store import folders, learners
from engine.store.learners import Learner
from engine.store.record import Record
from engine.store.usage import Meter

T = TypeVar("T")
Data = dict[str, Any]
Flag = tuple[str, dict[str, Any]]
_MIME = {
    ".ogg": "audio/ogg",
    ".wav": "audio/wav",
    ".db": "application/vnd.sqlite3",
    ".apkg": "application/zip",
    ".md": "text/markdown",
}


@dataclass
class Call:
    """One run of a JSON command."""

    app: App
    runner: asyncio.Runner
    args: Namespace
    now: datetime
    artifacts: list[Data] = field(default_factory=list)

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        self.app.start_logging(quiet=True)
        return self.runner.run(work)

    @property
    def record(self) -> Record:
        """For reading. Someone who has never studied gets an empty record, and is not added."""
        db = self.app.database.reader
        learner = learners.find(db, self.args.learner) or Learner.unknown(self.args.learner)
        return Record(db, learner, self.now, self.app.lexicon)

    @contextmanager
    def writing(self) -> Iterator[Record]:
        lexicon = self.app.lexicon
        with self.app.database.transaction() as db:
            learner = learners.ensure(db, self.args.learner, self.now)
            learners.touch(db, learner)
            yield Record(db, learner, self.now, lexicon)

    @property
    def meter(self) -> Meter:
        learner = learners.find(self.app.database.reader, self.args.learner)
        return Meter(self.app.database, self.app.budgets, learner.id if learner else None, self.now.timestamp())

    def note_artifact(self, path: Path, purpose: str) -> str:
        mime = _MIME.get(path.suffix) or mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        name = str(path.absolute())
        self.artifacts.append({"path": name, "mime": mime, "purpose": purpose, "bytes": path.stat().st_size})
        return name

    def save(self, target: Path | None, name: str, content: bytes, purpose: str) -> str:
        """To the path asked for, which is replaced whole or not at all; else to the learner's own folder."""
        if target is None:
            kept = folders.keep(self.app.data_dir, "outgoing", self.record.learner.id, name, content)
            return self.note_artifact(kept, purpose)
        if target.is_dir() or target.resolve() == self.app.database.path.resolve():
            raise InvalidArgument(f"--out must name a file of your own, which {target} is not.")
        target.parent.mkdir(parents=True, exist_ok=True)
        is_device = target.exists() and not target.is_file()
        draft = target if is_device else target.with_name(f".{secrets.token_hex(6)}.part")
        draft.write_bytes(content)
        draft.replace(target)
        return self.note_artifact(target, purpose)


class Command(NamedTuple):
    """A JSON command's function and flags."""

    run: Callable[[Call], Data]
    flags: tuple[Flag, ...]


COMMANDS: dict[str, Command] = {}


def command(name: str, *flags: Flag) -> Callable[[Callable[[Call], Data]], Callable[[Call], Data]]:
    """The function's docstring is the command's help."""

    def register(run: Callable[[Call], Data]) -> Callable[[Call], Data]:
        COMMANDS[name] = Command(run, flags)
        return run

    return register


def flag(name: str, **options: Any) -> Flag:
    return name, options


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 12 and low <= int(text) <= high):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return parse


def limit(name: str, default: int) -> Flag:
    return flag(name, type=whole_number(0, 10**9), default=default)


def path(name: str, required: bool = True) -> Flag:
    attribute = "source" if name in ("--in", "--path") else name[2:].replace("-", "_")
    return flag(name, type=lambda text: Path(text).expanduser(), required=required, dest=attribute)


WINDOW = flag("--window", default="30d")
MAX_BYTES = limit("--max-bytes", 200_000)
