"""What a learner can set: each setting's question and values, and how a typed value is read."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.views.words import clip
from engine import courses, wording
from engine.clock_times import time_in
from engine.courses.course import Course, Feature
from engine.errors import InvalidArgument
from engine.store.learners import MINUTES, Preferences
from engine.times import find_zone
from engine.wording import later, tr

MOST_INTERESTS = 12
LONGEST_INTEREST = 60
_INTEREST = re.compile(r"(?:[(（][^()（）]*[)）]|(?! and )[^,，、;；\n])+")
ZONES = {
    "Asia/Shanghai": later("Shanghai"),
    "Europe/London": later("London"),
    "Europe/Berlin": later("Berlin"),
    "America/New_York": later("New York"),
    "America/Los_Angeles": later("Los Angeles"),
    "Australia/Sydney": later("Sydney"),
}


def _zone(text: str) -> str:
    if zone := find_zone(text):
        return zone
    message = tr(
        'I don\'t know the time zone "{name}". Try a capital near you, such as Tokyo, or an offset like UTC+8.',
        name=clip(text, 40),
    )
    raise InvalidArgument(message)


def _time_of_day(text: str) -> str | None:
    if text.lower() in ("off", "no", "none"):
        return None
    if named := time_in(text):
        return f"{named.time:%H:%M}"
    raise InvalidArgument(tr("Give a time like /settings reminder 19:30, or off."))


def _minutes(text: str) -> int:
    found = re.search(r"(?<![0-9.])[0-9]{1,3}(?![0-9.])", text)
    minutes = int(found[0]) * (60 if re.search("(?i)hour|小时", text) else 1) if found else 0
    if minutes not in MINUTES:
        raise InvalidArgument(tr("Give between {least} and {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
    return minutes


def _interests(text: str) -> list[str]:
    """The items of a list. A comma inside brackets parts nothing."""
    items = [item.strip(" .。").removeprefix("and ") for item in _INTEREST.findall(text.lower())]
    items = list(filter(None, items))
    if len(items) > MOST_INTERESTS or any(len(item) > LONGEST_INTEREST for item in items):
        raise InvalidArgument(tr("Name up to {count} interests, in a few words each.", count=MOST_INTERESTS))
    return items


class Option(NamedTuple):
    """One value of a setting."""

    # What its button carries.
    key: str
    value: Any
    # What its button shows, if that is not the key itself.
    label: str = ""
    # Other ways to type it.
    also: tuple[str, ...] = ()

    @property
    def shown(self) -> str:
        return tr(self.label) if self.label else self.key

    def is_named(self, text: str) -> bool:
        """Buttons that are already out there carry the English label."""
        return text.lower() in map(str.lower, (self.key, str(self.value), self.label, self.shown, *self.also))


class Setting(NamedTuple):
    """One thing that a learner can set."""

    # Its field in Preferences.
    field: str
    question: str
    options: list[Option]
    # With this, any typed value is taken, and the options are only suggestions.
    parse: Callable[[str], Any] | None = None
    needs: Feature | None = None
    title: str = ""
    # How its value reads in the list of settings.
    listed_as: str = later("{title}: {value}")

    def applies_to(self, course: Course) -> bool:
        return self.needs is None or self.needs in course.features


_ON_OFF = [Option("on", True, later("on")), Option("off", False, later("off"))]


_NONE = later("none")


SETTINGS = {
    "course": Setting(
        title=later("Course"),
        field="course",
        question=later("Which course?"),
        options=[Option(code, code, course.name) for code, course in courses.BY_CODE.items()],
    ),
    "interface": Setting(
        title=later("Interface"),
        field="interface",
        question=later("Which language for menus, help and reports? Lessons and practice stay in English."),
        options=[
            Option(wording.SOURCE_LANGUAGE, wording.SOURCE_LANGUAGE, later("English")),
            Option(wording.CHINESE, wording.CHINESE, later("Chinese"), also=("中文",)),
        ],
    ),
    "timezone": Setting(
        title=later("Timezone"),
        field="timezone",
        question=later("Which time zone? Tap one, or type a city or UTC+8."),
        options=[Option(zone, zone, city) for zone, city in ZONES.items()],
        parse=_zone,
    ),
    "script": Setting(
        title=later("Script"),
        field="traditional",
        question=later("Which characters? Mainland China writes simplified ones, and Taiwan traditional ones."),
        options=[Option("simplified", False, later("simplified")), Option("traditional", True, later("traditional"))],
        needs=Feature.READINGS,
    ),
    "pinyin": Setting(
        title=later("Pinyin"), field="pinyin", question=later("Show pinyin?"), options=_ON_OFF, needs=Feature.READINGS
    ),
    "phonetics": Setting(
        title=later("Phonetics"),
        field="zhuyin",
        question=later("Pinyin or zhuyin? You can always type either."),
        options=[Option("pinyin", False, later("pinyin")), Option("zhuyin", True, later("zhuyin"))],
        needs=Feature.READINGS,
    ),
    "region": Setting(
        title=later("Region"),
        field="region",
        question=later("Whose readings, where they differ?"),
        options=[Option("mainland", "mainland", later("mainland")), Option("taiwan", "taiwan", later("Taiwan"))],
        needs=Feature.READINGS,
    ),
    "minutes": Setting(
        title=later("Minutes"),
        field="minutes",
        question=later("How many minutes a day, reviews included? Tap one, or type a number."),
        options=[*(Option(str(count), count) for count in (5, 10, 15, 20, 30)), Option("none", None, _NONE)],
        parse=_minutes,
        needs=Feature.PATH,
    ),
    "speaking": Setting(
        title=later("Speaking"), field="speaking", question=later("May I ask you to speak?"), options=_ON_OFF
    ),
    "listening": Setting(
        title=later("Listening"), field="listening", question=later("May I ask you to listen?"), options=_ON_OFF
    ),
    "pace": Setting(
        title=later("Pace"),
        field="new_words",
        question=later("How many new words a round?"),
        options=[Option(str(count), count) for count in range(3)],
        listed_as=later("{title}: {value} new words a round"),
    ),
    "rounds": Setting(
        title=later("Rounds"),
        field="long_rounds",
        question=later("How long should a round be? /goal sets the new words a day."),
        options=[Option("usual", False, later("usual")), Option("long", True, later("long"))],
    ),
    "edition": Setting(
        title=later("Edition"),
        field="edition",
        question=later("Which HSK edition should audits use?"),
        options=[Option(name, name) for name in ("2025", "2021", "2.0")],
        needs=Feature.LEVELS,
        listed_as=later("{title}: {value} HSK lists"),
    ),
    "reminder": Setting(
        title=later("Reminder"),
        field="reminder",
        question=later("A daily reminder? Tap a time, or type one."),
        options=[Option("off", None, later("off")), Option("08:00", "08:00"), Option("19:00", "19:00")],
        parse=_time_of_day,
    ),
    "interests": Setting(
        title=later("Interests"),
        field="interests",
        question=later("What are you interested in? Type a few, with commas between them."),
        options=[Option("none", (), _NONE)],
        parse=_interests,
    ),
    "voice": Setting(
        title=later("Voice"),
        field="spoken_replies",
        question=later("Should I speak my turns in English lessons?"),
        options=_ON_OFF,
    ),
    "name": Setting(
        title=later("Name"),
        field="name",
        question=later("What should I call you? A nickname is fine."),
        options=[Option("none", "", _NONE)],
        parse=partial(clip, length=40),
    ),
    "age": Setting(
        title=later("Age"),
        field="age",
        question=later("Your age, if you like. From 18, we can also talk about adult life."),
        options=[Option("none", None, _NONE)],
        parse=str,
    ),
    "level": Setting(
        title=later("Level"),
        field="level",
        question=later("Your English level?"),
        options=[Option(name, name) for name in ("A2", "B1", "B2")],
    ),
    "needs": Setting(
        title=later("Needs"),
        field="needs",
        question=later("What do you most need English for?"),
        options=[Option("none", "", _NONE)],
        parse=partial(clip, length=200),
    ),
}


PROFILE = ("name", "age", "level", "needs", "voice")


def _value(setting: Setting, text: str) -> Any:
    for option in setting.options:
        if option.is_named(text):
            return option.value
    if setting.parse:
        return setting.parse(text)
    options = tr(" or ").join(option.shown for option in setting.options)
    raise InvalidArgument(tr("{title} can be {options}.", title=tr(setting.title), options=options))


def changed(preferences: Preferences, name: str, text: str) -> Preferences:
    setting = SETTINGS[name]
    try:
        return Preferences.model_validate(preferences.model_dump() | {setting.field: _value(setting, text)})
    except ValidationError:
        message = tr('"{text}" is not a usable {setting}.', text=clip(text, 30), setting=tr(setting.title).lower())
        raise InvalidArgument(message) from None


def shown(preferences: Preferences, name: str) -> str:
    """A setting's value, in words."""
    value = getattr(preferences, SETTINGS[name].field)
    for option in SETTINGS[name].options:
        if option.value == value:
            return option.shown
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def line(preferences: Preferences, name: str) -> str:
    setting = SETTINGS[name]
    if name == "pace" and (preferences.goal or preferences.daily_words):
        return tr("{title}: set by your /goal", title=tr(setting.title))
    return tr(setting.listed_as, title=tr(setting.title), value=shown(preferences, name))
