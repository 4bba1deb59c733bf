"""Pinyin as people type it and as it is shown. Inside the engine a syllable is numbered: `lv4`, `ma5`, `r5`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.lexicon import zhuyin

_FINALS_BY_INITIAL = {
    "": "a ai an ang ao e ei en eng er o ou",
    "y": "a an ang ao e i in ing o ong ou u uan ue un",
    "w": "a ai an ang ei en eng o u",
    "b": "a ai an ang ao ei en eng i ian iao ie in ing o u",
    "p": "a ai an ang ao ei en eng i ian iao ie in ing o ou u",
    "m": "a ai an ang ao e ei en eng i ian iao ie in ing iu o ou u",
    "f": "a an ang ei en eng o ou u",
    "d": "a ai an ang ao e ei en eng i ia ian iao ie ing iu ong ou u uan ui un uo",
    "t": "a ai an ang ao e eng i ian iao ie ing ong ou u uan ui un uo",
    "n": "a ai an ang ao e ei en eng i ian iang iao ie in ing iu ong ou u uan uo v ve",
    "l": "a ai an ang ao e ei eng i ia ian iang iao ie in ing iu o ong ou u uan un uo v ve",
    "g k h": "a ai an ang ao e ei en eng ong ou u ua uai uan uang ui un uo",
    "j q x": "i ia ian iang iao ie in ing iong iu u uan ue un",
    "zh": "a ai an ang ao e ei en eng i ong ou u ua uai uan uang ui un uo",
    "ch": "a ai an ang ao e en eng i ong ou u ua uai uan uang ui un uo",
    "sh": "a ai an ang ao e ei en eng i ou u ua uai uan uang ui un uo",
    "r": "an ang ao e en eng i ong ou u uan ui un uo",
    "z": "a ai an ang ao e ei en eng i ong ou u uan ui un uo",
    "c s": "a ai an ang ao e en eng i ong ou u uan ui un uo",
}
PARTS = {
    initial + final: (initial, final)
    for initials, finals in _FINALS_BY_INITIAL.items()
    for initial in initials.split(" ")
    for final in finals.split()
}
_OF_ZHUYIN = {zhuyin.letters_of(base): base for base in PARTS}
_ZHUYIN_SYLLABLES = "|".join(sorted(_OF_ZHUYIN, key=len, reverse=True))
_ZHUYIN = re.compile(f"[{zhuyin.LETTERS}]")
ERHUA = "r5"
NEUTRAL = 5
MAX_RUN = 120
CACHED_RUNS = 4096
_MARKS = {"\u0304": 1, "\u0301": 2, "\u030c": 3, "\u0306": 3, "\u0300": 4}
_MARK_OF = {1: "\u0304", 2: "\u0301", 3: "\u030c", 4: "\u0300"}


class Typed(NamedTuple):
    """A syllable as typed, with its place in the text. `tone` is None where none was given."""

    base: str
    tone: int | None
    start: int
    end: int

    @property
    def numbered(self) -> str:
        return f"{self.base}{self.tone or NEUTRAL}"


# A letter, its tone mark, and its place. A plain tuple, since a word list makes hundreds of thousands.
_Letter = tuple[str, int | None, int, int]


def base(syllable: str) -> str:
    return syllable.rstrip("012345").lower()


def tone(syllable: str) -> int:
    return int(syllable[-1]) if syllable[-1:] in tuple("1234") else NEUTRAL


def toneless(reading: str) -> str:
    return "".join(base(syllable) for syllable in reading.split())


@lru_cache(CACHED_RUNS)
def mark(syllable: str) -> str:
    letters = syllable.rstrip("012345").replace("v", "ü")
    vowel = re.search(r"[ae]|o(?=u)|[iouü](?![aeiouü])|[mn]$", letters, re.IGNORECASE)
    if vowel is None or tone(syllable) == NEUTRAL:
        return letters
    return unicodedata.normalize("NFC", letters[: vowel.end()] + _MARK_OF[tone(syllable)] + letters[vowel.end() :])


def marked(reading: str | Iterable[str]) -> str:
    """One word with tone marks: `xi1 an1` is xī'ān. Latin letters stand apart: AA zhì."""
    syllables = reading.split() if isinstance(reading, str) else reading
    word = ""
    for syllable in syllables:
        if word and is_letters(syllable) != word[-1].isupper():
            word += " "
        elif word and syllable[0] in "aeo":
            word += "'"
        word += mark(syllable)
    return word


def is_letters(syllable: str) -> bool:
    return syllable.isupper() and syllable.isalpha()


def parse(text: str) -> list[Typed] | None:
    """Split typed pinyin or zhuyin into syllables, or give None if it is something else."""
    if _ZHUYIN.search(text):
        return _from_zhuyin(text)
    syllables: list[Typed] = []
    for run, digit, end in _runs(text):
        found = _split(run) if 0 < len(run) <= MAX_RUN else []
        if not found:
            return None
        syllables += found
        if digit is not None:
            last = -2 if syllables[-1].base == "r" and len(found) > 1 and 1 <= digit <= 4 else -1
            syllables[last] = syllables[last]._replace(tone=digit or NEUTRAL)
            syllables[-1] = syllables[-1]._replace(end=end)
    return syllables or None


def _from_zhuyin(text: str) -> list[Typed] | None:
    """A syllable with no mark has the first tone. A keyboard puts the neutral dot last, and print puts it first."""
    dot_comes_last = re.search(f"˙(?![{zhuyin.LETTERS}])", text) is not None
    pattern = f"()({_ZHUYIN_SYLLABLES})([ˉˊˇˋ˙]?)" if dot_comes_last else f"(˙?)({_ZHUYIN_SYLLABLES})([ˉˊˇˋ]?)"
    if any(character.isalnum() for character in re.sub(pattern, "", text)):
        return None
    syllables: list[Typed] = []
    for found in re.finditer(pattern, text):
        light, letters, mark = found.groups()
        is_erhua = letters == "ㄦ" and not mark and bool(syllables)
        tone = zhuyin.TONE_OF_MARK.get(light or mark, 1)
        syllables.append(
            Typed("r", None, *found.span()) if is_erhua else Typed(_OF_ZHUYIN[letters], tone, *found.span())
        )
    return syllables or None


def parse_as(text: str, bases: list[str]) -> list[Typed] | None:
    """The text cut into exactly these syllables, if it has their letters: yīngér is ying and er."""
    letters: list[_Letter] = []
    for run, digit, end in _runs(text):
        if not run:
            return None
        letter, mark, start, _ = run[-1]
        letters += run if digit is None else [*run[:-1], (letter, mark or digit or NEUTRAL, start, end)]
    syllables = []
    for wanted in bases:
        own = letters[: len(wanted)]
        letters = letters[len(wanted) :]
        if _spelling("".join(letter for letter, *_ in own)) != wanted:
            return None
        marks = [mark for _, mark, _, _ in own if mark]
        syllables.append(Typed(wanted, marks[0] if marks else None, own[0][2], own[-1][3]))
    return None if letters else syllables


def _runs(text: str) -> Iterator[tuple[list[_Letter], int | None, int]]:
    """Stretches of letters, each with the tone digit that closes it. An empty one marks what cannot be pinyin."""
    run: list[_Letter] = []
    for index, original in enumerate(text):
        for char in _decomposed(original):
            if "a" <= char <= "z":
                run.append((char, None, index, index + 1))
            elif run and char in _MARKS:
                letter, _, start, _ = run[-1]
                run[-1] = (letter, _MARKS[char], start, index + 1)
            elif run and run[-1][0] == "u" and char in "\u0308:":
                _, tone_mark, start, _ = run[-1]
                run[-1] = ("v", tone_mark, start, index + 1)
            elif char in "012345":
                yield run, int(char), index + 1
                run = []
            elif char.isalnum():
                yield [], None, index
            elif run and not (char == " " and text[index + 1 : index + 2] in tuple("012345")):
                yield run, None, index
                run = []
    if run:
        yield run, None, len(text)


@lru_cache(CACHED_RUNS)
def _decomposed(char: str) -> str:
    return unicodedata.normalize("NFKD", char).lower().replace("ɑ", "a").replace("ɡ", "g")


def _spelling(letters: str) -> str:
    if letters[:1] in "jqxy":
        return letters.replace("v", "u")
    return {"lue": "lve", "nue": "nve"}.get(letters, letters)


def _split(run: list[_Letter]) -> list[Typed]:
    """Empty if the letters are not pinyin."""
    letters, tones, starts, ends = zip(*run, strict=True)
    return [
        Typed(spelt, tone, starts[start], ends[end - 1]) for spelt, tone, start, end in _cuts("".join(letters), tones)
    ]


@lru_cache(CACHED_RUNS)
def _cuts(letters: str, tones: tuple[int | None, ...]) -> tuple[Typed, ...]:
    """The split with the fewest syllables that open with a vowel, which in pinyin would need an apostrophe."""
    best: dict[int, tuple[float, tuple[Typed, ...]]] = {len(letters): (0, ())}
    for start in reversed(range(len(letters))):
        for end in range(min(len(letters), start + 6), start, -1):
            if end not in best:
                continue
            spelt = _spelling(letters[start:end])
            marks = [mark for mark in tones[start:end] if mark]
            if (spelt not in PARTS and spelt != "r") or len(marks) > 1:
                continue
            cost_of_rest, rest = best[end]
            cost = cost_of_rest + _cost(spelt, is_first=start == 0)
            if start not in best or cost < best[start][0]:
                best[start] = (cost, (Typed(spelt, marks[0] if marks else None, start, end), *rest))
    return best[0][1] if 0 in best else ()


def _cost(syllable: str, is_first: bool) -> float:
    if syllable == "r":
        return 1.5
    return 3 if syllable[0] in "aeo" and not is_first else 1


def numbered(text: str) -> str | None:
    """Typed pinyin in the engine's form; a syllable without a tone is neutral."""
    syllables = parse(text)
    return " ".join(syllable.numbered for syllable in syllables) if syllables else None
