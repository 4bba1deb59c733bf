"""A real bot process on a loopback Bot API, and learners who tap."""

import asyncio
import sqlite3
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.common import lexicon
from engine.scheduling import reviews
from engine.store import learners, upkeep
from engine.store.database import Database
from engine.store.record import Record
from tests.loopback.telegram import TOKEN, BotApi, buttons_of
from tests.support.bot import environment

ROOT = Path(__file__).parent.parent
MODEL_LEARNER = "1"


def seed(folder: Path, count: int, words: int = 100, days_ago: tuple[int, ...] = (400, 398)) -> None:
    """Learners 1 to `count`, each a copy of the first, with every card overdue."""
    now = datetime.now(UTC)
    with closing(Database(folder / "data")) as database, database.transaction() as db:
        first = learners.ensure(db, MODEL_LEARNER, now)
        for item in lexicon().teaching_order[:words]:
            for days in days_ago:
                reviews.grade(Record(db, first, now - timedelta(days=days), lexicon()), lexicon().by_id(item), 4)
        db.executemany("INSERT INTO learners (key, created) VALUES (?, 0)", [(str(n),) for n in range(2, count + 1)])
        for table in ("events", "cards"):
            columns = ", ".join(
                f"t.{row[1]}" for row in db.execute(f"PRAGMA table_info({table})") if row[1] not in ("id", "learner")
            )
            names = columns.replace("t.", "")
            db.execute(
                f"INSERT INTO {table} (learner, {names}) SELECT l.id, {columns} FROM learners l CROSS JOIN {table} t"
                " WHERE t.learner = 1 AND l.id > 1"
            )
    # Today's backup would otherwise run during the measurement.
    backup = upkeep.backup_path(folder / "data", "daily", now)
    backup.parent.mkdir(exist_ok=True)
    backup.touch()


async def start(api: BotApi, folder: Path, module: str = "bot", **settings: object) -> asyncio.subprocess.Process:
    given = {
        "telegram_bot_token": TOKEN,
        "telegram_api_url": f"http://{api.address}",
        "yidian_allowed_users": "*",
        "yidian_rate_limiter": False,
        "yidian_messages_per_minute": 0,
        "yidian_log_level": "ERROR",
    }
    env = environment(folder, **given | settings) | {"PYTHONPATH": str(ROOT)}
    return await asyncio.create_subprocess_exec(sys.executable, "-m", module, env=env, cwd=folder)


def memory_mb(process: asyncio.subprocess.Process) -> float:
    """The bot and its worker together."""
    children = " ".join(path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/children")).split()
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in (process.pid, *children)]
    return sum(int(status.split("VmRSS:")[1].split()[0]) for status in statuses) / 1024


class Crowd:
    def __init__(self, api: BotApi, process: asyncio.subprocess.Process) -> None:
        self.api = (api)
        self.process = (process)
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

    async def review_turn(self, user: int) -> float:
        """Tap the first option, or else give the card up; between rounds, tap More."""
        seconds, message = await self.send(user, **self._next.get(user, {"text": "/review"}))
        choices = [button["callback_data"] for button in buttons_of(message)]
        wanted = (
            data
            for action in (":pick", ":blank", ":next", ":skip", ":answer", "/review")
            for data in choices
            if action in data
        )
        self._next[user] = {"data": next(wanted)}
        return seconds

    async def taps(self, user: int, count: int) -> list[float]:
        return [await self.review_turn(user) for _ in range(count)]


@asynccontextmanager
async def crowd(folder: Path, module: str = "bot", **settings: object):
    async with BotApi(checked=False) as api:
        process = await start(api, folder, module, **settings)
        try:
            made = Crowd(api, process)
            await made.taps(1, 30)
            yield made
        finally:
            process.terminate()
            await process.wait()


def query(folder: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(folder / "data/yidian.db")) as db:
        return db.execute(sql).fetchall()
