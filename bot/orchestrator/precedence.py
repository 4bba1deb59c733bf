"""On a server that answers one request at a time, a learner who is waiting goes before work in the background."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class Precedence:
    """The calls that are running on one such server."""

    def __init__(self) -> None:
        self._waited_for = 0
        self._is_idle = asyncio.Event()
        self._is_idle.set()
        self._in_background: set[asyncio.Task[Any]] = set()

    @contextmanager
    def first(self) -> Iterator[None]:
        """Break off the calls in the background, and hold them until this ends."""
        self._waited_for += 1
        self._is_idle.clear()
        for task in self._in_background:
            task.cancel()
        try:
            yield
        finally:
            self._waited_for -= 1
            if not self._waited_for:
                self._is_idle.set()

    async def when_idle(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Make the call, and make it again whenever it was broken off."""
        while True:
            while self._waited_for:
                await self._is_idle.wait()
            task = asyncio.create_task(call())
            self._in_background.add(task)
            try:
                await asyncio.wait([task])
            finally:
                self._in_background.discard(task)
                task.cancel()
            if not task.cancelled():
                return task.result()
