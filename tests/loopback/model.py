"""An OpenAI-compatible server with queued replies, which can behave as each provider is documented to."""

import asyncio
import json

from aiohttp import web

from tests.loopback.server import Server

STALL = object()
PIECE = 12


class Raw:
    def __init__(self, status, body, **headers):
        self.status, self.body, self.headers = status, body, headers


class ToolCall:
    def __init__(self, name, **arguments):
        self.message = {
            "content": None,
            "tool_calls": [
                {"id": "c1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            ],
        }


class Reply:
    """A message with fields of a provider's own, or another way of ending. With none, its stream breaks off."""

    def __init__(self, finish_reason="stop", **message):
        self.finish_reason, self.message = finish_reason, message


def refusal(message, status=400, **more):
    return Raw(status, {"error": {"message": message, **more}})


def _format(body):
    return body.get("response_format", {}).get("type")


def _openai(body):
    if "max_tokens" in body:
        return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if "reasoning_effort" in body:
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    return "tools" in body and refusal("Function tools are not supported here. Set reasoning_effort to 'none'.")


def _filtering(message, **more):
    def objects_to(body):
        if "FILTERED" in json.dumps(body["messages"]):
            return refusal(message, **more)
        return _format(body) == "json_schema" and refusal("This response_format type is unavailable now")

    return objects_to


def _gemini(body):
    return "tools" in body and _format(body) and refusal("Function calling with a response mime type is unsupported")


def _claude(body):
    strict = [tool["function"] for tool in body.get("tools", []) if tool["function"].get("strict")]
    return "minimum" in json.dumps(strict) and refusal(
        "For 'integer' type, properties maximum, minimum are not supported"
    )


def _openrouter(body):
    if "tools" in body:
        return refusal("No endpoints found that support tool use.", 404)
    return _format(body) and refusal("No endpoints found that can handle the requested parameters.", 404)


def _small_context(body):
    is_too_large = body.get("max_tokens", body.get("max_completion_tokens", 0)) > 2000
    return is_too_large and refusal("'max_tokens' is too large: this model's maximum context length is 8192")


PROVIDERS = {
    "openai": _openai,
    "deepseek": _filtering("Content Exists Risk"),
    "qwen": _filtering("Input data may contain inappropriate content.", code="data_inspection_failed"),
    "unnamed filter": _filtering("Request blocked."),
    "gemini": _gemini,
    "claude": _claude,
    "openrouter": _openrouter,
    "small context": _small_context,
    "no streams": lambda body: body.get("stream") and refusal("stream is not supported"),
}


def task_of(request):
    """The name of a request's schema, or "prose"."""
    return request.get("response_format", {}).get("json_schema", {}).get("name", "prose")


class ModelServer(Server):
    """A reply is text, a dict to send as JSON, a function of the prompt's data, or one of the classes above.

    `by_schema` has the replies to the schemas that it names, and "prose" to requests with none.
    """

    def __init__(self):
        self.replies, self.requests, self.refuses = [], [], set()
        self.by_schema = {}
        self.default = "I have nothing to add."
        self.transcript = {"text": "", "logprobs": [{"logprob": -0.05}]}
        self.seconds_a_piece = 0
        self.usage = {"prompt_tokens": 100, "completion_tokens": 20}

    @property
    def settings(self):
        return {
            "openai_base_url": f"http://{self.address}/v1",
            "openai_model": "test-model",
            "openai_api_key": "sk-SECRET-key",
            "yidian_model_jobs": "all",
        }

    def objects_to(self, body):
        """A test replaces this with one of `PROVIDERS`, or its own reason for refusing a request."""

    def data(self, index=-1):
        """A request's JSON or, for prose, its last message."""
        messages = self.requests[index]["messages"]
        is_json = "Reply with one JSON object" in messages[0]["content"]
        return json.loads(messages[1]["content"]) if is_json else messages[-1]["content"]

    async def handle(self, request):
        if request.path.endswith("/transcriptions"):
            form = await request.post()
            self.requests.append({"upload": form["file"].filename, "fields": set(form)})
            return web.json_response(self.transcript)
        body = await request.json()
        self.requests.append(body)
        reply = self._reply_to(body)
        reply = await reply if asyncio.iscoroutine(reply) else reply
        if reply is STALL:
            await asyncio.sleep(60)
        if isinstance(reply, Raw):
            text = reply.body if isinstance(reply.body, str) else json.dumps(reply.body)
            headers = {"retry-after-ms": "1"} | reply.headers
            return web.Response(status=reply.status, text=text, content_type="application/json", headers=headers)
        if not isinstance(reply, ToolCall | Reply):
            reply = Reply(content=json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply)
        finish_reason = getattr(reply, "finish_reason", "stop")
        if body.get("stream"):
            return await self._stream(request, reply.message, finish_reason)
        choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", **reply.message}}
        return web.json_response({"id": "1", "object": "chat.completion", "choices": [choice], "usage": self.usage})

    def _reply_to(self, body):
        if refused := self.refuses & {_format(body), "tools" if "tools" in body else None}:
            return refusal(f"{refused.pop()} is unavailable")
        if objection := self.objects_to(body):
            return objection if isinstance(objection, Raw) else refusal(objection)
        if task_of(body) in self.by_schema:
            reply = self.by_schema[task_of(body)]
        else:
            reply = self.replies.pop(0) if self.replies else self.default
        return reply(self.data()) if callable(reply) else reply

    async def _stream(self, request, message, finish_reason):
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in _deltas(message)]
        if finish_reason:
            chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish_reason}]})
            chunks.append({"choices": [], "usage": self.usage})
        for chunk in chunks:
            await asyncio.sleep(self.seconds_a_piece)
            await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
        await response.write(b"data: [DONE]\n\n")
        return response


def _deltas(message):
    for name, value in message.items():
        if name == "tool_calls":
            for index, call in enumerate(value):
                arguments = call["function"]["arguments"]
                yield {name: [call | {"index": index, "function": call["function"] | {"arguments": arguments[:3]}}]}
                yield {name: [{"index": index, "function": {"arguments": arguments[3:]}}]}
        elif isinstance(value, str):
            yield from ({name: value[start : start + PIECE]} for start in range(0, len(value), PIECE))
