"""Play a day of study against a model's recorded replies. They are kept by schema, in the order of their calls."""

import json
from pathlib import Path
from typing import NamedTuple

from tests.loopback.model import ToolCall
from tests.support.days import live_through

RECORDED = Path(__file__).parent / "replies"


class Call(NamedTuple):
    schema: str
    request: dict
    reply: dict
    is_retry: bool
    was_rejected: bool


def _is_retry(request):
    return request["messages"][-1]["content"].startswith("Rejected")


async def replay(app, model, name):
    """Gives the learner and the calls."""
    waiting = json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    given = []

    def answer(_):
        schema = model.requests[-1]["response_format"]["json_schema"]["name"]
        reply = waiting[schema].pop(0)
        given.append((schema, model.requests[-1], reply))
        return ToolCall(reply["tool"], **reply.get("arguments", {})) if "tool" in reply else reply

    model.default = answer
    chat = await live_through(app, name)
    assert not any(waiting.values()), "The day no longer makes the calls that were recorded."
    calls = []
    for place, (schema, request, reply) in enumerate(given):
        following = [later for _, later, _ in given[place + 1 : place + 2]]
        calls.append(Call(schema, request, reply, _is_retry(request), any(map(_is_retry, following))))
    return chat, calls
