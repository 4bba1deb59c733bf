import os
import signal
import subprocess
import sys

import psutil
import pytest

from engine.errors import BackendFailed
from engine.speech.audio import BadAudio
from engine.speech.quality import check_voice
from engine.worker import MEDIA, Helper


async def test_an_error_comes_back_whole():
    with pytest.raises(BadAudio, match="silent") as caught:
        await MEDIA.run(check_voice, bytes(32_000))
    assert caught.value.cause == "silence"


async def test_printing_does_not_garble_the_answer():
    assert await MEDIA.run(os.write, 1, b"noise\n") == 6


async def test_a_killed_worker_is_replaced():
    first = await MEDIA.run(os.getpid)
    assert first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert await MEDIA.run(os.getpid) != first


async def test_a_job_that_always_kills_it_fails_alone():
    with pytest.raises(BackendFailed, match="stopped twice"):
        await MEDIA.run(os._exit, 1)
    assert await MEDIA.run(abs, -2) == 2


def test_the_worker_ends_with_a_killed_parent():
    program = (
        "import asyncio, os; from engine.worker import MEDIA;"
        "print(asyncio.run(MEDIA.run(abs, -2)), flush=True); os.kill(os.getpid(), 9)"
    )
    # The worker shares its parent's stderr, so this returns only once both have gone.
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (result.stdout, result.stderr) == (b"2\n", b"")


async def test_a_frozen_helper_is_killed_and_replaced():
    helper = Helper("test", deadline=60)
    frozen = psutil.Process(await helper.run(os.getpid))
    frozen.suspend()
    helper.deadline = 0.2
    with pytest.raises(BackendFailed, match="too long"):
        await helper.run(os.getpid)
    helper.deadline = 60
    assert await helper.run(os.getpid) != frozen.pid
    assert not frozen.is_running()
    helper.stop()
