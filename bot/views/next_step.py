"""The closing line: one small step, drawn from the learner's own record."""

from bot.views.chinese import Display
from bot.views.words import plural
from engine.practice import claims
from engine.scheduling import due
from engine.skills import graph
from engine.store.record import Record

PREFIX = "Next time (tiny): "
A_FEW = 3


def next_step(record: Record, course: str = "") -> str:
    return PREFIX + _step(
        record, course or record.preferences.course, Display(record.lexicon, record.preferences.pinyin)
    )


def _step(record: Record, course: str, display: Display) -> str:
    if cards := due.recall(record, course, A_FEW):
        return f"/review {plural(len(cards), 'word')}, starting with {display.word(cards[0].word(record))}."
    if cards := due.speech(record, course, 1):
        return f"say {display.word(cards[0].word(record))} once more with /speak."
    if open_claims := claims.due(record, course, 1):
        return f'one sentence on "{display.inline(graph.describe(record, open_claims[0].skill_id).title)}" in /review.'
    if cards := due.waiting(record, course, 1):
        return f"meet {display.word(cards[0].word(record))} in /review."
    if cards := due.soonest(record, course, 1):
        return f"use {display.word(cards[0].word(record))} in one sentence, out loud."
    if course == "zh" and (words := due.unmet_in_order(record, 1)):
        return f"meet {display.word(words[0])} in /review."
    return "start /english and answer one question." if course == "en" else "read one /story."
