"""Undo what printing does to a text: running heads, page numbers, and lines that break in mid-word."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from engine.lexicon.words import HAN, NUMERALS
from engine.reading.chapters import is_a_heading

PAGE_NUMBER = re.compile(
    rf"""(?ix) [-—–·•~\[(（\s]* (?:
        \d{{1,4}} (?:\s?/\s?\d{{1,4}})?
        | 第\s?[\d{NUMERALS}]{{1,5}}\s?[页頁] (?:[\s,，/]{{0,3}}共\s?\d{{1,4}}\s?[页頁])?
        | (?:page|p\.)\s?\d{{1,4}} (?:\sof\s\d{{1,4}})?
    ) [-—–·•~\])）\s]*"""
)
EDGE_LINES = 2
LONGEST_HEAD = 60
# A line of this share of the full width may have been wrapped.
FULL = 0.8
# In columns, of which a Chinese character takes two.
NARROWEST = 16
WIDEST = 170
SHORTEST_COLUMN = 5
_ENDS_A_SENTENCE = re.compile(r"[。！？!?…；.][”’」』）\"')]{0,2}$|[”」』]$")
_MARK = re.compile("[。，！？；,.!?]")


def without_furniture(pages: Sequence[Sequence[str]]) -> list[str]:
    """The pages' lines, without the numbers and the recurring lines at their tops and bottoms."""
    pages = [[line for line in page if line] for page in pages]
    at_edges = Counter(key for page in pages for key in set(map(_key, [*page[:EDGE_LINES], *page[-EDGE_LINES:]])))
    often = 2 if len(pages) <= 8 else 3
    seen: set[str] = set()

    def is_furniture(line: str) -> bool:
        if len(line) > LONGEST_HEAD:
            return False
        if is_a_heading(line) and _key(line) not in seen:
            seen.add(_key(line))
            return False
        recurs = at_edges[_key(line)] >= often and not _ENDS_A_SENTENCE.search(line)
        return recurs or PAGE_NUMBER.fullmatch(line) is not None

    lines = []
    for page in pages:
        start, end = 0, len(page)
        while start < min(end, EDGE_LINES + 1) and is_furniture(page[start]):
            start += 1
        while end > max(start, len(page) - EDGE_LINES - 1) and is_furniture(page[end - 1]):
            end -= 1
        lines += page[start:end]
    return lines


def _key(line: str) -> str:
    """What stays the same in a running head from page to page."""
    return re.sub(r"^\d{1,4} | ?\d{1,4}$", "", line) if is_a_heading(line) else re.sub(r"[\d\s]+", "", line)


def as_pages(lines: Sequence[str]) -> list[list[str]]:
    """Text that was copied from pages shows where they ended by a form feed or a page number."""
    pages: list[list[str]] = [[]]
    for line in lines:
        if line != "\f":
            pages[-1].append(line)
        if line == "\f" or (len(line) < 24 and PAGE_NUMBER.fullmatch(line)):
            pages.append([])
    return [page for page in pages if page]


def _width(line: str) -> int:
    return (len(line) + len(line.encode(errors="ignore"))) // 2


def unwrapped(lines: Sequence[str], is_set: bool) -> list[str]:
    """Join each line that ran into the margin with the next. Text that `is_set` on a page is known to be wrapped."""
    lines = _without_columns_of_characters(lines)
    widths = sorted(map(_width, lines))
    if len(widths) < 2:
        return list(lines)
    usual = widths[int(0.9 * len(widths))]
    full = [line for line in lines[:-1] if _width(line) >= FULL * usual]
    if not (is_set or _are_wrapped(full, usual)):
        return list(lines)
    paragraphs: list[list[str]] = []
    goes_on = False
    for line in lines:
        if goes_on and not is_a_heading(line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
        is_open = not _ENDS_A_SENTENCE.search(line[-3:]) and not is_a_heading(line)
        goes_on = is_open and _width(line) >= FULL * usual
    return list(map(run_together, paragraphs))


def _are_wrapped(full: list[str], usual: int) -> bool:
    """Prose has marks inside its lines, and few at their ends. Verse, lyrics and lists do not."""
    broken = sum(line[-1].isalnum() for line in full)
    punctuated = sum(_MARK.search(line[:-1]) is not None for line in full)
    return NARROWEST <= usual <= WIDEST and 3 * broken >= len(full) > 0 and 2 * punctuated >= len(full)


def _without_columns_of_characters(lines: Sequence[str]) -> list[str]:
    """Vertical text, and text with a reading over each word, are extracted a character or a word to a line."""
    joined = []
    is_all_in_pieces = len(lines) > SHORTEST_COLUMN and median(map(len, lines)) <= 3 and any(map(_MARK.search, lines))
    if is_all_in_pieces:
        return list(filter(None, re.split("(?<=[。！？])(?![”」])", run_together(lines))))
    for is_short, group in groupby(lines, key=lambda line: len(line) <= 4):
        run = list(group)
        is_a_column = is_short and len(run) >= SHORTEST_COLUMN and 2 * sum(len(line) == 1 for line in run) >= len(run)
        is_cut_into_words = is_short and len(run) > 2 and any(len(line) == 1 and _MARK.match(line) for line in run)
        joined += [run_together(run)] if is_a_column or is_cut_into_words else run
    return joined


def run_together(lines: Sequence[str]) -> str:
    """Only Western words have a space between them, and one that was hyphenated is whole again."""
    text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", "\n".join(lines))
    return re.sub(rf"(?<=[!-~])\n(?=[^\W{HAN}]|[\"'(])", " ", text).replace("\n", "")
