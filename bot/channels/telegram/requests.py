"""How requests reach Telegram, and what is made of an answer that is not Telegram's."""

import asyncio
from typing import Any

from telegram.error import NetworkError
from telegram.request import HTTPXRequest

from bot.channels.telegram.wire import readable

CONNECTIONS = 16
# python-telegram-bot reads these as a refused request, a refused token or a blocked bot.
_VERDICTS = (400, 401, 403, 404)


class Request(HTTPXRequest):
    """Calls wait their turn for a connection: httpx's own pool slows down badly when hundreds queue in it."""

    def __init__(self, route: dict[str, Any]) -> None:
        timeouts: dict[str, Any] = {"read_timeout": 15, "write_timeout": 15, "connect_timeout": 10}
        super().__init__(CONNECTIONS, media_write_timeout=60, httpx_kwargs=route, **timeouts)
        self._slots = asyncio.Semaphore(CONNECTIONS)

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        async with self._slots:
            status, body = await super().do_request(*args, **kwargs)
        if status in _VERDICTS and b'"ok"' not in body:
            raise NetworkError(f"Something other than Telegram answered {status}")
        return status, body


class PollingRequest(Request):
    """One update that cannot be read must not hold up the others, or come back at every start."""

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        answer = HTTPXRequest.parse_json_payload(payload)
        if isinstance(answer.get("result"), list):
            answer["result"] = [readable(update) for update in answer["result"]]
        return answer
