"""One entry's cells as a word and its fields. Chinese that is neither the word nor its example is kept as a note."""

import re
from typing import NamedTuple

from engine.content import definitions
from engine.decks import cells
from engine.decks.columns import Cell, Columns, Roles, cell_at, reading_and_meaning
from engine.decks.entries import CLOZE
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, word_or_chunk
from engine.lexicon.words import HAN, HAN_RUN, Word, has_han, only_han
from engine.wording import later, tr

NO_WORD = later("no Chinese word in it")
LONGEST_SENTENCE = 120
_ENGLISH_WORD = re.compile(r"[A-Za-z][A-Za-z'’-]*(?: [A-Za-z][A-Za-z'’-]*){0,5}")
_ENGLISH_CLASS = r"(?:n|v|vt|vi|a|adj|ad|adv|prep|conj|pron|num|art|int|interj|aux|abbr|pl|phr|modal v)\."
_ENGLISH_CLASSES = re.compile(rf"(?<![A-Za-z])(?:{_ENGLISH_CLASS}[\s&/,]*)+")
_IPA = re.compile(rf"(?:[英美]\s*)?(?:\[[^\[\]{HAN}]*\]|/[^/{HAN}]+/)")
_BETWEEN_FIELDS = re.compile(r" [-–—=] |: ")


class Fields(NamedTuple):
    """What an entry says."""

    word: Word
    sentence: str = ""
    translation: str = ""
    note: str = ""
    # The file's own reading, where that is not the one that will be taught.
    other_reading: str = ""


def from_clozes(lexicon: Lexicon, fields: list[Cell]) -> list[Fields]:
    """Each hidden word is a card, and the sentence its example."""
    lines = [line for cell in fields for line in cell]
    others = [line for line in lines if not CLOZE.search(line)]
    found = []
    for line in lines:
        sentence = to_simplified(lexicon, CLOZE.sub(r"\g<word>", line))
        translation = next((other for other in others if not has_han(other)), "")
        note = "; ".join(filter(has_han, others))
        for hidden in CLOZE.finditer(line):
            head = cells.headword(hidden["word"])[0] or hidden["word"].strip()
            hint = "" if pinyin.parse(hidden["hint"] or "") else cells.gloss_of([hidden["hint"] or ""])
            word = cells.resolve(lexicon, head, None, hint) if has_han(head) else _english_word(lexicon, head, hint)
            found.append(Fields(word, sentence, translation, note))
    return found


def in_characters(lexicon: Lexicon, fields: list[Cell], columns: Columns, roles: Roles) -> Fields | str:
    """The entry's fields, or the reason that it has no word."""
    first_line, *more_lines = cell_at(fields, columns.word) or [""]
    head, rest = cells.word_and_rest(lexicon, first_line)
    if not head and any(has_han(line) for cell in fields for line in cell):
        return tr("its Chinese is not where the other rows have their word")
    if not head:
        return tr(NO_WORD)
    if len(only_han(head)) > CHUNK_SYLLABLES and not by_characters(lexicon, head):
        return tr("longer than {limit} syllables", limit=CHUNK_SYLLABLES)
    reading, gloss = _reading_and_gloss(lexicon, head, [rest, *more_lines] if rest else more_lines, fields, columns)
    word = cells.resolve(lexicon, head, reading, gloss)
    return _with_the_rest(lexicon, word, head, fields, columns, roles)._replace(other_reading=_untaught(word, reading))


def _reading_and_gloss(
    lexicon: Lexicon, head: str, after_head: Cell, fields: list[Cell], columns: Columns
) -> tuple[list[pinyin.Typed] | None, str]:
    reading, gloss = reading_and_meaning(lexicon, head, after_head)
    for index, cell in enumerate(fields):
        has_tones = bool(reading and reading[0].tone)
        if index != columns.gloss and (index == columns.word or not cell or has_tones):
            continue
        found, meaning = reading_and_meaning(lexicon, head, cell)
        if found == []:
            return None, ""
        if found and (not reading or (found[0].tone and not has_tones)):
            reading = found
        if index == columns.gloss:
            gloss = meaning or gloss
    return reading, gloss


def _untaught(word: Word, reading: list[pinyin.Typed] | None) -> str:
    if not reading or not any(syllable.tone for syllable in reading) or cells.is_same(word, reading):
        return ""
    numbered = " ".join(syllable.numbered for syllable in reading)
    return "" if numbered == word.taiwan else pinyin.marked(numbered)


def _with_the_rest(
    lexicon: Lexicon, word: Word, head: str, fields: list[Cell], columns: Columns, roles: Roles
) -> Fields:
    spellings = set(head + word.hanzi + word.traditional)
    lines = [(index, line) for index, cell in enumerate(fields) if index != columns.category for line in cell]
    found = Fields(word)
    notes = []
    for place, (index, line) in enumerate(lines):
        simple = to_simplified(lexicon, line)
        if roles.get(index) == "translation":
            found = found._replace(translation=line)
        elif roles.get(index) == "note":
            notes.append(line)
        elif set(only_han(simple)) <= spellings or set(only_han(line)) <= spellings:
            continue
        elif not found.sentence and index != columns.word and _is_an_example(simple, word):
            following = next((text for at, text in lines[place + 1 : place + 2] if at == index), "")
            is_english = not has_han(following) and not pinyin.parse(following)
            found = found._replace(sentence=simple, translation=following if is_english else "")
        else:
            notes.append(line)
    return found._replace(note="; ".join(notes))


def _is_an_example(text: str, word: Word) -> bool:
    is_all_chinese = not re.search("[A-Za-z]{2}|[|/、]", text)
    return is_all_chinese and word.hanzi in text and len(word.hanzi) + 2 <= len(only_han(text)) <= LONGEST_SENTENCE


def in_letters(lexicon: Lexicon, fields: list[Cell], roles: Roles) -> Fields | str:
    """The same for an English word, whose meaning may be in any language."""
    named = {role: " ".join(cell_at(fields, index)) for index, role in roles.items()}
    unnamed = [cell for index, cell in enumerate(fields) if roles.get(index) in (None, "word", "gloss")]
    parts = [part for cell in unnamed for line in cell for part in _english_parts(line)]
    head = next((part for part in parts if _ENGLISH_WORD.fullmatch(part) and len(part) <= 40), "")
    if not head:
        return tr("no English word in it")
    parts.remove(head)
    meanings = list(filter(has_han, parts)) or parts[:1]
    rest = [part for part in parts if part not in meanings]
    sentence = named.get("example") or next((part for part in rest if head in part and " " in part), "")
    note = "; ".join(filter(None, [named.get("note"), *(part for part in rest if part != sentence)]))
    word = _english_word(lexicon, head, "; ".join(meanings)[: cells.LONGEST_GLOSS])
    return Fields(word, sentence, named.get("translation", ""), note)


def _english_parts(line: str) -> list[str]:
    """A line's word and meanings, without its numbering, its IPA or its parts of speech."""
    marked = _IPA.sub("\t", _BETWEEN_FIELDS.sub("\t", re.sub(r"^\s*(\d+[.)、]?|[-*•])\s*[*△]?", "", line), count=1))
    pieces = _ENGLISH_CLASSES.sub("\t", marked).split("\t")
    if first := HAN_RUN.search(pieces[0]):
        edge = re.search(r"[(（]?\Z", pieces[0][: first.start()]) if first.start() else re.search("[A-Za-z]", pieces[0])
        pieces[:1] = [pieces[0][: edge.start()], pieces[0][edge.start() :]] if edge else pieces[:1]
    return [part for piece in pieces if re.search(r"[^\W\d]", part := piece.strip(f"{cells.SEPARATORS}：，；"))]


def _english_word(lexicon: Lexicon, text: str, meaning: str) -> Word:
    listed = definitions.exactly(text)
    return word_or_chunk(lexicon, text, meaning or (listed.word.gloss if listed else ""))
