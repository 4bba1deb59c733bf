"""Yidian with a heartbeat on its event loop. Each late beat is written to `held.txt`, in seconds."""

import asyncio
import time
from pathlib import Path

from bot.__main__ import start
from bot.channels.telegram.channel import Telegram

BEAT_SECONDS = 0.001
WORTH_NOTING_SECONDS = 0.005
poll = Telegram.poll


async def heartbeat() -> None:
    with Path("held.txt").open("w", buffering=1) as notes:
        while True:
            started = time.perf_counter()
            await asyncio.sleep(BEAT_SECONDS)
            late = time.perf_counter() - started - BEAT_SECONDS
            if late > WORTH_NOTING_SECONDS:
                print(late, file=notes)


async def watched_poll(channel: Telegram) -> None:
    await asyncio.gather(heartbeat(), poll(channel))


if __name__ == "__main__":
    Telegram.poll = watched_poll
    start()
