"""What ten days with a model send, and how quickly a prepared story arrives beside a shipped one."""

import asyncio
import json
import statistics
import tempfile
import time
from itertools import takewhile
from pathlib import Path

from benchmarks.common import share, spread
from bot.orchestrator.model import estimate_tokens
from tests.bot.orchestrator.test_proposals import STORY
from tests.loopback.model import ModelServer
from tests.support.chat import Chat, make_app
from tests.support.days import DAYS
from tests.support.replays import replay


def as_sent(request: dict) -> str:
    """All that a server counts, in the order in which it caches."""
    parts = [request.get("tools"), request["response_format"], *(one["content"] for one in request["messages"])]
    return "".join(part if isinstance(part, str) else json.dumps(part, separators=(",", ":")) for part in parts if part)


async def requests(folder: Path) -> None:
    calls = []
    for name in DAYS:
        async with ModelServer() as model:
            app = make_app(folder / name, **model.settings)
            calls += (await replay(app, model, name))[1]
            await app.close()
    tokens = [estimate_tokens(as_sent(call.request)) for call in calls]
    print(f"{len(calls)} requests: median {statistics.median(tokens):.0f} tokens, largest {max(tokens)}")
    stable = []
    for schema in {call.schema for call in calls}:
        sent = [as_sent(call.request) for call in calls if call.schema == schema]
        if len(sent) > 1:
            shared = "".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, zip(*sent, strict=False)))
            stable += [len(shared.encode()) / len(one.encode()) for one in sent]
    print(f"The prefix that all requests of a kind share: median {statistics.median(stable):.0%} of a request")
    firsts = [call for call in calls if not call.is_retry and "tool" not in call.reply]
    print("Accepted at the first try:", share(not call.was_rejected for call in firsts))
    print("Accepted on the retry:", share(not call.was_rejected for call in calls if call.is_retry))
    to_tutor = [call for call in calls if call.schema == "TutorProposal"]
    asides = sum(len(call.request["messages"]) == 2 for call in to_tutor)
    print(f"{asides} questions and requests took {len(to_tutor)} calls")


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
