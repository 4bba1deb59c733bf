"""A learner's state on a skill, derived from the evidence and from nothing else."""

import json
from collections.abc import Iterable, Sequence

from engine.skills.evidence import STATES, LearnerSkillState, State, Transfer, Use, ValidationEvent
from engine.store.events import stands
from engine.store.record import DAY, Record

RETAINED_AFTER_DAYS = 14
UNKNOWN, SEEN, PARTIAL, VALIDATED, TRANSFERRED, RETAINED = range(6)
_COLUMNS = ", ".join(ValidationEvent._fields)

_STANDING = f"{stands('validations.attempt')} AND (claim IS NULL OR {stands('validations.claim')})"


def derive(evidence: Iterable[ValidationEvent]) -> State:
    level = SEEN
    has_produced = False
    transferred_at = 0.0
    for event in evidence:
        if not event.passed:
            level = max(SEEN, level - 1)
            has_produced = level >= VALIDATED
            transferred_at = event.ts
        elif not event.unaided or not has_produced:
            level = max(level, PARTIAL)
            has_produced = has_produced or event.unaided
        elif level >= TRANSFERRED:
            if event.ts - transferred_at >= RETAINED_AFTER_DAYS * DAY:
                level = RETAINED
        elif event.transfer in ("cross_scenario", "spontaneous"):
            level = TRANSFERRED
            transferred_at = event.ts
        elif event.transfer != "repeat":
            level = VALIDATED
    return STATES[level]


def transfer_of(use: Use, scenario: str, earlier: Sequence[ValidationEvent]) -> Transfer:
    """The same sentence is a repeat wherever it is said."""
    done = [event for event in earlier if event.unaided]
    if any(event.task == use.task for event in done):
        return "repeat"
    if use.transfer != "spontaneous" and scenario and any(event.scenario != scenario for event in done):
        return "cross_scenario"
    return use.transfer


def evidence(record: Record, skill: str) -> list[ValidationEvent]:
    """What still stands, oldest first."""
    sql = f"SELECT {_COLUMNS} FROM validations WHERE learner = ? AND skill = ? AND {_STANDING} ORDER BY ts, id"
    return [ValidationEvent(*row) for row in record.sql(sql, skill)]


def attempts_on(record: Record, skill: str) -> list[str]:
    """Every attempt that gave evidence on the skill, voided ones too."""
    sql = "SELECT attempt FROM validations WHERE learner = ? AND skill = ? ORDER BY id"
    return [attempt for (attempt,) in record.sql(sql, skill)]


def touched_by(record: Record, attempt: str) -> list[str]:
    """The skills on which an attempt gave evidence."""
    sql = "SELECT DISTINCT skill FROM validations WHERE learner = ? AND attempt = ?"
    return [skill for (skill,) in record.sql(sql, attempt)]


def add_evidence(record: Record, event: ValidationEvent) -> None:
    record.sql(f"INSERT INTO validations (learner, {_COLUMNS}) VALUES (?{', ?' * len(event)})", *event)


def store(record: Record, skill: str, events: Sequence[ValidationEvent]) -> None:
    record.sql("INSERT OR REPLACE INTO skill_states VALUES (?, ?, ?, ?)", skill, derive(events), record.ts)


def mark_seen(record: Record, skill: str) -> None:
    record.sql("INSERT OR IGNORE INTO skill_states VALUES (?, ?, 'seen', ?)", skill, record.ts)


def get(record: Record, skill: str) -> State:
    row = record.sql("SELECT state FROM skill_states WHERE learner = ? AND skill = ?", skill).fetchone()
    state: State = row[0] if row else "unknown"
    return state


def begun_among(record: Record, skills: Iterable[str]) -> set[str]:
    """Those that are in any state but unknown."""
    sql = (
        "SELECT skill FROM skill_states WHERE learner = ? AND skill IN (SELECT value FROM json_each(?)) AND state != ?"
    )
    return {skill for (skill,) in record.sql(sql, json.dumps(list(skills)), "unknown")}


def with_prefix(record: Record, prefix: str = "") -> dict[str, LearnerSkillState]:
    sql = "SELECT skill, state, ts FROM skill_states WHERE learner = ? AND skill >= ? AND skill < ?"
    return {row[0]: LearnerSkillState(*row) for row in record.sql(sql, prefix, prefix + "\x7f")}


def at_least(state: State, floor: State) -> bool:
    return STATES.index(state) >= STATES.index(floor)
