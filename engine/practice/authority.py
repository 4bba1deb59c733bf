"""Taking things back: undo, a learner's dispute, and a teacher's ruling. Each appends an event and replays."""

from engine.ids import digest
from engine.practice import attempts, claims
from engine.practice.records import ClaimStatus, FeedbackClaim
from engine.scheduling import reviews
from engine.skills import states
from engine.skills.evidence import ValidationEvent
from engine.store import events
from engine.store.record import Record


def replay(record: Record, attempt: str) -> None:
    """Rebuild the schedule and the state of every item and skill that the attempt touched."""
    for item in events.items_of_attempt(record, attempt):
        reviews.replay(record, item)
    for skill in states.touched_by(record, attempt):
        attempts.settle(record, skill, states.evidence(record, skill))


def undo(record: Record, attempt: str) -> None:
    events.append(record, "void", subject=attempt, reason="undo")
    for claim in claims.of_attempt(record, attempt):
        claims.save(record, claim.model_copy(update={"status": "withdrawn"}))
    replay(record, attempt)


def _suspend(record: Record, claim: FeedbackClaim, status: ClaimStatus) -> None:
    claims.save(record, claim.model_copy(update={"status": status}))
    events.append(record, "void", subject=claim.id, reason=status)
    others_stand = any(other.status in ("open", "closed") for other in claims.of_attempt(record, claim.attempt))
    if claim.is_correction and not others_stand:
        events.append(record, "void", subject=claim.attempt, reason=status)
    replay(record, claim.attempt)


def dispute(record: Record, claim: FeedbackClaim) -> None:
    _suspend(record, claim, "disputed")


def reject(record: Record, claim: FeedbackClaim) -> None:
    _suspend(record, claim, "rejected")


def confirm(record: Record, claim: FeedbackClaim) -> None:
    """A confirmed suggestion becomes a correction: it counts against the skill and gets re-tested."""
    confirmed = {"status": "open", "authority": "human-validated", "next_action": "a re-test"}
    claims.save(record, claim.model_copy(update=confirmed))
    for subject in (claim.id, claim.attempt):
        events.append(record, "restore", subject=subject, reason="confirmed")
    if not claim.is_correction:
        failure = ValidationEvent(
            skill=claim.skill_id,
            attempt=claim.attempt,
            claim=claim.id,
            ts=claim.ts,
            passed=False,
            produced=True,
            help=0,
            transfer="substitute",
            scenario="",
            task=digest(claim.answer, 8),
        )
        states.add_evidence(record, failure)
    replay(record, claim.attempt)
