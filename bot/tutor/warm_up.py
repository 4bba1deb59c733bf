"""Load before the first message what a turn would otherwise load while every learner waits."""

import gc
from contextlib import suppress
from datetime import date
from random import Random

from bot.kernel.services import Services
from bot.meaning.expecting import Expecting, Scene
from bot.meaning.understand import understand
from bot.orchestrator import fitting
from bot.views import pictures
from engine import courses, worker
from engine.content import library
from engine.content.checks import load_content
from engine.courses.course import Feature
from engine.courses.judging import Said
from engine.dates import read_date
from engine.errors import BackendFailed
from engine.lexicon.lexicon import Lexicon
from engine.path import place, sentences, units
from engine.practice.evaluation import check_in_helper
from engine.practice.placement import TOP_LEVEL
from engine.reports.classroom import WEEK, Week
from engine.scheduling import memory
from engine.skills import graph
from engine.store import learners
from engine.times import zones
from engine.worker import in_thread


async def warm_up(services: Services) -> None:
    await in_thread(_load, services)
    if services.model:
        await services.model.endpoint.client()
    # All this lives to the end. Left to the collector, each full pass over it would hold the loop.
    gc.freeze()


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
    """Start each helper that a learner would soon need, and have it load what it uses, one after another."""
    taken = [courses.BY_CODE[code] for code in await services.database.read(learners.courses_taken)]
    with suppress(BackendFailed):
        for course in taken or [courses.MANDARIN]:
            await check_in_helper(services.lexicon, course, course.first_phrase)
        await worker.REPORTS.run(_load_reports, services.lexicon)
        await worker.MEDIA.run(_load_media)
        if any(Feature.IMMERSION in course.features for course in taken):
            await services.speech.warm_up()


def _load_reports(lexicon: Lexicon) -> None:
    graph.graph()
    for template in library.stories():
        fitting.search(lexicon, template, set(), Random(0))


def _load_media() -> None:
    from engine.speech import audio
    from engine.speech.tones import features, scorer

    pictures.week(
        Week(
            last_day=date(2000, 1, 1),
            answers=[0] * WEEK,
            new_words=0,
            reviews=0,
            reviews_right=0,
            lessons=0,
            talk_share=None,
        ),
        "",
    )
    scorer.shipped_networks()
    features.track_pitch(audio.as_samples(bytes(audio.BYTES_PER_SECOND)))
