"""Put every prompt to the operator's model, for a made-up learner in a scratch database."""

import math
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any, get_args

from bot.app import App
from bot.cli import trial_sets
from bot.features.lesson import leading
from bot.features.lesson.wrap_up import wrap_up
from bot.features.reader import explaining
from bot.features.study import phrases
from bot.features.talk import partner, scenes
from bot.orchestrator import feedback, jobs, planning, proofreading, rounds, stories, topics, tutoring
from bot.orchestrator.model import Model
from bot.orchestrator.planner import Planner
from bot.orchestrator.planning import Control, Plan
from bot.orchestrator.requests import Rejected, Request, T
from bot.tutor.examiner import examine
from engine.courses.judging import Target
from engine.errors import BackendFailed, InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.reading.shelf import Text
from engine.scheduling import reviews
from engine.store import learners, model_jobs, usage
from engine.store.database import Database
from engine.store.lessons import Exchange
from engine.store.record import Record
from engine.store.usage import Budget, Meter
from engine.worker import in_thread

_TEA = Target(answer="我要一杯茶。")
_PAGE = "妈妈给我倒了一杯茶。她把杯子放在桌子上。茶太烫了，我没有喝。"
# One aside in this many is tried in each round.
ROUTING_STEP = 8
TRIALS: dict[str, Callable[[Planner], Awaitable[object]]] = {
    "round": lambda planner: rounds.plan_day(planner, rounds.Means(True, True)),
    "phrase": phrases.pick_phrase,
    "story": lambda planner: stories.next_story(planner, "food"),
    "tutor": lambda planner: tutoring.consult(planner, "what is the difference between 会 and 能?"),
    "topic": lambda planner: topics.words_on(planner, "hotpot"),
    "proofread": lambda planner: proofreading.proofread(planner, ["我昨天去商店和买了苹果。"]),
    "chat": lambda planner: planner.put(partner.request_for(planner, partner.OPENING, [], {"topic": "food"}, {})),
    "feedback": lambda planner: feedback.second_opinion(planner, "Order a cup of tea.", _TEA, "我要一个茶杯的"),
    "define": lambda planner: feedback.define(planner, "curious"),
    "scenario": lambda planner: scenes.write_scene(planner, "borrowing a book from a classmate"),
    "sentence": lambda planner: explaining.explain(planner, _PAGE, "她把杯子放在桌子上。", in_depth=True),
    "retell": lambda planner: explaining.retell(planner, Text(0, planner.course.code, "", 1, 1, {}), _PAGE),
    "question": lambda planner: explaining.question_on(planner, _PAGE),
    "wrap_up": lambda planner: wrap_up(planner, [Exchange(0, "main", "learner", "I fly planes with my dad.")], []),
    "lesson": lambda planner: planner.put(leading.trial_request(planner, "My grandmother makes dumplings on Sundays.")),
}


class _Watched(Model):
    """Notes how each proposal ended. An outage does not rest it, as every prompt is to be tried."""

    outcomes: list[str]

    async def propose(self, request: Request[T], meter: Meter) -> T:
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
    return _counts(task, model, calls, tokens, started)


def _counts(task: str, model: _Watched, calls: int, tokens: float, started: float) -> dict[str, Any]:
    return {
        "task": task,
        "tried": len(model.outcomes),
        "accepted": model.outcomes.count(""),
        "calls": calls,
        "tokens": int(tokens),
        "seconds": round(time.monotonic() - started, 2),
        "last_reason": next(filter(None, reversed(model.outcomes)), None),
    }


def _is_fitting(kind: str, plan: Plan) -> bool:
    """Whether the plan does what that kind of aside asks for. For a question, that is nothing."""
    chosen = {plan.control, *(step.activity for step in plan.steps)}
    if kind in (*get_args(Control), "review", "story", "scenario", "speak", "chat"):
        return kind in chosen
    if kind in ("grammar", "progress", "write") and kind in chosen:
        return True
    return not plan.start_now and plan.control not in ("skip", "stop")


async def _try_routing(model: _Watched, record: Record, meter: Meter, repeats: int) -> dict[str, Any]:
    """Each round takes another part of the routing set, and eight take it all."""
    model.outcomes = []
    started = time.monotonic()
    calls_before, tokens_before = usage.used_by_task(record.db, "plan")
    asides = [row for place, row in enumerate(trial_sets.rows("asides")) if place % ROUTING_STEP < repeats]
    missed = []
    for row in asides:
        planner = Planner(record, Random(0), meter, model, open_task=row.open_task(record.lexicon))
        plan = await planner.put(planning.request_for(planner, row.text))
        if plan is None or not _is_fitting(row.kind, plan):
            missed.append(row.text)
    calls, tokens = usage.used_by_task(record.db, "plan")
    counts = _counts("route", model, calls - calls_before, tokens - tokens_before, started)
    return counts | {"right": len(asides) - len(missed), "missed": missed}


async def _jobs(app: App, model: Model) -> list[dict[str, Any]]:
    """Take the test afresh. The running bot follows its verdicts at once."""
    outage = ""
    try:
        await examine(app.database, app.lexicon, model, list(jobs.TITLES))
    except BackendFailed as error:
        outage = str(error)
    verdicts = model_jobs.verdicts(app.database.reader, model.key)
    untested = {"passed": None, "why": f"Not tested: {outage}", "tokens": 0}
    return [{"job": job, **(verdicts[job]._asdict() if job in verdicts else untested)} for job in jobs.TITLES]


async def try_model(app: App, repeats: int) -> dict[str, Any]:
    if app.model is None:
        raise InvalidArgument("No model is set up. Set OPENAI_API_KEY, or OPENAI_BASE_URL and OPENAI_MODEL.")
    settings = app.settings
    tested = await _jobs(app, app.model)
    model = _Watched(
        app.endpoint, app.model.name, settings.yidian_model_timeout, settings.yidian_model_options, has_every_job=True
    )
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder))
        try:
            record = await in_thread(_learner_of_hsk_1, database, app.lexicon)
            meter = Meter(database, {"model": Budget(math.inf, math.inf)}, record.learner.id, record.ts)
            tried = [await _try(task, model, record, meter, repeats) for task in TRIALS]
            return {"jobs": tested, "tasks": [*tried, await _try_routing(model, record, meter, repeats)]}
        finally:
            await database.finish()
