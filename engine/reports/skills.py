"""Skill states, and the attempts behind each."""

from typing import Any

from engine.content import library
from engine.errors import NotFound
from engine.practice import attempts, claims
from engine.skills import graph, states
from engine.skills.evidence import ValidationEvent
from engine.store.record import Record, iso


def _row(node: graph.SkillNode, state: str) -> dict[str, Any]:
    return {
        "skill_id": node.id,
        "kind": node.kind,
        "title": node.title,
        "state": state,
        "prerequisites": list(node.prerequisites),
    }


def skill_list(record: Record, with_unknown: bool = False) -> list[dict[str, Any]]:
    found = states.with_prefix(record)
    rows = [_row(graph.describe(record, skill), state.state) for skill, state in found.items()]
    if with_unknown:
        rows += [_row(node, "unknown") for node in graph.graph().values() if node.id not in found]
    return rows


def _validation_row(event: ValidationEvent) -> dict[str, Any]:
    return event._asdict() | {"ts": iso(event.ts), "passed": bool(event.passed), "produced": bool(event.produced)}


def trace(record: Record, skill: str) -> dict[str, Any]:
    """All that lies behind a state. `skill` may also be a grammar point's name."""
    if skill in library.grammar():
        skill = library.grammar()[skill].item
    state = states.get(record, skill)
    made = claims.of_skill(record, skill)
    if state == "unknown" and not made and graph.node(record, skill) is None:
        raise NotFound(f"There is no skill with the id {skill}.", skill=skill)
    tried = dict.fromkeys([*states.attempts_on(record, skill), *(claim.attempt for claim in made)])
    return _row(graph.describe(record, skill), state) | {
        "attempts": [attempts.get(record, attempt) for attempt in tried],
        "claims": [claim.model_dump() | {"ts": iso(claim.ts)} for claim in made],
        "validations": [_validation_row(event) for event in states.evidence(record, skill)],
        "artifacts": [artifact.model_dump() for artifact in attempts.artifacts(record, skill)],
    }
