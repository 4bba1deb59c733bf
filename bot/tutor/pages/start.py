"""/start: a few optional taps of set-up, then placement."""

import re

from bot.activities.turn import Turn
from bot.tutor.pages import settings
from engine.lexicon.words import has_han

LONGEST_ANSWER = 60
STEPS = ("course", "timezone", "script", "interests")
_OWN_QUESTIONS = {
    "timezone": (
        "Which time zone? Your study day turns over at 04:00 there. Tap one, or type a big city or UTC+8.",
        list(settings.SETTINGS["timezone"].options),
    ),
    "interests": (
        "What do you like talking about? Tap one, or type a few.",
        ["Food", "Travel", "Animals", "Sport", "Family", "Work"],
    ),
}
WELCOME = (
    "Hello! I'm Yidian: a little language practice every day. Everything works right away, so try /review or /help. Or"
    " set me up in a few taps."
)


def moves_on(awaited: str, text: str) -> bool:
    """Set-up never gates: text that is plainly no answer to its question is treated like any other."""
    is_request = bool(re.search(r"(?i)\?|\b(me|what|how|help|stop)\b", text)) or len(text) > LONGEST_ANSWER
    return awaited.startswith("/start ") and not settings.find_zone(text) and (is_request or has_han(text))


async def start(turn: Turn, argument: str) -> None:
    """Any other argument is an invite code, which has done its work by now."""
    name, _, value = argument.partition(" ")
    if name not in STEPS:
        turn.say(WELCOME)
        _ask(turn, STEPS[0])
        return
    if value.lower() != "skip":
        settings.apply(turn, name, value.strip())
    later = STEPS[STEPS.index(name) + 1 :]
    if following := [step for step in later if settings.SETTINGS[step].course in ("", turn.preferences.course)]:
        _ask(turn, following[0])
    else:
        _finish(turn)


def _ask(turn: Turn, step: str) -> None:
    if step in _OWN_QUESTIONS:
        question, labels = _OWN_QUESTIONS[step]
        turn.ask_for(f"/start {step}", question, [(label, f"/start {step} {label}") for label in (*labels, "Skip")])
    else:
        settings.ask(turn, "/start", step)


def _finish(turn: Turn) -> None:
    if turn.preferences.course == "zh":
        choices = [("Find my level (2 minutes)", "/placement"), ("I'm new to it", "/review")]
        turn.say("All set. Do you know some Mandarin already?", choices)
    else:
        choices = [("Start a lesson", "/english"), ("Learn two words", "/review")]
        turn.say("All set. A lesson takes 30 minutes, and you can stop at any time.", choices)
