"""/undo, and /why with its dispute button."""

from bot.kernel.turn import Turn
from bot.meaning.meanings import Request
from bot.views import claims as claim_views
from engine.courses.judging import MAX_CORRECTIONS
from engine.errors import NotFound
from engine.practice import authority, claims
from engine.wording import tr

_DISPUTABLE = ("open", "closed", "pending")


async def undo(turn: Turn, argument: str) -> None:
    if turn.activity and await turn.activity.on_request(turn, Request("undo")):
        return
    last = turn.session.undo
    if last is None:
        turn.say(tr("There is no grade to take back."))
        return
    turn.session.undo = None
    turn.write(authority.undo, last.attempt)
    if last.task is None:
        turn.say(tr("Undone: your last answer on {what} no longer counts.", what=last.what))
        return
    turn.say(tr("Undone: that answer no longer counts."))
    if turn.activity:
        await turn.activity.on_undo(turn, last.task)


async def why(turn: Turn, argument: str) -> None:
    if argument.startswith("dispute "):
        _dispute(turn, argument.removeprefix("dispute "))
        return
    found = claims.of_attempt(turn.record, turn.session.corrected)
    if not found:
        turn.say(tr("I haven't corrected anything yet."))
    for claim in found[:MAX_CORRECTIONS]:
        buttons = []
        if claim.status in _DISPUTABLE and claim.authority != "human-validated":
            buttons.append((tr("I disagree"), f"/why dispute {claim.id}"))
        buttons += claim_views.practice_buttons([claim])
        turn.say(claim_views.explanation(turn.display, claim), buttons, role="teaching", long=True)


def _dispute(turn: Turn, claim_id: str) -> None:
    claim = claims.get(turn.record, claim_id)
    if claim is None:
        raise NotFound(tr("I can't find that correction in your record."))
    if claim.status in _DISPUTABLE:
        turn.write(authority.dispute, claim)
        turn.say(tr("Thank you. That correction is suspended: it counts for nothing until a teacher rules on it."))
    else:
        turn.say(tr("That correction already counts for nothing."))


async def practise(turn: Turn, claim_id: str) -> None:
    """The button under a suggestion."""
    claim = claims.get(turn.record, claim_id)
    if claim is None:
        raise NotFound(tr("I can't find that correction in your record."))
    if claim.status == "pending":
        turn.write(claims.set_practising, claim.id, True)
        turn.say(tr("It will come back in /review. As it is only a suggestion, it can't lower anything."))
    else:
        turn.say(claim_views.explanation(turn.display, claim), role="feedback", long=True)
