"""/settings. Every button is the command that a learner could also type: `/settings pinyin off`."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from pydantic import ValidationError

from bot.activities.turn import Turn
from bot.views.words import clip
from engine.errors import InvalidArgument
from engine.store.learners import Preferences

ZONES = [
    "Asia/Shanghai",
    "Europe/London",
    "Europe/Berlin",
    "America/New_York",
    "America/Los_Angeles",
    "Australia/Sydney",
]
_ZONE_NAMES = {
    "beijing": "Asia/Shanghai",
    "china": "Asia/Shanghai",
    **dict.fromkeys(("北京", "上海", "广州", "深圳", "中国"), "Asia/Shanghai"),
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
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return {
        key.lower().replace("_", " "): name for name in names for key in (name.rpartition("/")[2], name)
    } | _ZONE_NAMES


def find_zone(text: str) -> str | None:
    if offset := re.fullmatch(r"(?i)(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?00)?", text):
        # The Etc zones have their signs reversed.
        text = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return _zones().get(text.lower().replace("_", " "))


def _zone(text: str) -> str:
    if zone := find_zone(text):
        return zone
    raise InvalidArgument(
        f'I don\'t know the time zone "{clip(text, 40)}". Try a big city near you, like /settings timezone Tokyo, or'
        " UTC+8."
    )


def _time_of_day(text: str) -> str | None:
    if text.lower() in ("off", "no", "none"):
        return None
    found = re.fullmatch(r"(?i)([0-9]{1,2})(?:[:.：]([0-5][0-9]))? ?([ap]m)?", text)
    if not found or int(found[1]) > (12 if found[3] else 23):
        raise InvalidArgument("Give a time like /settings reminder 19:30, or off.")
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return f"{hour:02}:{found[2] or '00'}"


def _interests(text: str) -> list[str]:
    return (
        []
        if text.lower() == "none"
        else [clip(part, 30).lower() for part in re.split("[,，]| and ", text) if part.strip()][:8]
    )


class Setting(NamedTuple):
    """With `parse`, any typed value is taken, and `options` are only suggestions."""

    field: str
    question: str
    options: dict[str, Any]
    parse: Callable[[str], Any] | None = None
    course: str = ""


SETTINGS = {
    "course": Setting("course", "Which course?", {"Mandarin": "zh", "English": "en"}),
    "timezone": Setting(
        "timezone",
        "Which time zone? Tap one, or type a city or UTC+8.",
        {zone.split("/")[1].replace("_", " "): zone for zone in ZONES},
        _zone,
    ),
    "script": Setting("traditional", "Which characters?", {"simplified": False, "traditional": True}, course="zh"),
    "pinyin": Setting("pinyin", "Show pinyin?", {"on": True, "off": False}, course="zh"),
    "pace": Setting("new_words", "How many new words a round?", {"0": 0, "1": 1, "2": 2}),
    "edition": Setting(
        "edition", "Which HSK edition should audits use?", {name: name for name in ("2025", "2021", "2.0")}, course="zh"
    ),
    "reminder": Setting(
        "reminder",
        "A daily reminder? Tap a time, or type one.",
        {"off": None, "08:00": "08:00", "19:00": "19:00"},
        _time_of_day,
    ),
    "interests": Setting(
        "interests", "What are you interested in? Type a few, with commas between them.", {"none": []}, _interests
    ),
    "voice": Setting("spoken_replies", "Should I speak my turns in English lessons?", {"on": True, "off": False}),
    "name": Setting("name", "What should I call you? A nickname is fine.", {"none": ""}, lambda text: clip(text, 40)),
    "age": Setting("age", "Your age, if you like. It only sets which lesson topics come up.", {"none": None}, str),
    "level": Setting("level", "Your English level?", {name: name for name in ("A2", "B1", "B2")}),
    "needs": Setting("needs", "What do you most need English for?", {"none": ""}, lambda text: clip(text, 200)),
}
_UNITS = {"pace": " new words a round", "edition": " HSK lists"}
PROFILE = ("name", "age", "level", "needs", "voice")


def changed(preferences: Preferences, name: str, text: str) -> Preferences:
    setting = SETTINGS[name]
    options = {str(key).lower(): value for label, value in setting.options.items() for key in (value, label)}
    if text.lower() not in options and setting.parse is None:
        raise InvalidArgument(f"{name.capitalize()} can be {' or '.join(setting.options)}.")
    value = options[text.lower()] if text.lower() in options or setting.parse is None else setting.parse(text)
    try:
        return Preferences.model_validate(preferences.model_dump() | {setting.field: value})
    except ValidationError:
        raise InvalidArgument(f'"{clip(text, 30)}" is not a usable {name}.') from None


def shown(preferences: Preferences, name: str) -> str:
    value = getattr(preferences, SETTINGS[name].field)
    label = next((label for label, option in SETTINGS[name].options.items() if option == value), None)
    return label or (", ".join(value) or "none" if isinstance(value, tuple) else str(value))


def apply(turn: Turn, name: str, text: str) -> None:
    before, turn.record.learner.preferences = turn.preferences, changed(turn.preferences, name, text)
    if before.course != turn.preferences.course and turn.activity:
        turn.activity.on_leave(turn)
        turn.end()


def ask(turn: Turn, command: str, name: str) -> None:
    setting = SETTINGS[name]
    buttons = [(label, f"{command} {name} {label}") for label in setting.options]
    if setting.parse:
        turn.ask_for(f"{command} {name}", setting.question, buttons)
    else:
        turn.say(setting.question, buttons)


async def settings(turn: Turn, argument: str) -> None:
    name, _, value = re.sub("(?i)^time zone|^tz\\b", "timezone", argument).partition(" ")
    name = name.lower()
    if name in SETTINGS and value.strip():
        apply(turn, name, value.strip())
        clock = (
            f" It is {turn.record.now.astimezone(turn.preferences.zone):%H:%M} in your time zone."
            if name in ("timezone", "reminder")
            else ""
        )
        turn.say(f"Saved. {name.capitalize()}: {shown(turn.preferences, name)}.{clock}", [("Settings", "/settings")])
    elif name in SETTINGS:
        ask(turn, "/settings", name)
    elif name in ("", "profile"):
        listed = [
            key
            for key, setting in SETTINGS.items()
            if (key in PROFILE) == bool(name) and setting.course in ("", turn.preferences.course)
        ]
        lines = [f"{key.capitalize()}: {shown(turn.preferences, key)}{_UNITS.get(key, '')}" for key in listed]
        turn.say(
            "\n".join(lines), [(key.capitalize(), f"/settings {key}") for key in (*listed, *["profile"] * (not name))]
        )
    else:
        raise InvalidArgument(f'There is no setting called "{clip(name, 30)}". /settings lists them.')
