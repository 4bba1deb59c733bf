"""Skip a back end that keeps failing, so that an outage costs one slow turn and not all of them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.errors import AuthFailed, BackendFailed, QuotaExceeded

FAILURES_TO_REST = 3
REST_SECONDS = 300


class Health:
    def __init__(self, name: str) -> None:
        self.name = name
        self.problem: BackendFailed | None = None
        self._failures = 0
        self._rests_until = 0.0
        self._has_worked = False

    @property
    def available(self) -> bool:
        return time.monotonic() >= self._rests_until

    @property
    def status(self) -> str:
        if self.problem:
            return f"{'failing' if self.available else 'resting'}: {self.problem}"
        return "working" if self._has_worked else "not used yet"

    @asynccontextmanager
    async def call(self, seconds: float) -> AsyncIterator[None]:
        """Run a call under a deadline. A stall, a bad key or a spent quota rests the back end at once."""
        if self.problem and not self.available:
            raise self.problem.with_traceback(None)
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise self._failed(BackendFailed(f"{self.name} did not answer within {seconds:.0f} s."), True) from None
        except BackendFailed as error:
            self._failed(error, isinstance(error, AuthFailed | QuotaExceeded))
            raise
        self.problem, self._failures, self._has_worked = None, 0, True

    def _failed(self, error: BackendFailed, at_once: bool) -> BackendFailed:
        import structlog

        self.problem = type(error)(str(error))
        self._failures += 1
        if at_once or self._failures >= FAILURES_TO_REST:
            self._rests_until = time.monotonic() + REST_SECONDS
        structlog.get_logger().warning("backend_failed", backend=self.name, kind=error.kind, reason=str(error))
        return error
