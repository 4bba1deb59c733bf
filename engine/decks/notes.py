"""From rows to notes. Columns are found by what they hold; a header only breaks ties."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.decks import cells
from engine.decks.rows import Row, lines_of
from engine.errors import InvalidArgument
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.pinyin import Typed, parse
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, word_or_chunk
from engine.lexicon.words import HAN, Word, has_han, only_han

SAMPLE = 150
NO_WORD = "no Chinese word in it"
_HEADERS = {
    "word": (
        "word words hanzi chinese simplified character characters term front headword vocabulary 汉字 漢字 词 词语 詞語"
        " 生词 生詞 单词 單詞 中文 简体"
    ),
    "gloss": "meaning meanings english definition definitions gloss translation back 意思 英文 英语 释义 翻译",
    "category": "category deck lesson group unit topic 分类 课",
    "other": (
        "pinyin 拼音 traditional level hsk hsk_level id no notes example tags pos part_of_speech cedict_entry 序号 编号"
        " 级别 等级 备注 词性 例句 繁体"
    ),
}
# English, and the scripts of other first languages: Greek to Khmer, kana and Hangul.
_WORDS = re.compile(r"\b[a-z]{2,}\b|[\u0370-\u17ff\u3040-\u30ff\uac00-\ud7af]+")
Table = list[tuple[Row, list[list[str]]]]


class Note(NamedTuple):
    row: int
    word: Word
    category: str
    reviews: tuple[tuple[float, int], ...]


class Skipped(NamedTuple):
    row: int
    reason: str


class Columns(NamedTuple):
    word: int
    gloss: int | None
    category: int | None


def _role(cell: list[str]) -> str | None:
    name = re.sub(r"[^\w]+", "_", " ".join(cell).lower()).strip("_")
    return next((role for role, names in _HEADERS.items() if name in names.split()), None)


def _is_header(lines: list[list[str]]) -> bool:
    """汉字, hànzì, character is a word to learn; 汉字, 拼音, 意思 is a header."""
    filled = [cell for cell in lines if cell]
    roles = [role for role in map(_role, filled) if role]
    toned = any(syllable.tone for cell in filled for syllable in parse(cell[0]) or [])
    if toned or not roles or sum(has_han(cell[0]) for cell in filled) == 1:
        return False
    return len(roles) == len(filled) or (len(set(roles)) > 1 and 2 * len(roles) >= len(filled))


def _spread(lexicon: Lexicon, table: Table) -> Table:
    """Several words on one line, with nothing else on it, are several rows."""
    spread: Table = []
    for row, lines in table:
        parts = re.split(r"[\s、,，;；]+", " ".join(line for cell in lines for line in cell).strip("。、,，"))
        alone = len(table) == 1 or sum(map(bool, lines)) == 1
        words = (
            [by_characters(lexicon, part) if has_han(part) else [] for part in parts]
            if alone and len(parts) > 1
            else [[]]
        )
        several = all(words) and len({found[0].id for found in words}) > 1 and max(map(len, parts)) > 1
        entries = parts if several else _entries_in(lexicon, lines) if len(table) == 1 else []
        spread += [(row, [[entry]]) for entry in entries] or [(row, lines)]
    return spread


def _entries_in(lexicon: Lexicon, lines: list[list[str]]) -> list[str]:
    """A whole list typed on one line, each word followed by its pinyin or meaning."""
    entries = re.split(rf"(?<=[^\W{HAN}])[\s,;，；]+(?=[{HAN}])", ", ".join(line for cell in lines for line in cell))
    heads = [cells.headword(entry) for entry in entries]
    is_list = all(rest and not has_han(rest) and by_characters(lexicon, head) for head, rest in heads)
    return entries if is_list and len(entries) > 1 and all(e.count("(") == e.count(")") for e in entries) else []


def _without_headings(lexicon: Lexicon, table: Table, course: str) -> tuple[Table, dict[int, str | None]]:
    """Leave out title and header rows, and say what the header calls each column."""
    headers = [index for index, (_, lines) in enumerate(table[:6]) if _is_header(lines)]
    header = table[headers[-1]][1] if headers else []
    table = [entry for entry in table[headers[-1] + 1 if headers else 0 :] if entry[1] != header]
    wide = sum(sum(map(bool, lines)) > 1 for _, lines in table[:SAMPLE]) > min(SAMPLE, len(table)) / 2
    for _ in range(0 if headers else 4):
        filled = [cell[0] for cell in table[0][1] if cell] if len(table) > 1 else []
        is_word = any(by_characters(lexicon, cells.headword(text)[0]) for text in filled if has_han(text))
        if len(filled) == 1 and not is_word and (wide or (course == "zh" and not cells.headword(filled[0])[0])):
            table = table[1:]
    return table, dict(enumerate(map(_role, header)))


def _column(table: Table, index: int) -> list[list[str]]:
    return [lines[index] if index < len(lines) else [] for _, lines in table[:SAMPLE]]


def _find_columns(lexicon: Lexicon, table: Table, roles: dict[int, str | None]) -> Columns:
    width, size = max(len(lines) for _, lines in table[:SAMPLE]), len(table[:SAMPLE])

    def word_score(index: int) -> float:
        heads = {cells.headword(cell[0])[0] for cell in _column(table, index) if cell} - {""}
        found = sum(
            1 if lexicon.get(head) else 0.9 if by_characters(lexicon, head) else 0.6 if len(head) <= 7 else 0.2
            for head in heads
        )
        return found / size + (0.5 * (roles.get(index) == "word") - 0.01 * index if heads else -9)

    word = max(range(width), key=word_score)
    heads = [cells.headword(cell[0])[0] if cell else "" for cell in _column(table, word)]

    def gloss_score(index: int) -> float:
        texts = [_split(lexicon, head, cell)[1] for head, cell in zip(heads, _column(table, index), strict=True)]
        english = [set(_WORDS.findall(text.lower())) - {"to"} for text in texts]
        listed = [
            set(re.findall("[a-z]+", " ".join(w.gloss + w.more_senses for w in by_characters(lexicon, head)).lower()))
            for head in heads
        ]
        varied = len({text for text, words in zip(texts, english, strict=True) if words}) / max(
            1, sum(map(bool, texts))
        )
        if roles.get(index) in ("category", "other") or varied <= 0.5:
            return float(roles.get(index) == "gloss")
        return (
            varied
            + 3 * (roles.get(index) == "gloss")
            + sum(2 * bool(a & b) / (1 + len(a) / 20) for a, b in zip(english, listed, strict=True)) / size
        )

    scores = {index: gloss_score(index) for index in range(width) if index != word}
    gloss = max((index for index in scores if scores[index]), key=scores.__getitem__, default=None)
    named = [index for index in scores if roles.get(index) == "category"]
    repeating = [index for index in scores if not roles and index != gloss and _repeats(_column(table, index))]
    return Columns(word, gloss, next(iter(named + repeating), None))


def _repeats(column: list[list[str]]) -> bool:
    counts = Counter(cell[0] for cell in column if cell and not cell[0].isdigit())
    return counts.total() == len(column) >= 3 * len(counts)


def _split(lexicon: Lexicon, head: str, lines: list[str]) -> tuple[list[Typed] | None, str]:
    """The pinyin in a cell, if it has any, and its meaning.

    Where a cell goes through several readings, the dictionary's is better.
    """
    found = [
        (index, read)
        for index, line in enumerate(lines[:30] if head else [])
        if (read := cells.reading_in(lexicon, head, line))
    ]
    if not found:
        return None, cells.gloss_of(lines)
    index, (reading, rest) = found[0]
    if not reading or any(other and other[0].tone and not more for _, (other, more) in found[1:]):
        return [], ""
    return reading, cells.gloss_of([rest, *lines[index + 1 :]])


def _chinese_note(lexicon: Lexicon, lines: list[list[str]], columns: Columns) -> Word | str:
    """The row's word, or the reason that it has none."""
    cell = lines[columns.word] if columns.word < len(lines) else []
    head, rest = cells.headword(cell[0]) if cell else ("", "")
    if not head:
        return NO_WORD
    if len(only_han(head)) > CHUNK_SYLLABLES and not by_characters(lexicon, head):
        return f"longer than {CHUNK_SYLLABLES} syllables"
    reading, gloss = _split(lexicon, head, [*filter(None, [rest]), *cell[1:]])
    for index, other in enumerate(lines):
        if index == columns.gloss or (index != columns.word and other and not (reading and reading[0].tone)):
            found, meaning = _split(lexicon, head, other)
            if found == []:
                return cells.resolve(lexicon, head, None, "")
            reading = found if found and (not reading or (found[0].tone and not reading[0].tone)) else reading
            gloss = meaning or gloss if index == columns.gloss else gloss
    return cells.resolve(lexicon, head, reading, gloss)


def _english_note(lexicon: Lexicon, lines: list[list[str]]) -> Word | str:
    from engine.content import definitions

    texts = [
        part.strip()
        for cell in lines
        for line in cell
        for part in re.split(r" [-–=] |: ", line, maxsplit=1)
        if re.search("[A-Za-z]", part) and not has_han(part)
    ]
    if not texts or not re.fullmatch(r"[A-Za-z][A-Za-z' -]{0,39}", texts[0]):
        return "no English word in it"
    listed = definitions.exactly(texts[0])
    gloss = texts[1][: cells.LONGEST_GLOSS] if len(texts) > 1 else listed.word.gloss if listed else ""
    return word_or_chunk(lexicon, texts[0], gloss)


def _read_sheet(lexicon: Lexicon, rows: list[Row], course: str) -> Iterator[Note | Skipped]:
    table, roles = _without_headings(lexicon, [(row, [lines_of(cell) for cell in row.cells]) for row in rows], course)
    table = _spread(lexicon, table)
    columns = _find_columns(lexicon, table, roles) if course == "zh" and table else Columns(0, None, None)
    for row, lines in table:
        word = _chinese_note(lexicon, lines, columns) if course == "zh" else _english_note(lexicon, lines)
        own = (
            lines[columns.category]
            if columns.category is not None and columns.category < len(lines) and not row.category
            else []
        )
        category = " ".join(own or lines_of(row.category))[:80]
        yield Skipped(row.number, word) if isinstance(word, str) else Note(row.number, word, category, row.reviews)


def read_notes(lexicon: Lexicon, rows: list[Row], course: str = "zh") -> tuple[list[Note], list[Skipped]]:
    notes: dict[str, Note] = {}
    skipped = []
    for found in (
        found
        for _, sheet in groupby(rows, lambda row: row.sheet)
        for found in _read_sheet(lexicon, list(sheet), course)
    ):
        if isinstance(found, Skipped):
            skipped.append(found)
        elif first := notes.get(found.word.id):
            notes[found.word.id] = first._replace(reviews=tuple(sorted({*first.reviews, *found.reviews})))
            skipped.append(Skipped(found.row, f"the same word as row {first.row}"))
        else:
            notes[found.word.id] = found
    if not notes and not skipped:
        raise InvalidArgument("That file has no rows in it.")
    if not notes and all(row.reason == NO_WORD for row in skipped):
        raise InvalidArgument(
            "I found no Chinese words in that. If the characters show as ?, save the file again as UTF-8."
        )
    return list(notes.values()), skipped
