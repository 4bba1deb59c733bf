"""What is made ready before it is asked for: a model's next story or round."""

from collections.abc import Awaitable, Callable
from typing import Literal

from pydantic import BaseModel

from bot.kernel.turn import Turn
from bot.orchestrator import stories
from bot.orchestrator.fitting import LEAST_KNOWN, measure
from bot.orchestrator.planner import Planner
from bot.orchestrator.rounds import Round, plan_round
from bot.tasks.means import means_of
from engine.content.stories import Story
from engine.courses.course import Feature
from engine.reports.state import state_hash
from engine.scheduling import due
from engine.scheduling.days import study_day
from engine.store import cache, events, usage
from engine.store.record import DAY

Kind = Literal["story", "round"]
ROUND_KEEPS_SECONDS = 3600
HABIT_DAYS = 7
# The rest of a day's budget is left for what learners do ask for.
BUDGET_SHARE = 0.5


class Prepared(BaseModel):
    """A story or a round that waits to be asked for."""

    ts: float
    story: Story | None = None
    round: Round | None = None
    # A round fits only the cards as they were.
    state: str = ""


def _key(kind: Kind) -> str:
    return f"prepared-{kind}"


def _stored(turn: Turn, kind: Kind) -> Prepared | None:
    body = cache.get(turn.record, "exercise", _key(kind))
    return Prepared.model_validate_json(body) if body else None


def _may_prepare(turn: Turn) -> bool:
    model = turn.services.model
    if model is None or not model.health.available or not turn.session.wish_at(turn.ts).is_usual:
        return False
    own, everyone = usage.used_today(turn.record.db, "model", turn.ts, turn.record.learner.id)
    budget = turn.services.budgets["model"]
    return own < BUDGET_SHARE * budget.learner and everyone < BUDGET_SHARE * budget.bot


def _start(turn: Turn, kind: Kind, make: Callable[[Planner], Awaitable[Prepared | None]]) -> None:
    services = turn.services
    record = turn.record
    planner = Planner(record, turn.rng, turn.meter, services.model, services.content_dir)

    async def work() -> None:
        if made := await make(planner):
            body = made.model_dump_json()
            await services.database.write(lambda db: cache.put(record.on(db), "exercise", _key(kind), body))

    turn.in_background(kind, work)


async def _take(turn: Turn, kind: Kind) -> Prepared | None:
    """One that is still being made is waited for, as it is already paid for."""
    await turn.services.background.wait_for(turn.record.learner.id, kind)
    if prepared := _stored(turn, kind):
        turn.write(cache.remove, "exercise", _key(kind))
    return prepared


def prepare_story(turn: Turn, one_was_taken: bool = False) -> None:
    """A story waits until it is read, so someone who reads none costs one."""

    async def make(planner: Planner) -> Prepared | None:
        written = await stories.written_story(planner, "")
        return Prepared(ts=planner.record.ts, story=written.story) if written else None

    if turn.offers(Feature.STORIES) and _may_prepare(turn) and (one_was_taken or not _stored(turn, "story")):
        _start(turn, "story", make)


async def prepared_story(turn: Turn, topic: str) -> stories.ChosenStory | None:
    """It is measured again, since the learner may have forgotten words meanwhile."""
    prepared = None if topic or not turn.wish.is_usual else await _take(turn, "story")
    if prepared is None or prepared.story is None:
        return None
    found = measure(turn.lexicon, prepared.story, due.known(turn.record))
    return stories.ChosenStory(prepared.story, found) if found.share >= LEAST_KNOWN else None


def _likes_more(turn: Turn) -> bool:
    """Whether the learner has lately done two rounds in a day."""
    served = events.latest(turn.record, "content_served", 100, since=turn.ts - HABIT_DAYS * DAY)
    days = [study_day(event.ts, turn.preferences.zone) for event in served if event.data.get("content") == "round"]
    return len(set(days)) < len(days)


def prepare_round(turn: Turn) -> None:
    async def make(planner: Planner) -> Prepared:
        state = state_hash(planner.record)
        return Prepared(ts=planner.record.ts, round=await plan_round(planner, means_of(turn)), state=state)

    if _may_prepare(turn) and (due.backlog(turn.record, turn.course.code, 2) > 1 or _likes_more(turn)):
        _start(turn, "round", make)


async def prepared_round(turn: Turn, topic: str) -> Round | None:
    prepared = None if topic or not turn.wish.is_usual else await _take(turn, "round")
    if prepared is None or turn.ts - prepared.ts > ROUND_KEEPS_SECONDS or prepared.state != state_hash(turn.record):
        return None
    return prepared.round
