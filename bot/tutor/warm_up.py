"""Load before the first message what a turn would otherwise load while every learner waits."""

import gc
from contextlib import suppress
from datetime import date

from bot.kernel import readiness
from bot.kernel.services import Services
from bot.meaning.expecting import Expecting, Scene
from bot.meaning.understand import understand
from bot.orchestrator import fitting
from bot.views import pictures
from engine import courses, heap, worker
from engine.content.checks import load_content
from engine.courses.judging import Said
from engine.dates import read_date
from engine.errors import BackendFailed
from engine.path import place, sentences, units
from engine.practice.placement import TOP_LEVEL
from engine.scheduling import memory
from engine.skills import graph
from engine.speech import assessors
from engine.store import learners
from engine.times import zones
from engine.worker import in_thread


async def warm_up(services: Services) -> None:
    await in_thread(_load, services)
    if services.model:
        await services.model.endpoint.client()
    # All this lives to the end. Left to the collector, each full pass over it would hold the loop.
    gc.freeze()
    heap.give_back()


def _load(services: Services) -> None:
    load_content(services.content_dir)
    for course in courses.BY_CODE.values():
        course.load()
    for unit_id in units.files():
        place.steps_of(unit_id)
        place.items_of(services.lexicon, unit_id)
        sentences.of_unit(unit_id)
    for level in range(1, TOP_LEVEL + 1):
        services.lexicon.level(level)
    sentences.usage()
    graph.graph()
    memory.scheduler()
    zones()
    read_date(date(2000, 1, 1), "1 June")
    understand(Said("What is a radical?"), Scene(services.lexicon, courses.MANDARIN, Expecting()))


async def start_helpers(services: Services) -> None:
    """Start each helper that a learner would soon need, and have it load what it uses, one after another.

    A helper imports the module of the function that it is sent, so those functions are kept out of this one.
    """
    taken = [courses.BY_CODE[code] for code in await services.database.read(learners.courses_taken)]
    for course in taken or [courses.MANDARIN]:
        await readiness.for_answers(services, course)
    with suppress(BackendFailed):
        await worker.REPORTS.run(fitting.load_stories, services.lexicon)
        await worker.MEDIA.run(pictures.load)
        await worker.MEDIA.run(assessors.load_tone_scorer)
