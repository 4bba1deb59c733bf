"""A model's prose, made fit to show. A bad line is left out, and does not cost the rest."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from engine import courses
from engine.courses.course import Feature
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, has_han, only_han
from engine.practice.evaluation import check_in_helper

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LONGEST_PROSE = 2400
LONGEST_STEP = 90
SHORTEST_CHECKED = 4
# The prompts ask for a sentence that is shown as wrong to carry one of these.
_MARKED_WRONG = re.compile("[✗✘❌×]")
_QUOTED = re.compile(r"[\"“(「].*?[\"”)」]|(?<!\w)'.*?'(?!\w)")
_CHINESE = re.compile(f"[{HAN}][{HAN}，、0-9]*[。？！]?")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_NEXT = re.compile(r"\[NEXT:([^\]\n]{0,200})\]")
_NOTES = re.compile("<notes>.*?</notes>", re.DOTALL)


class Prose(NamedTuple):
    """What is shown of a reply, and how many of its lines failed a check."""

    text: str
    left_out: int = 0
    # The stretches that the model made bold.
    stressed: tuple[str, ...] = ()
    # A small thing to try next, if it gave one.
    next_step: str = ""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink", "reference"])


def plain(text: str) -> str:
    """The text without the Markdown that models add however they are asked."""
    return re.sub(r"\n{3,}", "\n\n", "".join(_pieces(text))).replace("**", "").replace(" — \n", "\n").strip()


def _pieces(text: str) -> Iterator[str]:
    for token in _markdown().parse(text):
        if token.type == "inline":
            yield from ("\n" if part.type.endswith("break") else part.content for part in token.children or [])
        elif token.type == "list_item_open":
            yield f"{token.info}. " if token.info else "• "
        elif token.type in ("th_close", "td_close"):
            yield " — "
        elif token.type in ("fence", "code_block"):
            yield f"{token.content}\n"
        elif token.type == "paragraph_close":
            yield "\n" if token.hidden else "\n\n"
        elif token.type in ("heading_close", "tr_close") or (token.level == 0 and token.nesting < 0):
            yield "\n"


def is_mostly_chinese(text: str) -> bool:
    """Whether it is written in Chinese, and does not only quote some."""
    return len(only_han(text)) > 2 * len(re.findall("[A-Za-z]+", text))


def is_marked_wrong(line: str) -> bool:
    return _MARKED_WRONG.search(line) is not None


async def checked(planner: Planner, reply: str, said: str, role_play: bool = False) -> Prose:
    """The guard for prose that answers `said`."""
    text = plain(_NEXT.sub("", _NOTES.sub("", reply)))
    guards.require(any(map(str.isalpha, text)) and text[0] != "{", "Reply in plain prose.")
    guards.require(len(text) <= LONGEST_PROSE, f"Keep it under {LONGEST_PROSE // 2} characters.")
    guards.require_fit(planner, text)
    if Feature.IMMERSION in planner.course.features:
        guards.require(not has_han(text), "Write English only.")
    elif not planner.record.preferences.traditional and is_mostly_chinese(text):
        text = to_simplified(planner.record.lexicon, text)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    faults = [await _fault_in(planner, line, said, role_play) for line in lines]
    kept = "\n".join(line for line, fault in zip(lines, faults, strict=True) if not fault).strip()
    found = list(filter(None, faults))
    guards.require(2 * len(kept) > len(text), " ".join(found))
    step = plain("".join(_NEXT.findall(reply)[:1]))
    is_usable = 0 < len(step) <= LONGEST_STEP and not planner.is_unfit(step) and "?" not in step
    if not is_usable or await _fault_in(planner, step, said, role_play):
        step = ""
    return Prose(kept, len(found), tuple(_BOLD.findall(reply)), step)


async def _fault_in(planner: Planner, line: str, said: str, role_play: bool) -> str:
    """It may teach "What's your name?", but not ask it."""
    if not line.isprintable() or guards.leads_elsewhere(line):
        return "No links, handles, commands or control characters."
    is_an_example = has_han(line) and " — " in line
    own_words = _QUOTED.sub(" ", line if is_mostly_chinese(line) else _CHINESE.sub(" ", line))
    if not (role_play or is_an_example) and guards.pries(planner, own_words):
        return "Ask for no personal details."
    if is_marked_wrong(line):
        return ""
    # Chinese inside an English sentence is often a fragment, or an error that is being talked about.
    taught = _QUOTED.sub(" ", line.rpartition("→")[2]) if is_mostly_chinese(line) or is_an_example else ""
    for sentence in _CHINESE.findall(taught):
        if len(sentence) >= SHORTEST_CHECKED and only_han(sentence) not in only_han(said):
            findings = await check_in_helper(planner.record.lexicon, courses.MANDARIN, sentence)
            if errors := [finding for finding in findings if finding.is_correction]:
                return f"{sentence!r} has an error: {errors[0].why}"
    return ""
