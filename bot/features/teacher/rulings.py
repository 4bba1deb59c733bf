"""/claims: a teacher rules on suggestions and disputes."""

import json

from bot.kernel.turn import Turn
from bot.messages import Incoming
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.errors import NotFound
from engine.practice import claims
from engine.practice.records import FeedbackClaim
from engine.spans import joined
from engine.store import learners
from engine.wording import later, tr, tr_count

GROUPED_AMONG = 200
LONGEST_COMMENT = 1000
QUEUE_PAGE = 3
_WAITING_AS = {"pending": later("{learner}, pending"), "disputed": later("{learner}, disputed")}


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
