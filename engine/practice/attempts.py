"""Store an attempt with all that follows from it: claims, validations, artifacts and skill states."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from random import Random
from typing import Any

from engine.checking.findings import LAYERS, Finding, corrected
from engine.ids import digest
from engine.practice import claims
from engine.practice.records import FeedbackClaim, InteractionContract, LanguageArtifact, LearnerAttempt
from engine.skills import states
from engine.skills.evidence import Use, ValidationEvent
from engine.skills.graph import skill_of
from engine.store.events import stands
from engine.store.record import Record, iso

_ASKED_MODES = ("drill", "scenario", "validation", "lesson")
_SENTENCE_MODES = (*_ASKED_MODES, "sentence", "free", "writing", "chat")


# How a claim is re-tested, by the first letter of its skill.
_RETESTS = {"p": "say", "w": "review"}


def new_id(now: datetime, rng: Random) -> str:
    """An id starts with its time, so that ids sort by it."""
    return f"{_id_prefix(now.timestamp())}{rng.getrandbits(44):011x}"


def _id_prefix(ts: float) -> str:
    return f"{max(0, int(ts)):09x}"


def any_since(record: Record, ts: float) -> bool:
    sql = "SELECT 1 FROM attempts WHERE learner = ? AND id >= ? LIMIT 1"
    return record.sql(sql, _id_prefix(ts)).fetchone() is not None


def latest_answer(record: Record, since: float) -> str:
    """What the learner last gave, if that was after the time."""
    sql = "SELECT answer FROM attempts WHERE learner = ? AND id >= ? ORDER BY id DESC LIMIT 1"
    return next((answer for (answer,) in record.sql(sql, _id_prefix(since))), "")


def has_evidence(finding: Finding, attempt: LearnerAttempt) -> bool:
    """The evidence must be a span of the answer, or a field of what was measured."""
    if finding.start == finding.end:
        return finding.evidence in attempt.evidence.get("fields", ())
    return finding.start >= 0 and attempt.answer[finding.start : finding.end] == finding.evidence != ""


def claims_for(attempt: LearnerAttempt, findings: Sequence[Finding], ts: float) -> list[FeedbackClaim]:
    made = []
    with_evidence = [finding for finding in findings if has_evidence(finding, attempt)]
    for number, finding in enumerate(with_evidence):
        skill = skill_of(finding, attempt.contract.language)
        made.append(
            FeedbackClaim(
                **vars(finding),
                id=f"{attempt.id}.{number}",
                attempt=attempt.id,
                skill_id=skill,
                answer=attempt.answer,
                ts=ts,
                task=attempt.contract.success if attempt.contract.mode in _ASKED_MODES else "",
                language=attempt.contract.language,
                status="open" if finding.is_correction else "pending",
                next_action="repair, then a re-test" if finding.is_correction else "a teacher confirms or rejects it",
                validation_task=f"{_RETESTS.get(skill[0], 'produce')}:{skill}",
            )
        )
    return made


def store(
    record: Record, attempt: LearnerAttempt, uses: Sequence[Use] = (), made: Sequence[FeedbackClaim] = ()
) -> None:
    _insert(record, attempt)
    for claim in made:
        claims.save(record, claim)
    failed = {claim.skill_id: claim for claim in made if claim.is_correction}
    for skill, claim in failed.items():
        _validate(record, attempt, Use(skill, attempt.answer, passed=False), claim.id)
    shown = {use.skill: use for use in uses if use.skill not in failed}
    for use in shown.values():
        _validate(record, attempt, use, claim=None)
    if attempt.contract.mode in _SENTENCE_MODES:
        forms = {use.skill for use in uses if use.produced and not use.skill.startswith("w_")}
        can_be_corrected = failed and all(claim.end for claim in made)
        correction = corrected(attempt.answer, made) if can_be_corrected else None
        _keep_artifacts(record, attempt, forms | failed.keys(), correction)


def _insert(record: Record, attempt: LearnerAttempt) -> None:
    sql = """
        INSERT INTO attempts (learner, id, ts, contract, answer, help, outcome, layers, evidence)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
    """
    contract = attempt.contract.model_dump_json(exclude_defaults=True)
    layers = json.dumps(attempt.layers)
    evidence = json.dumps(attempt.evidence, ensure_ascii=False)
    record.sql(sql, attempt.id, record.ts, contract, attempt.answer, attempt.help, attempt.outcome, layers, evidence)


def _keep_artifacts(record: Record, attempt: LearnerAttempt, skills: Iterable[str], correction: str | None) -> None:
    sql = "INSERT INTO artifacts (learner, skill, attempt, text, context, correction) VALUES (?, ?, ?, ?, ?, ?)"
    context = attempt.contract.scenario or attempt.contract.mode
    for skill in skills:
        record.sql(sql, skill, attempt.id, attempt.answer, context, correction)


def _validate(record: Record, attempt: LearnerAttempt, use: Use, claim: str | None) -> None:
    earlier = states.evidence(record, use.skill)
    # Failing again in the same repair loop is one failure, not several.
    if not use.passed and attempt.help and earlier and not earlier[-1].passed:
        return
    use = use._replace(task=digest(use.task, 8))
    event = ValidationEvent(
        skill=use.skill,
        attempt=attempt.id,
        claim=claim,
        ts=record.ts,
        passed=use.passed,
        produced=use.produced,
        help=attempt.help,
        transfer=states.transfer_of(use, attempt.contract.scenario, earlier),
        scenario=attempt.contract.scenario,
        task=use.task,
    )
    states.add_evidence(record, event)
    settle(record, use.skill, [*earlier, event])


def settle(record: Record, skill: str, evidence: Sequence[ValidationEvent]) -> None:
    """Derive the skill's state, and close each claim that a later, unaided use has answered."""
    states.store(record, skill, evidence)
    for claim in claims.of_skill(record, skill):
        if claim.status in ("open", "closed"):
            status = "closed" if _is_answered(claim, evidence) else "open"
            if status != claim.status:
                claims.save(record, claim.model_copy(update={"status": status}))


def _is_answered(claim: FeedbackClaim, evidence: Sequence[ValidationEvent]) -> bool:
    """A form must be produced again. For a word, recognising it is enough."""
    own = _last_place(claim.attempt, evidence, default=-1)
    later = [event for event in evidence[own + 1 :] if event.ts >= claim.ts and event.passed and not event.help]
    return any(event.produced or claim.skill_id.startswith("w") for event in later)


def _last_place(attempt: str, evidence: Sequence[ValidationEvent], default: int) -> int:
    return max((place for place, event in enumerate(evidence) if event.attempt == attempt), default=default)


def get(record: Record, attempt: str) -> dict[str, Any] | None:
    """An attempt as the JSON commands show it."""
    sql = f"""
        SELECT ts, contract, answer, help, outcome, layers, evidence, {stands("attempts.id")}
        FROM attempts WHERE learner = ? AND id = ?
    """
    row = record.sql(sql, attempt).fetchone()
    if row is None:
        return None
    ts, contract, answer, rung, outcome, layers, evidence, still_stands = row
    return {
        "attempt_id": attempt,
        "ts": iso(ts),
        "contract": InteractionContract.model_validate_json(contract).model_dump(),
        "answer": answer,
        "help": rung,
        "outcome": outcome,
        "layers": dict.fromkeys(LAYERS, "not_assessed") | json.loads(layers),
        "evidence": json.loads(evidence),
        "voided": not still_stands,
    }


def artifacts(record: Record, skill: str) -> list[LanguageArtifact]:
    evidence = states.evidence(record, skill)
    sql = f"""
        SELECT attempt, text, context, correction FROM artifacts
        WHERE learner = ? AND skill = ? AND {stands("artifacts.attempt")}
    """
    found = []
    for attempt, text, context, correction in record.sql(sql, skill):
        own = _last_place(attempt, evidence, default=len(evidence))
        reuses = [event.attempt for event in evidence[own + 1 :] if event.unaided]
        found.append(
            LanguageArtifact(
                attempt=attempt,
                text=text,
                context=context,
                skill=skill,
                correction=correction,
                reuses=reuses,
                validation_state="validated" if reuses else "unvalidated",
            )
        )
    return found
