"""From a file's rows to notes: a word for each row, or the reason that it has none."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from engine import courses
from engine.content import definitions
from engine.course_codes import DEFAULT_CODE
from engine.courses.course import Course, Feature
from engine.decks import cells
from engine.decks.columns import (
    SAMPLE,
    Cell,
    Columns,
    Roles,
    Table,
    cell_at,
    find_columns,
    is_header,
    reading_and_meaning,
    role_of,
)
from engine.decks.rows import Row, lines_of
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, word_or_chunk
from engine.lexicon.words import HAN, Word, has_han, only_han
from engine.wording import later, tr

NO_WORD = later("no Chinese word in it")
HEADER_WITHIN_ROWS = 6
MOST_TITLE_ROWS = 4
LONGEST_CATEGORY = 80


class Note(NamedTuple):
    """A word from a file, ready to become a card."""

    row: int
    word: Word
    category: str
    reviews: tuple[tuple[float, int], ...]


class Skipped(NamedTuple):
    """A row that gave no note."""

    row: int
    reason: str


def _spread(lexicon: Lexicon, table: Table) -> Table:
    """Several words on one line, with nothing else on it, are several rows."""
    spread: Table = []
    for row, fields in table:
        entries = []
        if len(table) == 1 or sum(map(bool, fields)) == 1:
            entries = _bare_words(lexicon, fields)
        if len(table) == 1 and not entries:
            entries = _glossed_words(lexicon, fields)
        spread += [(row, [[entry]]) for entry in entries] or [(row, fields)]
    return spread


def _bare_words(lexicon: Lexicon, fields: list[Cell]) -> list[str]:
    text = " ".join(line for cell in fields for line in cell)
    parts = re.split(r"[\s、,，;；]+", text.strip("。、,，"))
    if len(parts) < 2 or max(map(len, parts)) < 2 or not all(map(has_han, parts)):
        return []
    words = [by_characters(lexicon, part) for part in parts]
    return parts if all(words) and len({readings[0].id for readings in words}) > 1 else []


def _glossed_words(lexicon: Lexicon, fields: list[Cell]) -> list[str]:
    """A whole list typed on one line, each word followed by its pinyin or meaning."""
    text = ", ".join(line for cell in fields for line in cell)
    entries = re.split(rf"(?<=[^\W{HAN}])[\s,;，；]+(?=[{HAN}])", text)
    for entry in entries:
        head, rest = cells.headword(entry)
        if not rest or has_han(rest) or not by_characters(lexicon, head) or entry.count("(") != entry.count(")"):
            return []
    return entries if len(entries) > 1 else []


def _without_headings(lexicon: Lexicon, table: Table, in_characters: bool) -> tuple[Table, Roles]:
    """Leave out title and header rows, and say what the header calls each column."""
    headers = [index for index, (_, fields) in enumerate(table[:HEADER_WITHIN_ROWS]) if is_header(fields)]
    if not headers:
        return _without_titles(lexicon, [entry for entry in table if entry[1]], in_characters), {}
    _, header = table[headers[-1]]
    below = [(row, fields) for row, fields in table[headers[-1] + 1 :] if fields != header]
    return below, dict(enumerate(map(role_of, header)))


def _without_titles(lexicon: Lexicon, table: Table, in_characters: bool) -> Table:
    """A title is a lone cell at the top that is no word."""
    sample = table[:SAMPLE]
    is_wide = sum(sum(map(bool, fields)) > 1 for _, fields in sample) > len(sample) / 2
    for _ in range(min(MOST_TITLE_ROWS, len(table) - 1)):
        filled = [cell[0] for cell in table[0][1] if cell]
        if len(filled) != 1:
            break
        head, _ = cells.headword(filled[0])
        is_word = has_han(filled[0]) and by_characters(lexicon, head)
        if is_word or not (is_wide or (in_characters and not head)):
            break
        table = table[1:]
    return table


def _word_in_characters(lexicon: Lexicon, fields: list[Cell], columns: Columns) -> Word | str:
    """The row's word, or the reason that it has none."""
    first_line, *more_lines = cell_at(fields, columns.word) or [""]
    head, rest = cells.headword(first_line)
    if not head:
        return tr(NO_WORD)
    if len(only_han(head)) > CHUNK_SYLLABLES and not by_characters(lexicon, head):
        return tr("longer than {limit} syllables", limit=CHUNK_SYLLABLES)
    reading, gloss = reading_and_meaning(lexicon, head, [rest, *more_lines] if rest else more_lines)
    for index, cell in enumerate(fields):
        has_tones = bool(reading and reading[0].tone)
        if index != columns.gloss and (index == columns.word or not cell or has_tones):
            continue
        found, meaning = reading_and_meaning(lexicon, head, cell)
        if found == []:
            return cells.resolve(lexicon, head, None, "")
        if found and (not reading or (found[0].tone and not has_tones)):
            reading = found
        if index == columns.gloss:
            gloss = meaning or gloss
    return cells.resolve(lexicon, head, reading, gloss)


def _word_in_letters(lexicon: Lexicon, fields: list[Cell]) -> Word | str:
    """The row's word, or the reason that it has none."""
    parts = [part for cell in fields for line in cell for part in re.split(r" [-–=] |: ", line, maxsplit=1)]
    texts = [part.strip() for part in parts if re.search("[A-Za-z]", part) and not has_han(part)]
    if not texts or not re.fullmatch(r"[A-Za-z][A-Za-z' -]{0,39}", texts[0]):
        return tr("no English word in it")
    if len(texts) > 1:
        return word_or_chunk(lexicon, texts[0], texts[1][: cells.LONGEST_GLOSS])
    listed = definitions.exactly(texts[0])
    return word_or_chunk(lexicon, texts[0], listed.word.gloss if listed else "")


def _read_sheet(lexicon: Lexicon, rows: Iterable[Row], course: Course) -> Iterator[Note | Skipped]:
    in_characters = Feature.READINGS in course.features
    table = [(row, [lines_of(cell) for cell in row.cells]) for row in rows]
    table, roles = _without_headings(lexicon, table, in_characters)
    table = _spread(lexicon, table)
    columns = Columns(word=0, gloss=None, category=None)
    if in_characters and table:
        columns = find_columns(lexicon, table, roles)
    for row, fields in table:
        word = _word_in_characters(lexicon, fields, columns) if in_characters else _word_in_letters(lexicon, fields)
        category = lines_of(row.category) if row.category else cell_at(fields, columns.category)
        if isinstance(word, str):
            yield Skipped(row.number, reason=word)
        else:
            yield Note(row.number, word, " ".join(category)[:LONGEST_CATEGORY], row.reviews)


def read_notes(lexicon: Lexicon, rows: list[Row], course: str = DEFAULT_CODE) -> tuple[list[Note], list[Skipped]]:
    notes: dict[str, Note] = {}
    skipped = []
    for _, sheet in groupby(rows, lambda row: row.sheet):
        for found in _read_sheet(lexicon, sheet, courses.BY_CODE[course]):
            if isinstance(found, Skipped):
                skipped.append(found)
            elif first := notes.get(found.word.id):
                notes[found.word.id] = first._replace(reviews=tuple(sorted({*first.reviews, *found.reviews})))
                skipped.append(Skipped(found.row, tr("the same word as row {row}", row=first.row)))
            else:
                notes[found.word.id] = found
    if not notes and not skipped:
        raise InvalidArgument(tr("That file has no rows in it."))
    has_chinese = any(has_han(cell) for row in rows for cell in row.cells)
    if not notes and not has_chinese and Feature.READINGS in courses.BY_CODE[course].features:
        message = tr("I found no Chinese words in that. If the characters show as ?, save the file again as UTF-8.")
        raise InvalidArgument(message)
    return list(notes.values()), skipped
