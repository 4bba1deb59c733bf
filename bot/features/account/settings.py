"""/settings. Every button is the command that a learner could also type: `/settings pinyin off`."""

import re
from collections.abc import Sequence
from typing import get_args

from bot.kernel.preferences import PROFILE, SETTINGS, changed, line, shown
from bot.kernel.session import Channel
from bot.kernel.turn import Choice, Turn
from bot.views.words import clip
from engine import wording
from engine.clock_times import NOON, time_in
from engine.errors import InvalidArgument
from engine.wording import tr


def apply(turn: Turn, name: str, text: str) -> None:
    if name == "age" and turn.preferences.age_is_fixed and not turn.is_admin:
        raise InvalidArgument(tr("Only whoever runs this bot can change your age. Please ask them."))
    course = turn.course
    turn.record.learner.preferences = changed(turn.preferences, name, text)
    if name in ("course", "interface") and (set_menu := turn.services.set_menu):

        async def renew_menu() -> None:
            set_menu(turn.record.learner.key, turn.preferences)

        turn.afterwards.append(renew_menu)
    turn.session.off_on.pop(name, None)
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
    buttons = [(tr("Settings"), "/settings")]
    if name == "reminder" and (named := time_in(text)) and named.is_open:
        evening = f"{named.time.replace(hour=named.time.hour + NOON):%H:%M}"
        buttons.append((tr("Remind me at {time}", time=evening), f"/settings reminder {evening}"))
    turn.say(" ".join(sentences), buttons, replaces=True)


def _list(turn: Turn, names: Sequence[str], more: Sequence[Choice] = ()) -> None:
    buttons = [(tr(SETTINGS[name].title), f"/settings {name}") for name in names]
    turn.say("\n".join(line(turn.preferences, name) for name in names), [*buttons, *more], replaces=True)


async def settings(turn: Turn, argument: str) -> None:
    name, _, value = re.sub("(?i)^time zone|^tz\\b", "timezone", argument).partition(" ")
    name = name.lower()
    if name in SETTINGS and value.strip():
        _save(turn, name, value.strip())
        if turn.activity and name in get_args(Channel):
            await turn.activity.on_quiet(turn)
    elif name in SETTINGS:
        ask(turn, "/settings", name, in_place=True)
    elif name == "profile":
        _list(turn, [name for name in SETTINGS if name in PROFILE])
    elif not name:
        general = [name for name in SETTINGS if name not in PROFILE and SETTINGS[name].applies_to(turn.course)]
        _list(turn, general, more=[(tr("Profile"), "/settings profile")])
    else:
        raise InvalidArgument(tr('There is no setting called "{name}". /settings lists them.', name=clip(name, 30)))


async def as_requested(turn: Turn, text: str) -> None:
    """Open the setting that a request speaks of. One that names both a setting and its value is carried out."""
    words = set(re.findall("[a-z]+", text.lower().replace("time zone", "timezone")))
    for name, setting in SETTINGS.items():
        values = [option.key for option in setting.options if option.key in words]
        if name in words and len(values) == 1:
            return await turn.run("settings", f"{name} {values[0]}")
        if name in words or any(len(value) > len("none") and value != "pinyin" for value in values):
            return await turn.run("settings", name)
    names_a_language = re.search("(?i)english|chinese|[中英][文语語]", text)
    await turn.run("settings", "interface" if names_a_language else "")
