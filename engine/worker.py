"""Work that runs away from the event loop.

Whatever computes goes to a helper process, since on a thread it would hold the interpreter against every learner.
Whatever only waits, on a disk or an SDK, goes to a thread.
"""

import asyncio
import atexit
import contextvars
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, TypeVarTuple, cast

from engine import wording
from engine.errors import BackendFailed
from engine.log import logger
from engine.wording import tr

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
TRIES = 2
PARENT_CHECK_SECONDS = 0.25
IDLE_SECONDS = 300
_helpers: list["Helper"] = []


class Helper:
    """A process that does one job at a time. It starts on first use, and is replaced when it dies or overruns."""

    def __init__(self, name: str, deadline: float, idle_seconds: float | None = None) -> None:
        self.name = name
        self.deadline = deadline
        # After this long without a job, the process ends and gives its memory back.
        self._idle_seconds = idle_seconds
        # Jobs wait their turn here, so that a deadline counts only a job's own time.
        self._queue = ThreadPoolExecutor(1, name)
        self._executor: Any = None
        _helpers.append(self)

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """What the function returns or raises. It must change nothing, as it runs again if its process dies."""
        job = partial(_in_language, wording.language(), partial(function, *arguments))
        try:
            return await asyncio.wrap_future(self._queue.submit(self._finish, job))
        except TimeoutError:
            logger().warning("helper_overran", helper=self.name, seconds=self.deadline)
            raise took_too_long() from None
        except BrokenExecutor:
            message = tr("A helper process stopped twice. The machine may be short of memory.")
            raise BackendFailed(message) from None

    def _finish(self, job: Callable[[], T], tries: int = TRIES) -> T:
        if self._executor is None:
            self._executor = _new_executor(self._idle_seconds)
        try:
            return cast(T, self._executor.submit(job).result(self.deadline))
        except TimeoutError:
            self.stop()
            raise
        except BrokenExecutor:
            self.stop()
            if tries == 1:
                raise
        return self._finish(job, tries - 1)

    def stop(self) -> None:
        """Kill the process. The next job starts another."""
        executor = self._executor
        self._executor = None
        if executor is not None:
            executor.shutdown(kill_workers=True)


# Each kind of work has a process of its own, so that a slow job delays only its like.
CHECKING = Helper("checking", deadline=20)
MEDIA = Helper("sound and drawing", deadline=30)
REPORTS = Helper("reports", deadline=30)
FILES = Helper("imports and exports", deadline=120, idle_seconds=IDLE_SECONDS)


@atexit.register
def stop_helpers() -> None:
    """Call this before exiting: Python would wait for a frozen helper for ever."""
    for helper in _helpers:
        helper.stop()


def took_too_long() -> BackendFailed:
    return BackendFailed(tr("That took too long, so I stopped it. Please try again."))


async def in_thread(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run a blocking call on a daemon thread, which starves no pool and holds up no shutdown if it stalls."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return await asyncio.wrap_future(future)


def _new_executor(idle_seconds: float | None) -> Any:
    """loky, unlike multiprocessing, does not run the calling program's main module again."""
    import loky

    # When the bot is killed, loky's tracker clears up after it, and would say so in the middle of the JSON log.
    quiet_tracker = "ignore:resource_tracker"
    if quiet_tracker not in sys.warnoptions:
        sys.warnoptions.append(quiet_tracker)
    return loky.ProcessPoolExecutor(
        max_workers=1,
        timeout=idle_seconds,
        initializer=_become_helper,
        initargs=(os.getpid(),),
        # The matrices are small, so numpy's own threads would only spin on the event loop's core.
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


def _become_helper(parent: int) -> None:
    # Ctrl-C is for the bot, which needs its helpers while it drains.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever a library prints must stay out of a JSON command's output.
    os.dup2(2, 1)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(PARENT_CHECK_SECONDS)
    os._exit(0)


def _in_language(language: str, job: Callable[[], T]) -> T:
    with wording.in_language(language):
        return job()
