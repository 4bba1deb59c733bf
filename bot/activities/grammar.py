"""/grammar: one pattern, its substitutions, a contrast and a mini-dialogue."""

from typing import ClassVar

from bot.activities.forms import contrast_task, drill_task, with_words
from bot.activities.sequence import AnyTask, Sequence
from bot.activities.tasks.teach import pattern_card
from bot.activities.turn import Turn
from bot.orchestrator.forms import first_missing, next_new
from bot.views.words import clip
from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.errors import NotFound
from engine.lexicon.script import to_simplified
from engine.skills import states
from engine.store import events

ANYWAY = " anyway"


class Grammar(Sequence):
    name: ClassVar[str] = "grammar"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        point = _chosen(turn, argument.removesuffix(ANYWAY))
        first = first_missing(turn.record, point)
        if first is not point and not argument.endswith(ANYWAY):
            note = f'"{point.title}" builds on "{first.title}", so that comes first.'
            turn.say(turn.display.inline(note), [("I know that; skip ahead", f"/grammar {point.id}{ANYWAY}")])
            point = first
        taught: set[str] = set()
        tasks: list[AnyTask] = [pattern_card(turn, point)]
        for drill in point.substitutions:
            tasks += with_words(turn, drill_task(turn, point, drill, modelled=True), taught)
        tasks += [contrast_task(turn, point), *with_words(turn, drill_task(turn, point, point.dialogue), taught)]
        turn.write(events.append, "content_served", content="grammar", point=point.id, modality="typing")
        await cls(tasks=tasks).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        turn.say(f"That's the pattern. {self.score} It will come back in /review.", [("Next pattern", "/grammar")])


def _found(turn: Turn, query: str) -> list[GrammarPoint]:
    if found := library.find_grammar(to_simplified(turn.lexicon, query)):
        return found
    raise NotFound(
        f'I have no pattern for "{clip(query, 40)}". Try a word, like /grammar le, or just /grammar for your next one.'
    )


def _chosen(turn: Turn, query: str) -> GrammarPoint:
    if query:
        return _found(turn, query)[0]
    held = states.with_prefix(turn.record, "g_")
    return next_new(turn.record) or min(
        library.grammar().values(), key=lambda point: held[point.item].ts if point.item in held else 0
    )


async def explain(turn: Turn, query: str) -> None:
    """A short answer to "what's 了 for?", which leaves any activity waiting."""
    points = _found(turn, query)[:2]
    for point in points:
        turn.say(pattern_card(turn, point).text)
    turn.say("Want to try it?", [(f"Practise: {point.title}", f"/grammar {point.id}{ANYWAY}") for point in points])
