"""/start: a few optional taps of set-up, then placement."""

from bot.features.account import settings
from bot.kernel.preferences import SETTINGS, Option
from bot.kernel.turn import Turn
from engine import wording
from engine.courses.course import Feature
from engine.errors import InvalidArgument
from engine.spans import joined
from engine.store import access
from engine.wording import later, tr

STEPS = ("course", "timezone", "script", "interests", "minutes")
WELCOME = later(
    "Hello! I'm Yidian: a little language practice every day. "
    "Everything works right away, so try /today or /help. Or set me up in a few taps."
)
_INTERESTS = {
    "food": later("Food"),
    "travel": later("Travel"),
    "animals": later("Animals"),
    "sport": later("Sport"),
    "family": later("Family"),
    "work": later("Work"),
}
# Set-up words these its own way, and lets them be skipped.
_OWN_QUESTIONS = {
    "timezone": (
        later("Which time zone? Your study day turns over at 04:00 there. Tap one, or type a big city or UTC+8."),
        SETTINGS["timezone"].options,
    ),
    "minutes": (SETTINGS["minutes"].question, SETTINGS["minutes"].options[:-1]),
    "interests": (
        later("What do you like talking about? Tap one, or type a few."),
        [Option(topic, topic, label) for topic, label in _INTERESTS.items()],
    ),
}


async def start(turn: Turn, argument: str) -> None:
    """An argument that names no step is an invite code, which has let them in by now."""
    name, _, value = argument.partition(" ")
    if group := access.group_of(turn.record.db, name):
        turn.prefer(groups=tuple(dict.fromkeys([*turn.preferences.groups, group])))
    if name == "interface" and value:
        settings.apply(turn, name, value.strip())
    elif name not in STEPS and turn.incoming.from_a_chinese_phone and turn.preferences.interface != wording.CHINESE:
        with wording.in_language(wording.CHINESE):
            in_chinese = tr("Set up in Chinese")
        choices = [(in_chinese, "/start interface zh"), (tr("English"), "/start interface en")]
        turn.say(tr("Which language shall I use for menus and help?"), choices, role="question")
        return
    if name not in STEPS:
        turn.say(joined("\n\n", [tr(WELCOME), what_admins_see(turn)]))
        _ask(turn, STEPS[0])
        return
    try:
        if value.lower() != "skip":
            settings.apply(turn, name, value.strip())
    except InvalidArgument as error:
        turn.say(str(error))
        _ask(turn, name)
        return
    for step in STEPS[STEPS.index(name) + 1 :]:
        if SETTINGS[step].applies_to(turn.course):
            _ask(turn, step)
            return
    _finish(turn)


def what_admins_see(turn: Turn) -> str:
    if not turn.services.admins or turn.is_admin:
        return ""
    seen = tr(
        "Whoever runs this bot can see your progress, your mistakes and answers with a correction, "
        "your homework and what you hand in, your profile and your English lessons' transcripts."
    )
    alerted = (
        tr("They are also told if you seem to be in distress, unless it may be about home.")
        if turn.services.tells_of_distress
        else ""
    )
    return joined(" ", [seen, alerted])


def _ask(turn: Turn, step: str) -> None:
    if step not in _OWN_QUESTIONS:
        settings.ask(turn, "/start", step)
        return
    question, options = _OWN_QUESTIONS[step]
    buttons = [(option.shown, f"/start {step} {option.key}") for option in options]
    turn.ask_for(f"/start {step}", tr(question), [*buttons, (tr("Skip"), f"/start {step} skip")], takes="set-up")


def _finish(turn: Turn) -> None:
    if turn.offers(Feature.READINGS) and turn.preferences.traditional and turn.preferences.region != "taiwan":
        local = [
            (tr("Taiwan's words and readings"), "/settings region taiwan"),
            (tr("Zhuyin"), "/settings phonetics zhuyin"),
        ]
        turn.say(tr("If you are learning for Taiwan, these help:"), local)
    if turn.offers(Feature.LEVELS):
        choices = [(tr("Find my level (2 minutes)"), "/placement"), (tr("Continue"), "/continue")]
        turn.say(
            tr("All set. If you know some Mandarin, find your level first. If it is new to you, tap Continue."),
            choices,
            role="question",
        )
    else:
        levels = [(option.shown, f"/settings level {option.key}") for option in SETTINGS["level"].options]
        turn.say(tr("I will pitch lessons at {level}. A2 is the easiest.", level=turn.preferences.level), levels)
        choices = [(tr("Start a lesson"), "/english"), (tr("Learn two words"), "/review")]
        turn.say(tr("All set. A lesson takes 30 minutes, and you can stop at any time."), choices)
