"""Load what a learner's next message will need, while they are still thinking of it."""

from contextlib import suppress

from bot.kernel.services import Services
from engine import worker
from engine.courses.course import Course, Feature
from engine.errors import BackendFailed
from engine.practice.evaluation import load_checker


async def for_answers(services: Services, course: Course) -> None:
    """The course's checker and, where it is learnt by talking, the recogniser."""
    with suppress(BackendFailed):
        await worker.CHECKING.run(load_checker, services.lexicon, course)
        if Feature.IMMERSION in course.features:
            await services.speech.warm_up()


async def for_a_phrase(services: Services) -> None:
    """The sound scorer, and the recogniser for a note that turns out to be other words."""
    with suppress(BackendFailed):
        await services.speech.warm_up_sounds()
        await services.speech.warm_up()
