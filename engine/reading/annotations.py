"""Take the pinyin or zhuyin out of a text that has it above, beside or in brackets."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.words import HAN, has_han, only_han

# The share of a line's characters that must have a reading, for the readings to be no part of what it says.
ANNOTATED_SHARE = 0.5
# A line of pinyin may hold a name or a number.
PINYIN_SHARE = 0.7
_LETTERS = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0261\u0300-\u030c\u3105-\u312f˙ˊˇˋ"
_WORD = re.compile(f"[{_LETTERS}]+(?:[1-5](?![0-9])[{_LETTERS}]*)*")
_STRETCH = re.compile(rf"{_WORD.pattern}(?:[ '’-]{_WORD.pattern})*")
_BRACKETED = re.compile(rf" ?[(（\[【〔{{<]([^(（\[【〔{{<)）\]】〕}}>{HAN}]{{1,400}})[)）\]】〕}}>]")
_PRINTED_FORMS = str.maketrans("ɑɡ", "ag")


class _Count(NamedTuple):
    """How much of a stretch is pinyin."""

    syllables: int
    toned: int
    share: float


@lru_cache(20_000)
def _syllables(word: str) -> tuple[int, int]:
    """How many there are, and how many have a tone. A capital with a digit, such as A4, is no pinyin."""
    typed = [] if re.fullmatch(r"[A-Z]+\d?", word) else pinyin.parse(word.translate(_PRINTED_FORMS)) or []
    return len(typed), sum(syllable.tone is not None for syllable in typed)


def _count(text: str) -> _Count:
    words = [_syllables(word) for word in _WORD.findall(text)]
    share = sum(syllables > 0 for syllables, _ in words) / max(1, len(words))
    return _Count(sum(syllables for syllables, _ in words), sum(toned for _, toned in words), share)


def without_readings(lines: list[str]) -> list[str]:
    """A line that was only pinyin is left out."""
    counts = {place: _count(line) for place, line in enumerate(lines) if _WORD.search(line)}
    characters = sum(len(only_han(line)) for line in lines) if counts else 0
    if not characters:
        return lines
    is_annotated = sum(count.toned for count in counts.values()) >= ANNOTATED_SHARE * characters
    kept = []
    for place, line in enumerate(lines):
        if place not in counts or not counts[place].syllables:
            kept.append(line)
        elif has_han(line):
            kept.append(_bare(line, counts[place], is_annotated))
        elif not _is_a_reading(counts[place], lines[max(0, place - 1) : place + 2], is_annotated):
            kept.append(line)
    return kept


def _is_a_reading(count: _Count, around: list[str], is_annotated: bool) -> bool:
    """Without tones it could be English, unless it is as long as the line that it stands by."""
    if count.share < PINYIN_SHARE:
        return False
    if count.toned:
        return count.toned > 1 or count.share == 1
    fits_a_neighbour = any(len(only_han(line)) == count.syllables for line in around)
    return count.share == 1 and (fits_a_neighbour if count.syllables > 2 else is_annotated)


def _bare(line: str, count: _Count, is_annotated: bool) -> str:
    characters = len(only_han(line))
    has_a_reading_each = count.syllables >= characters > 2
    covers_the_line = count.syllables >= ANNOTATED_SHARE * characters and (count.toned > 1 or is_annotated)

    def without_brackets(found: re.Match[str]) -> str:
        inside = _count(found[1])
        is_a_reading = inside.share >= PINYIN_SHARE and (inside.toned or has_a_reading_each or covers_the_line)
        return "" if is_a_reading else found[0]

    def without_stretch(found: re.Match[str]) -> str:
        inside = _count(found[0])
        is_a_name = not inside.toned and found[0][0].isupper()
        if inside.share >= PINYIN_SHARE and not is_a_name:
            return ""
        return _WORD.sub(lambda word: "" if _syllables(word[0])[1] else word[0], found[0]).strip()

    line = _BRACKETED.sub(without_brackets, line)
    if not (covers_the_line or (has_a_reading_each and count.share == 1)):
        return line
    bare = _STRETCH.sub(without_stretch, line)
    if bare == line:
        return line
    # The marks of a sentence of pinyin go with it.
    bare = re.sub(rf"^[ ,.!?/|:—–-]+|(?<=[。！？”]|[{HAN}])[ /|—–-][ ,.!?/|:—–-]*$|(?<=[。！？])[ ,.!?]+", "", bare)
    return re.sub(f"(?<=[{HAN}]) +(?=[{HAN}])", "", " ".join(bare.split()))
