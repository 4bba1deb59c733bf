"""Work for a learner that no turn waits for. It is lost in a restart, so nothing may depend on it."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog


class Background:
    """The jobs that are running: one of each kind for a learner, at most."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[int, str], asyncio.Task[None]] = {}

    def start(self, learner: int, kind: str, work: Callable[[], Awaitable[None]]) -> None:
        key = (learner, kind)
        if key not in self._jobs:
            self._jobs[key] = asyncio.create_task(_logged(kind, work))
            self._jobs[key].add_done_callback(lambda _: self._jobs.pop(key))

    def is_running(self, learner: int, kind: str) -> bool:
        return (learner, kind) in self._jobs

    async def wait_for(self, learner: int, kind: str) -> None:
        if job := self._jobs.get((learner, kind)):
            await asyncio.wait([job])

    async def finish(self) -> None:
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    async def cancel(self, learner: int | None = None) -> None:
        """One learner's jobs, or everyone's."""
        jobs = [job for (owner, _), job in self._jobs.items() if learner in (None, owner)]
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)


async def _logged(kind: str, work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Exception as error:
        structlog.get_logger().warning("background_failed", job=kind, kind=type(error).__name__)
