"""The `yidian` command."""

import argparse
import asyncio
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from bot.app import App
from bot.cli.arguments import Parser, command_asked_for, load_commands, shared_flags
from bot.cli.calls import COMMANDS, Data
from bot.cli.envelope import dumps, execute, failure
from bot.settings import load_settings
from engine import worker
from engine.errors import InvalidArgument, YidianError

NO_TOKEN = "To run on Telegram, get a token from @BotFather and set TELEGRAM_BOT_TOKEN in .env."
_TALKING = {
    "run": "The Telegram bot.",
    "chat": "The same tutor in a terminal; with --json, one object a line.",
    "batch": "One JSON array of arguments a line in, one envelope a line out.",
}


def usage() -> str:
    load_commands()
    described = _TALKING | {name: command.run.__doc__ or "" for name, command in COMMANDS.items()}
    paragraphs = [
        "Yidian, a language tutor. With no command: the bot if a token is set, else the chat.",
        "\n".join(f"  {name:<21}{text}" for name, text in described.items()),
        "Add --help to a command for its flags.",
    ]
    return "\n\n".join(paragraphs)


def _row_for_a_person(row: Any) -> str:
    if isinstance(row, dict):
        return "  ".join(f"{name}={cell}" for name, cell in row.items() if cell not in (None, "", [], {}))
    return "  ".join(map(str, row))


def for_a_person(value: Any, indent: str = "") -> Iterator[str]:
    """A command's data as indented lines."""
    for key, item in value.items():
        if isinstance(item, dict) and item:
            yield f"{indent}{key}:"
            yield from for_a_person(item, indent + "  ")
        elif isinstance(item, list) and item and isinstance(item[0], dict | list):
            yield f"{indent}{key}:"
            yield from (f"{indent}  - {_row_for_a_person(row)}" for row in item)
        elif isinstance(item, list):
            yield f"{indent}{key}: {', '.join(map(str, item))}"
        else:
            yield f"{indent}{key}: {item}"


def _batch(app: Callable[[], App], runner: asyncio.Runner) -> None:
    for line in filter(str.strip, sys.stdin):
        try:
            arguments = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            arguments = None
        if isinstance(arguments, list) and all(isinstance(argument, str | int) for argument in arguments):
            envelope = execute(app, runner, list(map(str, arguments)), in_batch=True)
        else:
            problem = InvalidArgument('Each line must be a JSON array of arguments, such as ["version"].')
            envelope = failure("batch", problem)
        print(dumps(envelope), flush=True)


def _chat(app: App, runner: asyncio.Runner, learner: str, as_json: bool) -> None:
    from bot.channels import terminal

    app.start_logging(quiet=True)
    chat = terminal.json_chat if as_json else terminal.human_chat
    chat(runner, app.tutor, learner)


def _run_bot(app: App) -> None:
    if not app.settings.telegram_bot_token:
        raise InvalidArgument(NO_TOKEN)
    from bot import service

    app.start_logging()
    service.run(app)


def _talk(app: Callable[[], App], runner: asyncio.Runner, arguments: list[str]) -> None:
    parser = Parser("yidian", parents=[shared_flags()])
    subparsers = parser.add_subparsers(dest="command")
    for name, description in _TALKING.items():
        subparsers.add_parser(name, description=description, parents=[shared_flags()])
    args = parser.parse_args(arguments, argparse.Namespace(learner="local", json=False))
    if args.command == "batch":
        _batch(app, runner)
    elif args.command == "run" or (not arguments and app().settings.telegram_bot_token):
        _run_bot(app())
    else:
        if args.command is None and not args.json:
            print(NO_TOKEN)
        _chat(app(), runner, args.learner, args.json)


def _print(envelope: Data, as_json: bool) -> None:
    if as_json:
        print(dumps(envelope))
    elif envelope["ok"]:
        saved = [f"saved: {file['path']}" for file in envelope["artifacts"]]
        print("\n".join([*for_a_person(envelope["data"]), *saved]))
    else:
        print(f"yidian: {envelope['error']['message']}", file=sys.stderr)


def _dispatch(app: Callable[[], App], runner: asyncio.Runner, arguments: list[str]) -> int:
    """Gives the exit status."""
    _, words = shared_flags().parse_known_args(arguments)
    if not words or words[0] in _TALKING:
        _talk(app, runner, arguments)
        return 0
    if words[0] in ("-h", "--help", "help"):
        print(usage())
        return 0
    envelope = execute(app, runner, ["version"] if words == ["--version"] else arguments)
    _print(envelope, as_json="--json" in arguments)
    return 0 if envelope["ok"] else 1


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app = cache(lambda: App(load_settings()))
    with asyncio.Runner() as runner:
        try:
            status = _dispatch(app, runner, sys.argv[1:])
        except YidianError as error:
            _print(failure(command_asked_for(sys.argv[1:]), error), as_json="--json" in sys.argv)
            status = 1
        except KeyboardInterrupt:
            status = 130
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 141
        worker.stop_helpers()
        if app.cache_info().currsize:
            runner.run(app().close())
    # Collecting every imported object on the way out would add a tenth to a short command.
    gc.freeze()
    sys.exit(status)
