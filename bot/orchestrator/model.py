"""One exchange with an OpenAI-compatible model: tool calls in a bounded loop, then a JSON proposal."""

import json
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import structlog
from pydantic import BaseModel, ValidationError

from bot.orchestrator.endpoint import Endpoint, RequestRefused, translated_errors
from bot.orchestrator.tools import Toolbox
from engine.content.loading import first_problem
from engine.errors import BackendFailed
from engine.health import Health
from engine.store.usage import Meter

P = TypeVar("P", bound=BaseModel)
T = TypeVar("T")
TOOL_ROUNDS, CALLS_A_ROUND = 4, 5
MAX_TOKENS, MAX_TOKENS_WITH_REASONING = 1500, 6000
# What servers accept differs, so each refusal steps down this list: (response format, tools).
DIALECTS = [("json_schema", True), ("json_object", True), ("json_schema", False), ("json_object", False), ("", False)]


class Rejected(Exception):
    """A guard's reason. It goes back to the model, and is never an outage."""


@dataclass
class Request(Generic[P, T]):
    """`guard` turns a proposal into what the tutor uses, or raises Rejected."""

    task: str
    instructions: str
    data: dict[str, Any]
    schema: type[P]
    guard: Callable[[P], T]
    tools: Toolbox | None = None


def estimate_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // 3


class Model:
    def __init__(self, endpoint: Endpoint, name: str, deadline: float) -> None:
        self.endpoint, self.name, self._deadline = endpoint, name, deadline
        self._dialect = 0
        self.health = Health("The model")

    async def propose(self, request: Request[P, T], meter: Meter) -> T:
        meter.check("model")
        await self.endpoint.client()
        async with self.health.call(self._deadline):
            try:
                return await self._converse(request, meter)
            except Rejected as error:
                rejection = error
        raise rejection

    async def _converse(self, request: Request[P, T], meter: Meter) -> T:
        shape = json.dumps(_strict_schema(request.schema), ensure_ascii=False, separators=(",", ":"))
        messages: list[Any] = [
            {
                "role": "system",
                "content": (
                    f"{request.instructions}\n\nReply with one JSON object and nothing else. Its schema:\n{shape}"
                ),
            },
            {"role": "user", "content": json.dumps(request.data, ensure_ascii=False)},
        ]
        content = await self._answer(request, messages, meter)
        try:
            return request.guard(_parse(content, request.schema))
        except Rejected as reason:
            structlog.get_logger().info("proposal_rejected", task=request.task)
            messages += [
                {"role": "assistant", "content": content[:4000]},
                {"role": "user", "content": f"Rejected: {reason} Send corrected JSON."},
            ]
        return request.guard(_parse(await self._answer(request, messages, meter), request.schema))

    async def _answer(self, request: Request[Any, Any], messages: list[Any], meter: Meter) -> str:
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            content, calls = await self._complete(request, messages, meter, with_tools=rounds_left > 0)
            if not calls or request.tools is None:
                return content
            messages.append({"role": "assistant", "content": content or None, "tool_calls": calls})
            for call in calls:
                result = request.tools.run(call["function"]["name"], call["function"]["arguments"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        raise Rejected("Too many tool calls.")

    async def _complete(
        self, request: Request[Any, Any], messages: list[Any], meter: Meter, with_tools: bool
    ) -> tuple[str, list[Any]]:
        try:
            meter.check("model")
        except BackendFailed as spent:
            raise Rejected(str(spent)) from None
        dialect = self._dialect
        while True:
            try:
                found = await self._send(
                    request, messages, meter, DIALECTS[dialect][0], with_tools and DIALECTS[dialect][1]
                )
            except RequestRefused as refusal:
                if re.search(
                    "context|too long|content.?(filter|policy|management)", str(refusal.details["said"]), re.IGNORECASE
                ):
                    raise Rejected("The server refused this prompt: too long, or filtered.") from None
                dialect += 1
                if dialect == len(DIALECTS):
                    raise BackendFailed(f"{refusal} Check OPENAI_MODEL.") from None
            else:
                self._dialect = dialect
                return found

    def _options(self, request: Request[Any, Any], form: str, with_tools: bool) -> dict[str, Any]:
        options: dict[str, Any] = {"max_tokens": MAX_TOKENS}
        if ".openai." in self.endpoint.url:
            options = {"max_completion_tokens": MAX_TOKENS_WITH_REASONING}
        if form:
            options["response_format"] = {"type": form}
        if form == "json_schema":
            schema = {"name": request.schema.__name__, "strict": True, "schema": _strict_schema(request.schema)}
            options["response_format"]["json_schema"] = schema
        if with_tools and request.tools:
            options["tools"] = request.tools.definitions()
        return options

    async def _send(
        self, request: Request[Any, Any], messages: list[Any], meter: Meter, form: str, with_tools: bool
    ) -> tuple[str, list[Any]]:
        options = self._options(request, form, with_tools)
        started, client = time.monotonic(), await self.endpoint.client()
        usage, outcome = (0, 0), "failed"
        try:
            with translated_errors("OPENAI_MODEL"):
                reply = await client.chat.completions.create(model=self.name, messages=messages, **options)
                message, outcome = reply.choices[0].message, str(reply.choices[0].finish_reason)
                content = message.content if isinstance(message.content, str) else ""
                counted = reply.usage and (reply.usage.prompt_tokens, reply.usage.completion_tokens)
                usage = (
                    counted if counted and all(counted) else (estimate_tokens(str(messages)), estimate_tokens(content))
                )
                return content, [_tool_call(call) for call in (message.tool_calls or [])[:CALLS_A_ROUND]]
        finally:
            detail = {
                "task": request.task,
                "model": self.name,
                "prompt_tokens": usage[0],
                "completion_tokens": usage[1],
                "outcome": outcome,
            }
            structlog.get_logger().info("model_call", seconds=round(time.monotonic() - started, 2), **detail)
            await meter.spend("model", sum(usage), **detail)


def _tool_call(call: Any) -> dict[str, Any]:
    arguments = call.function.arguments
    function = {
        "name": str(call.function.name),
        "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
    }
    return {"id": str(call.id), "type": "function", "function": function}


def _strict_schema(schema: type[BaseModel]) -> dict[str, object]:
    import openai

    return openai.pydantic_function_tool(schema)["function"]["parameters"]


def _parse(content: str, schema: type[P]) -> P:
    """Models wrap their JSON in fences, chatter and thinking."""
    content = content.rpartition("</think>")[2]
    try:
        return schema.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError as error:
        raise Rejected(f"That is not JSON of the schema ({first_problem(error)}).") from None
