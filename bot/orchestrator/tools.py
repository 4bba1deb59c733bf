"""What a model may read from the engine. No tool writes, and none takes a learner: the record is bound beforehand."""

import json
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.orchestrator.endpoint import sdk
from engine.content import library
from engine.content.loading import first_problem
from engine.lexicon.analysis import analyse, known_share, spelling
from engine.lexicon.search import look_up
from engine.reports import items, state
from engine.scheduling import due
from engine.store.record import Record

PAGE = 50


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


class FindGrammar(Tool):
    """The tutor's own grammar points for a word or a question."""

    text: str = Field(max_length=100)

    def run(self, record: Record) -> object:
        points = library.find_grammar(self.text)[:4]
        return [point.model_dump(include={"id", "form", "explain", "example"}) for point in points]


TOOLS: dict[str, type[Tool]] = {
    "list_cards": ListCards,
    "list_due": ListDue,
    "look_up": LookUp,
    "measure_text": MeasureText,
    "find_grammar": FindGrammar,
}


@cache
def _definitions() -> list[Any]:
    return [sdk().pydantic_function_tool(tool, name=name) for name, tool in TOOLS.items()]


class Toolbox:
    """The tools, bound to one learner."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def definitions(self) -> list[Any]:
        return _definitions()

    def run(self, name: str, arguments: str) -> str:
        """The tool's result as JSON. A bad call gets an error that the model can act on."""
        if name not in TOOLS:
            return json.dumps({"error": f"The tools are {', '.join(TOOLS)}."})
        try:
            tool = TOOLS[name].model_validate_json(arguments)
        except ValidationError as error:
            return json.dumps({"error": first_problem(error)})
        return json.dumps(tool.run(self._record), ensure_ascii=False)
