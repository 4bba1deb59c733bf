"""What every deck reader gives, and the limits on what it reads."""

import html
import re
import zipfile
from collections.abc import Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from engine.errors import InvalidArgument
from engine.lexicon.script import without_look_alikes
from engine.lexicon.words import HAN, only_han
from engine.wording import later, tr

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 30_000
MAX_CELL = 20_000
MAX_COLUMNS = 40
_HIDDEN = re.compile(
    r"""
    <(script|style)\b [^<]* (?:<(?!/\1)[^<]*)* (?:</\1>|$)  # code, with all inside it
    | \x1b\[[0-9;]*m                                        # a terminal's colours
    | \*\* | `                                              # Markdown
    | \[sound:[^\]\[]*\]                                    # Anki's audio
    | [\ue000-\uf8ff\u200b\ufeff\x00-\x08\x0b-\x1f]         # private and invisible characters
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RUBY = re.compile(r"<rt\b[^<>]*>([^<>]*)(?:</rt>)?", re.IGNORECASE)
_RUBY_BRACKETS = re.compile(r"<rp>[^<>]*</rp>", re.IGNORECASE)
_ANNOTATED = re.compile(rf"(?<![{HAN}])([{HAN}]+)\[([^\[\]{HAN}]{{1,60}})\]")
_ANNOTATED_RUN = re.compile(rf"{_ANNOTATED.pattern}(?: ?{_ANNOTATED.pattern})+[{HAN}]*")
_BREAK = re.compile(r"<(?:br|/?div|/?p|/?li|/?tr|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|img|ul|ol|ruby|rt|rb|sub|sup|small|big|table|tbody|td|h\d|center|audio)\b[^<>]*>",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """One row or note of a file, as it stands there."""

    number: int
    cells: list[str]
    category: str = ""
    # Each past review's time and grade.
    reviews: tuple[tuple[float, int], ...] = ()
    # Rows of one sheet or note type share their columns.
    sheet: str = ""
    # Anki had it suspended, or scheduled with no review.
    state: Literal["", "buried", "declared"] = ""
    # It is a paragraph beside the tables of a document.
    is_aside: bool = False


class IsProse(InvalidArgument):
    """The file is something to read, and no list of words."""

    def __init__(self, message: str = "") -> None:
        advice = later("That is a text, not a word list. Send it with /read, or use `yidian text read`.")
        super().__init__(message or tr(advice), cause="prose")


class TooManyRows(InvalidArgument):
    """The file is too long for a list. Its `opening` lines may show that it is a book."""

    opening: Sequence[Row] = ()


def check_rows(count: int, text: str = "") -> None:
    if count > MAX_ROWS:
        message = tr("That file has more than {limit:,} rows. Split it into smaller ones.", limit=MAX_ROWS)
        refusal = TooManyRows(message, limit=MAX_ROWS)
        refusal.opening = [Row(0, [line]) for line in text[:MAX_CELL].split("\n") if line.strip()]
        raise refusal


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        megabytes = MAX_FILE_BYTES // 10**6
        message = tr("That file is larger than {limit} MB. Export it without media, or split it.", limit=megabytes)
        raise InvalidArgument(message, limit=MAX_FILE_BYTES)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        message = tr("That file unpacks to more than {limit} MB.", limit=MAX_UNPACKED_BYTES // 10**6)
        raise InvalidArgument(message, limit=MAX_UNPACKED_BYTES)


def open_zip(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(BytesIO(data))
    check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def _readings_last(run: re.Match[str]) -> str:
    """朋[péng]友[you] is one word with one reading."""
    readings = " ".join(reading for _, reading in _ANNOTATED.findall(run[0]))
    return f"{only_han(run[0])} [{readings}]"


def lines_of(cell: str) -> list[str]:
    """A cell's text, without markup or sound tags."""
    text = without_look_alikes(_HIDDEN.sub("", cell[:MAX_CELL]))
    if "<" in text or "&" in text:
        text = _RUBY.sub(r"[\1]", _RUBY_BRACKETS.sub("", text))
        text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    if "[" in text:
        text = _ANNOTATED_RUN.sub(_readings_last, text)
    # A leading apostrophe is how an export keeps a cell from running as a formula.
    return [line for part in re.sub(r"^'(?=[=+\-@])", "", text).split("\n") if (line := " ".join(part.split()))]
