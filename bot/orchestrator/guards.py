"""Checks that every piece of a model's writing must pass before a learner sees it."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import cast

from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import P, Rejected, T
from bot.views.next_step import PREFIX
from engine.checking.findings import Finding
from engine.courses.course import Course, Feature
from engine.lexicon.script import to_simplified
from engine.lexicon.words import Line, has_han, only_han
from engine.practice.evaluation import check_in_helper
from engine.wording import tr

_LINK = re.compile(r"https?:|www\.|t\.me|\w\.(com|net|org|cn|io)\b|@\w|(?<!\S)/[a-z]{2,}", re.IGNORECASE)


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Rejected(reason)


def fit_text(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    """In a role-play a character may ask a made-up name or age."""
    text = " ".join(text.split())
    require(text and text.isprintable(), "A text is empty, or has control characters.")
    require(len(text) <= longest, f"Keep each text under {longest} characters.")
    require(not leads_elsewhere(text), "No links, handles or commands.")
    require_fit(planner, text)
    require(role_play or not pries(planner, text), "Ask for no personal details.")
    return text


def require_fit(planner: Planner, text: str) -> None:
    reason = "Nothing sexual or harmful." if planner.record.preferences.is_adult else "Keep it fit for a child."
    require(not planner.is_unfit(text), reason)


def leads_elsewhere(text: str) -> bool:
    """Whether it has something to tap, or passes for the tutor's closing line."""
    return bool(_LINK.search(text)) or tr(PREFIX).strip(": ").casefold() in text.casefold()


def pries(planner: Planner, text: str) -> bool:
    """Whether it asks a child for personal details."""
    return not planner.record.preferences.is_adult and planner.rules.shows("personal_questions", text)


async def those_that_pass(proposed: Iterable[P], guard: Callable[[P], Awaitable[T] | T]) -> list[T]:
    """For parts that stand alone, where a bad one need not cost the others."""
    kept = []
    for part in proposed:
        with suppress(Rejected):
            guarded = guard(part)
            kept.append(cast(T, await guarded if inspect.isawaitable(guarded) else guarded))
    return kept


def in_characters(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    text = to_simplified(planner.record.lexicon, fit_text(planner, text, longest, role_play))
    # A foreign name counts as one letter.
    mostly_characters = len(only_han(text)) > len(re.findall("[A-Z][a-z]*|[a-z]", text))
    require(mostly_characters, f"{text!r} must be Chinese characters, with no pinyin or English.")
    return text


def require_no_error(text: str, findings: Iterable[Finding]) -> None:
    for finding in findings:
        require(not finding.is_correction, f"{text!r} has an error: {finding.why}")


def english(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    require(not has_han(text), f"{text[:40]!r} must be English only.")
    return fit_text(planner, text, longest, role_play)


def for_learners_of(course: Course) -> Callable[[Planner, str, int, bool], str]:
    """The guard for an explanation, which may quote Chinese unless the course keeps to its own language."""
    return english if Feature.IMMERSION in course.features else fit_text


async def taught_line(planner: Planner, course: Course, line: Line, longest: int, role_play: bool = False) -> Line:
    """A line for the learner to learn from, with its English where the course translates.

    `longest` is in Chinese characters, each of which takes about four letters.
    """
    if Feature.IMMERSION in course.features:
        return Line(english(planner, line.text, 4 * longest, role_play))
    text = in_characters(planner, line.text, longest, role_play)
    require_no_error(text, await check_in_helper(planner.record.lexicon, course, text))
    return Line(text, english(planner, line.english, 4 * longest, role_play))
