"""A learner's cards as a deck, and all of their data as an archive."""

import csv
import html
import io
import itertools
import json
import re
import sqlite3
import time
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

from engine.ids import digest
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.store import folders, personal
from engine.store.record import Record

DeckFormat = Literal["apkg", "pleco", "csv"]
SUFFIX: dict[DeckFormat, str] = {"apkg": "apkg", "pleco": "txt", "csv": "csv"}
ARCHIVE_BYTES = 45_000_000
_ANKI_MODEL = 1_733_402_118


def inert(value: object) -> str:
    """Spreadsheets run a cell that starts with one of these."""
    text = " ".join(str(value).split())
    return f"'{text}" if re.match(r"[=+\-@＝＋－＠]", text) else text


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Quoted throughout, so that no reader's choice of separator can start a new cell inside one."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows([inert(cell) for cell in row] for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def export_deck(record: Record, deck_format: DeckFormat) -> tuple[bytes, int]:
    found = cards.select(record, "AND course != '' AND queue != 'spoken' ORDER BY category, added")
    entries = [(card.word(record), card.category) for card in found]
    if deck_format == "csv":
        content = _csv(entries)
    elif deck_format == "apkg":
        content = _anki(entries)
    else:
        content = _pleco(entries)
    return content, len(entries)


def _csv(entries: list[tuple[Word, str]]) -> bytes:
    rows = [(word.hanzi, word.marked, word.gloss, category) for word, category in entries]
    return as_csv([("hanzi", "pinyin", "meaning", "category"), *rows])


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


def _anki(entries: list[tuple[Word, str]]) -> bytes:
    import genanki

    template = {"name": "Recall", "qfmt": "{{Word}}", "afmt": '{{FrontSide}}<hr id="answer">{{Pinyin}}<br>{{Meaning}}'}
    fields = [{"name": name} for name in ("Word", "Pinyin", "Meaning")]
    model = genanki.Model(_ANKI_MODEL, "Yidian", fields, [template], ".card { font-size: 28px; text-align: center; }")
    names = {category or "Yidian" for _, category in entries} or {"Yidian"}
    decks = {name: genanki.Deck(int(digest(name, 8), 16) + 2, name) for name in names}
    for word, category in entries:
        values = [html.escape(inert(value), quote=False) for value in (word.hanzi, word.marked, word.gloss)]
        decks[category or "Yidian"].add_note(genanki.Note(model, values, guid=genanki.guid_for(word.id)))
    # genanki's own writer leaves a copy of the deck in the temporary folder, where /forget would not reach it.
    with closing(sqlite3.connect(":memory:")) as db:
        ids = itertools.count(time.time_ns() // 10**6)
        genanki.Package(list(decks.values())).write_to_db(db.cursor(), time.time(), ids)
        db.commit()
        collection = db.serialize()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return buffer.getvalue()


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
