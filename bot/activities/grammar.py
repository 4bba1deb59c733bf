"""/grammar: one pattern, its substitutions, a contrast and a mini-dialogue."""

from typing import ClassVar

from bot.activities.forms import contrast_task, drill_task, with_words
from bot.activities.sequence import AnyTask, Sequence
from bot.activities.tasks.teach import pattern_card
from bot.kernel.turn import Turn
from bot.orchestrator.forms import first_missing, next_new
from bot.views.words import clip
from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.errors import NotFound
from engine.lexicon.script import to_simplified
from engine.skills import states
from engine.spans import joined
from engine.store import events
from engine.wording import tr

ANYWAY = " anyway"


class Grammar(Sequence):
    """A drill on one grammar point."""

    name: ClassVar[str] = "grammar"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        point = _chosen(turn, argument.removesuffix(ANYWAY))
        first = first_missing(turn.record, point)
        if first is not point and not argument.endswith(ANYWAY):
            turn.say(pattern_card(turn, point).text, role="teaching")
            note = tr('"{point}" builds on "{first}", so that comes first.', point=point.title, first=first.title)
            turn.say(turn.display.inline(note), [(tr("I know that; skip ahead"), f"/grammar {point.id}{ANYWAY}")])
            point = first
        taught: set[str] = set()
        tasks: list[AnyTask] = [pattern_card(turn, point)]
        for drill in point.substitutions:
            tasks += with_words(turn, drill_task(turn, point, drill, modelled=True), taught)
        tasks.append(contrast_task(turn, point))
        tasks += with_words(turn, drill_task(turn, point, point.dialogue), taught)
        turn.write(events.append, "content_served", content="grammar", point=point.id, modality="typing")
        await cls(tasks=tasks).open(turn)

    async def finish(self, turn: Turn) -> None:
        turn.end()
        closing = joined(" ", [tr("That's the pattern."), self.score, tr("It will come back in /review.")])
        turn.say(closing, [(tr("Next pattern"), "/grammar")])


def _found(turn: Turn, query: str) -> list[GrammarPoint]:
    if found := library.find_grammar(to_simplified(turn.lexicon, query)):
        return found
    message = tr(
        'I have no pattern for "{query}". Try a word, like /grammar le, or just /grammar for your next one.',
        query=clip(query, 40),
    )
    raise NotFound(message)


def _chosen(turn: Turn, query: str) -> GrammarPoint:
    """The point asked for, or the next new one, or the one left longest."""
    if query:
        return _found(turn, query)[0]
    if new := next_new(turn.record):
        return new
    practised_at = {item: held.ts for item, held in states.with_prefix(turn.record, "g_").items()}
    return min(library.grammar().values(), key=lambda point: practised_at.get(point.item, 0))


async def explain(turn: Turn, query: str) -> None:
    """A short answer to "what's 了 for?", which leaves any activity waiting."""
    points = _found(turn, query)[:2]
    for point in points:
        turn.say(pattern_card(turn, point).text, role="teaching")
    buttons = [(tr("Practise: {point}", point=point.title), f"/grammar {point.id}{ANYWAY}") for point in points]
    turn.say(tr("Want to try it?"), buttons)
