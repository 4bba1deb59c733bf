"""What a learner has been getting wrong."""

from engine.practice import claims
from engine.practice.records import FeedbackClaim
from engine.reports.progress import tries
from engine.skills import graph, states
from engine.store.record import Record

LOOKED_THROUGH = 60
WEAK_BELOW = 0.7


def recent(record: Record, limit: int) -> list[FeedbackClaim]:
    """The latest claim on each skill, newest first."""
    by_skill: dict[str, FeedbackClaim] = {}
    for claim in claims.latest(record, LOOKED_THROUGH):
        by_skill.setdefault(claim.skill_id, claim)
    return list(by_skill.values())[:limit]


def weak_sounds(record: Record, limit: int) -> list[str]:
    """The titles of the sounds that were often missed lately, the worst first."""
    shares = {}
    for skill in states.with_prefix(record, "p_").keys() & graph.graph().keys():
        right, total = tries(record, skill)
        if right < WEAK_BELOW * total:
            shares[skill] = right / total
    worst = sorted(shares, key=lambda skill: (shares[skill], skill))
    return [graph.graph()[skill].title for skill in worst[:limit]]
