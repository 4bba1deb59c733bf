"""Where a learner is on the path: the steps that they have taken, and the one that comes next."""

import json
from collections.abc import Iterator, Set
from functools import cache, cached_property, lru_cache
from itertools import chain, islice
from typing import Literal, NamedTuple

from engine.content import library
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.path import units
from engine.path.units import Unit
from engine.store.record import Record

Kind = Literal["text", "words", "use", "pattern", "scene"]
# `shown` has its closing scene played unaided, `done` only its steps taken, and `known` was known before it came.
State = Literal["shown", "done", "known", "current", "begun", "ahead"]
# Marks that are stored like steps.
CHOSEN = "chosen"
SHOWN = "shown"
TESTED_OUT = "tested out"
# A unit is passed over if the learner came with this share of its words.
KNOWN_SHARE = 0.8


class Step(NamedTuple):
    """One thing to do in a unit."""

    kind: Kind
    part: int = 0
    pattern: str = ""

    @property
    def name(self) -> str:
        """It is stored."""
        return self.kind if self.kind == "scene" else f"{self.kind} {self.pattern or self.part}"


@cache
def steps_of(unit_id: str) -> list[Step]:
    """Each pattern follows the first part that shows it."""
    unit = units.unit(unit_id)
    waiting = list(unit.patterns)
    steps = []
    for number, part in enumerate(unit.parts):
        steps += [Step("text", number), Step("words", number), Step("use", number)]
        is_last = part is unit.parts[-1]
        while waiting and (is_last or any(library.grammar()[waiting[0]].is_used_in(one.text) for one in part.lines)):
            steps.append(Step("pattern", number, waiting.pop(0)))
    return [*steps, Step("scene")]


@lru_cache(1000)
def items_of(lexicon: Lexicon, unit_id: str) -> frozenset[str]:
    return frozenset(word.id for word in map(lexicon.get, units.unit(unit_id).words) if word)


def take(record: Record, unit_id: str, step: str) -> None:
    record.sql("INSERT OR REPLACE INTO path_steps VALUES (?, ?, ?, ?)", unit_id, step, record.ts)


def choose(record: Record, unit_id: str) -> None:
    """A unit that is chosen is not passed over, whatever the learner knows of it."""
    record.sql("DELETE FROM path_steps WHERE learner = ? AND unit = ? AND step = ?", unit_id, TESTED_OUT)
    take(record, unit_id, CHOSEN)


def unmet(record: Record, spellings: list[str]) -> list[Word]:
    """Those of the path's words that the learner has neither met nor buried."""
    words = [word for word in map(record.lexicon.get, spellings) if word]
    sql = """
        SELECT item FROM cards
        WHERE learner = ? AND item IN (SELECT value FROM json_each(?)) AND queue NOT IN ('new', 'spoken')
    """
    met = {item for (item,) in record.sql(sql, json.dumps([word.id for word in words]))}
    return [word for word in words if word.id not in met]


class Place:
    """One learner's way along the path, as their record has it."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @cached_property
    def _taken(self) -> dict[str, dict[str, float]]:
        steps: dict[str, dict[str, float]] = {}
        for unit_id, step, ts in self.record.sql("SELECT unit, step, ts FROM path_steps WHERE learner = ?"):
            steps.setdefault(unit_id, {})[step] = ts
        return steps

    def taken(self, unit_id: str) -> dict[str, float]:
        """When each step of a unit was taken, by its name."""
        return self._taken.get(unit_id, {})

    @cached_property
    def began(self) -> float | None:
        """When they took their first step."""
        (ts,) = self.record.sql("SELECT min(ts) FROM path_steps WHERE learner = ?").fetchone()
        return None if ts is None else float(ts)

    @cached_property
    def _brought(self) -> set[str]:
        """The ids of the words that were declared, or studied before the first step."""
        sql = """
            SELECT item FROM cards
            WHERE learner = ? AND (queue = 'declared' OR (queue IN ('review', 'buried') AND added < ?))
        """
        return {item for (item,) in self.record.sql(sql, self.began or float("inf"))}

    def _came_knowing(self, unit_id: str) -> bool:
        """Words that /review has taught ahead of the path pass no unit over, or the story would have gaps."""
        if units.level_of(unit_id) <= self.record.preferences.placed:
            return True
        items = items_of(self.record.lexicon, unit_id)
        return len(items & self._brought) >= KNOWN_SHARE * len(items)

    def _past_state(self, unit_id: str) -> State | None:
        taken = self.taken(unit_id)
        if "scene" in taken:
            return "shown" if SHOWN in taken else "done"
        is_known = TESTED_OUT in taken or (not taken and self._came_knowing(unit_id))
        return "known" if is_known else None

    def _left(self) -> Iterator[Unit]:
        """The units still to do: from the learner's own on, and then any that they jumped over."""
        ids = list(units.files())
        own = self.record.preferences.unit
        start = ids.index(own) if own in units.files() else 0
        return (units.unit(one) for one in (*ids[start:], *ids[:start]) if self._past_state(one) is None)

    @cached_property
    def unit(self) -> Unit | None:
        """None at the end of the path."""
        return next(self._left(), None)

    def state(self, unit_id: str) -> State:
        if self.unit and self.unit.id == unit_id:
            return "current"
        return self._past_state(unit_id) or ("begun" if self.taken(unit_id) else "ahead")

    @cached_property
    def steps_left(self) -> list[Step]:
        """In the current unit. Meeting words is no step for someone who has them all."""
        unit = self.unit
        if unit is None:
            return []
        left = [step for step in steps_of(unit.id) if step.name not in self.taken(unit.id)]
        return [step for step in left if step.kind != "words" or unmet(self.record, unit.parts[step.part].words)]

    @cached_property
    def behind(self) -> list[str]:
        """The ids of the units before the current one."""
        ids = list(units.files())
        return ids[: ids.index(self.unit.id)] if self.unit else ids

    def words_missed(self) -> list[Word]:
        """The words of units that were passed over, which the learner turned out not to have."""
        sql = "SELECT text FROM cards WHERE learner = ? AND queue != 'spoken'"
        held = {text for (text,) in self.record.sql(sql)}
        lacking = (units.unit(one) for one in self.behind if not held.issuperset(units.unit(one).words))
        passed = (unit for unit in lacking if self._past_state(unit.id))
        return unmet(self.record, [word for unit in passed for word in unit.words if word not in held])

    def next_words(self, limit: int) -> list[Word]:
        """The first that the path would teach, and at its end those that were missed."""
        ahead = (word for unit in self._left() for word in unmet(self.record, unit.words))
        return list(islice(ahead, limit)) or self.words_missed()[:limit]

    def next_patterns(self) -> Iterator[str]:
        """In the order in which the path would teach them, and then those of the units behind."""
        behind = (units.unit(one) for one in reversed(self.behind))
        return (pattern for unit in chain(self._left(), behind) for pattern in unit.patterns)

    def has_passed(self, pattern: str) -> bool:
        """Whether the pattern's unit is behind them."""
        return unit_of_pattern().get(pattern) in self.behind

    def parts_read(self) -> Set[tuple[str, int]]:
        """Each as its unit's id and its number."""
        sql = "SELECT unit, step FROM path_steps WHERE learner = ? AND step GLOB 'text *'"
        return {(unit, int(step.removeprefix("text "))) for unit, step in self.record.sql(sql)}

    def can_do(self) -> list[Unit]:
        """The units whose goals the learner has shown that they can reach, the latest first."""
        sql = "SELECT unit FROM path_steps WHERE learner = ? AND step = ? ORDER BY ts DESC"
        return [units.unit(one) for (one,) in self.record.sql(sql, SHOWN) if one in units.files()]

    def scenes_to_replay(self, before: float) -> list[Unit]:
        """Those that were last played before that time, and needed help."""
        sql = """
            SELECT unit FROM path_steps WHERE learner = ?1 AND step = 'scene' AND ts < ?2
            AND unit NOT IN (SELECT unit FROM path_steps WHERE learner = ?1 AND step = ?3) ORDER BY ts
        """
        return [units.unit(one) for (one,) in self.record.sql(sql, before, SHOWN) if one in units.files()]


@cache
def unit_of_pattern() -> dict[str, str]:
    return {pattern: unit.id for unit in units.in_order() for pattern in unit.patterns}
