"""/undo, /why with its dispute button, and the teacher's /claims."""

import json

from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.courses.judging import MAX_CORRECTIONS
from engine.errors import NotFound
from engine.practice import authority, claims
from engine.practice.records import FeedbackClaim
from engine.spans import joined
from engine.store import learners
from engine.wording import later, tr, tr_count

GROUPED_AMONG = 200
LONGEST_COMMENT = 1000
QUEUE_PAGE = 3
_DISPUTABLE = ("open", "closed", "pending")
_WAITING_AS = {"pending": later("{learner}, pending"), "disputed": later("{learner}, disputed")}


async def undo(turn: Turn, argument: str) -> None:
    if turn.activity and await turn.activity.go_back(turn):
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


async def review_claims(turn: Turn, argument: str) -> None:
    """A button's argument is `yes CLAIM`, `no CLAIM` or `comment CLAIM [VERDICT]`. A comment follows the claim."""
    verdict, _, rest = argument.partition(" ")
    claim_id, _, comment = rest.partition(" ")
    count, waiting = claims.for_teacher(turn.record.db, GROUPED_AMONG)
    groups: dict[tuple[str, ...], list[tuple[str, FeedbackClaim]]] = {}
    for key, claim in waiting:
        groups.setdefault((claim.status, claim.rule, claim.answer, claim.evidence, claim.replacement), []).append(
            (key, claim)
        )
    if verdict == "comment":
        chosen = next((claim for _, claim in waiting if claim.id == claim_id), None)
        if chosen is None:
            raise NotFound(tr("That one has already been settled."))
        _ask_for_a_comment(turn, chosen, verdict=comment)
    elif verdict in ("yes", "no"):
        alike = next(
            (ids for group in groups.values() if claim_id in (ids := [one.id for _, one in group])), [claim_id]
        )
        for one in alike:
            _rule(turn, one, verdict == "yes", clip(comment, LONGEST_COMMENT))
        turn.say(tr("Confirmed.") if verdict == "yes" else tr("Rejected."))
        left = count - len(alike)
        turn.say(_queue_length(left), [(tr("Show them"), "/claims")] if left else [])
    else:
        turn.say(_queue_length(count))
        for group in list(groups.values())[:QUEUE_PAGE]:
            _show_group(turn, group)


def _show_group(turn: Turn, group: list[tuple[str, FeedbackClaim]]) -> None:
    key, claim = group[0]
    learner = learners.find(turn.record.db, key)
    heading = tr(_WAITING_AS[claim.status], learner=learner.label if learner else key)
    more = tr("The same {count} times. Your ruling settles them all.", count=len(group)) if len(group) > 1 else ""
    actions = {"yes": tr("Confirm"), "no": tr("Reject"), "comment": tr("Add a comment")}
    buttons = [(label, f"/claims {action} {claim.id}") for action, label in actions.items()]
    turn.say(joined("\n", [heading, more, claim_views.evidence(turn.display, claim)]), buttons, long=True)


def _ask_for_a_comment(turn: Turn, claim: FeedbackClaim, verdict: str) -> None:
    about = claim_views.change(turn.display, claim)
    if verdict in ("yes", "no"):
        ruling = f"/claims {verdict} {claim.id}"
        question = tr("Type your comment for the learner. The ruling is made when you send it.")
        turn.ask_for(ruling, joined("\n", [about, question]), [(tr("No comment"), ruling)])
    else:
        buttons = [(tr("Confirm"), f"/claims comment {claim.id} yes"), (tr("Reject"), f"/claims comment {claim.id} no")]
        turn.say(joined("\n", [about, tr("First, your ruling:")]), buttons, role="question")


def _queue_length(count: int) -> str:
    if not count:
        return tr("No claims are waiting.")
    return tr_count("{count} claim waiting for a teacher.", "{count} claims waiting for a teacher.", count)


def _rule(turn: Turn, claim_id: str, confirmed: bool, comment: str) -> None:
    """The ruling is made in the learner's own queue."""
    owner = claims.waiting_owner(turn.record.db, claim_id)
    if owner is None:
        raise NotFound(tr("That one has already been settled."))
    ruling = json.dumps([claim_id, confirmed, comment])
    turn.notices.append(Incoming(learner=owner, at=turn.record.now, notice="ruling", text=ruling))
