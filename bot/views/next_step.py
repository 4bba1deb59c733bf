"""The closing line: one small step, drawn from what just happened and from the learner's own record."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.views.chinese import Display
from bot.views.path import step_label
from engine import courses
from engine.courses.course import Feature
from engine.ids import digest
from engine.path.place import Place
from engine.practice import claims
from engine.scheduling import cards, due
from engine.scheduling.cards import Card
from engine.scheduling.memory import PASS
from engine.skills import graph
from engine.store import events
from engine.store.record import Record
from engine.wording import later, tr, tr_count

PREFIX = later("Next time (tiny): ")
A_FEW = 3
# So many reviews come even before a new text.
MANY = 40
JUST_NOW_SECONDS = 900
REMEMBERED = 4


def next_step(record: Record, course: str = "", offered: Sequence[str] = (), said_lately: Sequence[str] = ()) -> str:
    """An `offered` step, which follows from this turn, or else the path's next one.

    With no path it is the first that was not said lately. `said_lately` holds marks.
    """
    course = course or record.preferences.course
    stale = []
    on_the_path = _on_the_path(record) if Feature.PATH in courses.BY_CODE[course].features else ""
    for step in chain(offered, [] if on_the_path else _steps(record, course)):
        line = tr(PREFIX) + step
        if mark_of(line) not in said_lately:
            return line
        stale.append(line)
    if on_the_path:
        return tr(PREFIX) + on_the_path
    return min(stale, key=lambda line: said_lately.index(mark_of(line)))


def mark_of(line: str) -> str:
    return digest(line, 6)


def _on_the_path(record: Record) -> str:
    """Nothing at the path's end."""
    place = Place(record)
    step = next(iter(place.steps_left), None)
    if step is None:
        return ""
    waiting = due.backlog(record, record.preferences.course, MANY)
    if waiting >= (MANY if step.kind in ("text", "words") else 1):
        return tr("your reviews, in /today.")
    label = step_label(place, step)
    return tr("{step}, in /today.", step=label[0].lower() + label[1:])


def _just_missed(record: Record, course: str) -> Card | None:
    for event in events.latest(record, "review", 12, since=record.ts - JUST_NOW_SECONDS):
        if event.item and event.data.get("recall", PASS) < PASS:
            card = cards.get(record, event.item)
            return card if card and card.course == course and not card.buried else None
    return None


def _steps(record: Record, course: str) -> Iterator[str]:
    display = Display.of(record)

    def named(card: Card) -> str:
        return display.word(card.word(record))

    if card := _just_missed(record, course):
        yield tr("recall what {word} means, without looking.", word=named(card))
    if found := due.recall(record, course, A_FEW):
        yield tr_count(
            "/review {count} word, starting with {word}.",
            "/review {count} words, starting with {word}.",
            len(found),
            word=named(found[0]),
        )
    for card in due.speech(record, course, 1):
        yield tr("say {word} once more with /speak.", word=named(card))
    for claim in claims.due(record, course, 1):
        yield tr(
            'one sentence on "{skill}" in /review.', skill=display.inline(graph.describe(record, claim.skill_id).title)
        )
    for card in due.waiting(record, course, A_FEW):
        yield tr("meet {word} in /review.", word=named(card))
    for card in due.soonest(record, course, A_FEW):
        yield tr("use {word} in one sentence, out loud.", word=named(card))
    if Feature.STORIES in courses.BY_CODE[course].features:
        yield tr("read one /story.")
    else:
        yield tr("start /english and answer one question.")
    yield tr("play one /scenario.")
