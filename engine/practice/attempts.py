"""Store an attempt with all that follows from it: claims, validations, artifacts and skill states."""

import json
from collections.abc import Sequence
from datetime import datetime
from random import Random
from typing import Any

from engine.checking.findings import LAYERS, Finding, corrected
from engine.ids import digest
from engine.practice import claims
from engine.practice.records import (
    FeedbackClaim,
    InteractionContract,
    LanguageArtifact,
    LearnerAttempt,
    Use,
    ValidationEvent,
)
from engine.skills import states
from engine.skills.graph import skill_of
from engine.store.events import stands
from engine.store.record import Record, iso

_ASKED_MODES = ("drill", "scenario", "validation", "lesson")
_SENTENCE_MODES = (*_ASKED_MODES, "sentence", "free")


def new_id(now: datetime, rng: Random) -> str:
    return f"{max(0, int(now.timestamp())):09x}{rng.getrandbits(44):011x}"


def has_evidence(finding: Finding, attempt: LearnerAttempt) -> bool:
    """The evidence must be a span of the answer, or a field of what was measured."""
    if finding.start == finding.end:
        return finding.evidence in attempt.evidence.get("fields", ())
    return finding.start >= 0 and attempt.answer[finding.start : finding.end] == finding.evidence != ""


def claims_for(attempt: LearnerAttempt, findings: Sequence[Finding], ts: float) -> list[FeedbackClaim]:
    made = []
    for number, finding in enumerate(finding for finding in findings if has_evidence(finding, attempt)):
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
                validation_task=f"{'say' if skill[0] == 'p' else 'review' if skill[0] == 'w' else 'produce'}:{skill}",
            )
        )
    return made


def store(
    record: Record, attempt: LearnerAttempt, uses: Sequence[Use] = (), made: Sequence[FeedbackClaim] = ()
) -> None:
    contract = attempt.contract.model_dump_json(exclude_defaults=True)
    values = (
        attempt.answer,
        attempt.help,
        attempt.outcome,
        json.dumps(attempt.layers),
        json.dumps(attempt.evidence, ensure_ascii=False),
    )
    record.sql("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", attempt.id, record.ts, contract, *values)
    for claim in made:
        claims.save(record, claim)
    failed = {claim.skill_id: claim for claim in made if claim.is_correction}
    for claim in failed.values():
        _validate(record, attempt, Use(claim.skill_id, attempt.answer, passed=False), claim.id)
    for use in {use.skill: use for use in uses if use.skill not in failed}.values():
        _validate(record, attempt, use, None)
    if attempt.contract.mode in _SENTENCE_MODES:
        correction = corrected(attempt.answer, made) if failed and all(c.end for c in made) else None
        for skill in {*failed, *(use.skill for use in uses if use.produced and not use.skill.startswith("w_"))}:
            context = attempt.contract.scenario or attempt.contract.mode
            record.sql(
                "INSERT INTO artifacts VALUES (?, ?, ?, ?, ?, ?)",
                skill,
                attempt.id,
                attempt.answer,
                context,
                correction,
            )


def _validate(record: Record, attempt: LearnerAttempt, use: Use, claim: str | None) -> None:
    earlier = states.evidence(record, use.skill)
    use, scenario = use._replace(task=digest(use.task, 8)), attempt.contract.scenario
    transfer = states.transfer_of(use, scenario, earlier)
    # Failing again in the same repair loop is one failure, not several.
    if use.passed or not attempt.help or not earlier or earlier[-1].passed:
        event = ValidationEvent(
            use.skill,
            attempt.id,
            claim,
            record.ts,
            use.passed,
            use.produced,
            attempt.help,
            transfer,
            scenario,
            use.task,
        )
        states.add_evidence(record, event)
        settle(record, use.skill, [*earlier, event])


def settle(record: Record, skill: str, evidence: Sequence[ValidationEvent]) -> None:
    """Derive the skill's state, and close each claim that a later, unaided use has answered."""
    states.store(record, skill, evidence)
    for claim in claims.of_skill(record, skill):
        if claim.status in ("open", "closed"):
            own = max((i for i, event in enumerate(evidence) if event.attempt == claim.attempt), default=-1)
            later = [event for event in evidence[own + 1 :] if event.ts >= claim.ts and event.passed and not event.help]
            status = "closed" if any(event.produced or skill[0] == "w" for event in later) else "open"
            if status != claim.status:
                claims.save(record, claim.model_copy(update={"status": status}))


def get(record: Record, attempt: str) -> dict[str, Any] | None:
    sql = (
        f"SELECT ts, contract, answer, help, outcome, layers, evidence, {stands('attempts.id')} FROM attempts WHERE"
        " learner = ? AND id = ?"
    )
    if (row := record.sql(sql, attempt).fetchone()) is None:
        return None
    return {
        "attempt_id": attempt,
        "ts": iso(row[0]),
        "contract": InteractionContract.model_validate_json(row[1]).model_dump(),
        "answer": row[2],
        "help": row[3],
        "outcome": row[4],
        "layers": dict.fromkeys(LAYERS, "not_assessed") | json.loads(row[5]),
        "evidence": json.loads(row[6]),
        "voided": not row[7],
    }


def artifacts(record: Record, skill: str) -> list[LanguageArtifact]:
    evidence = states.evidence(record, skill)
    sql = (
        "SELECT attempt, text, context, correction FROM artifacts WHERE learner = ? AND skill = ? AND"
        f" {stands('artifacts.attempt')}"
    )
    found = []
    for attempt, text, context, correction in record.sql(sql, skill):
        own = max((i for i, event in enumerate(evidence) if event.attempt == attempt), default=len(evidence))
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
