"""A sign of distress comes before any teaching."""

from bot.kernel.turn import Turn
from bot.messages import Incoming
from engine.content.safety import safety
from engine.wording import tr


def answer_distress(turn: Turn, text: str) -> bool:
    """If the text shows distress, reply to that. Gives whether it did."""
    rules = safety(turn.services.content_dir)
    if not rules.shows("distress", text):
        return False
    turn.say(rules.distress_reply)
    if turn.services.tells_of_distress and (admins := turn.services.admins - {turn.record.learner.key}):
        turn.say(
            tr("I am letting the adult who runs this tutor know that you may need help. I don't pass on your words.")
        )
        for admin in sorted(admins):
            turn.notices.append(
                Incoming(learner=admin, at=turn.record.now, notice="distress", text=turn.record.learner.key)
            )
    return True
