"""The model as a tutor: it answers what the learner said, in prose."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.orchestrator import context, guards, prose
from bot.orchestrator.planner import Planner
from bot.orchestrator.prose import Prose
from bot.orchestrator.requests import Request
from engine.content import confusables
from engine.courses.course import Feature
from engine.lexicon.analysis import analyse
from engine.reports import mistakes
from engine.store import material
from engine.store.conversation import PastTurn

WORDS_LOOKED_UP = 4
SOUNDS_SENT = 3
RECORD_TOOLS = ("list_cards", "list_due", "list_mistakes", "list_skills", "list_texts", "look_up")


def may_answer(planner: Planner, text: str) -> bool:
    """A reply in Chinese is both an explanation and a piece of Chinese."""
    is_to_be_chinese = Feature.READINGS in planner.course.features and prose.is_mostly_chinese(text)
    return planner.can("tutor") and (not is_to_be_chinese or planner.can("chat"))


def request_for(
    planner: Planner, text: str, history: list[PastTurn], also: Mapping[str, Any] = {}, on_record: bool = False
) -> Request[Prose]:
    """With `on_record`, the question may be about the learner's own record, which the model can then read."""
    record = planner.record
    passing = {"open_task": planner.open_task and planner.open_task.described(), **_looked_up(planner, text), **also}
    if on_record:
        passing |= {
            "recent_errors": context.open_claims(record),
            "weak_sounds": mistakes.weak_sounds(record, SOUNDS_SENT),
        }
    return planner.for_prose(
        "tutor",
        text,
        partial(prose.checked, planner, said=text),
        history=history,
        lasting=context.lasting(record) | material.current(record),
        passing=passing,
        tools=RECORD_TOOLS if on_record else (),
    )


async def consult(planner: Planner, text: str, also: Mapping[str, Any] = {}, on_record: bool = False) -> Prose | None:
    if not may_answer(planner, text):
        return None
    history = context.history(planner.record, planner.rules)
    return await planner.put(request_for(planner, text, history, also, on_record))


async def comment_on(planner: Planner, task: str, essay: str) -> Prose | None:
    """On what an essay says and how it is built."""
    lasting = {**context.brief(planner.record), "task": task}
    return await planner.put(
        planner.for_prose("essay", essay, partial(prose.checked, planner, said=essay), lasting=lasting)
    )


async def translate(planner: Planner, text: str) -> Prose | None:
    async def guard(reply: str) -> Prose:
        guards.require(not prose.is_mostly_chinese(reply), "Translate it into English.")
        return await prose.checked(planner, reply, text, role_play=True)

    return await planner.put(planner.for_prose("translate", text, guard))


def _looked_up(planner: Planner, text: str) -> dict[str, Any]:
    """What the tutor's own notes say on the few words that an English question quotes."""
    if prose.is_mostly_chinese(text):
        return {}
    words = {token.word.hanzi for token in analyse(planner.record.lexicon, text[:200]) if token.word}
    note = confusables.between(words) if 1 < len(words) <= WORDS_LOOKED_UP else None
    return {"usage_note": note.says} if note else {}
