"""Judge a sentence by its course. The bot does that in a helper process."""

import re

from engine import courses, heap, worker
from engine.checking.findings import Finding
from engine.content import library
from engine.courses.course import Course
from engine.courses.judging import Evaluation, Said, Target
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import has_han

_SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]?")


def evaluate(lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
    return courses.BY_CODE[target.language].evaluate(lexicon, said, target)


async def evaluate_in_helper(lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
    return await worker.CHECKING.run(evaluate, lexicon, said, target)


async def check_in_helper(lexicon: Lexicon, course: Course, text: str, spoken: bool = False) -> list[Finding]:
    return await worker.CHECKING.run(course.check, lexicon, text, spoken)


def load_checker(lexicon: Lexicon, course: Course) -> None:
    """Check a text with a misspelt word, which takes all that the course's checker has."""
    course.check(lexicon, f"{course.first_phrase} spellling", False)
    heap.give_back()


def forms_in(text: str) -> list[str]:
    """The grammar points that a simplified text uses."""
    if not has_han(text):
        return []
    sentences = _SENTENCE.findall(text)
    return [point.id for point in library.grammar().values() if any(map(point.is_used_in, sentences))]
