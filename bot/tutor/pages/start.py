"""/start: a few optional taps of set-up, then placement."""

import re

from bot.activities.turn import Turn
from bot.tutor.pages import settings
from engine.lexicon.words import has_han

LONGEST_ANSWER = 60
INTERESTS = ("food", "travel", "animals", "sport", "family", "work")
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
    steps = ["course", "timezone", "script", "interests"]
    if name not in steps:
        turn.say(WELCOME)
        settings.ask(turn, "/start", "course")
        return
    if value.lower() != "skip":
        settings.apply(turn, name, value.strip())
    following = next(
        (
            step
            for step in steps[steps.index(name) + 1 :]
            if settings.SETTINGS[step].course in ("", turn.preferences.course)
        ),
        None,
    )
    if following == "interests":
        turn.ask_for(
            "/start interests",
            "What do you like talking about? Tap one, or type a few.",
            [(topic.capitalize(), f"/start interests {topic}") for topic in (*INTERESTS, "skip")],
        )
    elif following == "timezone":
        zones = [(label, f"/start timezone {label}") for label in settings.SETTINGS[following].options]
        turn.ask_for(
            "/start timezone",
            "Which time zone? Your study day turns over at 04:00 there. Tap one, or type a big city or UTC+8.",
            [*zones, ("Skip", "/start timezone skip")],
        )
    elif following:
        settings.ask(turn, "/start", following)
    elif turn.preferences.course == "zh":
        turn.say(
            "All set. Do you know some Mandarin already?",
            [("Find my level (2 minutes)", "/placement"), ("I'm new to it", "/review")],
        )
    else:
        turn.say(
            "All set. A lesson takes 30 minutes, and you can stop at any time.",
            [("Start a lesson", "/english"), ("Learn two words", "/review")],
        )
