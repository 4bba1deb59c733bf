"""Zhuyin, the phonetic script of Taiwan. A syllable here is numbered pinyin, as everywhere in the engine."""

import re
from collections.abc import Iterable
from itertools import takewhile

LETTERS = "ㄅ-ㄩ"
_INITIALS = dict(
    zip(
        "b p m f d t n l g k h j q x zh ch sh r z c s".split(),
        "ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ",
        strict=True,
    )
)
_RHYMES = dict(zip("a o e ai ei ao ou an en ang eng er".split(), "ㄚㄛㄜㄞㄟㄠㄡㄢㄣㄤㄥㄦ", strict=True))
_GLIDES = {"i": "ㄧ", "u": "ㄨ", "v": "ㄩ"}
# Pinyin shortens these finals.
_IRREGULAR = {
    "ie": "ㄧㄝ", "iu": "ㄧㄡ", "in": "ㄧㄣ", "ing": "ㄧㄥ", "iong": "ㄩㄥ",
    "ui": "ㄨㄟ", "un": "ㄨㄣ", "ong": "ㄨㄥ", "ve": "ㄩㄝ", "vn": "ㄩㄣ",
}  # fmt: skip
_TONE_MARKS = {"1": "", "2": "ˊ", "3": "ˇ", "4": "ˋ"}
NEUTRAL_MARK = "˙"
TONE_OF_MARK = {"ˉ": 1, "ˊ": 2, "ˇ": 3, "ˋ": 4, NEUTRAL_MARK: 5}


def letters_of(base: str) -> str:
    """A syllable without its tone. What is no syllable comes back as it is."""
    if base == "r":
        return _RHYMES["er"]
    spelt = re.sub("^yu|(?<=^[jqx])u", "v", base)
    spelt = re.sub("^wu?", "u", re.sub("^yi?", "i", spelt))
    initial = "".join(takewhile(lambda letter: letter not in "aeiouv", spelt))
    final = spelt.removeprefix(initial)
    if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
        return _INITIALS[initial]
    glide = _GLIDES.get(final[:1], "")
    rest = final[1:] if glide else final
    if not final or (rest and rest not in _RHYMES and final not in _IRREGULAR):
        return base
    return _INITIALS.get(initial, "") + (_IRREGULAR.get(final) or glide + _RHYMES.get(rest, ""))


def written(syllables: Iterable[str]) -> str:
    """One word. The neutral tone's dot stands before its syllable, and erhua has no mark."""
    word = ""
    for syllable in syllables:
        letters = letters_of(syllable.rstrip("012345"))
        if syllable[-1] in _TONE_MARKS:
            word += letters + _TONE_MARKS[syllable[-1]]
        else:
            word += letters if syllable == "r5" else NEUTRAL_MARK + letters
    return word
