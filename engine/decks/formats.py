"""Tell a file's format from its content, and read its rows."""

import sqlite3
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from itertools import islice
from xml.etree.ElementTree import ParseError

from engine.decks import anki, records, text
from engine.decks.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    IsProse,
    Row,
    check_rows,
    check_size,
    open_zip,
)
from engine.errors import InvalidArgument
from engine.files import CHINESE_ENCODINGS, ENCODINGS
from engine.lexicon.lexicon import Lexicon
from engine.reading import decoding, markup, sources, subtitles, word
from engine.wording import tr

# The readers of zip, SQLite and XML each fail in ways of their own.
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    sqlite3.DatabaseError,
    ParseError,
    EOFError,
    OSError,
    RuntimeError,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
)


def read_rows(lexicon: Lexicon, data: bytes, is_chinese: bool = False) -> list[Row]:
    """Raises IsProse for a format that only ever holds a text."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidArgument(tr("That is an old or password-protected Office file. Save it as xlsx, docx or CSV."))
    if sources.is_book_or_picture(data):
        raise IsProse
    if not data.startswith(b"PK"):
        return _text_rows(_decoded(data, is_chinese))
    if word.is_word(data):
        return _document_rows(word.contents(data))
    try:
        with open_zip(data) as archive:
            name = next((name for name in anki.COLLECTIONS if name in archive.namelist()), None)
            if name is None and "xl/workbook.xml" not in archive.namelist():
                raise InvalidArgument(tr("That archive is neither an Anki package nor an xlsx workbook."))
            return anki.read_rows(archive, name) if name else _workbook(data)
    except _SIGNS_OF_DAMAGE:
        raise InvalidArgument(tr("That file is damaged or cut off. Export it again.")) from None


def _decoded(data: bytes, is_chinese: bool) -> str:
    try:
        return decoding.read(data, CHINESE_ENCODINGS if is_chinese else ENCODINGS).text
    except decoding.NotText:
        message = tr("I can't read that file. Send an Anki or Pleco export, or a CSV, text or xlsx file.")
        raise InvalidArgument(message) from None


def _text_rows(content: str) -> list[Row]:
    if "<plecoflash" in content[:2000]:
        return _pleco(content)
    if subtitles.are_subtitles(content):
        raise IsProse
    if markup.is_html(content) and "\t" not in content.lstrip().partition("\n")[0]:
        return _document_rows([*markup.tables_in(content)] or markup.read(content).text.split("\n"))
    return records.read_rows(content) or text.read_rows(content)


def _document_rows(blocks: Sequence[str | word.Table]) -> list[Row]:
    """Where a document has tables, they are the list, and its paragraphs are only about it."""
    paragraphs = [block for block in blocks if isinstance(block, str)]
    if len(paragraphs) == len(blocks):
        return text.read_rows("\n".join(paragraphs))
    rows: list[Row] = []
    for place, block in enumerate(blocks):
        for cells in [[block]] if isinstance(block, str) else block:
            if any(map(str.strip, cells)):
                rows.append(Row(len(rows) + 1, cells, sheet=str(place), is_aside=isinstance(block, str)))
    check_rows(len(rows))
    return rows


def _workbook(data: bytes) -> list[Row]:
    """With several sheets, each one's name is a category."""
    import openpyxl

    rows = []
    with closing(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()
            lines = islice(sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS), 40 * MAX_ROWS)
            for number, values in enumerate(lines, 1):
                if any(value is not None for value in values):
                    cells = ["" if value is None else str(value) for value in values]
                    rows.append(Row(number, cells, sheet=sheet.title))
                    check_rows(len(rows))
    if len({row.sheet for row in rows}) > 1:
        return [row._replace(category=row.sheet) for row in rows]
    return rows


def _pleco(content: str) -> list[Row]:
    from defusedxml import ElementTree

    try:
        cards = ElementTree.fromstring(content.lstrip()).findall(".//card")
    except (ParseError, ValueError):
        raise InvalidArgument(tr("That Pleco file is damaged, or declares XML entities. Export it again.")) from None
    check_rows(len(cards))
    rows = []
    for number, card in enumerate(cards, 1):
        head = card.findtext(".//headword[@charset='sc']") or card.findtext(".//headword", "")
        assigned = card.find("catassign")
        cells = [head, card.findtext(".//pron", ""), card.findtext(".//defn", "")]
        rows.append(Row(number, cells, category="" if assigned is None else assigned.get("category", "")))
    return rows
