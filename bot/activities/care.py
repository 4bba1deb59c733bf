"""A sign of distress comes before any teaching."""

from bot.kernel.turn import Turn
from engine import released
from engine.content.safety import safety


def answer_distress(turn: Turn, text: str) -> bool:
    """If the text shows distress, reply to that. Gives whether it did."""
    rules = safety(turn.services.content_dir)
    if not rules.shows("distress", text):
        return False
    turn.say(rules.distress_reply)
    return True


released.forward(__name__)
