"""A Bot API server. It keeps updates until they are confirmed, as Telegram does, and checks every request."""

import asyncio
import itertools
import json
import time
from collections import defaultdict
from contextlib import suppress
from functools import cache

from aiohttp import web

from tests.loopback.server import Server
from tests.support.data import DATA

TOKEN = "123456:SECRET-token_value"
_SENDS = ("sendMessage", "sendVoice", "sendAudio", "sendPhoto", "sendDocument", "editMessageText")


@cache
def _spec():
    return json.loads((DATA / "telegram/api.json").read_text(encoding="utf-8")) if DATA else None


def _fits(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_fits(item, kind.removeprefix("Array of ")) for item in value)
    plain = {"String": str, "Integer": int, "Boolean": bool, "Float": float, "InputFile": bytes}
    if kind in plain:
        return isinstance(value, plain[kind])
    described = _spec()["types"][kind]
    if described.get("subtypes"):
        return any(_fits(value, subtype) for subtype in described["subtypes"])
    return isinstance(value, dict) and not _problems(value, described.get("fields", []))


def _problems(values, fields):
    named = {field["name"]: field for field in fields}
    missing = [f"{name} is missing" for name, field in named.items() if field["required"] and name not in values]
    return missing + [
        f"{name} is wrong"
        for name, value in values.items()
        if name not in named or not any(_fits(value, kind) for kind in named[name]["types"])
    ]


def _limits(values):
    for name, most in (("text", 4096), ("caption", 1024)):
        if name in values and not 0 < len(values[name].strip().encode("utf-16-le")) // 2 <= most:
            yield f"{name} is empty or too long"
    length = len((values.get("text") or values.get("caption", "")).encode("utf-16-le")) // 2
    for entity in values.get("entities", values.get("caption_entities", [])):
        if not 0 <= entity["offset"] < entity["offset"] + entity["length"] <= length:
            yield "an entity is outside its text"
    for button in buttons_of(values):
        if not 1 <= len(button["callback_data"].encode()) <= 64 or not button["text"].strip():
            yield "a button is wrong"


def buttons_of(message):
    return [button for row in message.get("reply_markup", {}).get("inline_keyboard", []) for button in row]


def text_of(messages):
    return "\n".join(message.get("text") or message.get("caption", "") for message in messages)


class BotApi(Server):
    def __init__(self, checked=True):
        self.updates, self.calls, self.violations, self.files = [], [], [], {}
        self.sent = defaultdict(list)
        self.failures = defaultdict(list)
        self.on_send = None
        self.has_webhook = False
        self.never_confirms = set()
        self._message_ids = itertools.count(1)
        self.last_id = time.time_ns() // 10**5 % 10**9
        self._checked, self._arrived = checked, asyncio.Event()

    def fail(self, method, status, description, times=1, **parameters):
        self.failures[method] += [
            {"ok": False, "error_code": status, "description": description, "parameters": parameters}
        ] * times

    def update(self, user, kind="message", chat="private", under=None, **content):
        """`under` is the id of the message whose button is pressed."""
        self.last_id += 1
        sender = {"id": user, "is_bot": False, "first_name": f"User{user}"}
        message = {
            "message_id": under or self.last_id,
            "date": int(time.time()),
            "chat": {"id": user, "type": chat},
            "from": sender,
        }
        if "data" in content:
            return {
                "update_id": self.last_id,
                "callback_query": {
                    "id": str(self.last_id),
                    "from": sender,
                    "chat_instance": "1",
                    "message": message,
                    **content,
                },
            }
        return {"update_id": self.last_id, kind: message | content}

    def push(self, update):
        self.updates.append(update)
        self._arrived.set()
        return update

    def attach(self, content, **fields):
        name = f"file{len(self.files)}"
        self.files[name] = content
        return {"file_id": name, "file_unique_id": name, "file_size": len(content), **fields}

    async def handle(self, request):
        *_, bot, method = request.match_info["path"].split("/")
        if bot != f"bot{TOKEN}":
            return web.json_response({"ok": False, "error_code": 401, "description": "Unauthorized"}, status=401)
        if request.path.startswith("/file/"):
            return web.Response(body=self.files[method])
        values = {name: _decoded(name, value) for name, value in (await request.post()).items()}
        if self._checked:
            self.calls.append((method, values))
            problems = [
                *([] if method == "sendMessageDraft" else _limits(values)),
                *(_problems(values, _spec()["methods"][method].get("fields", [])) if _spec() else []),
            ]
            self.violations += [f"{method}: {problem}" for problem in problems]
        if self.failures[method]:
            failure = self.failures[method].pop(0)
            if failure["description"].startswith("<html"):
                return web.Response(text=failure["description"], status=failure["error_code"])
            return web.json_response(failure, status=failure["error_code"])
        if method == "getUpdates" and self.has_webhook:
            conflict = "Conflict: can't use getUpdates method while webhook is active"
            return web.json_response({"ok": False, "error_code": 409, "description": conflict}, status=409)
        self.has_webhook = self.has_webhook and method != "deleteWebhook"
        if method in self.never_confirms:
            await self._result(method, values)
            await asyncio.sleep(60)
        return web.json_response({"ok": True, "result": await self._result(method, values)})

    async def _result(self, method, values):
        if method == "getMe":
            return {"id": 123456, "is_bot": True, "first_name": "Yidian", "username": "yidian_test_bot"}
        if method == "getUpdates":
            return await self._poll(values)
        if method == "getFile":
            return {"file_id": values["file_id"], "file_unique_id": "u", "file_path": values["file_id"]}
        if method not in _SENDS:
            return True
        message = {"message_id": next(self._message_ids), "method": method} | values
        self.on_send(message) if self.on_send else self.sent[values["chat_id"]].append(message)
        voice = (
            {"voice": {"file_id": "known-voice", "file_unique_id": "v", "duration": 1}} if method == "sendVoice" else {}
        )
        return {
            "message_id": message["message_id"],
            "date": int(time.time()),
            "chat": {"id": values["chat_id"], "type": "private"},
            **voice,
        }

    async def _poll(self, values):
        self.updates = [update for update in self.updates if update["update_id"] >= values.get("offset", 0)]
        if not self.updates:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), values.get("timeout", 0))
        return self.updates[:100]


def _decoded(name, value):
    if not isinstance(value, str):
        return value.file.read()
    with suppress(ValueError):
        return value if name in ("text", "caption", "callback_query_id") else json.loads(value)
    return value
