"""A PDF's text, with its footnotes after it."""

import re
from contextlib import closing
from statistics import median
from typing import Any

from engine.errors import InvalidArgument
from engine.lexicon.words import HAN, has_han
from engine.reading import cleaning
from engine.reading.document import Document, check_length
from engine.wording import tr

MAX_PAGES = 5000
# Type of less than this share of the text's size is a note, or its mark.
SMALL = 0.85
_MAY_BE_A_MARK = re.compile(rf"(?<=[{HAN}。，！？”])(?: ?|\r\n)(\d{{1,3}}|\*)(?:\r\n(?=[{HAN}。，]))?")
_OPENS_A_NOTE = re.compile(r"[\[〔(（]?(\d|[*①-⑳]|[注註])")


def read(data: bytes) -> Document:
    import pypdfium2

    pages = []
    notes = []
    length = 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise InvalidArgument(tr("That PDF has more than {limit:,} pages. Send it in parts.", limit=MAX_PAGES))
            for page in document:
                body, footnotes = _body_and_notes(page.get_textpage())
                page.close()
                pages.append(cleaning.lines_in(body))
                notes.append(cleaning.lines_in(footnotes))
                length += len(body)
                check_length(length // 5)
    except pypdfium2.PdfiumError:
        raise InvalidArgument(tr("That PDF is damaged, or needs a password.")) from None
    empty = sum(not page for page in pages)
    if empty == len(pages):
        raise InvalidArgument(tr("That PDF has no text in it; it may be a scan. Send its pages as photos."))
    cleaned = cleaning.from_pages(pages, "set")
    if after := cleaning.from_pages(notes, "set").text:
        cleaned = cleaned._replace(text=f"{cleaned.text}\n{after}")
    notice = tr("Left out, as they hold no text: {count} of its pages.", count=empty) if empty else ""
    return cleaned.with_notice(notice)


def _body_and_notes(page: Any) -> tuple[str, str]:
    text = page.get_text_range()
    lines = list(re.finditer(r"\S[^\r\n]*", text))
    if len(text) != page.count_chars() or not has_han(text):
        return text, ""

    def size_at(place: int) -> float:
        _, bottom, _, top = page.get_charbox(place, loose=True)
        return float(top - bottom)

    sizes = {line.start(): size_at(line.start() + len(line[0].rstrip()) - 1) for line in lines if has_han(line[0])}
    smallest = SMALL * max(median(sizes.values()), median(list(sizes.values())[:3]) * SMALL)
    last_large = max(start for start, size in sizes.items() if size >= smallest)
    below = [start for start in sizes if start > last_large and _OPENS_A_NOTE.match(text, start)]
    end = min(below, default=len(text))

    def without_mark(found: re.Match[str]) -> str:
        is_a_line = found[0].startswith("\r") and not found[0].endswith("\n")
        return "" if not is_a_line and size_at(found.start(1)) < SMALL * size_at(found.start() - 1) else found[0]

    return _MAY_BE_A_MARK.sub(without_mark, text[:end]), text[end:]
