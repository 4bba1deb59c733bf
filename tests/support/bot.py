"""The whole bot, running against the loopback Bot API."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

from bot import service
from tests.loopback.telegram import TOKEN, buttons_of
from tests.support.data import CACHE

ADMIN, ANN, BOB, STRANGER = 1, 2, 3, 99


def telegram_settings(api):
    return {
        "telegram_bot_token": TOKEN,
        "telegram_api_url": f"http://{api.address}",
        "yidian_admins": str(ADMIN),
        "yidian_allowed_users": f"{ANN}, {BOB}",
    }


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


class Phone:
    def __init__(self, api, app):
        self.api, self.app = api, app

    def settled(self):
        """Everything pushed has been fetched, answered and sent."""
        waiting = "SELECT 1 FROM inbox WHERE payload IS NOT NULL UNION ALL SELECT 1 FROM outbox"
        return not self.api.updates and not self.app.database.reader.execute(waiting).fetchone()

    async def send(self, user, **content):
        before = len(self.api.sent[user])
        self.api.push(self.api.update(user, **content))
        await until(lambda: len(self.api.sent[user]) > before and self.settled())
        return self.api.sent[user][before:]

    def button(self, user, label):
        return next(
            b["callback_data"]
            for message in reversed(self.api.sent[user])
            for b in buttons_of(message)
            if b["text"].startswith(label)
        )

    async def tap(self, user, label):
        data = self.button(user, label)
        holders = [sent for sent in self.api.sent[user] if data in (b["callback_data"] for b in buttons_of(sent))]
        return await self.send(user, data=data, under=holders[-1]["message_id"])


@asynccontextmanager
async def running(app, api):
    stop = asyncio.Event()
    task = asyncio.create_task(service.serve(app, stop))
    try:
        yield Phone(api, app)
    finally:
        stop.set()
        await task
    assert not api.violations


def environment(folder, **settings):
    """For the real process. Nothing of the developer's own settings gets through."""
    given = {
        "yidian_data_dir": folder / "data",
        "yidian_cache_dir": CACHE,
        "yidian_tts": "off",
        "yidian_stt": "off",
        "telegram_api_url": "http://127.0.0.1:9",
    } | settings
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | {name.upper(): str(value) for name, value in given.items()}


async def spawn(folder, *arguments, **settings):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "bot",
        *arguments,
        cwd=folder,
        env=environment(folder, **settings),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
    )
