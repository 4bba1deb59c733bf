"""A learner's place on the path, for its picture and for scripts."""

from typing import Any, NamedTuple

from engine.path import units
from engine.path.place import Place, State
from engine.store.record import Record


class Stop(NamedTuple):
    """One unit, as it stands for a learner."""

    id: str
    level: int
    title: str
    state: State


def stops(record: Record) -> list[Stop]:
    place = Place(record)
    return [Stop(unit.id, unit.level, unit.title.english, place.state(unit.id)) for unit in units.in_order()]


def whole_path(record: Record) -> dict[str, Any]:
    place = Place(record)
    rows = [
        {
            "id": unit.id,
            "level": unit.level,
            "title": unit.title.english,
            "goal": unit.goal,
            "words": unit.words,
            "patterns": unit.patterns,
            "lines": [line.text for line in unit.lines],
            "state": place.state(unit.id),
        }
        for unit in units.in_order()
    ]
    return {"current": place.unit and place.unit.id, "units": rows}
