from collections.abc import Sequence

from bot.cli.arguments import Parser, learner_name

__all__ = ["Parser", "command_first", "learner_name"]


def command_first(arguments: Sequence[str]) -> list[str]:
    """The arguments with any leading `--json`, `--learner` and `--now` moved to the end."""
    start = 0
    while start < len(arguments) and arguments[start].partition("=")[0] in ("--json", "--learner", "--now"):
        has_value_apart = arguments[start] in ("--learner", "--now")
        start += 2 if has_value_apart else 1
    return [*arguments[start:], *arguments[:start]]
