"""The tones that are really spoken: third before third, 不, 一 and the neutral tone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.lexicon import pinyin
from engine.lexicon.analysis import Token
from engine.lexicon.words import NUMERALS

_ORDINAL_BEFORE = "月号楼日班"
_DIGITS = "零〇一二三四五六七八九十"
_NUMERAL_OF = dict(
    zip("ling2 yi1 er4 san1 si4 wu3 liu4 qi1 ba1 jiu3 shi2 dian3".split(), "零一二三四五六七八九十点", strict=True)
)
# What follows a 一 that is first in a row or part of a time or a decimal, and what comes before one.
_NOT_COUNTING = re.compile("年级|等[奖舱座]|路车|号线|点[半钟整零二三四五六七八九十]|级|季度")
_NAMES_A_NUMBER = re.compile(f"(第|十|零|初|周|星期|礼拜|分之|[{NUMERALS}]点)$")
_TIME_OF_DAY = re.compile("(中午|下午|凌晨|夜里|半夜|现在)$")
_ONCE_THIRD = "里法手想走点起"


@dataclass
class Spoken:
    """One syllable as it is said in its phrase."""

    character: str
    base: str
    # The dictionary's tone.
    written: int
    # Which token of the text it is in.
    word: int
    # The tone to teach, and every tone that native speakers use here.
    tone: int = 0
    allowed: set[int] = field(default_factory=set)
    # The sandhi that changed it, if any.
    rule: str = ""
    # Whether it ends a clause.
    closes: bool = False

    @property
    def numbered(self) -> str:
        return f"{self.base}{self.tone}"

    def becomes(self, tone: int, rule: str, *also: int) -> None:
        self.tone = tone
        self.rule = rule
        self.allowed = {tone, *also}


def speak(tokens: list[Token]) -> list[Spoken]:
    """Every syllable of the text. Erhua is kept as a syllable with the base `r`."""
    syllables: list[Spoken] = []
    for index, token in enumerate(tokens):
        reading = token.reading.split()
        characters = _characters(token)
        for character, syllable in zip(characters, reading, strict=True):
            tone = pinyin.tone(syllable)
            syllables.append(
                Spoken(character, pinyin.base(syllable), written=tone, word=index, tone=tone, allowed={tone})
            )
        if syllables and not reading:
            syllables[-1].closes = True
    clause: list[Spoken] = []
    for spoken in syllables:
        if spoken.base != "r":
            clause.append(spoken)
        if spoken.closes or spoken is syllables[-1]:
            _apply(clause)
            clause = []
    return syllables


def _characters(token: Token) -> str:
    """One for each syllable. Digits count as the numerals that they are read as."""
    syllables = token.reading.split()
    if token.simplified[:1].isdigit():
        return "".join(_NUMERAL_OF.get(syllable, " ") for syllable in syllables)
    return token.simplified if len(token.simplified) == len(syllables) else " " * len(syllables)


def _apply(clause: list[Spoken]) -> None:
    for index, here in enumerate(clause[:-1]):
        before = clause[index - 1] if index else None
        after = clause[index + 1]
        if here.character == "不" and here.written == 4:
            _bu(here, after)
        elif here.character == "一" and here.written == 1:
            around = "".join(spoken.character for spoken in clause)
            _yi(before, here, after, around[max(0, index - 2) : index], around[index + 1 : index + 3])
        elif here.written == 3 and after.written == 3:
            _third(before, here, after, clause[index + 2 : index + 3])
        elif here.written == 3 and after.written == pinyin.NEUTRAL and after.character in _ONCE_THIRD:
            here.becomes(2, "third", 3)
        if here.character in "不一" and before and before.character == after.character:
            here.allowed.add(pinyin.NEUTRAL)


def _bu(here: Spoken, after: Spoken) -> None:
    if after.written == 4:
        here.becomes(2, "bu")
    elif after.written == pinyin.NEUTRAL or after.character == "一":
        here.allowed.add(2)


def _yi(before: Spoken | None, here: Spoken, after: Spoken, text_before: str, text_after: str) -> None:
    ends_word = before is not None and before.word == here.word != after.word
    # 一起 and 一直 are no numbers, whatever comes before them.
    starts_a_word = after.word == here.word and after.character in "起直定样些共般切边"
    is_one_oclock = after.character == "点" and _TIME_OF_DAY.search(text_before)
    is_in_a_number = _NAMES_A_NUMBER.search(text_before) and after.character != "刻" and not starts_a_word
    is_a_name = is_in_a_number or _NOT_COUNTING.match(text_after) or is_one_oclock
    changed = 2 if after.written in (4, pinyin.NEUTRAL) else 4
    if ends_word or is_a_name or after.character in _DIGITS:
        here.becomes(1, "")
    elif after.character in _ORDINAL_BEFORE or (before is not None and before.character in NUMERALS):
        here.becomes(1, "", changed)
    else:
        # 一点 is also one o'clock, which keeps the first tone.
        here.becomes(changed, "yi")
        if after.character in "点年":
            here.allowed.add(1)


def _third(before: Spoken | None, here: Spoken, after: Spoken, later: list[Spoken]) -> None:
    """Inside a word the change is certain, and so it is between two lone syllables.

    Elsewhere it follows the phrasing.
    """
    run_goes_on = bool(later) and later[0].written == 3
    if here.word == after.word:
        may_stay = run_goes_on and later[0].word == here.word
    elif run_goes_on and not (before and before.written == 3 and before.tone == 3):
        here.becomes(3, "", 2)
        return
    else:
        ends_longer_word = before is not None and before.word == here.word
        before_longer_word = bool(later) and later[0].word == after.word
        may_stay = ends_longer_word or before_longer_word or run_goes_on or bool(before and later)
    here.becomes(2, "third")
    if may_stay:
        here.allowed.add(3)


def without_erhua(syllables: Sequence[Spoken]) -> list[Spoken]:
    """The r of 儿 is no syllable of its own to the ear."""
    return [syllable for syllable in syllables if syllable.base != "r"]
