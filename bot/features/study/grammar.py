"""/grammar: one pattern, its substitutions, a contrast and a mini-dialogue."""

import re
from typing import ClassVar

from bot.kernel.turn import Turn
from bot.orchestrator.forms import first_missing, next_new
from bot.tasks.forms import contrast_task, drill_task, with_words
from bot.tasks.sequence import AnyTask, Sequence
from bot.tasks.teach import pattern_card
from bot.views.words import clip
from engine.content import library
from engine.content.grammar import GrammarPoint
from engine.errors import NotFound
from engine.lexicon.script import to_simplified
from engine.practice import load
from engine.skills import states
from engine.spans import joined
from engine.store import events
from engine.wording import tr

ANYWAY = " anyway"
POINTS_LISTED = 10
_LISTING = r"(?=.)(?:list)? ?(?:(?:hsk ?)?([1-6]))?(?: ([0-9]{1,3}))?"


class Grammar(Sequence):
    """A drill on one grammar point."""

    name: ClassVar[str] = "grammar"

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        if listing := re.fullmatch(_LISTING, argument.lower()):
            _list_points(turn, int(listing[1] or max(1, load.level_reached(turn.record))), int(listing[2] or 0))
            return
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


def _list_points(turn: Turn, level: int, start: int) -> None:
    points = [point for point in library.grammar().values() if point.level == level]
    start = start if start < len(points) else 0
    shown = points[start : start + POINTS_LISTED]
    place = {"first": start + 1, "last": start + len(shown), "count": len(points)}
    lines = [tr("HSK {level} patterns, {first} to {last} of {count}:", level=level, **place)]
    buttons = []
    for number, point in enumerate(shown, start + 1):
        line = f"{number}. {point.title}: {turn.display.inline(point.form)}"
        is_known = states.at_least(states.get(turn.record, point.item), "validated")
        lines.append(tr("{pattern} (known)", pattern=line) if is_known else line)
        buttons.append((str(number), f"/grammar {point.id}"))
    if start:
        buttons.append((tr("Back"), f"/grammar list {level} {max(0, start - POINTS_LISTED)}"))
    if start + POINTS_LISTED < len(points):
        buttons.append((tr("Next"), f"/grammar list {level} {start + POINTS_LISTED}"))
    buttons += [(tr("HSK {level}", level=other), f"/grammar list {other}") for other in range(1, 7) if other != level]
    turn.say("\n".join(lines), buttons, long=True, replaces=True)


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
