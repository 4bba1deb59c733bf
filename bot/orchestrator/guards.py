"""Checks that every piece of a model's writing must pass before a learner sees it."""

import re

from bot.orchestrator.model import Rejected
from bot.orchestrator.planner import Planner
from engine.checking import mandarin
from engine.content.safety import safety
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han, only_han

_LINK = re.compile(
    r"https?:|www\.|t\.me|\w\.(com|net|org|cn|io)\b|@\w|(?<!\S)/[a-z]{2,}|Next time \(tiny\)", re.IGNORECASE
)


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Rejected(reason)


def fit_text(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    """In a role-play a character may ask a made-up name or age."""
    text = " ".join(text.split())
    rules = safety(planner.content_dir)
    require(text and text.isprintable(), "A text is empty, or has control characters.")
    require(len(text) <= longest, f"Keep each text under {longest} characters.")
    require(not _LINK.search(text), "No links, handles or commands.")
    require(not rules.shows("unfit", text), "Keep it fit for a child.")
    require(role_play or not rules.shows("personal_questions", text), "Ask for no personal details.")
    return text


def chinese(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    text = to_simplified(planner.record.lexicon, fit_text(planner, text, longest, role_play))
    require(
        len(only_han(text)) > len(re.findall("[A-Za-z]", text)),
        f"{text!r} must be Chinese characters, with no pinyin or English.",
    )
    for finding in mandarin.check(planner.record.lexicon, text):
        require(not finding.is_correction, f"{text!r} has an error: {finding.why}")
    return text


def english(planner: Planner, text: str, longest: int, role_play: bool = False) -> str:
    require(not has_han(text), f"{text[:40]!r} must be English only.")
    return fit_text(planner, text, longest, role_play)
