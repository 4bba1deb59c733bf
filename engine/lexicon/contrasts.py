"""The initials and finals that learners confuse, and the real syllables that each confusion leads to."""

from functools import cache
from typing import Literal, NamedTuple

from engine.lexicon import pinyin

Part = Literal["initial", "final"]

_GLIDES = {
    "y": {"i": "i", "in": "in", "ing": "ing", "ou": "iu", "o": "iu", "u": "v", "ue": "ve", "uan": "van", "un": "vn"},
    "w": {"u": "u", "ei": "ui", "en": "un", "eng": "ong"},
}
_PALATALS = ("j", "q", "x")
# What a final becomes when its initial turns into j, q or x.
_AFTER_A_PALATAL = {
    "i": "i", "u": "u", "uan": "uan", "un": "un", "uo": "ue", "a": "ia", "ao": "iao", "ou": "iu",
    "an": "ian", "ang": "iang", "e": "ie", "en": "in", "eng": "ing", "ong": "iong",
}  # fmt: skip


class Contrast(NamedTuple):
    """Two sounds to keep apart."""

    first: str
    second: str
    part: Part
    # Native speakers merge them in some regions.
    regional: bool = False
    # The pairs of finals that show it, where those are not just the two sounds.
    finals: tuple[tuple[str, str], ...] = ()
    # Whether a recording can be judged on it.
    audible: bool = True

    @property
    def id(self) -> str:
        return f"{self.first}-{self.second}".replace("ü", "v")

    @property
    def name(self) -> str:
        return f"{self.first}/{self.second}"


CONTRASTS = [
    Contrast("x", "s", "initial"),
    Contrast("x", "sh", "initial"),
    Contrast("q", "ch", "initial"),
    Contrast("j", "zh", "initial"),
    Contrast("ü", "u", "final", finals=(("v", "u"),)),
    Contrast("ü", "i", "final", finals=(("v", "i"), ("ve", "ie"), ("van", "ian"), ("vn", "in"))),
    Contrast("q", "c", "initial"),
    Contrast("j", "z", "initial"),
    Contrast("z", "c", "initial"),
    Contrast("zh", "ch", "initial"),
    Contrast("j", "q", "initial"),
    Contrast("b", "p", "initial"),
    Contrast("d", "t", "initial"),
    Contrast("g", "k", "initial"),
    Contrast("ou", "uo", "final"),
    Contrast("e", "uo", "final"),
    Contrast("zh", "z", "initial", regional=True),
    Contrast("ch", "c", "initial", regional=True),
    Contrast("sh", "s", "initial", regional=True),
    Contrast("r", "l", "initial", regional=True),
    Contrast("n", "l", "initial", regional=True),
    Contrast("f", "h", "initial", regional=True),
    Contrast("an", "ang", "final", regional=True, finals=(("an", "ang"), ("ian", "iang"), ("uan", "uang"))),
    Contrast("en", "eng", "final", regional=True),
    Contrast("in", "ing", "final", regional=True, audible=False),
]
BY_ID = {contrast.id: contrast for contrast in CONTRASTS}


class Confusion(NamedTuple):
    """Another syllable that one may turn into."""

    syllable: str
    contrast: Contrast
    # The contrast's sound that belongs there, and its other one.
    meant: str
    said: str


def sounds_of(syllable: str) -> tuple[str, str]:
    """The initial and the final as they sound, which the spelling hides in yu, ju, zi and zhi."""
    initial, final = pinyin.PARTS.get(syllable, ("", "en"))
    if initial in _GLIDES:
        return initial, _GLIDES[initial].get(final, ("i" if initial == "y" else "u") + final)
    if initial in _PALATALS and final[0] == "u":
        return initial, "v" + final[1:]
    if final == "i" and initial in ("z", "c", "s", "zh", "ch", "sh", "r"):
        return initial, "iz" if initial in ("z", "c", "s") else "ir"
    return initial, "uo" if final == "o" else final


def _differ_by(contrast: Contrast, first: str, second: str) -> bool:
    """Whether the two syllables have the contrast's first and second sound, and are otherwise alike."""
    if contrast.part == "final":
        first_initial, first_final = sounds_of(first)
        second_initial, second_final = sounds_of(second)
        pairs = contrast.finals or ((contrast.first, contrast.second),)
        return first_initial == second_initial and (first_final, second_final) in pairs
    first_initial, first_final = pinyin.PARTS[first]
    second_initial, second_final = pinyin.PARTS[second]
    if first_initial in _PALATALS and second_initial not in _PALATALS:
        second_final = _AFTER_A_PALATAL.get(second_final, "")
    return (first_initial, second_initial, first_final) == (contrast.first, contrast.second, second_final)


@cache
def confusions(syllable: str) -> tuple[Confusion, ...]:
    """For a syllable without its tone."""
    if syllable not in pinyin.PARTS:
        return ()
    found = []
    for contrast in CONTRASTS:
        for other in pinyin.PARTS:
            if _differ_by(contrast, syllable, other):
                found.append(Confusion(other, contrast, meant=contrast.first, said=contrast.second))
            elif _differ_by(contrast, other, syllable):
                found.append(Confusion(other, contrast, meant=contrast.second, said=contrast.first))
    return tuple(found)
