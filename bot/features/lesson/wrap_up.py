"""A model's wrap-up of a lesson, from its transcript."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from bot.features.lesson.speech import plain_speech
from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.views.words import clip
from engine.store.lessons import Exchange

LINES_SENT = 60


class WrapUp(BaseModel):
    """One strength, one thing to improve, and homework."""

    strength: str
    improve: str
    homework: str


async def wrap_up(planner: Planner, transcript: Sequence[Exchange], new_words: list[str]) -> WrapUp | None:
    def guard(proposal: WrapUp) -> WrapUp:
        parts = {name: plain_speech(planner, text, 200) for name, text in proposal}
        guards.require(
            all(parts.values()) and "?" not in "".join(parts.values()), "Write three statements, no question."
        )
        # Any sentence of the pupil's may hold an error, so none is held up as good.
        guards.require(not re.search(r'"[^"]* [^"]* [^"]* [^"]*"', parts["strength"]), "Quote three words at most.")
        return WrapUp(**parts)

    lines = [{line.speaker: clip(line.text, 200)} for line in transcript[-LINES_SENT:]]
    return await planner.ask("wrap_up", {"new_words": new_words, "transcript": lines}, WrapUp, guard)
