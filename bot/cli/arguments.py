"""The JSON commands' arguments, as a tree of argparse subparsers."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, NoReturn

from bot.cli.calls import COMMANDS
from engine.errors import InvalidArgument

# Each module registers its commands when it is imported, and most of a command's time is imports.
_FIRST_WORDS = {
    "audio": "audio",
    "decks": "dataset deck lesson",
    "operations": "backup db doctor gc model prepare restore version",
    "reports": "learner path report skill snapshot",
    "study": "content event goal review srs",
    "text": "text word",
}


def load_commands(first_word: str = "") -> None:
    """Those that open with the word, or all if none does."""
    modules = [module for module, words in _FIRST_WORDS.items() if first_word in words.split()]
    for module in modules or _FIRST_WORDS:
        import_module(f"bot.cli.{module}")


class Parser(argparse.ArgumentParser):
    """A parser whose errors can go into an envelope."""

    def error(self, message: str) -> NoReturn:
        raise InvalidArgument(message[:1].upper() + message[1:] + ".", usage=" ".join(self.format_usage().split()))


def learner_name(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= 64):
        raise argparse.ArgumentTypeError("a learner's name has 1 to 64 printable characters")
    return name.strip()


@cache
def shared_flags() -> Parser:
    """The flags that may stand before a command or after it. With no defaults, neither place hides the other."""
    parser = Parser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS)
    parser.add_argument("--learner", type=learner_name, help="a name, or a Telegram id; default: local")
    parser.add_argument("--now", help="the clock, in ISO 8601")
    parser.add_argument("--json", action="store_true")
    return parser


@cache
def _tree(first_word: str, with_help: bool) -> Parser:
    """Of the commands that open with the word, or of all if none does."""
    load_commands(first_word)
    wanted = {name: command for name, command in COMMANDS.items() if name.split()[0] == first_word} or COMMANDS
    options: dict[str, Any] = {"parents": [shared_flags()], "allow_abbrev": False, "add_help": with_help}
    root = Parser("yidian", **options)
    branches: dict[str, Any] = {"": root.add_subparsers(metavar="COMMAND", required=True)}

    def branch(name: str) -> Any:
        if name not in branches:
            above, _, word = name.rpartition(" ")
            group = branch(above).add_parser(word, **options)
            branches[name] = group.add_subparsers(metavar="COMMAND", required=True)
        return branches[name]

    for name, command in wanted.items():
        above, _, word = name.rpartition(" ")
        parser = branch(above).add_parser(word, help=command.run.__doc__, description=command.run.__doc__, **options)
        parser.set_defaults(command=name)
        for flag, settings in command.flags:
            parser.add_argument(flag, **settings, help="default: %(default)s" if settings.get("default") else None)
    return root


def parse(arguments: Sequence[str], in_batch: bool) -> argparse.Namespace:
    """In a batch there is no --help, as that would print and exit."""
    defaults = argparse.Namespace(learner="local", now=None, in_batch=in_batch)
    _, words = shared_flags().parse_known_args(arguments)
    return _tree("".join(words[:1]), with_help=not in_batch).parse_args(arguments, defaults)


def command_asked_for(arguments: Sequence[str]) -> str:
    """The name for a failure's envelope, even if there is no such command."""
    with suppress(InvalidArgument):
        _, arguments = shared_flags().parse_known_args(arguments)
    load_commands()
    words = [word for word in arguments[:3] if not word.startswith("-")]
    return next((name for name in COMMANDS if name.split() == words[: name.count(" ") + 1]), " ".join(words[:2]))
