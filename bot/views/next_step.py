"""The closing line: one small step, drawn from the learner's own record."""

from bot.views.chinese import Display
from engine import courses
from engine.courses.course import Feature
from engine.practice import claims
from engine.scheduling import due
from engine.scheduling.cards import Card
from engine.skills import graph
from engine.store.record import Record
from engine.wording import later, tr, tr_count

PREFIX = later("Next time (tiny): ")
A_FEW = 3


def next_step(record: Record, course: str = "") -> str:
    return tr(PREFIX) + _step(record, course or record.preferences.course)


def _step(record: Record, course: str) -> str:
    display = Display(record.lexicon, record.preferences.pinyin)

    def first_of(found: list[Card]) -> str:
        return display.word(found[0].word(record))

    if found := due.recall(record, course, A_FEW):
        return tr_count(
            "/review {count} word, starting with {word}.",
            "/review {count} words, starting with {word}.",
            len(found),
            word=first_of(found),
        )
    if found := due.speech(record, course, 1):
        return tr("say {word} once more with /speak.", word=first_of(found))
    if open_claims := claims.due(record, course, 1):
        title = graph.describe(record, open_claims[0].skill_id).title
        return tr('one sentence on "{skill}" in /review.', skill=display.inline(title))
    if found := due.waiting(record, course, 1):
        return tr("meet {word} in /review.", word=first_of(found))
    if found := due.soonest(record, course, 1):
        return tr("use {word} in one sentence, out loud.", word=first_of(found))
    if words := due.unmet_in_order(record, 1, course):
        return tr("meet {word} in /review.", word=display.word(words[0]))
    if Feature.STORIES in courses.BY_CODE[course].features:
        return tr("read one /story.")
    return tr("start /english and answer one question.")
