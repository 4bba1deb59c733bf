"""Where a book's chapters begin."""

import re
from collections.abc import Set

from engine.lexicon.words import NUMERALS

LONGEST_HEADING = 50
_NUMBER = rf"[\d{NUMERALS}○廿卅兩]{{1,7}}"
_HEADING = re.compile(
    rf"""(?ix) (?:正文\s?)? (?:
        第\s?{_NUMBER}\s?[章回节節卷篇部课課集] (?: [\s:：、.] [^。]* | [^。，！？]{{0,20}} )
        | 卷{_NUMBER} (?:\s[^。]*)?
        | 序[言章]? | 楔子 | 引子 | 前言 | 尾[声聲] | [后後][记記]
        | chapter \s (?:\d+|[ivxlc]+|[a-z-]+) (?:[.:\s][^,?!]*)?
    )"""
)


def is_a_heading(line: str) -> bool:
    return len(line) <= LONGEST_HEADING and _HEADING.fullmatch(line) is not None


def chapters_of(text: str, marked: Set[str]) -> list[tuple[str, str]]:
    """Each chapter's title and text, which together give the text exactly. What comes before the first has no title.

    A heading with no text under it is a line of the contents, or the title of the whole.
    """
    lines = text.splitlines(keepends=True)
    are_headings = [line.strip() in marked or is_a_heading(line.strip()) for line in lines]
    starts = [place for place in range(len(lines) - 1) if are_headings[place] and not are_headings[place + 1]]
    if len(starts) < 2:
        return [("", text)]
    ends = [*starts[1:], len(lines)]
    chapters = [(lines[start].strip(), "".join(lines[start:end])) for start, end in zip(starts, ends, strict=True)]
    return [("", "".join(lines[: starts[0]])), *chapters]
