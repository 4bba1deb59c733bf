"""The running bot: receiving, the minute's housekeeping, and a clean stop."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import suppress
from datetime import UTC, datetime

import structlog

from bot.app import App
from bot.channels.telegram.channel import Telegram
from bot.tutor.warm_up import start_helpers, warm_up
from engine import worker
from engine.store import backups, conversation, learners, queues, upkeep
from engine.worker import in_thread

HOUSEKEEPING_SECONDS = 60
DRAIN_SECONDS = 20
# Each SQLite call gives up the interpreter, and beside a busy thread would wait 5 ms to get it back.
THREAD_SWITCH_SECONDS = 0.0002


async def serve(app: App, stop: asyncio.Event) -> None:
    channel = app.telegram()
    try:
        await warm_up(app.tutor.services)
        await channel.start()
        _prepare_whisper(app)
        await app.database.empty_journal()
        helpers = asyncio.create_task(start_helpers(app.tutor.services))
        tasks = [asyncio.create_task(work) for work in (_receive(app, channel), _keep_house(app, channel), stop.wait())]
        done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in (*running, helpers):
            task.cancel()
        await asyncio.gather(*running, helpers, return_exceptions=True)
        await channel.drain(DRAIN_SECONDS)
        for task in done:
            task.result()
        structlog.get_logger().info("stopped")
    finally:
        await channel.bot.shutdown()


async def _receive(app: App, channel: Telegram) -> None:
    settings = app.settings
    if not settings.yidian_webhook_url:
        return await channel.poll()
    from bot.channels.telegram import webhook

    where = webhook.Webhook(
        url=settings.yidian_webhook_url,
        secret=settings.yidian_webhook_secret.get_secret_value(),
        host=settings.yidian_webhook_host,
        port=settings.yidian_webhook_port,
    )
    await webhook.serve(channel, where)


def _prepare_whisper(app: App) -> None:
    """Fetch its model now, so that it is there for the first voice note."""
    if app.wanted_whisper:
        app.wanted_whisper.prepare_in_background()


async def _keep_house(app: App, channel: Telegram) -> None:
    while True:
        try:
            await housekeeping(app, channel, datetime.now(UTC))
        except (OSError, sqlite3.Error) as error:
            structlog.get_logger().error("housekeeping_failed", kind=type(error).__name__)
        await asyncio.sleep(HOUSEKEEPING_SECONDS)


async def housekeeping(app: App, channel: Telegram, now: datetime) -> None:
    channel.recover()
    app.tutor.examiner.start_if_due()
    await channel.dispatcher.post_notices(now, channel.may_write_to)
    if now.minute == 0 or not backups.has_daily(app.data_dir, now):
        await app.database.write(lambda db: queues.prune(db, now.timestamp()))
        await app.database.write(lambda db: conversation.expire(db, now.timestamp()))
        await app.database.write(lambda db: learners.release_spending(db, now.timestamp()))
        await in_thread(_tidy, app, now)


def _tidy(app: App, now: datetime) -> None:
    """Old files go first, since the backup may need their room."""
    if not backups.has_daily(app.data_dir, now):
        for path in upkeep.expired(app.data_dir, app.cache_dir, app.lexicon.path, app.retention, now.timestamp()):
            path.unlink(missing_ok=True)
        backups.save(app.data_dir, backups.path_for(app.data_dir, "daily", now), with_recordings=False)


def run(app: App) -> None:
    async def until_signalled() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            await serve(app, stop)
        finally:
            worker.stop_helpers()
            await app.close()

    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    with upkeep.only_bot(app.data_dir):
        asyncio.run(until_signalled())
