"""The one step that turns the lines of any source into clean running text, before anything is analysed."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from engine.lexicon.script import without_look_alikes
from engine.lexicon.words import HAN, only_han
from engine.reading import annotations, printed
from engine.reading.document import Document, check_length
from engine.wording import tr

# How a source's lines end: where the author meant, at the margin of a page, or either.
Breaks = Literal["meant", "set", "unknown"]
# Chinese with spaces between its characters or words has about this many characters between spaces, at most.
SPACED = 2.3
_INVISIBLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ufffe\ud800-\udfff]")
_MARKS = "。，、；：！？“”‘’（）《》「」『』…"
_SPACE_BY_A_MARK = re.compile(
    f"(?<=[。，、；：！？（《「『]) | (?=[。，、；：！？）《》」』])|(?<=[“‘]) (?=[{HAN}])| (?=[”’])"
)
_SPACE_IN_CHINESE = re.compile(f"(?<=[{HAN}{_MARKS}]) (?=[{HAN}{_MARKS}\\d,.!?])|(?<=\\d) (?=[{HAN}])")
_NOTE_MARK = re.compile(
    rf"(?<=[{HAN}。，！？”」\]］]) ?(?:[\[［〔【](?:\^|[注註] ?)?\d{{1,3}}[\]］〕】]|[①-⑳⑴-⒇]|(?<![米里])[¹²³⁰⁴-⁹]+)"
)


def lines_in(text: str) -> list[str]:
    """Without blank lines, stray spaces or look-alikes. A form feed is a line of its own."""
    lines = []
    for page in without_look_alikes(_INVISIBLE.sub("", text)).split("\f"):
        lines += [*filter(None, (" ".join(line.split()) for line in page.splitlines())), "\f"]
    return lines[:-1]


def from_text(text: str, breaks: Breaks = "unknown") -> Document:
    lines = lines_in(text)
    return from_pages(printed.as_pages(lines) if breaks == "unknown" else [lines], breaks)


def from_pages(pages: Sequence[Sequence[str]], breaks: Breaks) -> Document:
    """Each page is what `lines_in` gave. The notice says what was left out."""
    given = [line for page in pages for line in page if line != "\f"]
    # With a reading for each character, a text is five times as long.
    check_length(sum(map(len, given)) // 5)
    body = printed.without_furniture(pages) if breaks == "set" or len(pages) > 1 else given
    bare = annotations.without_readings(body)
    unmarked = [_NOTE_MARK.sub("", line) for line in bare]
    lines = _without_spacing(filter(None, unmarked))
    text = "\n".join(lines if breaks == "meant" else printed.unwrapped(lines, is_set=breaks == "set"))
    check_length(len(text))
    left_out = {
        tr("I left out page numbers and running heads."): len(body) < len(given),
        tr("I took the pinyin out of the text. Each page has a button for it."): bare != body,
        tr("I left out the marks of its notes."): unmarked != bare,
    }
    return Document(text, notice=" ".join(notice for notice, applies in left_out.items() if applies))


def _without_spacing(given: Iterable[str]) -> list[str]:
    """A space after each character or word goes. One that stands for a pause, as in subtitles, stays."""
    lines = list(given)
    is_all_spaced = _is_spaced(" ".join(lines[:500])) and 2 * sum(" " in line for line in lines[:500]) > len(
        lines[:500]
    )
    tight = []
    for line in lines:
        if " " in line:
            is_spaced = _is_spaced(line) or (is_all_spaced and line.count(" ") < 3)
            line = _SPACE_BY_A_MARK.sub("", _SPACE_IN_CHINESE.sub("", line) if is_spaced else line)
        tight.append(line)
    return tight


def _is_spaced(text: str) -> bool:
    lengths = [length for piece in text.split() if (length := len(only_han(piece)))]
    return len(lengths) > 2 and sum(lengths) <= SPACED * len(lengths)
