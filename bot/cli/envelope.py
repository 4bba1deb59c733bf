"""Run one JSON command, and wrap its result or its failure."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from bot.app import App
from bot.cli.arguments import command_asked_for, parse
from bot.cli.calls import COMMANDS, Call, Data
from engine.errors import BackendFailed, InvalidArgument, YidianError
from engine.times import parse_time

SCHEMA_VERSION = "1"
_LIMITS = ("limit", "due_limit", "evidence_limit", "max_items", "max_bytes")
_BAD_PATH = (FileNotFoundError, FileExistsError, NotADirectoryError, IsADirectoryError, PermissionError)


def failure(name: str, error: YidianError) -> Data:
    problem = {
        "type": error.kind,
        "message": str(error),
        "details": error.details,
    }
    return {"ok": False, "schema_version": SCHEMA_VERSION, "command": name.replace(" ", "."), "error": problem}


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def execute(app: Callable[[], App], runner: asyncio.Runner, arguments: Sequence[str], in_batch: bool = False) -> Data:
    # Bytes that are not UTF-8 reach Python as halves of surrogate pairs, which cannot be stored or printed.
    arguments = [argument.encode(errors="replace").decode() for argument in arguments]
    try:
        args = parse(arguments, in_batch)
        return _run(Call(app(), runner, args, now=parse_time(args.now) if args.now else datetime.now(UTC)))
    except Exception as error:
        return failure(command_asked_for(arguments), _as_failure(error))


def _as_failure(error: Exception) -> YidianError:
    if isinstance(error, YidianError):
        return error
    if isinstance(error, OSError):
        kind = InvalidArgument if isinstance(error, _BAD_PATH) else BackendFailed
        return kind(f"{error.filename or 'A file'}: {error.strerror}.")
    if isinstance(error, sqlite3.Error):
        return BackendFailed(f"The database failed: {error}.")
    return BackendFailed(f"Yidian failed unexpectedly ({type(error).__name__}: {error}). Please report this.")


def _run(call: Call) -> Data:
    limits = {name: value for name, value in vars(call.args).items() if name in _LIMITS and value is not None}
    envelope = {
        "ok": True,
        "schema_version": SCHEMA_VERSION,
        "command": call.args.command.replace(" ", "."),
        "data": COMMANDS[call.args.command].run(call),
        "artifacts": call.artifacts,
        "truncated": False,
        "limits": limits,
    }
    if "max_bytes" in limits:
        _cut_down(call, envelope, limits["max_bytes"])
    return envelope


def _cut_down(call: Call, envelope: Data, most: int) -> None:
    """The whole result goes to a file, and the envelope's lists are halved, then its objects emptied, until it fits."""
    data = envelope["data"]

    def fits() -> bool:
        return len(dumps(envelope).encode()) <= most

    def longest(kind: type) -> str | None:
        keys = [key for key, value in data.items() if value and isinstance(value, kind) and key != "columns"]
        return max(keys, key=lambda key: len(dumps(data[key])), default=None)

    if fits():
        return
    call.save(None, "result.json", dumps(data).encode(), "full_result")
    envelope["truncated"] = True
    while not fits() and (key := longest(list)):
        data[key] = data[key][: len(data[key]) // 2]
    while not fits() and (key := longest(dict)):
        data[key] = {}
