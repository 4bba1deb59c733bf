"""Cut a text into pages and sentences. Put together again, either gives the text exactly."""

import re

_SENTENCE_END = re.compile(r"[。！？!?…]+[”’」』）\"')]*\s*|(?<!\bM[rs])(?<!\bMrs)(?<!\bDr)\.[”’\"')]*\s+|\n")
_BREAKS = (_SENTENCE_END, re.compile(r"[，；：、]|[,;:] "), re.compile(r"\s"))
# Each line of subtitles or of a poem takes room on a phone, however short it is.
MOST_LINES = 12


def pages_of(text: str, length: int) -> list[str]:
    pages = []
    start = 0
    while start < len(text):
        window = "".join(text[start : start + length].splitlines(keepends=True)[:MOST_LINES])
        end = len(window) if start + len(window) == len(text) else _last_break(window)
        pages.append(window[:end])
        start += end
    return pages


def _last_break(window: str) -> int:
    """After the strongest kind of break that leaves more than a stub."""
    for kind in _BREAKS:
        ends = [found.end() for found in kind.finditer(window)]
        if ends and ends[-1] > len(window) // 3:
            return ends[-1]
    return len(window)


def sentences_of(page: str) -> list[str]:
    ends = [found.end() for found in _SENTENCE_END.finditer(page)]
    return [page[start:end] for start, end in zip([0, *ends], [*ends, len(page)], strict=True) if start < end]
