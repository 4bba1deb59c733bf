"""The words of a unit's line, with the splits, readings and senses that its file keeps."""

import re
from collections.abc import Container, Iterator

from engine.lexicon.analysis import Token, headword_of
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN, NUMERALS, Word, has_han
from engine.path.units import Unit, cast

TOP_LEVEL = 6
_PIECE = re.compile(rf"(?P<word>[A-Z]*[{HAN}]+)(?:\((?P<reading>[a-z1-5]+)\))?|[A-Za-z0-9]+|\S")
_SYLLABLE = re.compile("[a-z]+[1-5]")
_NUMBER = re.compile(f"第?[{NUMERALS}]+")


def names_in(unit: Unit) -> dict[str, str]:
    return cast().names | unit.names


def tokens_of(lexicon: Lexicon, unit: Unit, split: str) -> list[Token]:
    """A word has its usual reading, unless the line states another."""
    names = names_in(unit)
    tokens: list[Token] = []
    start = 0
    for piece in _PIECE.finditer(split):
        text = piece["word"] or piece[0]
        stated = " ".join(_SYLLABLE.findall(piece["reading"] or ""))
        if text in names:
            tokens += _parts_of_a_name(text, start, names[text])
        elif piece["word"]:
            word = _word(lexicon, text, stated)
            in_this_sense = word._replace(gloss=unit.senses.get(text, word.gloss))
            tokens.append(Token(text, text, start, stated or word.pinyin, in_this_sense))
        else:
            tokens.append(Token(text, text, start))
        start += len(text)
    return tokens


def _parts_of_a_name(text: str, start: int, reading: str) -> Iterator[Token]:
    """A capital in its reading starts a new word, as a given name does after a surname."""
    for part in re.split(" (?=[A-Z])", reading):
        length = len(part.split())
        yield Token(text[:length], text[:length], start, part.lower(), is_name=True)
        text = text[length:]
        start += length


def _word(lexicon: Lexicon, text: str, stated: str) -> Word:
    """What the dictionary lacks has no id, and is read by its parts."""
    if word := lexicon.get(text, stated or None) or lexicon.get(text):
        return word
    readings = ["r5" if part == "儿" else _usual_reading(lexicon, part) for part in _longest_first(lexicon, text)]
    return Word("", text, stated or " ".join(readings), gloss="", pos="m" if is_a_number(text) else "x")


def _usual_reading(lexicon: Lexicon, text: str) -> str:
    word = lexicon.get(text)
    return word.pinyin if word else ""


def _longest_first(lexicon: Lexicon, text: str) -> Iterator[str]:
    while text:
        longest = 1 if is_a_number(text) else len(text)
        part = next((text[:end] for end in range(longest, 0, -1) if lexicon.get(text[:end])), text[0])
        yield part
        text = text[len(part) :]


def is_a_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def listed_as(lexicon: Lexicon, token: Token) -> str:
    """The word of HSK 1 to 6 that a token is, or nothing."""
    word = lexicon.get(headword_of(token.text)) if token.counts else None
    return word.hanzi if word and word.hsk and word.hsk <= TOP_LEVEL else ""


def is_known(lexicon: Lexicon, token: Token, known: Container[str]) -> bool:
    """A word on no list, such as 吃完 or 十二, is known if its parts are."""
    if listed := listed_as(lexicon, token):
        return listed in known
    return _is_made_of(token.text, known)


def _is_made_of(text: str, known: Container[str]) -> bool:
    starts = (end for end in range(len(text), 0, -1) if headword_of(text[:end]) in known)
    return not has_han(text) or text == "儿" or any(_is_made_of(text[end:], known) for end in starts)
