"""What a model makes ready before it is asked for: the next story, and the day's plan."""

from dataclasses import replace
from functools import partial

from pydantic import BaseModel

from bot.kernel.prepared import Prepared
from bot.kernel.turn import Turn
from bot.orchestrator import stories
from bot.orchestrator.fitting import LEAST_KNOWN, measure
from bot.orchestrator.planner import Planner
from bot.orchestrator.rounds import DayPlan, plan_day
from bot.tasks.means import means_of
from engine.content.stories import Story
from engine.courses.course import Feature
from engine.scheduling import due


class NextStory(BaseModel):
    """A story that waits to be asked for. It is stored."""

    story: Story


_STORY = Prepared("story", NextStory)
_DAY = Prepared("round", DayPlan)


def prepare_story(turn: Turn, one_was_taken: bool = False) -> None:
    """A story waits until it is read, so someone who reads none costs one."""

    async def make(planner: Planner) -> NextStory | None:
        written = await stories.written_story(planner, "")
        return NextStory(story=written.story) if written else None

    is_wanted = turn.services.model and turn.offers(Feature.STORIES) and turn.session.wish_at(turn.ts).is_usual
    if is_wanted and (one_was_taken or not _STORY.stored(turn)):
        _STORY.start(turn, "", make)


def prepared_story(turn: Turn, topic: str) -> stories.ChosenStory | None:
    """It is measured again, since the learner may have forgotten words meanwhile."""
    prepared = None if topic or not turn.wish.is_usual else _STORY.stored(turn)
    if prepared is None:
        return None
    _STORY.discard(turn)
    found = measure(turn.lexicon, prepared.story, due.known(turn.record))
    return stories.ChosenStory(prepared.story, found) if found.share >= LEAST_KNOWN else None


def story_planner(turn: Turn, topic: str) -> Planner:
    """While the next story is still being written, a shipped one is told at once."""
    is_on_its_way = not topic and turn.wish.is_usual and _STORY.is_being_made(turn)
    return replace(turn.planner, model=None) if is_on_its_way else turn.planner


async def day_plan(turn: Turn) -> DayPlan | None:
    """Today's plan. Only the turn that has it made gets its note."""
    kept = _DAY.stored(turn) if turn.services.model else None
    if kept and kept.day == turn.day:
        return kept.model_copy(update={"note": ""})
    if not turn.planner.can("round") or _DAY.is_being_made(turn):
        return None
    made = await _DAY.renew(turn, "", partial(plan_day, means=means_of(turn)))
    return made if made and made.day == turn.day else None
