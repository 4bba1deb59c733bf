"""Text as words, each with its reading in context."""

import re
from collections.abc import Mapping, Set
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.numbers import spell
from engine.lexicon.readings import EDGE, Place, reading_at
from engine.lexicon.script import to_simplified
from engine.lexicon.segmentation import segment
from engine.lexicon.words import HAN, Word, has_han

_PIECES = re.compile(rf"([{HAN}]+)|[^\W{HAN}]+(?:['.:][^\W{HAN}]+)*|\S")

_LISTED_AS = {"没": "没有", "点儿": "一点儿", "好玩": "好玩儿", "面条": "面条儿"} | {
    f"星期{day}": "星期" for day in "一二三四五六"
}


class Token(NamedTuple):
    """A word or a mark in a text."""

    # As written, and as looked up.
    text: str
    simplified: str
    start: int
    reading: str = ""
    # Punctuation, Latin letters and names have none.
    word: Word | None = None
    is_name: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def counts(self) -> bool:
        """Whether it is one of the running words that a learner knows or does not."""
        return has_han(self.text) and not self.is_name


def analyse(lexicon: Lexicon, text: str, names: Mapping[str, str] | None = None) -> list[Token]:
    names = names or {}
    tokens = []
    for piece in _PIECES.finditer(to_simplified(lexicon, text)):
        start = piece.start()
        for part in segment(lexicon, piece[0], names) if piece[1] else [piece[0]]:
            word = lexicon.get(part) if piece[1] and part not in names else None
            reading = word.pinyin if word else names.get(part, "").lower()
            if part.isascii() and part.isdigit() and has_han(text):
                reading = _number_reading(lexicon, spell(part, text[:start], text[start + len(part) :]))
            is_name = part in names or (word is not None and word.pos == "name")
            tokens.append(Token(text[start : start + len(part)], part, start, reading, word, is_name))
            start += len(part)
    return _in_context(lexicon, _join_erhua(tokens))


def _number_reading(lexicon: Lexicon, spelt: str) -> str:
    return " ".join(lexicon.readings(character)[0].pinyin for character in spelt)


def _join_erhua(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if token.simplified == "儿" and joined and joined[-1].word and joined[-1].end == token.start:
            last = joined.pop()
            token = last._replace(
                text=last.text + token.text, simplified=last.simplified + "儿", reading=f"{last.reading} r5"
            )
        joined.append(token)
    return joined


def _neighbour(token: Token) -> Word:
    if token.word:
        return token.word
    if not token.text[0].isalnum():
        return EDGE
    return EDGE._replace(hanzi=token.text, pos="m" if token.text[0].isdigit() else "name")


def _in_context(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    around = [EDGE, EDGE, *map(_neighbour, tokens), EDGE, EDGE]
    for index, token in enumerate(tokens):
        if token.word and len(token.text) == 1:
            before2, before, _, after, after2 = around[index : index + 5]
            reading = reading_at(token.word, Place(before2, before, after, after2))
            tokens[index] = token._replace(reading=reading, word=lexicon.get(token.simplified, reading) or token.word)
    return tokens


def known_share(tokens: list[Token], known: Set[str]) -> float:
    """The share of running words whose spelling is in `known`. Names count as neither known nor new."""
    running = [token for token in tokens if token.counts]
    return sum(spelling(token) in known for token in running) / len(running) if running else 0.0


def spelling(token: Token) -> str:
    """The headword that a learner would have studied for this token."""
    hanzi = token.word.hanzi if token.word else token.simplified
    return _LISTED_AS.get(hanzi, hanzi)


def romanise(tokens: list[Token]) -> str:
    """Tone-marked pinyin, a word at a time, with Western punctuation."""
    text = ""
    for token in tokens:
        if token.reading:
            marked = pinyin.marked(token.reading)
            text += " " + (marked.capitalize() if token.is_name else marked)
        elif token.text[0].isalnum() or token.text[0] == "_":
            text += " " + token.text
        else:
            text += token.text.translate(_PUNCTUATION)
    return re.sub(r"([“(]) ", r"\1", " ".join(text.split()))


_PUNCTUATION = str.maketrans(
    {
        "，": ",",
        "。": ".",
        "！": "!",
        "？": "?",
        "：": ":",
        "；": ";",
        "、": ",",
        "“": " “",
        "（": " (",
        "）": ")",
        "《": " “",
        "》": "”",
    }
)
