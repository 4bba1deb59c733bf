"""What ten days with a model send, and how quickly a prepared story arrives beside a shipped one."""

import asyncio
import json
import statistics
import tempfile
import time
from collections import Counter
from itertools import pairwise, takewhile
from pathlib import Path

from benchmarks.common import share, spread
from bot.orchestrator.requests import estimate_tokens
from tests.bot.orchestrator.test_proposals import STORY
from tests.loopback.model import ModelServer
from tests.support.chat import Chat, make_app
from tests.support.days import DAYS, live_through
from tests.support.replays import play_from


def as_sent(request: dict) -> str:
    """All that a server counts, in the order in which it caches."""
    parts = [request.get("tools"), *(one["content"] for one in request["messages"])]
    return "".join(part if isinstance(part, str) else json.dumps(part, separators=(",", ":")) for part in parts if part)


def shared_start(earlier: bytes, later: bytes) -> float:
    """The share of the later request that repeats the start of the earlier one."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(earlier, later, strict=False))
    return len(list(same)) / len(later)


async def requests(folder: Path) -> None:
    calls = []
    repeated = []
    for name in DAYS:
        async with ModelServer() as model:
            app = make_app(folder / name, **model.settings)
            made, _ = play_from(model, name)
            await live_through(app, name)
            await app.close()
        calls += made
        for task in ("tutor", "chat"):
            sent = [as_sent(call.request).encode() for call in made if call.task == task]
            repeated += [shared_start(*pair) for pair in pairwise(sent)]
    tokens = [estimate_tokens(as_sent(call.request)) for call in calls]
    print(f"{len(calls)} requests: median {statistics.median(tokens):.0f} tokens, largest {max(tokens)}")
    print(f"{len(repeated)} follow-ups: a median of {statistics.median(repeated):.0%} repeats the request before")
    print("Sent again after a rejection:", share(call.is_retry for call in calls))
    print("By prompt:", dict(Counter(call.task for call in calls)))


async def stories(folder: Path) -> None:
    async with ModelServer() as model:
        model.default = lambda _: (
            STORY | {"title": {"chinese": "蛋糕" + "好" * (len(model.requests) % 20), "english": "Cake"}}
        )
        chats = {
            "prepared": Chat(make_app(folder / "with", **model.settings)),
            "shipped": Chat(make_app(folder / "without")),
        }
        seconds = {name: [] for name in chats}
        for chat in chats.values():
            chat.know_first(300)
            chat.waits_for_background = False
        for _ in range(31):
            for name, chat in chats.items():
                started = time.perf_counter()
                await chat.send(button="/story")
                seconds[name].append(time.perf_counter() - started)
                await chat.app.tutor.services.background.finish()
        assert "蛋糕" in chats["prepared"].last
        for name, chat in chats.items():
            print(f"A {name} story:", spread(seconds[name][1:]))
            await chat.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(requests(Path(scratch)))
        asyncio.run(stories(Path(scratch)))
