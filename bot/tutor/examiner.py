"""Test a model that has just been set, in the background, and tell the admins how it did."""

import math
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from random import Random
from sqlite3 import Connection

from bot.kernel.services import Services
from bot.messages import Incoming
from bot.orchestrator import jobs
from bot.orchestrator.jobs import Job
from bot.orchestrator.model import Model
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected
from bot.tutor.job_tests import TESTS
from engine.errors import BackendFailed
from engine.health import REST_SECONDS
from engine.lexicon.lexicon import Lexicon
from engine.store import model_jobs, queues
from engine.store.database import Database
from engine.store.learners import Learner
from engine.store.model_jobs import Verdict
from engine.store.record import Record
from engine.store.usage import Budget, Meter

MOST_TOKENS = 20_000
# Prompts are counted roughly, so the last call may pass what it was allowed by a little.
_MARGIN = 1000
_NOBODY = 0


async def examine(database: Database, lexicon: Lexicon, model: Model, wanted: Sequence[Job]) -> None:
    """Store a verdict on each job. An outage is raised, and leaves the jobs from there on untested."""
    now = datetime.now(UTC)
    kept = [verdict for job, verdict in model_jobs.verdicts(database.reader, model.key).items() if job not in wanted]
    room = MOST_TOKENS - _MARGIN - sum(verdict.tokens for verdict in kept)
    meter = Meter(database, {"model": Budget(math.inf, math.inf)}, None, now.timestamp(), room)
    record = Record(database.reader, Learner.unknown("examiner"), now, lexicon)
    for job in wanted:
        before = meter.room
        try:
            await TESTS[job](Planner(record, Random(0), meter, model, in_background=True))
            verdict = Verdict(passed=True)
        except Rejected as reason:
            verdict = Verdict(passed=False, why=str(reason))
        verdict = verdict._replace(tokens=int(before - meter.room))
        await database.write(partial(model_jobs.note, model=model.key, job=job, verdict=verdict))


class Examiner:
    """Starts the test when it is due."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._not_before = 0.0

    def start_if_due(self) -> None:
        model = self._services.model
        if model is None or model.has_every_job or not model.health.available or time.monotonic() < self._not_before:
            return
        self._not_before = time.monotonic() + REST_SECONDS
        tested = model_jobs.verdicts(self._services.database.reader, model.key)
        if untested := [job for job in jobs.TITLES if job not in tested]:
            self._services.background.start(_NOBODY, "test", partial(self._test, model, untested))

    async def _test(self, model: Model, untested: list[Job]) -> None:
        services = self._services
        try:
            await examine(services.database, services.lexicon, model, untested)
        except BackendFailed:
            return
        await services.database.write(partial(self._tell_the_admins, model))

    def _tell_the_admins(self, model: Model, db: Connection) -> None:
        now = datetime.now(UTC)
        for admin in sorted(self._services.admins):
            notice = Incoming(learner=admin, at=now, notice="model_tested").model_dump_json()
            queues.receive(db, f"tested:{model.key}:{admin}", admin, notice, now.timestamp())
