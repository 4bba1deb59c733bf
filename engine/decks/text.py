"""Text files as people save them: any common encoding, and any common separator."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from engine.decks.rows import MAX_COLUMNS, MAX_FILE_BYTES, Row, check_rows
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import has_han, only_han

_BOMS = {b"\xff\xfe\x00\x00": "utf-32", b"\xef\xbb\xbf": "utf-8-sig", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_NO_SEPARATOR = "\x1e"
_SAMPLE = 200


def decode(lexicon: Lexicon, data: bytes) -> str:
    marked = [encoding for bom, encoding in _BOMS.items() if data.startswith(bom)][:1]
    for encodings in (marked,) if marked else (["utf-8"], ["gb18030", "cp950", "utf-16-le", "utf-16-be"], ["cp1252"]):
        texts = [text for encoding in encodings if (text := _decoded(data, encoding)) is not None]
        if texts:
            return (
                max(texts, key=lambda text: _likeness(lexicon, text))
                .lstrip("\ufeff")
                .replace("\r\n", "\n")
                .replace("\r", "\n")
            )
    raise InvalidArgument("I can't read that file. Send an Anki or Pleco export, or a CSV, text or xlsx file.")


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding).rstrip("\x00\x1a")
    except UnicodeDecodeError:
        return None
    unmarked_wide = encoding.endswith(("-le", "-be"))
    return None if "\x00" in text or (unmarked_wide and "\n" not in text) else text


def _likeness(lexicon: Lexicon, text: str) -> float:
    """Big5 read as GB18030 is valid, but made of rare characters."""
    sample = [character for character in to_simplified(lexicon, text[:4000]) if not character.isascii()][:300]
    return sum(bool((word := lexicon.get(character)) and word.frequency > 200) for character in sample) / (
        len(sample) + 1
    )


def _separator(lines: list[str]) -> str:
    """The mark that most rows have the same number of. A tab wins whenever it is common."""
    filled = [re.sub(r'"[^"]*"', "", line) for line in lines[:_SAMPLE] if line.strip()]
    sample = [line for line in filled if has_han(line)] or filled

    def fit(mark: str) -> float:
        counts = [line.count(mark) for line in sample]
        present = [count for count in counts if count]
        usual = max(set(present), key=present.count, default=0)
        # In "茶 chá tea, leaves" the comma belongs to the meaning: no cell is the word alone.
        alone = sum(
            any(only_han(cell) and not re.search("[A-Za-z]", cell) for cell in line.split(mark))
            for line in sample
            if mark in line
        )
        share = max(alone, 0 if has_han("".join(sample)) and mark != "\t" else len(present)) / max(1, len(sample))
        return (
            0
            if share < (0.2 if mark == "\t" else 0.4)
            else share + present.count(usual) / len(sample) + 2 * (mark == "\t" and share >= 0.5)
        )

    best = max("\t,;|，=", key=fit)
    return best if fit(best) else _NO_SEPARATOR


def _header(lines: list[str]) -> dict[str, str]:
    """Anki's `#key:value` lines and Excel's `sep=;`, which are blanked so that row numbers still hold."""
    found = {}
    for index, line in enumerate(lines):
        if setting := re.fullmatch(r"#([a-z ]+):(.*)|sep=(.)", line):
            found[setting[1] or "separator"] = setting[2] or setting[3] or ""
            lines[index] = ""
        elif line.strip():
            break
    return found


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A stray quotation mark must not swallow the rows after it, so then each line is read alone."""
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(StringIO("\n".join(lines)), delimiter=separator, strict=True, skipinitialspace=separator != " ")
    records, number = [], 1
    try:
        for cells in reader:
            records.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        records = [
            (n, line.split(separator) if line.count('"') % 2 else next(csv.reader([line], delimiter=separator), []))
            for n, line in enumerate(lines, 1)
        ]
    return iter(records)


def read_rows(text: str) -> list[Row]:
    lines = text.split("\n")
    check_rows(sum(map(bool, lines)) // 10)
    settings = _header(lines)
    named = settings.get("separator", "")
    separator = _SEPARATORS.get(named.lower(), named if len(named) == 1 and named not in '"\n' else "") or _separator(
        [line for line in lines if not line.startswith("//")]
    )
    special = {
        name: int(value) - 1
        for name in ("guid", "notetype", "deck", "tags")
        if (value := settings.get(f"{name} column", "")).isdecimal()
    }
    rows, category = [], settings.get("deck", "")
    for number, cells in _records(lines, separator):
        if cells and cells[0].startswith("//"):
            category = separator.join(cells).strip(f"/ {separator}")
        elif re.search(r"[^\s`|:-]", "".join(cells)) and not cells[0].startswith("```"):
            deck = cells[special["deck"]] if 0 <= special.get("deck", -1) < len(cells) else category
            rows.append(
                Row(number, [cell for i, cell in enumerate(cells[:MAX_COLUMNS]) if i not in special.values()], deck)
            )
    check_rows(len(rows))
    return rows
