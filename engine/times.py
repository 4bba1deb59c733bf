"""Times, windows and time zones, as people write them."""

import re
from datetime import UTC, datetime
from functools import cache
from zoneinfo import available_timezones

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


_ZONE_NAMES = {
    "beijing": "Asia/Shanghai",
    "china": "Asia/Shanghai",
    **dict.fromkeys("北京 上海 广州 深圳 中国 成都 重庆 杭州 南京 武汉 西安 天津 苏州 长沙".split(), "Asia/Shanghai"),
    **dict.fromkeys("chengdu hangzhou nanjing wuhan xi'an xian tianjin suzhou changsha".split(), "Asia/Shanghai"),
    **dict.fromkeys(("台北", "臺北", "taiwan"), "Asia/Taipei"),
    "香港": "Asia/Hong_Kong",
    "uk": "Europe/London",
    "india": "Asia/Kolkata",
    "delhi": "Asia/Kolkata",
    "gmt": "UTC",
    "san francisco": "America/Los_Angeles",
    "seattle": "America/Los_Angeles",
    "boston": "America/New_York",
    "shenzhen": "Asia/Shanghai",
    "guangzhou": "Asia/Shanghai",
    "mumbai": "Asia/Kolkata",
    "utc+5:30": "Asia/Kolkata",
    "utc+5:45": "Asia/Kathmandu",
    "utc+3:30": "Asia/Tehran",
    "utc+6:30": "Asia/Yangon",
    "utc+9:30": "Australia/Darwin",
}


@cache
def zones() -> dict[str, str]:
    """Every time zone, by its name, its city and what else people call it."""
    found = {}
    for name in sorted(available_timezones() - {"localtime", "Factory"}):
        spelt = name.lower().replace("_", " ")
        found[spelt.rpartition("/")[2]] = name
        found[spelt] = name
    return found | _ZONE_NAMES


def find_zone(text: str) -> str | None:
    if offset := re.fullmatch(r"(?i)(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?00)?", text):
        # The Etc zones have their signs reversed.
        text = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return zones().get(text.lower().replace("_", " "))
