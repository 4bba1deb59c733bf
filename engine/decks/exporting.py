"""A learner's cards as a deck, and all of their data as an archive."""

import csv
import io
import json
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

from engine.decks import anki_export
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.scheduling.cards import Card
from engine.store import folders, personal
from engine.store.record import Record

DeckFormat = Literal["apkg", "pleco", "csv"]
SUFFIX: dict[DeckFormat, str] = {"apkg": "apkg", "pleco": "txt", "csv": "csv"}
_OPENS_A_FORMULA = tuple("=+-@＝＋－＠")
ARCHIVE_BYTES = 45_000_000


def inert(value: object) -> str:
    """Spreadsheets run a cell that starts with one of these."""
    text = " ".join(str(value).split())
    return f"'{text}" if text.startswith(_OPENS_A_FORMULA) else text


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Quoted throughout, so that no reader's choice of separator can start a new cell inside one."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows([inert(cell) for cell in row] for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def export_deck(record: Record, deck_format: DeckFormat) -> tuple[bytes, int]:
    found = cards.select(record, "AND course != '' AND queue != 'spoken' ORDER BY category, added")
    if deck_format == "csv":
        content = _csv(record, found)
    elif deck_format == "apkg":
        content = anki_export.package(record, found, inert)
    else:
        content = _pleco([(card.word(record), card.category) for card in found])
    return content, len(found)


def _csv(record: Record, found: list[Card]) -> bytes:
    """The last three columns are there only if some card has use for them."""
    rows = [("hanzi", "pinyin", "meaning", "category", "example", "example_translation", "note")]
    for card in found:
        word = card.word(record)
        rows.append((word.hanzi, word.marked, word.gloss, card.category, card.sentence, card.translation, card.note))
    has_own = any(card.sentence or card.note for card in found)
    return as_csv(row if has_own else row[:4] for row in rows)


def _pleco(entries: list[tuple[Word, str]]) -> bytes:
    lines = []
    current = ""
    for word, category in entries:
        if category != current:
            lines.append("//" + " ".join(category.replace("::", "/").split()))
            current = category
        head = f"{word.hanzi}[{word.traditional}]" if word.traditional not in ("", word.hanzi) else word.hanzi
        reading = word.pinyin.replace(" ", "").replace("v", "u:")
        lines.append("\t".join(map(_unquoted, (head, reading, word.gloss))))
    return "\n".join([*lines, ""]).encode("utf-8-sig")


def _unquoted(cell: str) -> str:
    """Pleco has no quoting, and a spreadsheet would strip a leading quotation mark before looking for a formula."""
    return inert(cell.lstrip('" '))


def _write_rows(archive: zipfile.ZipFile, name: str, rows: Iterable[dict[str, Any]]) -> None:
    """A JSON array, a row at a time, so that a long history is never whole in memory."""
    with archive.open(name, "w") as file:
        file.write(b"[")
        separator = "\n"
        for row in rows:
            file.write((separator + json.dumps(row, ensure_ascii=False)).encode())
            separator = ",\n"
        file.write(b"\n]")


def export_everything(record: Record, data_dir: Path) -> tuple[bytes, int]:
    """The archive, and how many older recordings did not fit into it."""
    buffer = io.BytesIO()
    left_out = 0
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        _write_rows(archive, "learner.json", personal.rows(record, "learners", owner="id"))
        archive.writestr("words.csv", export_deck(record, "csv")[0])
        for table in personal.tables(record.db):
            _write_rows(archive, f"{table.name}.json", personal.rows(record, table.name, table.owner))
        recordings = folders.folder_of(data_dir, "recordings", record.learner.id).glob("*")
        for path in sorted(recordings, key=folders.shown_name, reverse=True):
            if buffer.tell() + path.stat().st_size <= ARCHIVE_BYTES:
                archive.write(path, f"recordings/{path.name}")
            else:
                left_out += 1
    return buffer.getvalue(), left_out
