"""One exchange with an OpenAI-compatible model: tool calls in a bounded loop, then a JSON proposal."""

import inspect
import json
import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar, cast

import structlog
from pydantic import BaseModel, Field, ValidationError

from bot.orchestrator.dialects import Dialect, Manners
from bot.orchestrator.endpoint import Endpoint, RequestRefused, sdk, translated_errors
from bot.orchestrator.tools import Toolbox, without_titles
from engine.content.loading import first_problem
from engine.errors import AuthFailed, BackendFailed
from engine.health import Health
from engine.store.usage import Meter

P = TypeVar("P", bound=BaseModel)
T = TypeVar("T")
# Turns a proposal into what the tutor uses, or raises Rejected. It is async if it has text checked.
Guard = Callable[[P], Awaitable[T] | T]
TOOL_ROUNDS = 4
CALLS_A_ROUND = 5
OUT_OF_TOKENS = (
    "The model reached its token limit before it answered, perhaps by thinking. "
    "Turn thinking off, or raise max_tokens, in YIDIAN_MODEL_OPTIONS."
)
_ABOUT_THE_PROMPT = re.compile("context|too long|content.?(filter|policy|management)", re.IGNORECASE)


class LearnerMayBeUnsafe(Exception):
    """A model has noticed something in the learner's words. It ends the turn's teaching."""


class Watchful(BaseModel):
    """A proposal on a learner's own words."""

    learner_may_be_unsafe: bool = Field(default_factory=bool)


class Rejected(Exception):
    """A guard's reason. It goes back to the model, and is never an outage."""


@dataclass
class Request(Generic[P, T]):
    """One thing to ask of a model."""

    task: str
    instructions: str
    data: dict[str, Any]
    schema: type[P]
    guard: Guard[P, T]
    tools: Toolbox | None = None
    # Whether a reply shows that the model fears for the learner.
    is_alarmed: Callable[[str], bool] | None = None

    async def accept(self, content: str) -> T:
        """What the guard makes of a model's reply."""
        if self.is_alarmed and self.is_alarmed(content.rpartition("</think>")[2]):
            raise LearnerMayBeUnsafe
        guarded = self.guard(_parse(content, self.schema))
        return cast(T, await guarded if inspect.isawaitable(guarded) else guarded)


def estimate_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // 3


class _Reply(NamedTuple):
    """A model's message."""

    content: str
    calls: list[dict[str, Any]]
    # As it must go back: some servers refuse their own message without its reasoning or signatures.
    whole: dict[str, Any]


class Model:
    """One model on one server."""

    def __init__(self, endpoint: Endpoint, name: str, deadline: float, options: Mapping[str, Any] = {}) -> None:
        self.endpoint = endpoint
        self.name = name
        self._deadline = deadline
        self.manners = Manners(endpoint.url, options)
        self.health = Health("The model")

    async def propose(self, request: Request[P, T], meter: Meter) -> T:
        meter.check("model")
        await self.endpoint.client()
        async with self.health.call(self._deadline):
            try:
                return await self._converse(request, meter)
            except (Rejected, LearnerMayBeUnsafe) as error:
                rejection = error
        raise rejection

    async def _converse(self, request: Request[P, T], meter: Meter) -> T:
        """A rejected proposal goes back once, with the reason."""
        shape = json.dumps(_strict_schema(request.schema), ensure_ascii=False, separators=(",", ":"))
        instructions = f"{request.instructions}\n\nReply with one JSON object and nothing else. Its schema:\n{shape}"
        messages: list[Any] = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps(request.data, ensure_ascii=False, separators=(",", ":"))},
        ]
        reply = await self._answer(request, messages, meter)
        try:
            return await request.accept(reply.content)
        except Rejected as reason:
            structlog.get_logger().info("proposal_rejected", task=request.task)
            messages.append(reply.whole | {"content": reply.content[:4000]})
            messages.append({"role": "user", "content": f"Rejected: {reason} Send corrected JSON."})
        return await request.accept((await self._answer(request, messages, meter)).content)

    async def _answer(self, request: Request[Any, Any], messages: list[Any], meter: Meter) -> _Reply:
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            reply = await self._complete(request, messages, meter, with_tools=rounds_left > 0)
            if not reply.calls or request.tools is None:
                return reply
            messages.append(reply.whole | {"tool_calls": reply.calls})
            for call in reply.calls:
                result = request.tools.run(call["function"]["name"], call["function"]["arguments"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        raise Rejected("Too many tool calls.")

    async def _complete(
        self, request: Request[Any, Any], messages: list[Any], meter: Meter, with_tools: bool
    ) -> _Reply:
        """The reply, in the first dialect that the server takes."""
        try:
            meter.check("model")
        except BackendFailed as spent:
            raise Rejected(str(spent)) from None
        for dialect in self.manners.dialects_to_try():
            try:
                reply = await self._insist(
                    request, messages, meter, dialect._replace(tools=dialect.tools and with_tools)
                )
            except RequestRefused as error:
                if _ABOUT_THE_PROMPT.search(str(error.details["said"])):
                    raise Rejected("The server refused this prompt: too long, or filtered.") from None
                if any(message["role"] == "tool" for message in messages):
                    # It took this dialect a moment ago, so what it refuses is the history.
                    messages[:] = [one for one in messages if one["role"] != "tool" and "tool_calls" not in one]
                    return await self._complete(request, messages, meter, with_tools=False)
                refusal = error
            else:
                self.manners.settle_on(dialect)
                return reply
        raise AuthFailed(f"{refusal} It took no form of request. Check OPENAI_MODEL and YIDIAN_MODEL_OPTIONS.")

    async def _insist(self, request: Request[Any, Any], messages: list[Any], meter: Meter, dialect: Dialect) -> _Reply:
        """Send again for as long as a refusal names a field to change."""
        while True:
            try:
                return await self._send(request, messages, meter, dialect)
            except RequestRefused as error:
                if not self.manners.learn_from(str(error.details["said"])):
                    raise

    def _options(self, request: Request[Any, Any], dialect: Dialect) -> dict[str, Any]:
        options: dict[str, Any] = {"extra_body": self.manners.fields()}
        if dialect.response_format:
            options["response_format"] = {"type": dialect.response_format}
        if dialect.response_format == "json_schema":
            schema = {"name": request.schema.__name__, "strict": True, "schema": _strict_schema(request.schema)}
            options["response_format"]["json_schema"] = schema
        if dialect.tools and request.tools:
            options["tools"] = request.tools.definitions()
        return options

    async def _send(self, request: Request[Any, Any], messages: list[Any], meter: Meter, dialect: Dialect) -> _Reply:
        client = await self.endpoint.client()
        options = self._options(request, dialect)
        started = time.monotonic()
        tokens = _Tokens(prompt_tokens=0, completion_tokens=0)
        outcome = "failed"
        try:
            with translated_errors("OPENAI_MODEL"):
                completion = await client.chat.completions.create(model=self.name, messages=messages, **options)
                reply = _reply(completion.choices[0].message)
                outcome = str(completion.choices[0].finish_reason)
                tokens = _tokens(completion.usage, messages, reply.content)
        finally:
            detail = {"task": request.task, "model": self.name, **tokens._asdict(), "outcome": outcome}
            structlog.get_logger().info("model_call", seconds=round(time.monotonic() - started, 2), **detail)
            await meter.spend("model", sum(tokens), **detail)
        if outcome == "length" and not reply.content.rstrip("` \n").endswith("}"):
            raise BackendFailed(OUT_OF_TOKENS)
        return reply


def _reply(message: Any) -> _Reply:
    content = message.content if isinstance(message.content, str) else ""
    calls = [_tool_call(call) for call in (message.tool_calls or [])[:CALLS_A_ROUND]]
    return _Reply(
        content, calls, whole={**(message.model_extra or {}), "role": "assistant", "content": content or None}
    )


class _Tokens(NamedTuple):
    """What one call cost."""

    prompt_tokens: int
    completion_tokens: int


def _tokens(usage: Any, messages: list[Any], content: str) -> _Tokens:
    """Some servers count nothing."""
    if usage and usage.prompt_tokens and usage.completion_tokens:
        return _Tokens(usage.prompt_tokens, usage.completion_tokens)
    return _Tokens(estimate_tokens(str(messages)), estimate_tokens(content))


def _tool_call(call: Any) -> dict[str, Any]:
    arguments = call.function.arguments
    function = {
        "name": str(call.function.name),
        "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments),
    }
    return {**(call.model_extra or {}), "id": str(call.id), "type": "function", "function": function}


def _strict_schema(schema: type[BaseModel]) -> Any:
    return without_titles(sdk().pydantic_function_tool(schema)["function"]["parameters"])


def _parse(content: str, schema: type[P]) -> P:
    """Models wrap their JSON in fences, chatter and thinking."""
    content = content.rpartition("</think>")[2]
    try:
        return schema.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError as error:
        raise Rejected(f"That is not JSON of the schema ({first_problem(error)}).") from None
