"""Put every prompt to the operator's model, for a made-up learner in a scratch database."""

import math
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from bot.app import App
from bot.orchestrator import feedback, phrases, roleplay, rounds, routing, stories
from bot.orchestrator.lesson.script import Script
from bot.orchestrator.lesson.speech import model_turn
from bot.orchestrator.model import Model, P, Rejected, Request, T
from bot.orchestrator.planner import Planner
from engine.content import library
from engine.courses.judging import Target
from engine.errors import BackendFailed, InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Line
from engine.scheduling import reviews
from engine.store import learners, usage
from engine.store.database import Database
from engine.store.record import Record
from engine.store.usage import Budget, Meter
from engine.worker import in_thread

_TEA = Target(answer="我要一杯茶。")
_LESSON = {
    "profile": {"age": 13, "level": "B1"},
    "phase": "main",
    "minute": 9,
    "topic": "food",
    "earlier_lessons": [],
    "recent": [],
    "asked": [],
    "learner_text": "I like dumplings because my grandmother makes them every Sunday.",
    "move": "follow up: ask for a detail",
    "suggested_question": "What do you remember best about that?",
    "tutor_adds": "",
    "max_words": 18,
}
TRIALS: dict[str, Callable[[Planner], Awaitable[object]]] = {
    "round": lambda planner: rounds.plan_round(planner, rounds.Means(True, True)),
    "phrase": phrases.pick_phrase,
    "story": lambda planner: stories.next_story(planner, "food"),
    "route": lambda planner: routing.route(planner, "can you test me on food words?"),
    "feedback": lambda planner: feedback.second_opinion(planner, "Order a cup of tea.", _TEA, "我要一个茶杯的"),
    "define": lambda planner: feedback.define(planner, "curious"),
    "partner": lambda planner: roleplay.partner_line(
        planner, library.scenarios()["cafe"], "你好", Line("你想喝什么？", "What would you like?"), "Order tea.", _TEA
    ),
    "scenario": lambda planner: roleplay.write_card(planner, "borrowing a book from a classmate"),
    "lesson": lambda planner: model_turn(planner, Script(), _LESSON),
}


class _Watched(Model):
    """Notes how each proposal ended. An outage does not rest it, as every prompt is to be tried."""

    outcomes: list[str]

    async def propose(self, request: Request[P, T], meter: Meter) -> T:
        try:
            result = await super().propose(request, meter)
        except (Rejected, BackendFailed) as error:
            self.outcomes.append(str(error))
            self.health = type(self.health)(self.health.name)
            raise
        self.outcomes.append("")
        return result


def _learner_of_hsk_1(database: Database, lexicon: Lexicon) -> Record:
    now = datetime.now(UTC)
    with database.transaction() as db:
        learner = learners.ensure(db, "trial", now)
        for index, word in enumerate(lexicon.level(1)):
            for days_ago in (30, 28) if index % 25 == 0 else (30, 28, 1):
                reviews.grade(Record(db, learner, now - timedelta(days=days_ago), lexicon), word, 4)
    return Record(database.reader, learner, now, lexicon)


async def _try(task: str, model: _Watched, record: Record, meter: Meter, repeats: int) -> dict[str, Any]:
    model.outcomes = []
    started = time.monotonic()
    for seed in range(repeats):
        await TRIALS[task](Planner(record, Random(seed), meter, model))
    calls, tokens = usage.used_by_task(record.db, task)
    return {
        "task": task,
        "tried": len(model.outcomes),
        "accepted": model.outcomes.count(""),
        "calls": calls,
        "tokens": int(tokens),
        "seconds": round(time.monotonic() - started, 2),
        "last_reason": next(filter(None, reversed(model.outcomes)), None),
    }


async def try_model(app: App, repeats: int) -> list[dict[str, Any]]:
    if not app.settings.has_model:
        raise InvalidArgument("No model is set up. Set OPENAI_API_KEY, or OPENAI_BASE_URL and OPENAI_MODEL.")
    model = _Watched(app.endpoint, app.settings.openai_model, app.settings.yidian_model_timeout)
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder))
        try:
            record = await in_thread(_learner_of_hsk_1, database, app.lexicon)
            meter = Meter(database, {"model": Budget(math.inf, math.inf)}, record.learner.id, record.ts)
            return [await _try(task, model, record, meter, repeats) for task in TRIALS]
        finally:
            await database.finish()
