"""One helper process that hears voice notes and draws pictures, a job at a time.

On a thread, that work would hold the interpreter against every text turn. multiprocessing's workers outlive a killed
parent and import its main module again; this one ends when its pipe closes.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, TypeVarTuple, cast

from engine.errors import BackendFailed

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "worker")


async def in_worker(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`function` must be importable by name. What it raises is raised here."""
    job = pickle.dumps((function, arguments))
    succeeded, value = await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, _ask, job)
    if not succeeded:
        raise value
    return cast(T, value)


@cache
def _process() -> "subprocess.Popen[bytes]":
    # The matrices are small, so numpy's own threads would only spin on the event loop's core.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    # A session of its own keeps Ctrl-C from it while the bot drains.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__], stdin=pipe, stdout=pipe, env=env, start_new_session=True
    )


def _ask(job: bytes) -> Any:
    """Jobs change nothing, so one that lost its process is given to a new one."""
    for _ in range(2):
        process = _process()
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(job)
            process.stdin.flush()
            return pickle.load(process.stdout)
        process.kill()
        process.communicate()
        _process.cache_clear()
    raise BackendFailed("The process that hears and draws stopped twice. The machine may be short of memory.")


def _serve() -> None:
    # Whatever a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        answer: tuple[bool, object]
        try:
            answer = True, function(*arguments)
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            answer = False, error
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve()
    os._exit(0)
