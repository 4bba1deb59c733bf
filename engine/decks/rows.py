"""What every deck reader gives, and the limits on what it reads."""

import html
import re
import zipfile
from io import BytesIO
from typing import NamedTuple

from engine.errors import InvalidArgument

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 30_000
MAX_CELL = 20_000
MAX_COLUMNS = 40
_HIDDEN = re.compile(
    r"<(script|style)\b[^<]*(?:<(?!/\1)[^<]*)*(?:</\1>|$)|\x1b\[[0-9;]*m|\*\*|`|\[sound:[^\]\[]*\]|[\ue000-\uf8ff\u200b\ufeff\x00-\x08\x0b-\x1f]",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<(?:br|/?div|/?p|/?li|/?tr|hr)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|img|ul|ol|ruby|rt|rb|sub|sup|small|big|table|tbody|td|h\d|center|audio)\b[^<>]*>",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """`reviews` are (time, grade) pairs."""

    number: int
    cells: list[str]
    category: str = ""
    reviews: tuple[tuple[float, int], ...] = ()
    sheet: str = ""


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InvalidArgument(f"That file has more than {MAX_ROWS:,} rows. Split it into smaller ones.", limit=MAX_ROWS)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InvalidArgument(
            f"That file is larger than {MAX_FILE_BYTES // 10**6} MB. Export it without media, or split it.",
            limit=MAX_FILE_BYTES,
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InvalidArgument(
            f"That file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.", limit=MAX_UNPACKED_BYTES
        )


def open_zip(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(BytesIO(data))
    check_unpacked(sum(entry.file_size for entry in archive.infolist()))
    return archive


def lines_of(cell: str) -> list[str]:
    """A cell's text, without markup or sound tags."""
    text = _HIDDEN.sub("", cell[:MAX_CELL])
    if "<" in text or "&" in text:
        text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    # A leading apostrophe is how an export keeps a cell from running as a formula.
    return [line for part in re.sub(r"^'(?=[=+\-@])", "", text).split("\n") if (line := " ".join(part.split()))]
