"""Text as words, each with its reading in context."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import pairwise, takewhile
from typing import NamedTuple

from engine.lexicon import pinyin, readings
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.names import is_a_surname
from engine.lexicon.numbers import NUMBER, spell
from engine.lexicon.readings import EDGE, REACH
from engine.lexicon.script import to_simplified
from engine.lexicon.segmentation import COUNTERS, Segmenter
from engine.lexicon.words import HAN, HAN_RUN, Word, has_han

# Below this chance, a reading is shown with its rival.
SURE_OF_A_READING = 0.75
# A rare word is taken for two common ones when one of them is this likely to be read otherwise.
SURE_OF_A_CUT = 0.8
_PIECES = re.compile(rf"([{HAN}]+)|\d{{1,3}}(?:,\d{{3}})+(?!\d)|[^\W{HAN}]+(?:['.:][^\W{HAN}]+)*|\S")

# Words that the HSK lists spell with a final 儿, and that are the same word without it.
WITH_ERHUA = {
    word: f"{word}儿" for word in "面条 有点 好玩 一会 男孩 女孩 小孩 聊天 差点 干活 没法 大伙 模特 小偷".split()
}
_LISTED_AS = {"没": "没有", "点儿": "一点儿"} | WITH_ERHUA | {f"星期{day}": "星期" for day in "一二三四五六"}
_FUSED = {"这个": "ge5", "那个": "ge5", "哪个": "ge5", "干吗": "ma2"}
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
    # Another reading that the context leaves open.
    or_reading: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def counts(self) -> bool:
        """Whether it is one of the running words that a learner knows or does not."""
        return has_han(self.text) and not self.is_name


def analyse(lexicon: Lexicon, text: str, names: Mapping[str, str] | None = None) -> list[Token]:
    tokens = cut_into_words(lexicon, text, names or {})
    return _in_context(lexicon, _without_false_words(lexicon, tokens))


def cut_into_words(lexicon: Lexicon, text: str, names: Mapping[str, str]) -> list[Token]:
    """Each has its usual reading."""
    simple = to_simplified(lexicon, text)
    segmenter = Segmenter(lexicon, HAN_RUN.findall(simple))
    segmenter.add_names(names)
    tokens = []
    for piece in _PIECES.finditer(simple):
        start = piece.start()
        for part in segmenter.words(piece[0]) if piece[1] else [piece[0]]:
            word = lexicon.get(part) if piece[1] and part not in names else None
            reading = word.pinyin if word else names.get(part, "").lower()
            if piece[1] and not reading and _DOUBLED.fullmatch(part):
                word = lexicon.get(part[1:3])
                reading = _doubled_reading(lexicon, word) if word else ""
            elif word and part in WITH_ERHUA:
                word = lexicon.get(WITH_ERHUA[part])
            elif NUMBER.fullmatch(part) and has_han(text) and not text.startswith(("%", "％"), piece.end()):
                reading = _number_reading(lexicon, spell(part, text[:start], text[start + len(part) :]))
            is_name = part in names or (word is not None and word.pos == "name")
            tokens.append(Token(text[start : start + len(part)], part, start, reading, word, is_name))
            start += len(part)
    return _with_their_letters(lexicon, _join_erhua(tokens))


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


def _with_their_letters(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    """The characters of AA制 or 卡拉OK stand for the whole word. The letters stay a token of their own."""
    for index, (one, other) in enumerate(pairwise(tokens)):
        is_mixed = one.end == other.start and one.text.isascii() != other.text.isascii()
        if is_mixed and (whole := lexicon.get((one.simplified + other.simplified).upper())):
            place = index + one.text.isascii()
            tokens[place] = tokens[place]._replace(word=whole, is_name=False)
    return tokens


def _neighbour(token: Token) -> Word:
    if token.word:
        return token.word
    if not token.text[0].isalnum():
        return EDGE
    return EDGE._replace(hanzi=token.text, pos="m" if token.text[0].isdigit() else "name")


def features_at(tokens: Sequence[Token], index: int) -> list[str]:
    """What the weights for readings know of a token's place."""
    sides = (reversed(tokens[max(0, index - REACH) : index]), tokens[index + 1 : index + 1 + REACH])
    before, after = (list(takewhile(lambda word: word is not EDGE, map(_neighbour, side))) for side in sides)
    return readings.features(before, after)


def as_characters(lexicon: Lexicon, token: Token) -> list[Token]:
    words = map(lexicon.get, token.simplified)
    return [
        Token(token.text[at], token.simplified[at], token.start + at, word.pinyin if word else "", word)
        for at, word in enumerate(words)
    ]


def may_be_two_words(lexicon: Lexicon, token: Token) -> bool:
    """一行 is a rare word, and also a number with its measure."""
    is_rare = token.word is not None and not token.is_name and (token.word.hsk or 9) > 6
    return (
        is_rare and len(token.text) == 2 and token.simplified[0] in COUNTERS and all(map(lexicon.get, token.simplified))
    )


def _without_false_words(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    kept = []
    for index, token in enumerate(tokens):
        is_false = False
        if any(map(readings.is_ambiguous, token.simplified)) and may_be_two_words(lexicon, token):
            before = tokens[max(0, index - REACH) : index]
            recut = [*before, *as_characters(lexicon, token), *tokens[index + 1 : index + REACH]]
            for at, (character, syllable) in enumerate(zip(token.simplified, token.reading.split(), strict=False)):
                if readings.is_learned(character):
                    chances = readings.chances(character, features_at(recut, len(before) + at))
                    is_false |= chances.get(syllable, 1) < 1 - SURE_OF_A_CUT
        kept += as_characters(lexicon, token) if is_false else [token]
    return kept


def _in_context(lexicon: Lexicon, tokens: list[Token]) -> list[Token]:
    spellings = ["", *(token.simplified for token in tokens), ""]
    read = []
    for index, token in enumerate(tokens):
        if token.word and is_a_surname(lexicon, token.simplified, spellings[index], spellings[index + 2]):
            token = token._replace(reading=lexicon.surnames[token.simplified], is_name=True)
        elif token.word and (len(token.word.hanzi) == len(token.text) == 1 or token.simplified == "教会"):
            reading, rival = _readings_at(lexicon, tokens, index, token.word)
            stated = _as_its_form_is_read(lexicon, token, reading)
            word = lexicon.get(token.simplified, stated) or token.word
            token = token._replace(reading=stated, word=word, or_reading=rival if stated == reading else "")
        read.append(token)
    return read


def _readings_at(lexicon: Lexicon, tokens: list[Token], index: int, word: Word) -> tuple[str, str]:
    """The reading, and its rival if that is close. Grammar makes some syllables neutral, whatever the word."""
    before = tokens[index - 1].simplified if index else ""
    after = tokens[index + 1].word if index + 1 < len(tokens) else None
    if word.hanzi == "教会":
        return "jiao1 hui4" if after and (after.hanzi == "了" or after.pos == "r") else "jiao4 hui4", ""
    if before + word.hanzi in _FUSED:
        return _FUSED[before + word.hanzi], ""
    reading, rival = word.pinyin, ""
    if readings.is_learned(word.hanzi):
        chances = readings.chances(word.hanzi, features_at(tokens, index))
        (reading, chance), *others = _of_its_partners_kind(lexicon, tokens, index, chances).items()
        rival = others[0][0] if others and chance < SURE_OF_A_READING else ""
    if word.pos == "v" and word.hanzi == before and word.hanzi not in "是有得过着了数长还":
        return reading[:-1] + "5", ""
    return reading, rival


def _of_its_partners_kind(
    lexicon: Lexicon, tokens: list[Token], index: int, chances: dict[str, float]
) -> dict[str, float]:
    """In 又A又B, if B is an adjective then A is no verb."""
    around = [token.simplified for token in tokens[max(0, index - 1) : index + 2]]
    partner = tokens[index + 2].word if index + 2 < len(tokens) else None
    if around[::2] != ["又", "又"] or partner is None or partner.pos != "a":
        return chances
    verbs = {word.pinyin for word in lexicon.readings(around[1]) if word.gloss.startswith("to ")}
    fitting = {reading: chance for reading, chance in chances.items() if reading not in verbs} or chances
    return {reading: chance / sum(fitting.values()) for reading, chance in fitting.items()}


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
