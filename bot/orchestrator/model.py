"""One exchange with an OpenAI-compatible model: tool calls in a bounded loop, then prose or a JSON proposal."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from typing import Any

import structlog
from pydantic import BaseModel

from bot.orchestrator.endpoint import Endpoint, PromptRefused, RequestRefused, sdk, translated_errors
from bot.orchestrator.precedence import Precedence
from bot.orchestrator.providers import Form, body_fields, provider_at
from bot.orchestrator.replies import Reply
from bot.orchestrator.requests import ChatMessage, LearnerMayBeUnsafe, Rejected, Request, T, as_json, estimate_tokens
from bot.orchestrator.tools import without_titles
from engine.errors import AuthFailed, BackendFailed
from engine.health import Health
from engine.ids import digest
from engine.store.usage import Meter

TOOL_ROUNDS = 4
# For a passing 429 or 503. The client follows Retry-After.
RETRIES = 2
HOSTED_SILENCE = 30
# A local server is silent while it loads the model and reads the prompt.
LOCAL_SILENCE = 120
# A reply may take this many of those deadlines in all.
LONGEST_IN_SILENCES = 6
LONGEST_REPLY = 24_000
# A refusal may have been a passing fault, so the fullest form is tried again after this long.
FORM_KEPT_SECONDS = 3600
OUT_OF_TOKENS = (
    "The model reached its token limit before it answered, perhaps by thinking. "
    "Turn thinking off, or raise max_tokens, in YIDIAN_MODEL_OPTIONS."
)
REFUSED_PROMPT = "The server refused this prompt: too long, or filtered."
_HARMLESS = [{"role": "user", "content": "Reply with the shortest JSON that you can."}]


class Model:
    """One model on one server."""

    def __init__(
        self,
        endpoint: Endpoint,
        name: str,
        silence: float | None = None,
        options: Mapping[str, Any] = {},
        has_every_job: bool = False,
    ) -> None:
        self.endpoint = endpoint
        self.name = name
        self.provider = provider_at(endpoint.url)
        self.form = self.provider.form
        self.health = Health("The model")
        # The operator vouches for it, so it is not tested.
        self.has_every_job = has_every_job
        # What its test results are kept under.
        self.key = digest(as_json([endpoint.url, name, dict(options)]))
        self._options = options
        self._silence = silence or (LOCAL_SILENCE if self.provider.is_local else HOSTED_SILENCE)
        self._form_changed_at = 0.0
        self._precedence = Precedence()

    async def propose(self, request: Request[T], meter: Meter) -> T:
        meter.check("model")
        await self.endpoint.client()
        goes_first = self.provider.is_local and not request.in_background
        async with self.health.call(None):
            try:
                with self._precedence.first() if goes_first else nullcontext():
                    return await self._converse(request, meter)
            except (Rejected, LearnerMayBeUnsafe) as error:
                rejection = error
        raise rejection

    async def _converse(self, request: Request[T], meter: Meter) -> T:
        """A rejected proposal goes back once, with the reason."""
        messages = list(request.messages)
        reply = await self._answer(request, messages, meter)
        try:
            return await request.accept(reply.content)
        except Rejected as reason:
            structlog.get_logger().info("proposal_rejected", task=request.task)
            messages.append(replace(reply, content=reply.content[:4000], _calls={}).as_message())
            messages.append({"role": "user", "content": f"Rejected: {reason} Send it again, put right."})
        return await request.accept((await self._answer(request, messages, meter)).content)

    async def _answer(self, request: Request[Any], messages: list[ChatMessage], meter: Meter) -> Reply:
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            reply = await self._complete(request if rounds_left else replace(request, tools=None), messages, meter)
            if not reply.calls or request.tools is None:
                return reply
            messages.append(reply.as_message())
            for call in reply.calls:
                result = request.tools.run(call["function"]["name"], call["function"]["arguments"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        raise Rejected("Too many tool calls.")

    async def _complete(self, request: Request[Any], messages: list[ChatMessage], meter: Meter) -> Reply:
        """The reply, in the fullest form that the server takes."""
        try:
            meter.check("model")
        except BackendFailed as spent:
            raise Rejected(str(spent)) from None
        if time.monotonic() - self._form_changed_at > FORM_KEPT_SECONDS:
            self.form = self.provider.form
        form = self.form
        try:
            return await self._send(request, messages, meter, form)
        except RequestRefused:
            if not await self._takes(request, meter, form):
                return await self._in_a_plainer_form(request, messages, meter, form)
        without_calls = [one for one in messages if one["role"] != "tool" and "tool_calls" not in one]
        if without_calls == messages:
            raise Rejected(REFUSED_PROMPT)
        messages[:] = without_calls
        return await self._complete(replace(request, tools=None), messages, meter)

    async def _takes(self, request: Request[Any], meter: Meter, form: Form) -> bool:
        """Whether the server takes a harmless prompt in this form, so that what it refused was the prompt."""
        try:
            await self._send(replace(request, task="probe"), _HARMLESS, meter, form)
        except RequestRefused:
            return False
        return True

    async def _in_a_plainer_form(
        self, request: Request[Any], messages: list[ChatMessage], meter: Meter, refused: Form
    ) -> Reply:
        forms = refused.plainer(request.schema is not None, request.tools is not None)
        for form in forms:
            try:
                reply = await self._send(request, messages, meter, form)
            except RequestRefused:
                continue
            self.form = form
            self._form_changed_at = time.monotonic()
            return reply
        for form in forms:
            if await self._takes(request, meter, form):
                raise Rejected(REFUSED_PROMPT)
        raise AuthFailed("The model server took no form of request. Check OPENAI_MODEL and YIDIAN_MODEL_OPTIONS.")

    def _arguments(self, request: Request[Any], messages: list[ChatMessage], form: Form) -> dict[str, Any]:
        arguments: dict[str, Any] = {"model": self.name, "messages": messages}
        arguments["extra_body"] = body_fields(self.provider, form, self._options)
        if form.streams:
            arguments |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.tools and form.tools:
            arguments["tools"] = request.tools.definitions()
        elif request.schema and form.format == "json_schema":
            schema = {"name": request.schema.__name__, "strict": True, "schema": strict_schema(request.schema)}
            arguments["response_format"] = {"type": form.format, "json_schema": schema}
        elif request.schema and form.format == "json_object":
            arguments["response_format"] = {"type": form.format}
        return arguments

    async def _send(self, request: Request[Any], messages: list[ChatMessage], meter: Meter, form: Form) -> Reply:
        """One call, which is logged and paid for however it ends."""
        prompt_tokens = estimate_tokens(as_json(messages))
        cap = min(form.cap, meter.room - prompt_tokens)
        if cap <= 0:
            raise Rejected("The tokens allowed for this are spent.")
        arguments = self._arguments(request, messages, form._replace(cap=int(cap)))
        started = time.monotonic()
        reply = Reply()
        try:
            if request.in_background and self.provider.is_local:
                reply = await self._precedence.when_idle(lambda: self._receive(arguments))
            else:
                reply = await self._receive(arguments)
            # Some servers count nothing.
            reply.prompt_tokens = reply.prompt_tokens or prompt_tokens
            reply.completion_tokens = reply.completion_tokens or estimate_tokens(reply.content)
        except PromptRefused:
            raise Rejected(REFUSED_PROMPT) from None
        finally:
            tokens = {"prompt_tokens": reply.prompt_tokens, "completion_tokens": reply.completion_tokens}
            detail = {"task": request.task, "model": self.name, **tokens, "outcome": reply.finish_reason or "failed"}
            structlog.get_logger().info("model_call", seconds=round(time.monotonic() - started, 2), **detail)
            await meter.spend("model", sum(tokens.values()), **detail)
        _check_it_is_whole(reply, was_capped=cap < form.cap)
        return reply

    async def _receive(self, arguments: dict[str, Any]) -> Reply:
        """The deadline is on silence, so each piece that arrives puts it off."""
        client = (await self.endpoint.client()).with_options(max_retries=RETRIES)
        loop = asyncio.get_running_loop()
        latest = loop.time() + LONGEST_IN_SILENCES * self._silence
        reply = Reply()
        try:
            with translated_errors("OPENAI_MODEL"):
                call = client.chat.completions.with_streaming_response.create(**arguments)
                async with asyncio.timeout(self._silence) as deadline, call as response:
                    if "event-stream" not in response.headers.get("content-type", ""):
                        reply.take(await response.json())
                        reply.finish_reason = reply.finish_reason or "stop"
                        return reply
                    async for chunk in await response.parse():
                        deadline.reschedule(min(latest, loop.time() + self._silence))
                        reply.take(chunk.to_dict(warnings=False))
                        if len(reply.content) > LONGEST_REPLY:
                            reply.finish_reason = "length"
                            break
        except TimeoutError:
            raise BackendFailed(
                f"The model did not answer within {self._silence:.0f} s (YIDIAN_MODEL_TIMEOUT)."
            ) from None
        return reply


def _check_it_is_whole(reply: Reply, was_capped: bool) -> None:
    answer = reply.content.rpartition("</think>")[2].rstrip("` \n")
    if not reply.finish_reason:
        raise BackendFailed("The model server broke off its reply.")
    if reply.finish_reason == "content_filter":
        raise Rejected(REFUSED_PROMPT)
    if reply.finish_reason == "length" and not answer.endswith("}"):
        only_thought = not answer or answer.startswith("<think>")
        raise BackendFailed(OUT_OF_TOKENS) if only_thought and not was_capped else Rejected(OUT_OF_TOKENS)


@cache
def strict_schema(schema: type[BaseModel]) -> Any:
    return without_titles(sdk().pydantic_function_tool(schema)["function"]["parameters"])
