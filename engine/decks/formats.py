"""Tell a file's format from its content, and read its rows."""

import json
import sqlite3
import tempfile
import zipfile
import zlib
from collections import defaultdict
from contextlib import closing
from io import BytesIO
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

from engine.decks import text
from engine.decks.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    Row,
    check_rows,
    check_size,
    check_unpacked,
    open_zip,
)
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.wording import tr

# The oldest is a decoy when a newer one is there.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_GRADE_OF_EASE = {1: 1, 2: 3, 3: 4, 4: 5}
MAX_REVIEWS = 500_000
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


def read_rows(lexicon: Lexicon, data: bytes) -> list[Row]:
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InvalidArgument(tr("That is an old or password-protected Excel file. Save it as xlsx or CSV."))
    if not data.startswith(b"PK"):
        content = text.decode(lexicon, data)
        return _pleco(content) if "<plecoflash" in content[:2000] else text.read_rows(content)
    try:
        with open_zip(data) as archive:
            name = next((name for name in _COLLECTIONS if name in archive.namelist()), None)
            if name is None and "xl/workbook.xml" not in archive.namelist():
                raise InvalidArgument(tr("That archive is neither an Anki package nor an xlsx workbook."))
            return _anki(archive, name) if name else _workbook(data)
    except _SIGNS_OF_DAMAGE:
        raise InvalidArgument(tr("That file is damaged or cut off. Export it again.")) from None


def _unpack(archive: zipfile.ZipFile, name: str, target: Path) -> None:
    import zstandard

    with archive.open(name) as packed, target.open("wb") as file:
        stream = zstandard.ZstdDecompressor().stream_reader(packed) if name.endswith("b") else packed
        try:
            while file.tell() <= MAX_UNPACKED_BYTES and (chunk := stream.read(1 << 20)):
                file.write(chunk)
        except zstandard.ZstdError as error:
            raise ValueError from error
        check_unpacked(file.tell())


def _anki(archive: zipfile.ZipFile, name: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        _unpack(archive, name, path := Path(folder, "collection"))
        with closing(sqlite3.connect(path)) as db:
            db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
            db.execute("PRAGMA trusted_schema = OFF")
            tables = {table for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            # A view in a table's place could run for ever.
            if not {"notes", "cards", "revlog", "col"} <= tables:
                raise ValueError
            check_rows(db.execute("SELECT count(*) FROM notes").fetchone()[0])
            return _notes(db, "decks" in tables)


def _deck_names(db: sqlite3.Connection, has_deck_table: bool) -> dict[int, str]:
    if has_deck_table:
        return {deck: name.replace("\x1f", "::") for deck, name in db.execute("SELECT id, name FROM decks")}
    (decks,) = db.execute("SELECT decks FROM col").fetchone()
    return {int(deck): fields["name"] for deck, fields in json.loads(decks).items()}


def _history(db: sqlite3.Connection) -> dict[int, list[tuple[float, int]]]:
    """Each note's reviews, as times and grades."""
    if db.execute("SELECT count(*) FROM revlog").fetchone()[0] > MAX_REVIEWS:
        message = tr("That deck has more than {limit:,} reviews. Export its subdecks one at a time.", limit=MAX_REVIEWS)
        raise InvalidArgument(message)
    sql = """
        SELECT nid, revlog.id, ease FROM revlog JOIN cards ON cards.id = cid
        WHERE ease BETWEEN 1 AND 4 AND revlog.id > 0 ORDER BY revlog.id
    """
    history = defaultdict(list)
    for note, milliseconds, ease in db.execute(sql):
        history[note].append((milliseconds / 1000, _GRADE_OF_EASE[ease]))
    return history


def _notes(db: sqlite3.Connection, has_deck_table: bool) -> list[Row]:
    names = _deck_names(db, has_deck_table)
    deck_of = dict(db.execute("SELECT nid, iif(odid, odid, did) FROM cards ORDER BY ord DESC"))
    history = _history(db)
    rows = []
    for number, (note, fields) in enumerate(db.execute("SELECT id, flds FROM notes ORDER BY id"), 1):
        cells = fields.split("\x1f")[:MAX_COLUMNS]
        rows.append(Row(number, cells, category=names.get(deck_of.get(note, 0), ""), reviews=tuple(history[note])))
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
