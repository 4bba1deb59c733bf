"""Times and windows as they are given on a command line."""

import re
from datetime import UTC, datetime

from engine.errors import InvalidArgument

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 7 * 86_400}


def parse_time(text: str) -> datetime:
    """A time without a zone is UTC."""
    try:
        moment = datetime.fromisoformat(text.strip())
        if 1971 <= moment.year <= 2999:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except ValueError:
        pass
    raise InvalidArgument(f"{text!r} is not an ISO 8601 time between 1971 and 2999, such as 2026-03-01T09:00:00Z.")


def parse_window(text: str) -> int:
    """In seconds."""
    if found := re.fullmatch(r"([0-9]{1,6})([smhdw])", text.strip().lower()):
        return int(found[1]) * _UNITS[found[2]]
    raise InvalidArgument(f"{text!r} is not a window, such as 30d or 12h.")
