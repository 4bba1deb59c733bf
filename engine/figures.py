"""Small numbers that were written out in words, as figures."""

import re

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_ENGLISH = {word: value for value, word in enumerate([*_UNITS, *_TEENS])}
_ENGLISH |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
_ENGLISH |= {word: value for value, word in enumerate(_ORDINALS, 1)}
_IN_ENGLISH = re.compile(
    rf"(?i)\b(?:(?:{'|'.join(_TENS)})[ -](?:{'|'.join([*_UNITS[1:10], *_ORDINALS[:9]])})|{'|'.join(_ENGLISH)})\b"
)
_DIGITS = {character: value for value, character in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_SIZES = {"十": 10, "百": 100}
_IN_CHINESE = re.compile(f"[{''.join([*_DIGITS, *_SIZES])}]+")


def in_figures(text: str) -> str:
    """The text with "twenty-one", "third" and 十二 as 21, 3 and 12."""
    return _IN_CHINESE.sub(_chinese, _IN_ENGLISH.sub(_english, text))


def _english(found: re.Match[str]) -> str:
    return str(sum(_ENGLISH.get(word, 0) for word in re.split("[ -]", found[0].lower())))


def _chinese(found: re.Match[str]) -> str:
    total = 0
    digit = 0
    for character in found[0]:
        if character in _SIZES:
            total += (digit or 1) * _SIZES[character]
            digit = 0
        else:
            digit = _DIGITS[character]
    return str(total + digit)
