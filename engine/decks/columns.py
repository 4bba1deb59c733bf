"""Tell a word list's columns apart by what they hold. A header only breaks ties."""

import re
from collections import Counter
from functools import partial
from typing import NamedTuple

from engine.decks import cells
from engine.decks.rows import MAX_COLUMNS, Row
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.pinyin import Typed, parse
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters
from engine.lexicon.words import HAN, has_han

SAMPLE = 150
_HEADERS = {
    "word": """
        word words hanzi chinese simplified character characters term front headword vocabulary
        vocab expression zh
        汉字 漢字 词 詞 词语 詞語 生词 生詞 单词 單詞 词汇 詞彙 中文 简体 簡體
    """,
    "gloss": """
        meaning meanings english definition definitions gloss translation translations back en
        意思 英文 英语 英語 释义 釋義 翻译 翻譯 词义 詞義 解释 解釋 含义
    """,
    "category": """
        category deck lesson group unit topic theme chapter 分类 分類 课 課 主题 主題 类别 類別 单元 單元 情境
    """,
    "example": "example examples sentence 例句 句子",
    "translation": "example_translation sentence_translation",
    "note": "note notes mnemonic comment comments 备注 備註",
    "other": """
        pinyin traditional level hsk hsk_level id no tags pos part_of_speech cedict_entry reading pronunciation
        zhuyin language added status link_status parent
        拼音 汉语拼音 漢語拼音 注音
        序号 序號 编号 編號 级别 級別 等级 等級 词性 詞性 词类 詞類 繁体 繁體
    """,
}
# English, and the scripts of other first languages: Greek to Khmer, kana and Hangul.
_WORDS = re.compile(r"\b[a-z]{2,}\b|[\u0370-\u17ff\u3040-\u30ff\uac00-\ud7af]+")
_NOTE_IN_CHINESE = re.compile(rf" ?[(\[（【][^()\[\]（）【】{HAN}]{{0,40}}[{HAN}][^()\[\]（）【】]{{0,80}}[)\]）】]")
_OPENING_NOTE = re.compile(r"^[(\[][^()\[\]]{1,40}[)\]][ :–—-]*")
# A cell is its lines of text.
Cell = list[str]
Table = list[tuple[Row, list[Cell]]]
# What a header calls each column.
Roles = dict[int, str | None]


class Columns(NamedTuple):
    """Which column holds what."""

    word: int
    gloss: int | None
    category: int | None


def role_of(cell: Cell) -> str | None:
    name = re.sub(r"[^\w]+", "_", " ".join(cell).lower()).strip("_")
    return next((role for role, names in _HEADERS.items() if name in names.split()), None)


def is_header(lexicon: Lexicon, row: list[Cell], below: list[list[Cell]]) -> bool:
    """A row that the dictionary does not bear out, and that is unlike the rows below it or names a column.

    汉字, hànzì, character is a word to learn; 汉字, 拼音, 意思 is a header.
    """
    filled = [cell for cell in row if cell]
    roles = [role for role in map(role_of, filled) if role]
    if not filled or _is_borne_out(lexicon, filled):
        return False
    if len(roles) == len(filled) and (len(filled) > 1 or not has_han(filled[0][0])):
        return True
    if len(filled) < 2:
        return False
    usual = [_usual_script([cell_at(other, index) for other in below]) for index in range(len(row))]
    differ = [script != _script(cell) for cell, script in zip(row, usual, strict=True) if cell and script]
    is_unlike = 3 * sum(differ) >= len(differ) > 0
    has_a_word = "han" not in usual or any(map(partial(_is_a_word, lexicon), filled))
    names_columns = len(set(roles)) > 1 and 2 * len(roles) >= len(filled)
    others_are_entries = 2 * sum(_is_borne_out(lexicon, other) for other in below) > len(below)
    return (
        names_columns or (is_unlike and (others_are_entries or not has_a_word)) or (bool(roles) and others_are_entries)
    )


def _is_a_word(lexicon: Lexicon, cell: Cell) -> bool:
    return bool(by_characters(lexicon, head_of(lexicon, cell)))


def _is_borne_out(lexicon: Lexicon, row: list[Cell]) -> bool:
    """Whether the row has a word, and its reading or one of its meanings."""
    chinese = [head for cell in row if (head := head_of(lexicon, cell))]
    read = ((head, *reading_and_meaning(lexicon, head, cell)) for head in chinese[:2] for cell in row)
    return any(reading or (len(chinese) == 1 and _agreement(lexicon, head, meaning)) for head, reading, meaning in read)


def _script(cell: Cell) -> str:
    if has_han(cell[0]):
        return "han"
    if not any(map(str.isalpha, cell[0])):
        return "number"
    return "pinyin" if any(syllable.tone for syllable in parse(cell[0]) or []) else "letters"


def _usual_script(column: list[Cell]) -> str:
    """Empty if the column has none."""
    scripts = Counter(_script(cell) for cell in column if cell)
    return next((script for script, count in scripts.items() if count >= 0.7 * len(column)), "")


def cell_at(row: list[Cell], column: int | None) -> Cell:
    return row[column] if column is not None and column < len(row) else []


def find_columns(lexicon: Lexicon, table: Table, roles: Roles) -> Columns:
    sample = [row[:MAX_COLUMNS] for _, row in table[:SAMPLE]]
    columns = {index: [cell_at(row, index) for row in sample] for index in range(max(map(len, sample)))}
    # Of two columns alike, such as simplified and traditional, the first is the word.
    word = max(columns, key=lambda index: _word_score(lexicon, columns[index], roles.get(index)) - 0.01 * index)
    heads = [head_of(lexicon, cell) for cell in columns.pop(word)]
    scores = {index: _gloss_score(lexicon, heads, column, roles.get(index)) for index, column in columns.items()}
    gloss = max(filter(scores.get, scores), key=lambda index: scores[index], default=None)
    if roles:
        categories = [index for index in columns if roles.get(index) == "category"]
    else:
        categories = [index for index, column in columns.items() if index != gloss and _repeats(column)]
    return Columns(word, gloss, category=categories[0] if categories else None)


def head_of(lexicon: Lexicon, cell: Cell) -> str:
    return cells.word_and_rest(lexicon, cell[0])[0] if cell and has_han(cell[0]) else ""


def _word_score(lexicon: Lexicon, column: list[Cell], role: str | None) -> float:
    heads = {head_of(lexicon, cell) for cell in column} - {""}
    if not heads:
        return -9
    share = sum(_likeness_to_a_word(lexicon, head) for head in heads) / len(column)
    return share + {None: 0, "word": 0.5, "other": 0}.get(role, -0.5)


def _likeness_to_a_word(lexicon: Lexicon, head: str) -> float:
    if lexicon.get(head):
        return 1
    if by_characters(lexicon, head):
        return 0.9
    return 0.6 if len(head) <= CHUNK_SYLLABLES else 0.2


def _gloss_score(lexicon: Lexicon, heads: list[str], column: list[Cell], role: str | None) -> float:
    """A column of meanings varies from row to row, and agrees with the dictionary."""
    texts = [reading_and_meaning(lexicon, head, cell)[1] for head, cell in zip(heads, column, strict=True)]
    worded = {text for text in texts if _english_words(text)}
    varied = len(worded) / max(1, sum(map(bool, texts)))
    if role not in (None, "word", "gloss") or varied <= 0.5:
        return 1 if role == "gloss" else 0
    agreement = sum(_agreement(lexicon, head, text) for head, text in zip(heads, texts, strict=True)) / len(column)
    return varied + agreement + (3 if role == "gloss" else 0)


def _english_words(text: str) -> set[str]:
    return set(_WORDS.findall(text.lower())) - {"to"}


def _agreement(lexicon: Lexicon, head: str, text: str) -> float:
    """A long text shares a word with the dictionary more easily, so it counts for less."""
    given = _english_words(text)
    listed = " ".join(word.gloss + word.more_senses for word in by_characters(lexicon, head))
    if given.isdisjoint(re.findall("[a-z]+", listed.lower())):
        return 0
    return 2 / (1 + len(given) / 20)


def _repeats(column: list[Cell]) -> bool:
    counts = Counter(cell[0] for cell in column if cell and not cell[0].isdigit())
    return counts.total() == len(column) >= 3 * len(counts)


def reading_and_meaning(lexicon: Lexicon, head: str, cell: Cell) -> tuple[list[Typed] | None, str]:
    """The pinyin in a cell, if it has any, and its meaning.

    Where a cell goes through several readings, the dictionary's is better, and both are empty.
    """
    cell = [_NOTE_IN_CHINESE.sub("", line).strip(cells.SEPARATORS) if has_han(line) else line for line in cell]
    found = []
    for number, line in enumerate(cell[:30]):
        tries = dict.fromkeys([line, _OPENING_NOTE.sub("", line)]) if head else ()
        if read := next(filter(None, (cells.reading_in(lexicon, head, one) for one in tries)), None):
            found.append((number, *read))
    if not found:
        return None, cells.gloss_of(cell)
    (number, reading, rest), *further = found
    if not reading or any(other and other[0].tone and not more for _, other, more in further):
        return [], ""
    return reading, cells.gloss_of([rest, *cell[number + 1 :]])
