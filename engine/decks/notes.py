"""From a file's rows to notes. Each piece of Chinese ends as a word, a field, or a skipped row with its reason."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from engine import courses
from engine.courses.course import Course, Feature
from engine.decks import cells, fields
from engine.decks.columns import SAMPLE, Columns, Roles, Table, cell_at, find_columns, is_header, role_of
from engine.decks.entries import CLOZE, one_word_each
from engine.decks.fields import NO_WORD as NO_WORD
from engine.decks.fields import Fields
from engine.decks.rows import IsProse, Row, lines_of
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters
from engine.lexicon.words import Word, has_han, only_han
from engine.reading.chapters import is_a_heading
from engine.reading.decoding import GAP
from engine.spans import joined
from engine.wording import tr

HEADER_WITHIN_ROWS = 6
ROWS_COMPARED = 12
MOST_TITLE_ROWS = 4
LONGEST_CATEGORY = 80
LONGEST_NOTE = 200
# A card is replayed in one step, which must stay short. Older reviews than these no longer move its schedule.
MOST_REVIEWS_A_CARD = 300
_AROUND_A_LABEL = "【】[]〖〗《》=—-~*:： "
_MARKED_OFF = re.compile(r"[【\[〖][^【\[〖]{1,40}[】\]〗]|.{1,40}[:：]|([=—~*-])\1* ?[^=—~*-]{1,40}\1+")
_DAMAGED = re.compile(rf"\w{GAP}|{GAP}\w|^{GAP}$")


class Note(NamedTuple):
    """A word from a file, ready to become a card."""

    row: int
    word: Word
    category: str
    reviews: tuple[tuple[float, int], ...]
    state: str = ""
    sentence: str = ""
    translation: str = ""
    remark: str = ""


class Skipped(NamedTuple):
    """A row that gave no note."""

    row: int
    reason: str


class Change(NamedTuple):
    """Something in a row that was not taken just as it stands."""

    row: int
    what: str


class Deck(NamedTuple):
    """All that was understood of a file."""

    notes: list[Note]
    skipped: list[Skipped]
    changes: list[Change]


def read_deck(lexicon: Lexicon, rows: list[Row], course: str) -> Deck:
    taught = courses.BY_CODE[course]
    if is_prose(lexicon, [row for row in rows if not row.is_aside], taught):
        raise IsProse
    deck = Deck([], [], [])
    sheets = defaultdict(list)
    for row in rows:
        if row.is_aside:
            deck.skipped.append(Skipped(row.number, tr("outside the tables")))
        elif any(_DAMAGED.search(cell) for cell in row.cells):
            deck.skipped.append(Skipped(row.number, tr("a character is damaged")))
        else:
            sheets[row.sheet].append(row)
    notes: dict[str, Note] = {}
    for sheet in sheets.values():
        for found in _read_sheet(lexicon, sheet, taught):
            if isinstance(found, Change):
                deck.changes.append(found)
            elif isinstance(found, Skipped):
                deck.skipped.append(found)
            elif first := notes.get(found.word.id):
                notes[found.word.id] = _merged(first, found)
                deck.skipped.append(Skipped(found.row, _same_word(first, notes[found.word.id])))
            else:
                notes[found.word.id] = found
    deck.notes.extend(notes.values())
    deck.skipped.sort()
    _refuse_if_empty(deck, rows, taught)
    return deck


def is_prose(lexicon: Lexicon, rows: list[Row], course: Course) -> bool:
    """Most of it is sentences, which no word leads and no meaning follows."""
    lengths = {True: 0, False: 0}
    for row in rows[:SAMPLE]:
        line = " ".join(line for cell in row.cells for line in lines_of(cell))[:500]
        if Feature.READINGS in course.features:
            clauses = re.findall(r"[^\s,，、;；:：。.！!？?“”\"|/\[\]()（）]+", line)
            phrases = [one for one in clauses if len(only_han(one)) > 3 and not by_characters(lexicon, one)]
            is_sentence = 2 * len(only_han("".join(phrases))) > len(only_han(line)) > len(re.findall("[A-Za-z]", line))
            is_led = len(row.cells) > 1 and bool(by_characters(lexicon, cells.headword(row.cells[0])[0]))
            has_a_meaning = re.search(r"[A-Za-z]{2}", re.sub(r"[(\[（][^()\[\]（）]*[)\]）]", "", line))
            is_punctuated = re.search("[。！？.!?][”」]?$", line) and len(only_han(line)) > 4 and not has_a_meaning
            has_its_example = is_led and line.count(row.cells[0]) > 1
            reads_on = bool(is_punctuated) and not has_its_example and len(row.cells) == 1
            lengths[reads_on or (is_sentence and not (is_led and len(clauses) < 4))] += len(only_han(line))
        else:
            is_entry = has_han(line) or re.search(r" [-–=] |: |\[", line) or len(row.cells[0].split()) < 3
            lengths[len(line.split()) > 6 and not is_entry] += len(line)
    has_cloze = any(CLOZE.search(cell) for row in rows[:SAMPLE] for cell in row.cells)
    return lengths[True] > max(2 * lengths[False], 12) and not has_cloze


def _merged(first: Note, second: Note) -> Note:
    meanings = dict.fromkeys(filter(None, f"{first.word.gloss}; {second.word.gloss}".split("; ")))
    return first._replace(
        word=first.word._replace(gloss="; ".join(meanings)[: 2 * cells.LONGEST_GLOSS]),
        reviews=first.reviews or second.reviews,
        sentence=first.sentence or second.sentence,
        translation=first.translation if first.sentence else second.translation,
    )


def _same_word(first: Note, merged: Note) -> str:
    if merged.word.gloss == first.word.gloss:
        return tr("the same word as row {row}", row=first.row)
    return tr("the same word as row {row}, which now has both meanings", row=first.row)


def _refuse_if_empty(deck: Deck, rows: list[Row], course: Course) -> None:
    if not deck.notes and not deck.skipped:
        raise InvalidArgument(tr("That file has no rows in it."))
    written = "".join(cell for row in rows[:SAMPLE] for cell in row.cells)
    if Feature.READINGS in course.features and not deck.notes and not has_han(written):
        was_lost = "??" in written or not written.isascii()
        advice = tr("Its characters may have been lost. Save it again from the original, as UTF-8.") if was_lost else ""
        raise InvalidArgument(joined(" ", [tr("I found no Chinese words in that."), advice]))


def _read_sheet(lexicon: Lexicon, rows: list[Row], course: Course) -> Iterator[Note | Skipped | Change]:
    has_characters = Feature.READINGS in course.features
    whole = [(row, [lines_of(cell) for cell in row.cells]) for row in rows]
    table, roles = _without_headings(lexicon, _under_their_sections(lexicon, whole), has_characters)
    kept = {row.number for row, _ in table}
    for row, entry in whole:
        is_plain_header = all(role_of(cell) for cell in entry if cell)
        if row.number and row.number not in kept and not is_plain_header:
            yield Change(row.number, tr("taken as a heading"))
    for row, entry in table:
        if any(map(CLOZE.search, row.cells)):
            for found in fields.from_clozes(lexicon, entry):
                is_taught = courses.of_text(found.word.hanzi) is course
                yield from _note(row, found if is_taught else tr("a cloze in another language"), row.category)
    table = [(row, entry) for row, entry in table if not any(map(CLOZE.search, row.cells))]
    if has_characters and table:
        table = one_word_each(lexicon, table, roles)
    columns = find_columns(lexicon, table, roles) if has_characters and table else Columns(0, None, None)
    for row, entry in table:
        if has_characters:
            own_columns = columns if len(entry) > 1 else Columns(0, None, None)
            read = fields.in_characters(lexicon, entry, own_columns, roles)
        else:
            read = fields.in_letters(lexicon, entry, roles)
        yield from _note(row, read, row.category or " ".join(cell_at(entry, columns.category)))


def _note(row: Row, found: Fields | str, category: str) -> Iterator[Note | Skipped | Change]:
    if isinstance(found, str):
        yield Skipped(row.number, reason=found)
        return
    word = found.word
    if found.other_reading:
        read = {"word": word.hanzi, "reading": word.marked, "other": found.other_reading}
        yield Change(row.number, tr("{word} will be taught as {reading}, not {other}", **read))
    if len(found.note) > LONGEST_NOTE:
        yield Change(row.number, tr("its note was cut to {limit} characters", limit=LONGEST_NOTE))
    if len(row.reviews) > MOST_REVIEWS_A_CARD:
        yield Change(row.number, tr("only its last {limit} reviews are taken", limit=MOST_REVIEWS_A_CARD))
    if not word.gloss:
        yield Change(row.number, tr("{word} has no meaning yet; /words can give it one", word=word.hanzi))
    yield Note(
        row=row.number,
        word=word,
        category=" ".join(lines_of(category))[:LONGEST_CATEGORY],
        reviews=row.reviews[-MOST_REVIEWS_A_CARD:],
        state=row.state,
        sentence=found.sentence[: 2 * fields.LONGEST_SENTENCE],
        translation=found.translation[: 4 * fields.LONGEST_SENTENCE],
        remark=found.note[:LONGEST_NOTE],
    )


def _under_their_sections(lexicon: Lexicon, table: Table) -> Table:
    """A lone cell such as 第二课, 【水果】 or "Verbs:" names the rows below it."""
    is_wide = 2 * sum(sum(map(bool, entry)) > 1 for _, entry in table[:SAMPLE]) > len(table[:SAMPLE])
    entries: Table = []
    section = ""
    for place, (row, entry) in enumerate(table, 1):
        lines = list(dict.fromkeys(line for cell in entry for line in cell))
        # In a Word table, a row of one cell has been merged across the columns.
        is_merged = is_wide and len(entry) == 1 and row.sheet != "" and not CLOZE.search("".join(lines))
        is_a_label = len(lines) == 1 and (is_merged or is_a_heading(lines[0]) or _MARKED_OFF.fullmatch(lines[0]))
        if is_a_label and place < len(table) and not by_characters(lexicon, lines[0]):
            section = lines[0].strip(_AROUND_A_LABEL)
        else:
            entries.append((row._replace(category=row.category or section), entry))
    return entries


def _without_headings(lexicon: Lexicon, table: Table, in_characters: bool) -> tuple[Table, Roles]:
    """Leave out title and header rows, and say what the header calls each column."""
    headers = []
    for index, (row, entry) in enumerate(table[:HEADER_WITHIN_ROWS]):
        below = [other for _, other in table[index + 1 : index + 1 + ROWS_COMPARED]]
        if not row.number or is_header(lexicon, entry, below):
            headers.append(index)
        elif sum(map(bool, entry)) > 1 and cell_at(entry, 1) and any(has_han(cell[0]) for cell in entry if cell):
            break
    if not headers:
        return _without_titles(lexicon, [entry for entry in table if entry[1]], in_characters), {}
    _, header = table[headers[-1]]
    entries = [(row, entry) for row, entry in table[headers[-1] + 1 :] if entry != header]
    return entries, dict(enumerate(map(role_of, header)))


def _without_titles(lexicon: Lexicon, table: Table, in_characters: bool) -> Table:
    """A title is a lone cell at the top that is no word."""
    sample = table[:SAMPLE]
    is_wide = sum(sum(map(bool, entry)) > 1 for _, entry in sample) > len(sample) / 2
    for _ in range(min(MOST_TITLE_ROWS, len(table) - 1)):
        filled = [cell[0] for cell in table[0][1] if cell]
        if len(filled) != 1 or CLOZE.search(filled[0]):
            break
        head, _ = cells.word_and_rest(lexicon, filled[0])
        is_word = has_han(filled[0]) and by_characters(lexicon, head)
        if is_word or not (is_wide or (in_characters and not head)):
            break
        table = table[1:]
    return table
