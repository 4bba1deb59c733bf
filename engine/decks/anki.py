"""The notes of an Anki package, each with the history of its first card."""

import json
import sqlite3
import tempfile
import zipfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from engine.decks.rows import MAX_COLUMNS, MAX_UNPACKED_BYTES, Row, check_rows, check_unpacked
from engine.errors import InvalidArgument
from engine.wording import tr

# The oldest is a decoy when a newer one is there.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
GRADE_OF_EASE = {1: 1, 2: 3, 3: 4, 4: 5}
MAX_REVIEWS = 500_000
# Anki's numbers: for a card's type and queue, and for the type of an entry in its log.
REVIEW_CARD = 2
SUSPENDED = -1
_FILTERED = 3
_MANUAL = 4


class _Card(NamedTuple):
    id: int
    deck: int
    type: int
    queue: int


def read_rows(archive: zipfile.ZipFile, name: str) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        _unpack(archive, name, path)
        with closing(sqlite3.connect(path)) as db:
            db.create_collation("unicase", lambda a, b: (a > b) - (a < b))
            db.execute("PRAGMA trusted_schema = OFF")
            tables = {table for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            # A view in a table's place could run for ever.
            if not {"notes", "cards", "revlog", "col"} <= tables:
                raise ValueError
            check_rows(db.execute("SELECT count(*) FROM notes").fetchone()[0])
            return _notes(db, "decks" in tables)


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


def _deck_names(db: sqlite3.Connection, has_deck_table: bool) -> dict[int, str]:
    if has_deck_table:
        return {deck: name.replace("\x1f", "::") for deck, name in db.execute("SELECT id, name FROM decks")}
    (decks,) = db.execute("SELECT decks FROM col").fetchone()
    return {int(deck): fields["name"] for deck, fields in json.loads(decks).items()}


def _history(db: sqlite3.Connection) -> dict[int, list[tuple[float, int]]]:
    """Each card's reviews since it was last reset, as times and grades. A preview is no review."""
    if db.execute("SELECT count(*) FROM revlog").fetchone()[0] > MAX_REVIEWS:
        message = tr("That deck has more than {limit:,} reviews. Export its subdecks one at a time.", limit=MAX_REVIEWS)
        raise InvalidArgument(message)
    history: dict[int, list[tuple[float, int]]] = defaultdict(list)
    sql = "SELECT cid, id, ease, type, factor FROM revlog WHERE id > 0 ORDER BY id"
    for card, milliseconds, ease, kind, factor in db.execute(sql):
        if kind == _MANUAL and not factor:
            history[card].clear()
        elif ease in GRADE_OF_EASE and (factor or kind != _FILTERED):
            history[card].append((milliseconds / 1000, GRADE_OF_EASE[ease]))
    return history


def _state(card: _Card, has_history: bool) -> Literal["", "buried", "declared"]:
    if card.queue == SUSPENDED:
        return "buried"
    return "declared" if card.type == REVIEW_CARD and not has_history else ""


def _notes(db: sqlite3.Connection, has_deck_table: bool) -> list[Row]:
    names = _deck_names(db, has_deck_table)
    history = _history(db)
    # The card that speaks for a note comes last, and stays: the first that is in use.
    sql = f"""
        SELECT nid, id, iif(odid, odid, did), type, queue FROM cards ORDER BY queue != {SUSPENDED}, type > 0, ord DESC
    """
    cards = {note: _Card(*fields) for note, *fields in db.execute(sql)}
    rows = []
    for number, (note, note_type, fields) in enumerate(db.execute("SELECT id, mid, flds FROM notes ORDER BY id"), 1):
        card = cards.get(note, _Card(0, 0, 0, 0))
        row = Row(
            number=number,
            cells=fields.split("\x1f")[:MAX_COLUMNS],
            category=names.get(card.deck, ""),
            reviews=tuple(history[card.id]),
            sheet=str(note_type),
            state=_state(card, bool(history[card.id])),
        )
        rows.append(row)
    return rows
