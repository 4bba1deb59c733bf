"""Run one JSON command, and wrap its result or its failure."""

import argparse
import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NoReturn

from bot.app import App
from bot.cli import audio, decks, operations, reports, study, text  # noqa: F401 (they register their commands)
from bot.cli.calls import COMMANDS, Call, Data
from engine.errors import BackendFailed, InvalidArgument, YidianError
from engine.times import parse_time

SCHEMA_VERSION = "1"
_LIMITS = ("limit", "due_limit", "evidence_limit", "max_items", "max_bytes")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InvalidArgument(message[:1].upper() + message[1:] + ".", usage=" ".join(self.format_usage().split()))


def learner_name(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 64):
        raise argparse.ArgumentTypeError("a learner's name has 1 to 64 printable characters")
    return name.strip()


def command_first(arguments: Sequence[str]) -> list[str]:
    """`--json`, `--learner` and `--now` may also come before the command."""
    rest, moved = list(arguments), []
    while rest and rest[0].partition("=")[0] in ("--json", "--learner", "--now"):
        moved += [rest.pop(0) for _ in rest[: 1 if rest[0] == "--json" or "=" in rest[0] else 2]]
    return rest + moved


def _named(arguments: Sequence[str]) -> str:
    words = [word for word in arguments[:3] if not word.startswith("-")]
    return next(
        (name for name in COMMANDS if name.split() == list(arguments[: name.count(" ") + 1])), " ".join(words[:2])
    )


def _parse(name: str, arguments: Sequence[str], in_batch: bool) -> argparse.Namespace:
    if name not in COMMANDS:
        near = [known for known in COMMANDS if known.split()[0] == name.partition(" ")[0]]
        raise InvalidArgument(
            f"There is no command {name!r}. " + (f"Try: {', '.join(near)}." if near else "`yidian --help` lists them.")
        )
    parser = Parser(f"yidian {name}", description=COMMANDS[name].run.__doc__, allow_abbrev=False, add_help=not in_batch)
    for flag, options in COMMANDS[name].flags:
        parser.add_argument(flag, **options, help="default: %(default)s" if options.get("default") else None)
    parser.add_argument("--learner", default="local", type=learner_name, help="a name, or a Telegram id")
    parser.add_argument("--now", help="the clock, in ISO 8601")
    parser.add_argument("--json", action="store_true")
    # Bytes that are not UTF-8 reach Python as halves of surrogate pairs, which cannot be stored or printed.
    whole = [argument.encode(errors="replace").decode() for argument in arguments[name.count(" ") + 1 :]]
    return parser.parse_args(whole, argparse.Namespace(in_batch=in_batch))


def failure(name: str, error: YidianError) -> Data:
    problem = {
        "type": error.kind,
        "message": str(error),
        "details": {key: value for key, value in error.details.items() if key != "said"},
    }
    return {"ok": False, "schema_version": SCHEMA_VERSION, "command": name.replace(" ", "."), "error": problem}


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def execute(app: Callable[[], App], runner: asyncio.Runner, arguments: Sequence[str], in_batch: bool = False) -> Data:
    arguments = command_first(arguments)
    name = _named(arguments)
    try:
        args = _parse(name, arguments, in_batch)
        call = Call(app(), runner, args, parse_time(args.now) if args.now else datetime.now(UTC))
        limits = {key: getattr(args, key) for key in _LIMITS if getattr(args, key, None) is not None}
        fields = {
            "command": name.replace(" ", "."),
            "data": COMMANDS[name].run(call),
            "artifacts": call.artifacts,
            "truncated": False,
            "limits": limits,
        }
        return _within_size(call, {"ok": True, "schema_version": SCHEMA_VERSION, **fields})
    except YidianError as error:
        return failure(name, error)
    except OSError as error:
        kind = (
            InvalidArgument
            if isinstance(
                error, FileNotFoundError | FileExistsError | NotADirectoryError | IsADirectoryError | PermissionError
            )
            else BackendFailed
        )
        return failure(name, kind(f"{error.filename or 'A file'}: {error.strerror}."))
    except sqlite3.Error as error:
        return failure(name, BackendFailed(f"The database failed: {error}."))
    except Exception as error:
        return failure(
            name, BackendFailed(f"Yidian failed unexpectedly ({type(error).__name__}: {error}). Please report this.")
        )


def _within_size(call: Call, envelope: Data) -> Data:
    """The whole result goes to a file, and the envelope's lists are halved, then its objects emptied, until it fits."""
    most, data = envelope["limits"].get("max_bytes"), envelope["data"]
    if most is None or len(dumps(envelope).encode()) <= most:
        return envelope
    call.save(None, "result.json", dumps(data).encode(), "full_result")
    envelope["truncated"] = True
    for kind in (list, dict):
        while len(dumps(envelope).encode()) > most and (
            keys := [key for key, value in data.items() if value and isinstance(value, kind) and key != "columns"]
        ):
            longest = max(keys, key=lambda key: len(dumps(data[key])))
            data[longest] = data[longest][: len(data[longest]) // 2] if kind is list else {}
    return envelope
