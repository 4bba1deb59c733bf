"""A sign of distress comes before any teaching."""

from bot.activities.turn import Turn
from engine.content.safety import safety


def cared_for(turn: Turn, text: str) -> bool:
    rules = safety(turn.services.content_dir)
    if distressed := rules.shows("distress", text):
        turn.say(rules.distress_reply)
    return distressed
