"""The logger. structlog is loaded late, as most JSON commands log nothing and it would add a tenth to their time."""

from typing import Any


def logger() -> Any:
    import structlog

    return structlog.get_logger()
