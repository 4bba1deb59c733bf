"""/undo, /why with its dispute button, and the teacher's /claims."""

import json

from bot.activities.turn import Turn
from bot.messages import Incoming
from bot.views import claims as claim_views
from bot.views.words import plural
from engine.errors import NotFound
from engine.practice import authority, claims
from engine.practice.load import MAX_CORRECTIONS
from engine.store import learners

QUEUE_PAGE = 3


async def undo(turn: Turn, argument: str) -> None:
    last, turn.session.undo = turn.session.undo, None
    if last is None:
        turn.say("There is no grade to take back.")
        return
    turn.write(authority.undo, last.attempt)
    turn.say(
        f"Undone: your last answer on {last.what} no longer counts."
        if last.task is None
        else "Undone: that answer no longer counts."
    )
    if last.task and turn.activity and turn.activity.name == "review":
        await turn.activity.on_undo(turn, last.task)


async def why(turn: Turn, argument: str) -> None:
    if argument.startswith("dispute "):
        _dispute(turn, argument.removeprefix("dispute "))
        return
    found = claims.of_attempt(turn.record, turn.session.corrected)[:MAX_CORRECTIONS] if turn.session.corrected else []
    if not found:
        turn.say("I haven't corrected anything yet.")
    for claim in found:
        can_dispute = claim.status in ("open", "closed", "pending") and claim.authority != "human-validated"
        turn.say(
            claim_views.explanation(turn.display, claim), [("I disagree", f"/why dispute {claim.id}")] * can_dispute
        )


def _dispute(turn: Turn, claim_id: str) -> None:
    claim = claims.get(turn.record, claim_id)
    if claim is None:
        raise NotFound("I can't find that correction in your record.")
    if claim.status in ("open", "closed", "pending"):
        turn.write(authority.dispute, claim)
        turn.say("Thank you. That correction is suspended: it counts for nothing until a teacher rules on it.")
    else:
        turn.say("That correction already counts for nothing.")


async def review_claims(turn: Turn, argument: str) -> None:
    """A button's argument is `yes|no CLAIM`. The ruling is made in the learner's own queue."""
    verdict, _, ruled = argument.partition(" ")
    count, waiting = claims.for_teacher(turn.record.db, QUEUE_PAGE)
    if verdict in ("yes", "no"):
        owner = claims.waiting_owner(turn.record.db, ruled)
        if owner is None:
            raise NotFound("That one has already been settled.")
        turn.notices.append(
            Incoming(learner=owner, at=turn.record.now, notice="ruling", text=json.dumps([ruled, verdict == "yes"]))
        )
        count, waiting = count - 1, []
        turn.say("Confirmed." if verdict == "yes" else "Rejected.")
    turn.say(
        f"{plural(count, 'claim')} waiting for a teacher." if count else "No claims are waiting.",
        [("Show them", "/claims")] * (count > 0 and not waiting),
    )
    for key, claim in waiting:
        learner = learners.find(turn.record.db, key)
        text = f"{learner.label if learner else key}, {claim.status}\n{claim_views.evidence(turn.display, claim)}"
        turn.say(text, [("Confirm", f"/claims yes {claim.id}"), ("Reject", f"/claims no {claim.id}")])
