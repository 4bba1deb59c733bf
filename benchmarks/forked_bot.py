"""The real bot, forked from a process that has its imports and content loaded, so that it restarts quickly."""

import multiprocessing
import os
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path

import openai  # noqa: F401

import bot.channels.telegram.channel
import bot.service
from bot.cli.main import main
from bot.meaning.embedding import head
from engine import courses
from engine.content.checks import load_content
from engine.path import sentences
from engine.scheduling import memory
from engine.skills import graph

load_content(None)
for name in ("requests", "concerns"):
    head(name)
for course in courses.BY_CODE.values():
    course.load()
sentences.usage()
graph.graph()
memory.scheduler()


async def _nothing(services: object) -> None:
    """A life is too short to gain from warming up, which stores nothing."""


def _run(folder: Path, environment: dict[str, str]) -> None:
    bot.service.warm_up = bot.service.start_helpers = _nothing
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = ["yidian"]
    main()


def start(folder: Path, environment: dict[str, str]) -> BaseProcess:
    context = multiprocessing.get_context("forkserver")
    # Each child runs the calling benchmark's imports again, so the heavy ones are loaded beforehand too.
    context.set_forkserver_preload([__name__, "benchmarks.traffic", "tests.loopback.model"])
    process = context.Process(target=_run, args=(folder, environment))
    process.start()
    return process
