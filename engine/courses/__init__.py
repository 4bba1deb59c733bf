"""The courses, and the ways to find the right one."""

from engine.courses.course import Course
from engine.courses.english import English
from engine.courses.mandarin import Mandarin
from engine.lexicon.words import has_han

MANDARIN: Course = Mandarin()
ENGLISH: Course = English()
BY_CODE: dict[str, Course] = {course.code: course for course in (MANDARIN, ENGLISH)}


def of_text(text: str) -> Course:
    """The course whose script a word or a sentence is written in."""
    return MANDARIN if has_han(text) else ENGLISH
