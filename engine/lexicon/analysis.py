"""Text as words, each with its reading in context."""

import re
from collections.abc import Mapping, Set
from itertools import takewhile
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.numbers import NUMBER, spell
from engine.lexicon.readings import EDGE, Place, has_a_rule, reading_at
from engine.lexicon.script import to_simplified
from engine.lexicon.segmentation import segment
from engine.lexicon.words import HAN, Word, has_han

# How many words ahead a reading may look.
REACH = 8
_PIECES = re.compile(rf"([{HAN}]+)|[^\W{HAN}]+(?:['.:][^\W{HAN}]+)*|\S")

# Words that the HSK lists spell with a final 儿, and that are the same word without it.
WITH_ERHUA = {
    word: f"{word}儿" for word in "面条 有点 好玩 一会 男孩 女孩 小孩 聊天 差点 干活 没法 大伙 模特 小偷".split()
}
_LISTED_AS = {"没": "没有", "点儿": "一点儿"} | WITH_ERHUA | {f"星期{day}": "星期" for day in "一二三四五六"}
_DOUBLED = re.compile(r"(.)\1(.)\2")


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
            if piece[1] and not reading and _DOUBLED.fullmatch(part):
                word = lexicon.get(part[1:3])
                reading = _doubled_reading(lexicon, word) if word else ""
            elif word and part in WITH_ERHUA:
                word = lexicon.get(WITH_ERHUA[part])
            elif NUMBER.fullmatch(part) and has_han(text):
                reading = _number_reading(lexicon, spell(part, text[:start], text[start + len(part) :]))
            is_name = part in names or (word is not None and word.pos == "name")
            tokens.append(Token(text[start : start + len(part)], part, start, reading, word, is_name))
            start += len(part)
    return _in_context(lexicon, _join_erhua(tokens))


def _doubled_reading(lexicon: Lexicon, word: Word) -> str:
    """In 干干净净 and 漂漂亮亮 each syllable has its full tone."""
    first, second = word.pinyin.split()
    if pinyin.tone(second) == pinyin.NEUTRAL:
        full = [one.pinyin for one in lexicon.readings(word.hanzi[1]) if pinyin.base(one.pinyin) == pinyin.base(second)]
        second = next(iter(full), second)
    return f"{first} {first} {second} {second}"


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
        if token.word and (len(token.text) == 1 or has_a_rule(token.word)):
            before2, before, _, after, after2 = around[index : index + 5]
            rest = "".join(
                word.hanzi for word in takewhile(lambda word: word is not EDGE, around[index + 3 : index + REACH])
            )
            reading = reading_at(token.word, Place(before2, before, after, after2, rest))
            reading = _as_its_form_is_read(lexicon, token, reading)
            tokens[index] = token._replace(reading=reading, word=lexicon.get(token.simplified, reading) or token.word)
    return tokens


def _as_its_form_is_read(lexicon: Lexicon, token: Token, guessed: str) -> str:
    """A traditional character can settle what its simplified one leaves open: 乾 is never gàn."""
    if token.text == token.simplified:
        return guessed
    possible = [word.pinyin for word in lexicon.readings(token.simplified) if word.traditional == token.text]
    stands = guessed in possible or pinyin.tone(guessed) == pinyin.NEUTRAL
    return guessed if stands or not possible else possible[0]


def known_share(tokens: list[Token], known: Set[str]) -> float:
    """The share of running words whose spelling is in `known`. Names count as neither known nor new."""
    running = [token for token in tokens if token.counts]
    return sum(spelling(token) in known for token in running) / len(running) if running else 0.0


def spelling(token: Token) -> str:
    """The headword that a learner would have studied for this token."""
    return headword_of(token.word.hanzi if token.word else token.simplified)


def headword_of(hanzi: str) -> str:

    return _LISTED_AS.get(hanzi, hanzi)
