"""/settings. Every button is the command that a learner could also type: `/settings pinyin off`."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from pydantic import ValidationError

from bot.kernel.turn import Choice, Turn
from bot.views.words import clip
from engine import courses, wording
from engine.courses.course import Course, Feature
from engine.errors import InvalidArgument
from engine.store.learners import Preferences
from engine.wording import later, tr

ZONES = {
    "Asia/Shanghai": later("Shanghai"),
    "Europe/London": later("London"),
    "Europe/Berlin": later("Berlin"),
    "America/New_York": later("New York"),
    "America/Los_Angeles": later("Los Angeles"),
    "Australia/Sydney": later("Sydney"),
}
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
    found = re.fullmatch(r"(?P<hour>[0-9]{1,2})(?:[:.：](?P<minute>[0-5][0-9]))? ?(?P<half>[ap]m)?", text.lower())
    if not found or int(found["hour"]) > (12 if found["half"] else 23):
        raise InvalidArgument(tr("Give a time like /settings reminder 19:30, or off."))
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    return f"{hour:02}:{found['minute'] or '00'}"


def _interests(text: str) -> list[str]:
    return [clip(part, 30).lower() for part in re.split("[,，]| and ", text) if part.strip()][:8]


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
        question=later("Your age, if you like. It only sets which lesson topics come up."),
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


def apply(turn: Turn, name: str, text: str) -> None:
    course = turn.course
    turn.record.learner.preferences = changed(turn.preferences, name, text)
    if name in ("course", "interface") and (set_menu := turn.services.set_menu):

        async def renew_menu() -> None:
            set_menu(turn.record.learner.key, turn.preferences)

        turn.afterwards.append(renew_menu)
    if name == "interface":
        wording.switch_to(turn.preferences.interface)
    if turn.course is not course and turn.activity:
        turn.activity.on_leave(turn)
        turn.end()


def ask(turn: Turn, command: str, name: str, in_place: bool = False) -> None:
    setting = SETTINGS[name]
    buttons = [(option.shown, f"{command} {name} {option.key}") for option in setting.options]
    if setting.parse:
        turn.ask_for(f"{command} {name}", tr(setting.question), buttons, replaces=in_place)
    else:
        turn.say(tr(setting.question), buttons, role="question", replaces=in_place)


def _save(turn: Turn, name: str, text: str) -> None:
    apply(turn, name, text)
    sentences = [tr("Saved. {title}: {value}.", title=tr(SETTINGS[name].title), value=shown(turn.preferences, name))]
    if name in ("timezone", "reminder"):
        sentences.append(
            tr("It is {now:%H:%M} in your time zone.", now=turn.record.now.astimezone(turn.preferences.zone))
        )
    turn.say(" ".join(sentences), [(tr("Settings"), "/settings")], replaces=True)


def _list(turn: Turn, names: Sequence[str], more: Sequence[Choice] = ()) -> None:
    buttons = [(tr(SETTINGS[name].title), f"/settings {name}") for name in names]
    turn.say("\n".join(line(turn.preferences, name) for name in names), [*buttons, *more], replaces=True)


async def settings(turn: Turn, argument: str) -> None:
    turn.keeps_chinese = True
    name, _, value = re.sub("(?i)^time zone|^tz\\b", "timezone", argument).partition(" ")
    name = name.lower()
    if name in SETTINGS and value.strip():
        _save(turn, name, value.strip())
    elif name in SETTINGS:
        ask(turn, "/settings", name, in_place=True)
    elif name == "profile":
        _list(turn, [name for name in SETTINGS if name in PROFILE])
    elif not name:
        general = [name for name in SETTINGS if name not in PROFILE and SETTINGS[name].applies_to(turn.course)]
        _list(turn, general, more=[(tr("Profile"), "/settings profile")])
    else:
        raise InvalidArgument(tr('There is no setting called "{name}". /settings lists them.', name=clip(name, 30)))
