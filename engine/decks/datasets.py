"""An operator's own word, grammar and frequency lists. They sit beside the HSK lists and never replace them."""

import json
import re
import unicodedata
from sqlite3 import Connection
from typing import Literal

from engine.errors import InvalidArgument
from engine.ids import grammar_id
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word

DatasetType = Literal["hsk_vocab", "hsk_grammar", "frequency"]
_RANK = re.compile(r"([1-9][0-9]{0,8})(?:\.0+)?")
_LEVEL = re.compile(r"(?i)(?:hsk ?)?0?([1-9])(?:\.0+|[-–]9)?")

COLUMNS: dict[DatasetType, list[str]] = {
    "hsk_vocab": ["hsk_level", "hanzi", "pinyin", "meanings"],
    "hsk_grammar": ["hsk_level", "grammar_id", "title", "pattern", "examples"],
    "frequency": ["frequency_rank", "hanzi"],
}


def _records(lexicon: Lexicon, kind: DatasetType, data: bytes) -> list[tuple[int, dict[str, str]]]:
    """Each row after the header, with its number, by column name."""
    from engine.decks import formats

    rows = formats.read_rows(lexicon, data)
    wanted = COLUMNS[kind]
    for index, row in enumerate(rows[:10]):
        header = [re.sub(r"\W+", "_", cell.strip().lower()) for cell in row.cells]
        if set(wanted) <= set(header):
            return [(row.number, _by_name(header, row.cells)) for row in rows[index + 1 :]]
    raise InvalidArgument(f"The file needs a header with these columns: {','.join(wanted)}.", columns=wanted)


def _by_name(header: list[str], row: list[str]) -> dict[str, str]:
    return dict.fromkeys(header, "") | dict(zip(header, map(str.strip, row), strict=False))


def _rank(kind: DatasetType, number: int, fields: dict[str, str]) -> int:
    """A row's frequency rank or HSK level."""
    column = COLUMNS[kind][0]
    cell = unicodedata.normalize("NFKC", fields[column])
    if kind == "frequency" and (found := _RANK.fullmatch(cell)):
        return int(found[1])
    if kind != "frequency" and (found := _LEVEL.fullmatch(cell)):
        return min(7, int(found[1]))
    message = f"Row {number}: {column} is {fields[column][:20]!r}, which is not a {column.split('_')[1]}."
    raise InvalidArgument(message, row=number)


def _entry(lexicon: Lexicon, kind: DatasetType, number: int, fields: dict[str, str]) -> tuple[str, int, list[str]]:
    from engine.decks import cells

    rank = _rank(kind, number, fields)
    if kind == "hsk_grammar" and fields["grammar_id"]:
        return grammar_id(fields["grammar_id"]), rank, [fields[name] for name in COLUMNS[kind][1:]]
    if kind == "hsk_grammar" or not (head := cells.headword(fields["hanzi"])[0]):
        raise InvalidArgument(f"Row {number}: {COLUMNS[kind][1]} is missing.", row=number)
    word = cells.resolve(lexicon, head, pinyin.parse(fields.get("pinyin", "")), fields.get("meanings", ""))
    return word.id, rank, [word.hanzi, word.pinyin, word.gloss]


def read(lexicon: Lexicon, kind: DatasetType, data: bytes) -> list[tuple[str, int, list[str]]]:
    return [_entry(lexicon, kind, *record) for record in _records(lexicon, kind, data)]


def store(db: Connection, kind: DatasetType, entries: list[tuple[str, int, list[str]]]) -> None:
    rows = [
        (kind, key, rank, json.dumps(body, ensure_ascii=False))
        for key, rank, body in sorted(entries, key=lambda entry: -entry[1])
    ]
    db.executemany("INSERT OR REPLACE INTO datasets VALUES (?, ?, ?, ?)", rows)


def word_levels(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT key, rank FROM datasets WHERE type = 'hsk_vocab'"))


def word(db: Connection, item: str) -> Word | None:
    """A listed word or grammar point, so that it can be graded like any other."""
    sql = "SELECT body FROM datasets WHERE type IN ('hsk_vocab', 'hsk_grammar', 'frequency') AND key = ?"
    row = db.execute(sql, (item,)).fetchone()
    if row is None:
        return None
    if item.startswith("g_"):
        _, title, pattern, _ = json.loads(row[0])
        return Word(item, hanzi=pattern or title, pinyin="", gloss=title)
    hanzi, reading, gloss = json.loads(row[0])
    return Word(item, hanzi, reading, gloss)


def grammar_points(db: Connection) -> list[tuple[str, int, str]]:
    rows = db.execute("SELECT key, rank, body FROM datasets WHERE type = 'hsk_grammar' ORDER BY rank")
    return [(key, rank, json.loads(body)[1]) for key, rank, body in rows]


def frequency_rank(db: Connection, item: str) -> int | None:
    row = db.execute("SELECT rank FROM datasets WHERE type = 'frequency' AND key = ?", (item,)).fetchone()
    return row[0] if row else None
