"""An OpenAI-compatible server with queued replies."""

import asyncio
import json

from aiohttp import web

from tests.loopback.server import Server

STALL = object()


class Raw:
    def __init__(self, status, body):
        self.status, self.body = status, body


class ToolCall:
    def __init__(self, name, **arguments):
        self.message = {
            "content": None,
            "tool_calls": [
                {"id": "c1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            ],
        }


class Reply:
    """A message with fields of a provider's own, or another way of ending."""

    def __init__(self, finish_reason="stop", **message):
        self.finish_reason, self.message = finish_reason, message


class ModelServer(Server):
    """A reply is text, a dict to send as JSON, a function of the prompt's data, or one of the classes above."""

    def __init__(self):
        self.replies, self.requests, self.refuses = [], [], set()
        self.default = "I have nothing to add."
        self.transcript = {"text": "", "logprobs": [{"logprob": -0.05}]}

    @property
    def settings(self):
        return {
            "openai_base_url": f"http://{self.address}/v1",
            "openai_model": "test-model",
            "openai_api_key": "sk-SECRET-key",
        }

    def objects_to(self, body):
        """A test replaces this with a provider's reason for refusing a request."""

    def data(self, index=-1):
        return json.loads(self.requests[index]["messages"][1]["content"])

    async def handle(self, request):
        if request.path.endswith("/transcriptions"):
            form = await request.post()
            self.requests.append({"upload": form["file"].filename, "fields": set(form)})
            return web.json_response(self.transcript)
        body = await request.json()
        self.requests.append(body)
        if refused := self.refuses & {
            body.get("response_format", {}).get("type"),
            "tools" if "tools" in body else None,
        }:
            return web.json_response({"error": {"message": f"{refused.pop()} is unavailable"}}, status=400)
        if objection := self.objects_to(body):
            return web.json_response({"error": {"message": objection}}, status=400)
        reply = self.replies.pop(0) if self.replies else self.default
        reply = reply(self.data()) if callable(reply) else reply
        if reply is STALL:
            await asyncio.sleep(60)
        if isinstance(reply, Raw):
            return web.Response(
                status=reply.status,
                text=reply.body if isinstance(reply.body, str) else json.dumps(reply.body),
                content_type="application/json",
            )
        message = (
            reply.message
            if isinstance(reply, ToolCall | Reply)
            else {"content": json.dumps(reply) if isinstance(reply, dict) else reply}
        )
        choice = {
            "index": 0,
            "finish_reason": getattr(reply, "finish_reason", "stop"),
            "message": {"role": "assistant", **message},
        }
        return web.json_response(
            {
                "id": "1",
                "object": "chat.completion",
                "choices": [choice],
                "usage": {"prompt_tokens": 100, "completion_tokens": 20},
            }
        )
