"""Skip a back end that keeps failing, so that an outage costs one slow turn and not all of them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.errors import AuthFailed, BackendFailed, QuotaExceeded
from engine.log import logger
from engine.wording import tr

FAILURES_TO_REST = 3
REST_SECONDS = 300
# A back end that comes and goes raises the same alarm no more often than this.
ALARM_SECONDS = 86_400


class Health:
    """How one back end has been doing."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.problem: BackendFailed | None = None
        self._failures = 0
        self._rests_until = 0.0
        self._has_worked = False
        self._alarm = ""
        self._alarmed_at: dict[str, float] = {}

    @property
    def available(self) -> bool:
        return time.monotonic() >= self._rests_until

    @property
    def status(self) -> str:
        if self.problem and self.available:
            return tr("failing: {problem}", problem=self.problem)
        if self.problem:
            return tr("resting: {problem}", problem=self.problem)
        return tr("working") if self._has_worked else tr("not used yet")

    @asynccontextmanager
    async def call(self, seconds: float | None) -> AsyncIterator[None]:
        """Run a call under a deadline. A stall, a bad key or a spent quota rests the back end at once."""
        if self.problem and not self.available:
            raise self.problem.with_traceback(None)
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            stalled = BackendFailed(f"{self.name} did not answer within {seconds or 0:.0f} s.")
            self._note_failure(stalled, rest_at_once=True)
            raise stalled from None
        except BackendFailed as error:
            self._note_failure(error, rest_at_once=isinstance(error, AuthFailed | QuotaExceeded))
            raise
        self.problem = None
        self._failures = 0
        self._has_worked = True
        self._alarmed_at = {said: at for said, at in self._alarmed_at.items() if time.monotonic() - at < ALARM_SECONDS}

    def take_alarm(self) -> str:
        """A failure that needs the operator, the first time that it is asked for."""
        alarm = self._alarm
        self._alarm = ""
        return alarm

    def _note_failure(self, error: BackendFailed, rest_at_once: bool) -> None:
        self.problem = type(error)(str(error))
        self._failures += 1
        if rest_at_once or self._failures >= FAILURES_TO_REST:
            self._rests_until = time.monotonic() + REST_SECONDS
        is_lasting = isinstance(error, AuthFailed | QuotaExceeded) or self._failures >= FAILURES_TO_REST
        if is_lasting and str(error) not in self._alarmed_at:
            self._alarmed_at[str(error)] = time.monotonic()
            self._alarm = str(error)
        logger().warning("backend_failed", backend=self.name, kind=error.kind, reason=str(error))
