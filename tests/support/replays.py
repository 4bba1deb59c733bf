"""Play a day of study, or the test of jobs, against a model's recorded replies. They are kept by prompt, in order."""

import json
from pathlib import Path
from typing import NamedTuple

from bot.orchestrator.planner import prompt
from engine.files import shipped
from tests.loopback.model import ToolCall

RECORDED = Path(__file__).parent / "replies"
MISSING = "No reply was recorded."
TASKS = sorted(path.stem for path in shipped("prompts").glob("[a-z]*.md"))


class Call(NamedTuple):
    task: str
    request: dict
    reply: dict | str

    @property
    def is_retry(self):
        return self.request["messages"][-1]["content"].startswith("Rejected")


def task_of(request):
    return next(task for task in TASKS if prompt(task) in request["messages"][0]["content"])


def as_reply(recorded):
    is_a_call = isinstance(recorded, dict) and "tool" in recorded
    return ToolCall(recorded["tool"], **recorded.get("arguments", {})) if is_a_call else recorded


def play_from(model, name):
    """Have the server answer from a recording. Gives the calls, as they are made, and the replies that are left."""
    waiting = json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    calls = []

    def answer(_):
        task = task_of(model.requests[-1])
        calls.append(Call(task, model.requests[-1], (waiting.get(task) or [MISSING]).pop(0)))
        return as_reply(calls[-1].reply)

    model.default = answer
    return calls, waiting
