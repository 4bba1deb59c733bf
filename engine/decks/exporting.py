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
from typing import Literal

from engine.ids import digest
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.store import folders
from engine.store.record import Record

DeckFormat = Literal["apkg", "pleco", "csv"]
SUFFIX: dict[DeckFormat, str] = {"apkg": "apkg", "pleco": "txt", "csv": "csv"}
ARCHIVE_BYTES = 45_000_000
_TABLES = "cards events attempts validations claims artifacts skill_states content lessons lesson_lines calls".split()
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
        return as_csv(
            [
                ("hanzi", "pinyin", "meaning", "category"),
                *((w.hanzi, w.marked, w.gloss, category) for w, category in entries),
            ]
        ), len(entries)
    return (_anki(entries) if deck_format == "apkg" else _pleco(entries)), len(entries)


def _pleco(entries: list[tuple[Word, str]]) -> bytes:
    lines, current = [], ""
    for word, category in entries:
        if category != current:
            lines.append("//" + " ".join(category.replace("::", "/").split()))
            current = category
        head = f"{word.hanzi}[{word.traditional}]" if word.traditional not in ("", word.hanzi) else word.hanzi
        lines.append(
            "\t".join(_unquoted(cell) for cell in (head, word.pinyin.replace(" ", "").replace("v", "u:"), word.gloss))
        )
    return "\n".join([*lines, ""]).encode("utf-8-sig")


def _unquoted(cell: str) -> str:
    """Pleco has no quoting, and a spreadsheet would strip a leading quotation mark before looking for a formula."""
    return inert(cell.lstrip('" '))


def _anki(entries: list[tuple[Word, str]]) -> bytes:
    import genanki

    template = {"name": "Recall", "qfmt": "{{Word}}", "afmt": '{{FrontSide}}<hr id="answer">{{Pinyin}}<br>{{Meaning}}'}
    fields = [{"name": name} for name in ("Word", "Pinyin", "Meaning")]
    model = genanki.Model(_ANKI_MODEL, "Yidian", fields, [template], ".card { font-size: 28px; text-align: center; }")
    decks = {
        name: genanki.Deck(int(digest(name, 8), 16) + 2, name)
        for name in {category or "Yidian" for _, category in entries} or {"Yidian"}
    }
    for word, category in entries:
        values = [html.escape(inert(value), quote=False) for value in (word.hanzi, word.marked, word.gloss)]
        decks[category or "Yidian"].add_note(genanki.Note(model, values, guid=genanki.guid_for(word.id)))
    # genanki's own writer leaves a copy of the deck in the temporary folder, where /forget would not reach it.
    with closing(sqlite3.connect(":memory:")) as db:
        genanki.Package(list(decks.values())).write_to_db(
            db.cursor(), time.time(), itertools.count(time.time_ns() // 10**6)
        )
        db.commit()
        collection = db.serialize()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return buffer.getvalue()


def _table(record: Record, sql: str) -> str:
    cursor = record.sql(sql)
    names = [column[0] for column in cursor.description]
    return json.dumps([dict(zip(names, row, strict=True)) for row in cursor], ensure_ascii=False, indent=1)


def export_everything(record: Record, data_dir: Path) -> tuple[bytes, int]:
    """The archive, and how many older recordings did not fit into it."""
    buffer, left_out = io.BytesIO(), 0
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("learner.json", _table(record, "SELECT * FROM learners WHERE id = ?"))
        archive.writestr("words.csv", export_deck(record, "csv")[0])
        for table in _TABLES:
            archive.writestr(f"{table}.json", _table(record, f"SELECT * FROM {table} WHERE learner = ?"))
        recordings = folders.folder_of(data_dir, "recordings", record.learner.id).glob("*")
        for path in sorted(recordings, key=folders.shown_name, reverse=True):
            if buffer.tell() + path.stat().st_size <= ARCHIVE_BYTES:
                archive.write(path, f"recordings/{path.name}")
            else:
                left_out += 1
    return buffer.getvalue(), left_out
