"""The `yidian` command."""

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
from bot.cli.calls import COMMANDS
from bot.cli.envelope import Parser, command_first, dumps, execute, failure, learner_name
from bot.settings import load_settings
from engine.errors import InvalidArgument, YidianError

NO_TOKEN = "To run on Telegram, get a token from @BotFather and set TELEGRAM_BOT_TOKEN in .env."
_TALKING = {
    "run": "The Telegram bot.",
    "chat": "The same tutor in a terminal; with --json, one object a line.",
    "batch": "One JSON array of arguments a line in, one envelope a line out.",
}


def usage() -> str:
    lines = _TALKING | {name: command.run.__doc__ or "" for name, command in COMMANDS.items()}
    listed = "\n".join(f"  {name:<21}{text}" for name, text in lines.items())
    return (
        f"Yidian, a language tutor. With no command: the bot if a token is set, else the chat.\n\n{listed}\n\nAdd"
        " --help to a command for its flags."
    )


def for_a_person(value: Any, indent: str = "") -> Iterator[str]:
    for key, item in value.items():
        if isinstance(item, dict) and item:
            yield f"{indent}{key}:"
            yield from for_a_person(item, indent + "  ")
        elif isinstance(item, list) and item and isinstance(item[0], dict | list):
            yield f"{indent}{key}:"
            for row in item:
                cells = (
                    [f"{name}={cell}" for name, cell in row.items() if cell not in (None, "", [], {})]
                    if isinstance(row, dict)
                    else map(str, row)
                )
                yield f"{indent}  - {'  '.join(cells)}"
        else:
            yield f"{indent}{key}: {', '.join(map(str, item)) if isinstance(item, list) else item}"


def _batch(app: Callable[[], App], runner: asyncio.Runner) -> None:
    for line in filter(str.strip, sys.stdin):
        try:
            arguments = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            arguments = None
        if isinstance(arguments, list) and all(isinstance(argument, str | int) for argument in arguments):
            envelope = execute(app, runner, list(map(str, arguments)), in_batch=True)
        else:
            envelope = failure(
                "batch", InvalidArgument('Each line must be a JSON array of arguments, such as ["version"].')
            )
        print(dumps(envelope), flush=True)


def _talk(app: Callable[[], App], runner: asyncio.Runner, name: str, arguments: list[str]) -> None:
    parser = Parser(f"yidian {name}", description=_TALKING[name])
    parser.add_argument("--json", action="store_true")
    if name == "chat":
        parser.add_argument("--learner", default="local", type=learner_name)
    args = parser.parse_args(arguments)
    if name == "batch":
        return _batch(app, runner)
    app().start_logging(quiet=name == "chat")
    if name == "chat":
        from bot.channels import terminal

        return (terminal.json_chat if args.json else terminal.human_chat)(runner, app().tutor, args.learner)
    if not app().settings.telegram_bot_token:
        raise InvalidArgument(NO_TOKEN)
    from bot import service

    service.run(app())


def _dispatch(app: Callable[[], App], runner: asyncio.Runner, arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("--learner"):
        has_token = not arguments and app().settings.telegram_bot_token
        print("" if has_token else NO_TOKEN, end="" if has_token else "\n")
        arguments = ["run" if has_token else "chat", *arguments]
    if arguments[0] in _TALKING:
        _talk(app, runner, arguments[0], arguments[1:])
    elif arguments[0] in ("-h", "--help", "help") or (arguments[1:2] == ["--help"] and arguments[0] not in COMMANDS):
        print(usage())
    else:
        envelope = execute(app, runner, ["version"] if arguments == ["--version"] else arguments)
        if "--json" in arguments:
            print(dumps(envelope))
        elif envelope["ok"]:
            print(
                "\n".join(
                    [*for_a_person(envelope["data"]), *(f"saved: {file['path']}" for file in envelope["artifacts"])]
                )
            )
        else:
            print(f"yidian: {envelope['error']['message']}", file=sys.stderr)
        return int(not envelope["ok"])
    return 0


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app = cache(lambda: App(load_settings()))
    with asyncio.Runner() as runner:
        try:
            status = _dispatch(app, runner, command_first(sys.argv[1:]))
        except YidianError as error:
            print(
                dumps(failure(sys.argv[1], error)) if "--json" in sys.argv else f"yidian: {error}",
                file=sys.stdout if "--json" in sys.argv else sys.stderr,
            )
            status = 1
        except KeyboardInterrupt:
            status = 130
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 141
        if app.cache_info().currsize:
            runner.run(app().close())
    # Collecting every imported object on the way out would add a tenth to a short command.
    gc.freeze()
    sys.exit(status)
