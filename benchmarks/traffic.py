"""A real bot process on a loopback Bot API, and learners who tap."""

import asyncio
import sqlite3
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import psutil

from benchmarks.common import lexicon
from engine import courses
from engine.practice import attempts
from engine.practice.records import InteractionContract, LearnerAttempt
from engine.scheduling import reviews
from engine.skills.evidence import Use
from engine.store import backups, learners
from engine.store.database import Database
from engine.store.record import Record
from tests.loopback.telegram import TOKEN, BotApi, buttons_of
from tests.support.bot import environment

ROOT = Path(__file__).parent.parent
MODEL_LEARNER = "1"
ATTEMPTS_EACH = 50


def seed(folder: Path, count: int, words: int = 100, days_ago: tuple[int, ...] = (400, 398)) -> None:
    """Learners 1 to `count`, each a copy of the first, with every card overdue and some attempts and claims."""
    now = datetime.now(UTC)
    with closing(Database(folder / "data")) as database, database.transaction() as db:
        first = learners.ensure(db, MODEL_LEARNER, now)
        for item in lexicon().teaching_order[:words]:
            for days in days_ago:
                reviews.grade(Record(db, first, now - timedelta(days=days), lexicon()), lexicon().by_id(item), 4)
        _seed_attempts(Record(db, first, now - timedelta(days=days_ago[-1]), lexicon()))
        db.executemany("INSERT INTO learners (key, created) VALUES (?, 0)", [(str(n),) for n in range(2, count + 1)])
        for table in ("events", "cards", "attempts", "validations", "claims", "artifacts", "skill_states"):
            _copy_from_first(db, table)
    # Today's backup would otherwise run during the measurement.
    backup = backups.path_for(folder / "data", "daily", now)
    backup.parent.mkdir(exist_ok=True)
    backup.touch()


def _seed_attempts(record: Record) -> None:
    contract = InteractionContract(mode="free", evaluation="rules", success="no known error")
    rng = Random(0)
    for number, item in enumerate(lexicon().teaching_order[:ATTEMPTS_EACH]):
        answer = "我不有书" if number % 5 == 0 else "我没有书"
        findings = courses.MANDARIN.check(lexicon(), answer)
        outcome = "wrong" if findings else "right"
        attempt = LearnerAttempt(id=attempts.new_id(record.now, rng), contract=contract, answer=answer, outcome=outcome)
        attempts.store(record, attempt, [Use(item, answer)], attempts.claims_for(attempt, findings, record.ts))


def _copy_from_first(db: sqlite3.Connection, table: str) -> None:
    values = {name: f"own.{name}" for _, name, *_ in db.execute(f"PRAGMA table_info({table})")}
    values["learner"] = "other.id"
    if table in ("events", "validations"):
        del values["id"]
    elif table == "claims":
        values["id"] = "other.id || own.id"
        values["body"] = "json_set(own.body, '$.id', other.id || own.id)"
    db.execute(f"""
        INSERT INTO {table} ({", ".join(values)})
        SELECT {", ".join(values.values())} FROM learners AS other CROSS JOIN {table} AS own
        WHERE own.learner = 1 AND other.id > 1
    """)


def environment_for(api: BotApi, folder: Path, **settings: object) -> dict[str, str]:
    given = {
        "telegram_bot_token": TOKEN,
        "telegram_api_url": f"http://{api.address}",
        "yidian_allowed_users": "*",
        "yidian_rate_limiter": False,
        "yidian_messages_per_minute": 0,
        "yidian_log_level": "ERROR",
    }
    return environment(folder, **given | settings) | {"PYTHONPATH": str(ROOT)}


async def start(api: BotApi, folder: Path, module: str = "bot", **settings: object) -> asyncio.subprocess.Process:
    env = environment_for(api, folder, **settings)
    return await asyncio.create_subprocess_exec(sys.executable, "-m", module, env=env, cwd=folder)


def memory_mb(process: asyncio.subprocess.Process) -> float:
    """The bot and its helpers together."""
    bot = psutil.Process(process.pid)
    return sum(one.memory_info().rss for one in (bot, *bot.children())) / 2**20


class Crowd:
    def __init__(self, api: BotApi, process: asyncio.subprocess.Process) -> None:
        self.api = api
        self.process = process
        self._inboxes: dict[int, asyncio.Queue[dict]] = defaultdict(asyncio.Queue)
        self._next: dict[int, dict] = {}
        api.on_send = lambda message: self._inboxes[message["chat_id"]].put_nowait(message)

    async def send(self, user: int, until_buttons: bool = True, **content: object) -> tuple[float, dict]:
        """Seconds to the first reply, and the message that waits for an answer."""
        started = time.perf_counter()
        self.api.push(self.api.update(user, **content))
        async with asyncio.timeout(60):
            message = await self._inboxes[user].get()
            seconds = time.perf_counter() - started
            while until_buttons and not any(
                ":" in b["callback_data"] or b["text"] in ("More", "Another") for b in buttons_of(message)
            ):
                message = await self._inboxes[user].get()
        return seconds, message

    async def next_message(self, user: int) -> dict:
        return await asyncio.wait_for(self._inboxes[user].get(), 120)

    async def review_turn(self, user: int, types: bool = False) -> float:
        """Tap the first option, or else give the card up or, with `types`, type an answer. Between rounds, tap More."""
        seconds, message = await self.send(user, **self._next.get(user, {"text": "/review"}))
        choices = [button["callback_data"] for button in buttons_of(message)]
        actions = (":pick", ":blank", ":next", ":skip", ":answer", "/review")
        wanted = next(data for action in actions for data in choices if action in data)
        typed = {"blank": "ma3", "answer": "我不有书"}.get(wanted.partition(":")[2])
        self._next[user] = {"text": typed} if types and typed else {"data": wanted}
        return seconds

    async def taps(self, user: int, count: int, types: bool = False) -> list[float]:
        return [await self.review_turn(user, types) for _ in range(count)]

    async def until_quiet(self, user: int, seconds: float = 0.3) -> None:
        """Let the rest of a reply arrive."""
        with suppress(TimeoutError):
            while True:
                await asyncio.wait_for(self._inboxes[user].get(), seconds)


@asynccontextmanager
async def crowd(folder: Path, module: str = "bot", warm_taps: int = 30, **settings: object):
    async with BotApi(checked=False) as api:
        process = await start(api, folder, module, **settings)
        try:
            made = Crowd(api, process)
            await made.taps(1, warm_taps)
            yield made
        finally:
            process.terminate()
            await process.wait()


def query(folder: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(folder / "data/yidian.db")) as db:
        return db.execute(sql).fetchall()
