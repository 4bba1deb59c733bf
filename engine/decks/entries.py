"""Cut a table into entries of one word each: a row may hold two lists side by side, many words, or clozes."""

import re

from engine.decks import cells
from engine.decks.columns import SAMPLE, Cell, Roles, Table, cell_at, head_of
from engine.decks.rows import MAX_COLUMNS, check_rows
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters
from engine.lexicon.words import HAN, has_han

CLOZE = re.compile(r"\{\{c\d+::(?P<word>.*?)(?:::(?P<hint>.*?))?\}\}")
_LABEL = re.compile(r"(?P<label>[^:：]{1,40})[:：]\s*(?P<words>.+)")
_BETWEEN_WORDS = re.compile(r"[\s、,，;；]+")
LONGEST_BARE_WORD = 4


def one_word_each(lexicon: Lexicon, table: Table, roles: Roles) -> Table:
    starts = _list_starts(lexicon, table, roles)
    entries: Table = []
    for row, fields in table:
        label, words = ("", []) if len(roles) > 1 else _words_in_a_line(lexicon, fields, is_alone=len(table) == 1)
        if words:
            labelled = row._replace(category=label or row.category)
            entries += [(labelled, [[word]]) for word in words]
        else:
            blocks = [fields[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
            entries += [(row, block) for block in blocks if any(block)]
        check_rows(len(entries))
    return entries


def _is_word(lexicon: Lexicon, text: str) -> bool:
    return has_han(text) and bool(by_characters(lexicon, text))


def _list_starts(lexicon: Lexicon, table: Table, roles: Roles) -> list[int]:
    """The first column of each list. Lists that stand side by side have the same kinds of column in the same order."""
    sample = [fields[:MAX_COLUMNS] for _, fields in table[:SAMPLE]]
    columns = {
        index: [cell_at(fields, index) for fields in sample] for index in range(max(map(len, sample), default=0))
    }
    used = [index for index, column in columns.items() if any(column)]
    kinds = [roles.get(index) or _kind(lexicon, columns[index]) for index in used]
    count = kinds.count("word")
    width = len(kinds) // max(1, count)
    if count < 2 or kinds != kinds[:width] * count:
        return [0]
    first, second = [columns[index] for index, kind in zip(used, kinds, strict=True) if kind == "word"][:2]
    pairs = [(head_of(lexicon, one), head_of(lexicon, other)) for one, other in zip(first, second, strict=True)]
    if any(
        other and by_characters(lexicon, one)[:1] == by_characters(lexicon, other)[:1] != [] for one, other in pairs[:3]
    ):
        return [0]
    return [0, *used[width::width]] if width > 1 or roles else [0]


def _kind(lexicon: Lexicon, column: list[Cell]) -> str:
    filled = [cell for cell in column if cell]
    words = {head for cell in filled if _is_word(lexicon, head := head_of(lexicon, cell))}
    return "word" if 2 * len(words) > len(filled) else "other"


def _words_in_a_line(lexicon: Lexicon, fields: list[Cell], is_alone: bool) -> tuple[str, list[str]]:
    """The label and the entries of a line that lists several words; none if it is about one."""
    filled = [cell for cell in fields if cell]
    text = cells.tidied(", ".join(line for cell in filled for line in cell))
    labelled = _LABEL.fullmatch(text)
    if labelled and (words := _bare_words(lexicon, labelled["words"]) or _glossed_words(lexicon, labelled["words"])):
        return labelled["label"].strip(), words
    may_be_glossed = is_alone or len(filled) == 1
    return "", _bare_words(lexicon, text) or (_glossed_words(lexicon, text) if may_be_glossed else [])


def _bare_words(lexicon: Lexicon, text: str) -> list[str]:
    """朋 友 is one word, and so is 学习 學習. A few of the words may be missing from the dictionary."""
    parts = _BETWEEN_WORDS.split(text.strip("。.、,， "))
    if len(parts) < 2 or not all(re.fullmatch(f"[{HAN}]+", part) for part in parts):
        return []
    if re.fullmatch(f"[{HAN}]( [{HAN}])+", text) and _is_word(lexicon, "".join(parts)):
        return []
    listed = [found[0].id for part in parts if (found := by_characters(lexicon, part))]
    are_short = all(len(part) <= LONGEST_BARE_WORD or _is_word(lexicon, part) for part in parts)
    return parts if are_short and len(set(listed)) > 1 and 2 * len(listed) > len(parts) else []


def _glossed_words(lexicon: Lexicon, text: str) -> list[str]:
    """Several words on one line, each followed by its pinyin or meaning."""
    entries = re.split(rf"(?<=[^\W{HAN}]|\))[\s,;，；、]+(?=[{HAN}])", text)
    for entry in entries if len(entries) > 1 else []:
        head, rest = cells.headword(entry)
        is_cut_short = any(entry.count(opens) != entry.count(closes) for opens, closes in ("()", "[]"))
        if not rest or has_han(rest) or not by_characters(lexicon, head) or is_cut_short:
            return []
    return entries if len(entries) > 1 else []
