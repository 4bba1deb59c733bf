"""Pinyin as textbooks write it: in words, with capitals, and with the changed tones of 一 and 不."""

import re
from dataclasses import dataclass

from engine.lexicon import pinyin, zhuyin
from engine.lexicon.analysis import Token
from engine.lexicon.names import COMMON_SURNAMES
from engine.lexicon.sandhi import Spoken, speak
from engine.lexicon.words import NUMERALS, Word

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
        "‘": " ‘",
        "（": " (",
        "）": ")",
        "《": " “",
        "》": "”",
    }
)
_ENDS_A_SENTENCE = "。！？!?"
_DAYS_OF_THE_WEEK = ("星期", "周", "礼拜")
# One word of a number: its hundreds, its thousands, or what is under a hundred.
_NUMBER_WORD = re.compile(
    "第?(?:[一二两三四五六七八九]?十[一二三四五六七八九几]?[万亿]?|[一二两三四五六七八九几][百千]?[万亿]?|.)"
)


@dataclass
class Piece:
    """One written word, or a mark between words."""

    syllables: list[str]
    # What stands for itself: punctuation, or Latin letters.
    literal: str = ""
    capital: bool = False
    # It is 第 with its number, which a hyphen joins.
    ordinal: bool = False

    @property
    def marked(self) -> str:
        written = pinyin.marked(self.syllables)
        if self.ordinal and len(self.syllables) > 1:
            written = f"{pinyin.mark(self.syllables[0])}-{pinyin.marked(self.syllables[1:])}"
        return written.capitalize() if self.capital else written


def _as_written(spoken: Spoken) -> str:
    """The change of a third tone is not written."""
    return spoken.numbered if spoken.rule in ("yi", "bu") else f"{spoken.base}{spoken.written}"


def syllables_of(tokens: list[Token]) -> list[list[str]]:
    """Each token's syllables as they are written."""
    found: list[list[str]] = [[] for _ in tokens]
    for spoken in speak(tokens):
        found[spoken.word].append(_as_written(spoken))
    return found


def of_word(word: Word) -> Piece:
    if any(map(pinyin.is_letters, word.pinyin.split())):
        return Piece(word.pinyin.split())
    [syllables] = syllables_of([Token(word.hanzi, word.hanzi, 0, word.pinyin)])
    return Piece(syllables, capital=bool(word.proper))


def _is_a_number(token: Token) -> bool:
    is_numerals = re.fullmatch(f"第?[{NUMERALS}]+|第", token.simplified) is not None
    return (
        is_numerals and token.simplified not in ("千万", "万一") and len(token.reading.split()) == len(token.simplified)
    )


def _is_a_suffix(before: Token, token: Token, after: Token | None) -> bool:
    follows_a_verb = before.word is not None and before.word.pos in ("v", "vo")
    ends_the_clause = after is None or not after.reading or after.simplified in "吗吧呢啊"
    if token.reading in ("zhe5", "guo5") or (token.reading == "le5" and not ends_the_clause):
        return follows_a_verb
    if token.simplified == "月":
        return _is_a_number(before) or before.simplified.isdigit()
    if before.simplified in _DAYS_OF_THE_WEEK:
        return token.simplified in "一二三四五六" and (after is None or after.word is None or after.word.pos != "q")
    is_doubled = token.simplified == before.simplified and token.reading.endswith("5")
    return is_doubled or token.reading in ("men5", "ge5")


def _has_a_given_name(tokens: list[Token], place: int) -> bool:
    is_followed = any(token.is_name and token.text[0] == "小" for token in tokens[place + 1 : place + 2])
    return is_followed and tokens[place].simplified in COMMON_SURNAMES


def _number_pieces(numerals: str, syllables: list[str]) -> list[Piece]:
    words = _NUMBER_WORD.finditer(numerals)
    return [Piece(syllables[word.start() : word.end()], ordinal=word[0].startswith("第")) for word in words]


def _words(tokens: list[Token]) -> list[Piece]:
    pieces: list[Piece] = []
    written = syllables_of(tokens)
    place = 0
    while place < len(tokens):
        token = tokens[place]
        end = place + 1
        if not token.reading:
            pieces.append(Piece([], literal=token.text))
        elif (
            place
            and pieces[-1].syllables
            and _is_a_suffix(tokens[place - 1], token, next(iter(tokens[end : end + 1]), None))
        ):
            pieces[-1].syllables += written[place]
        elif _is_a_number(token):
            while end < len(tokens) and _is_a_number(tokens[end]):
                end += 1
            numerals = "".join(one.simplified for one in tokens[place:end])
            pieces += _number_pieces(numerals, [syllable for one in written[place:end] for syllable in one])
        else:
            is_proper = token.is_name or bool(token.word and token.word.proper) or _has_a_given_name(tokens, place)
            pieces.append(
                Piece(
                    written[place], capital=is_proper, ordinal=re.match(f"第[{NUMERALS}]", token.simplified) is not None
                )
            )
        place = end
    return pieces


def pieces_of(tokens: list[Token]) -> list[Piece]:
    """A text that ends no sentence is a phrase, and opens with no capital."""
    pieces = _words(tokens)
    opens_a_sentence = any(piece.literal and piece.literal in _ENDS_A_SENTENCE for piece in pieces)
    previous = ""
    for piece in pieces:
        if piece.syllables or piece.literal[:1].isalnum() or piece.literal == "_":
            piece.capital = piece.capital or opens_a_sentence
            opens_a_sentence = False
        elif piece.literal in _ENDS_A_SENTENCE or previous + piece.literal == "：“":
            opens_a_sentence = True
        previous = piece.literal
    return pieces


def romanise(tokens: list[Token], in_zhuyin: bool = False) -> str:
    """A word at a time, with Western punctuation."""
    text = ""
    for piece in pieces_of(tokens):
        if piece.syllables:
            text += " " + (zhuyin.written(piece.syllables) if in_zhuyin else piece.marked)
        elif piece.literal[0].isalnum() or piece.literal[0] == "_":
            text += " " + piece.literal
        else:
            text += piece.literal.translate(_PUNCTUATION)
    return re.sub(r"([“‘(]) ", r"\1", " ".join(text.split()))


def reading_within(tokens: list[Token], start: int, end: int) -> str:
    """The syllables of a stretch of the text, as its whole sentence reads them, with a bar between words."""
    words = []
    for token, syllables in zip(tokens, syllables_of(tokens), strict=True):
        if inside := syllables[max(0, start - token.start) : max(0, end - token.start)]:
            words.append(" ".join(inside))
    return "|".join(words)
