"""Text files as people save them: any common encoding, and any common separator."""

import csv
import re
from collections import Counter
from io import StringIO
from itertools import islice

from engine.decks.rows import MAX_CELL, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, Row, check_rows
from engine.errors import InvalidArgument
from engine.lexicon.words import HAN, HAN_RUN, has_han
from engine.wording import tr

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_NO_SEPARATOR = "\x1e"
_LABEL = re.compile(r"(?:^|[|;；,，\t ] ?)(\w{2,20})[:：] ?")
_SAMPLE = 200
RUNS_A_ROW = 20


def _separator(lines: list[str]) -> str:
    """The mark that most rows have the same number of. A tab wins whenever it is common."""
    filled = [re.sub(r'"[^"]*"', "", line) for line in lines[:_SAMPLE] if line.strip()]
    sample = [line for line in filled if has_han(line)] or filled
    best = max("\t,;|，=", key=lambda mark: _fit(mark, sample))
    return best if _fit(best, sample) else _NO_SEPARATOR


def _fit(mark: str, sample: list[str]) -> float:
    marked = [line for line in sample if mark in line]
    separated = marked
    if mark != "\t" and has_han("".join(sample)):
        # In "茶 chá tea, leaves" the comma belongs to the meaning: no cell is the word alone.
        separated = [line for line in marked if any(map(_is_word_alone, line.split(mark))) and not _is_a_sentence(line)]
    share = len(separated) / max(1, len(sample))
    if share < (0.2 if mark == "\t" else 0.4):
        return 0
    with_usual_count = max(Counter(line.count(mark) for line in marked).values())
    bonus = 2 if mark == "\t" and share >= 0.5 else 0
    return share + with_usual_count / len(sample) + bonus


def _is_a_sentence(line: str) -> bool:
    """Its commas are between clauses, unless it opens with a word and goes on to an example of that."""
    opening = HAN_RUN.match(line)
    is_all_chinese = not re.search("[A-Za-z]", line)
    return (
        is_all_chinese
        and line.rstrip("”」 ").endswith(tuple("。！？.!?"))
        and not (opening and line.count(opening[0]) > 1)
    )


def _is_word_alone(cell: str) -> bool:
    return has_han(cell) and not re.search("[A-Za-z]", cell)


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


def _records(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Each record's line number and cells."""
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(StringIO("\n".join(lines)), delimiter=separator, strict=True, skipinitialspace=separator != " ")
    records = []
    number = 1
    try:
        for cells in reader:
            if _swallows_rows(cells, separator):
                raise csv.Error
            records.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        # A stray quotation mark must not swallow the rows after it, so each line is read alone.
        return [(number, _cells(line, separator)) for number, line in enumerate(lines, 1)]
    return records


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell holds lines that each look like a row of their own."""
    like_a_row = re.compile(f"[{HAN}]{{1,7}}{re.escape(separator)}\\S")
    for cell in cells:
        _, *later_lines = cell.split("\n")
        if later_lines and all(like_a_row.match(line) for line in later_lines):
            return True
    return False


def _cells(line: str, separator: str) -> list[str]:
    if line.count('"') % 2:
        return [cell.strip('"') for cell in line.split(separator)]
    return next(csv.reader([line], delimiter=separator), [])


def _stated_separator(settings: dict[str, str]) -> str:
    stated = settings.get("separator", "")
    if len(stated) == 1 and stated not in '"\n':
        return stated
    return _SEPARATORS.get(stated.lower(), "")


def _anki_columns(settings: dict[str, str]) -> dict[str, int]:
    """The columns that Anki's header says are not the note's fields."""
    columns = {}
    for name in ("guid", "notetype", "deck", "tags"):
        number = settings.get(f"{name} column", "")
        if number.isdecimal():
            columns[name] = int(number) - 1
    return columns


def _labelled_rows(lines: list[str]) -> list[Row]:
    """Where every line has the same labels, as in "Word: 茶 | Meaning: tea", they are its header."""
    filled = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    labels = {tuple(_LABEL.findall(line)) for line in filled.values()}
    header = labels.pop() if len(labels) == 1 and len(filled) > 1 else ()
    if len(header) < 2:
        return []
    return [
        Row(0, list(header)),
        *(Row(number, [cell.strip(" |") for cell in _LABEL.split(line)[2::2]]) for number, line in filled.items()),
    ]


def read_rows(text: str) -> list[Row]:
    lines = text.split("\n")
    check_rows(sum(map(bool, lines)) // 10, text)
    if any(len(line) > MAX_COLUMNS * MAX_CELL for line in lines):
        raise InvalidArgument(
            tr("That file has a line of more than {limit:,} characters.", limit=MAX_COLUMNS * MAX_CELL)
        )
    # A line may hold many words. This is only to refuse a huge file before its cells are made.
    check_rows(sum(1 for _ in islice(HAN_RUN.finditer(text), RUNS_A_ROW * (MAX_ROWS + 1))) // RUNS_A_ROW, text)
    settings = _header(lines)
    if labelled := _labelled_rows(lines):
        return labelled
    separator = _stated_separator(settings) or _separator([line for line in lines if not line.startswith("//")])
    special = _anki_columns(settings)
    deck_column = special.get("deck", -1)
    type_column = special.get("notetype", -1)
    category = settings.get("deck", "")
    rows = []
    for number, cells in _records(lines, separator):
        if cells and cells[0].startswith("//"):
            category = separator.join(cells).strip(f"/ {separator}")
        elif cells and re.match("#{1,6} ", cells[0]):
            category = separator.join(cells).strip(f"# {separator}")
        elif re.search(r"[^\s`|:-]", "".join(cells)) and not cells[0].startswith("```"):
            fields = [cell for column, cell in enumerate(cells) if column not in special.values()]
            deck = cells[deck_column] if 0 <= deck_column < len(cells) else category
            note_type = cells[type_column] if 0 <= type_column < len(cells) else ""
            rows.append(Row(number, fields, category=deck, sheet=note_type))
    check_rows(len(rows), text)
    return rows
