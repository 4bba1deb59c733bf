"""Skill states, and the attempts behind each."""

from typing import Any

from engine.content import library
from engine.errors import NotFound
from engine.practice import attempts, claims
from engine.skills import graph, states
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
    return (
        rows + [_row(node, "unknown") for node in graph.graph().values() if node.id not in found]
        if with_unknown
        else rows
    )


def trace(record: Record, skill: str) -> dict[str, Any]:
    """`skill` may also be a grammar point's name."""
    skill = library.grammar()[skill].item if skill in library.grammar() else skill
    state, made = states.get(record, skill), claims.of_skill(record, skill)
    if state == "unknown" and not made and graph.node(record, skill) is None:
        raise NotFound(f"There is no skill with the id {skill}.", skill=skill)
    tried = [
        attempt
        for (attempt,) in record.sql(
            "SELECT attempt FROM validations WHERE learner = ? AND skill = ? ORDER BY id", skill
        )
    ]
    return _row(graph.describe(record, skill), state) | {
        "attempts": [
            attempts.get(record, attempt) for attempt in dict.fromkeys([*tried, *(claim.attempt for claim in made)])
        ],
        "claims": [claim.model_dump() | {"ts": iso(claim.ts)} for claim in made],
        "validations": [
            event._asdict() | {"ts": iso(event.ts), "passed": bool(event.passed), "produced": bool(event.produced)}
            for event in states.evidence(record, skill)
        ],
        "artifacts": [artifact.model_dump() for artifact in attempts.artifacts(record, skill)],
    }
