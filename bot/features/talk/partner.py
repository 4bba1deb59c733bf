"""A model's next line as the learner's partner."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from bot.orchestrator import context, guards, prose
from bot.orchestrator.planner import Planner
from bot.orchestrator.prose import Prose
from bot.orchestrator.requests import Request
from engine.courses.course import Feature
from engine.practice import load
from engine.store.conversation import PastTurn

Ending = Literal["", "DONE", "MISSED"]
OPENING = "(Begin: say your first line.)"
PASSING = "(They pass. Go on more simply, or ask something else.)"
# In characters, by the level reached.
LONGEST_LINES = (15, 20, 30, 45, 60, 80, 100)
_ENDING = re.compile(r"\[(DONE|MISSED)\]")


class PartnerLine(NamedTuple):
    """A line that has passed the guard, and how the partner says that the scene has ended."""

    line: Prose
    ending: Ending


def request_for(
    planner: Planner, said: str, history: Sequence[PastTurn], setting: dict[str, Any], passing: dict[str, Any]
) -> Request[PartnerLine]:
    is_english = Feature.IMMERSION in planner.course.features

    async def guard(reply: str) -> PartnerLine:
        line = await prose.checked(planner, _ENDING.sub("", reply), said, role_play="your_role" in setting)
        guards.require(is_english or prose.is_mostly_chinese(line.text), "Write Chinese characters only.")
        ending = _ENDING.search(reply)
        return PartnerLine(line, ending[1] if ending else "")  # type: ignore[arg-type]

    level = max(0, min(len(LONGEST_LINES) - 1, load.level_reached(planner.record) + planner.wish.harder_by))
    longest = "30 words" if is_english else f"{LONGEST_LINES[level]} characters"
    lasting = {**context.brief(planner.record), "longest_line": longest, **setting}
    return planner.for_prose("chat", said, guard, history=history, lasting=lasting, passing=passing)
