"""What a model may read from the engine. No tool writes, and none takes a learner: the record is bound beforehand."""

import functools
import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.content.loading import first_problem
from engine.content.stories import Story
from engine.lexicon.analysis import analyse, known_share, spelling
from engine.lexicon.search import look_up
from engine.practice import writings
from engine.reports import items, mistakes, state
from engine.scheduling import due
from engine.skills import graph, states
from engine.store import cache, events
from engine.store.record import Record

PAGE = 50
MISTAKES = 12
TEXTS = 3
LONGEST_TEXT = 600


class Tool(BaseModel):
    """A tool's arguments. A subclass's docstring is what the model reads about it."""

    model_config = ConfigDict(extra="forbid")

    def run(self, record: Record) -> object:
        raise NotImplementedError


class ListCards(Tool):
    """One page of the learner's cards, oldest first. Pages start at 0."""

    page: int = Field(ge=0, le=10_000)

    def run(self, record: Record) -> object:
        rows = state.rows(record, self.page * PAGE, PAGE + 1)
        return {"columns": state.COLUMNS, "cards": rows[:PAGE], "more": len(rows) > PAGE}


class ListDue(Tool):
    """One page of the items that are due now. Pages start at 0."""

    page: int = Field(ge=0, le=20)

    def run(self, record: Record) -> object:
        rows = items.all_due(record, (self.page + 1) * PAGE)[self.page * PAGE :]
        return [{key: row[key] for key in ("item_id", "hanzi", "gloss", "track", "recall_grades")} for row in rows]


class LookUp(Tool):
    """Dictionary words for some characters, pinyin or English."""

    text: str = Field(max_length=60)

    def run(self, record: Record) -> object:
        return [items.word_row(word) | {"hsk": word.hsk} for word in look_up(record.lexicon, self.text)]


class MeasureText(Tool):
    """The share of a Chinese text's words that the learner knows, and the ones they do not."""

    text: str = Field(max_length=1500)

    def run(self, record: Record) -> object:
        tokens = analyse(record.lexicon, self.text)
        known = due.known(record)
        return {
            "known_share": round(known_share(tokens, known), 3),
            "new": sorted({spelling(t) for t in tokens if t.counts} - known),
        }


class ListMistakes(Tool):
    """The learner's latest mistakes."""

    def run(self, record: Record) -> object:
        shown = {"answer", "evidence", "replacement", "why", "status"}
        return [claim.model_dump(include=shown) for claim in mistakes.recent(record, MISTAKES)]


class ListSkills(Tool):
    """The learner's state on grammar, sounds and scenes."""

    def run(self, record: Record) -> object:
        held = [skill for skill in states.with_prefix(record).values() if "w_" not in skill.skill[:4]]
        held.sort(key=lambda skill: -skill.ts)
        return {graph.describe(record, skill.skill).title: skill.state for skill in held[:PAGE]}


class ListTexts(Tool):
    """The latest stories that the learner read, and texts that they wrote."""

    def run(self, record: Record) -> object:
        served = [event.data for event in events.latest(record, "content_served", PAGE)]
        keys = [facts["key"] for facts in served if facts.get("content") == "story"][:TEXTS]
        stories = [Story.model_validate_json(body) for key in keys if (body := cache.get(record, "story", key))]
        return {
            "stories": [{"title": story.title.text, "text": story.text} for story in stories],
            "written": [written.text[:LONGEST_TEXT] for written in writings.latest(record, TEXTS)],
        }


TOOLS: dict[str, type[Tool]] = {
    "list_cards": ListCards,
    "list_due": ListDue,
    "look_up": LookUp,
    "measure_text": MeasureText,
    "list_mistakes": ListMistakes,
    "list_skills": ListSkills,
    "list_texts": ListTexts,
}


def without_titles(schema: Any) -> Any:
    """pydantic gives every field a title, which costs tokens and says nothing."""
    if isinstance(schema, list):
        return list(map(without_titles, schema))
    if not isinstance(schema, dict):
        return schema
    return {key: without_titles(value) for key, value in schema.items() if key != "title" or isinstance(value, dict)}


@functools.cache
def _definition(name: str) -> dict[str, Any]:
    """It is not strict, and states no limits, which some servers refuse. `Toolbox.run` checks those."""
    schema = TOOLS[name].model_json_schema()
    properties = {field: {"type": stated["type"]} for field, stated in schema["properties"].items()}
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    function = {"name": name, "description": schema["description"], "parameters": parameters}
    return {"type": "function", "function": function}


class Toolbox:
    """The tools that one job needs, bound to one learner."""

    def __init__(self, record: Record, names: Sequence[str]) -> None:
        self._record = record
        self._names = names

    def definitions(self) -> list[Any]:
        return list(map(_definition, self._names))

    def run(self, name: str, arguments: str) -> str:
        """The tool's result as JSON. A bad call gets an error that the model can act on."""
        if name not in self._names:
            return json.dumps({"error": f"The tools are {', '.join(self._names)}."})
        try:
            tool = TOOLS[name].model_validate_json(arguments or "{}")
        except ValidationError as error:
            return json.dumps({"error": first_problem(error)})
        return json.dumps(tool.run(self._record), ensure_ascii=False)
