"""Chinese as a learner sees it: with pinyin or zhuyin, unless they have turned that off."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from engine.lexicon import orthography, pinyin, zhuyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.orthography import romanise
from engine.lexicon.readings import is_ambiguous
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, HAN_SENTENCE, Line, Word, has_han, only_han
from engine.spans import joined, styled
from engine.store.record import Record

# A run of Chinese, and the reading that its author may have given it.
_INLINE = re.compile(rf"(?P<run>{HAN_SENTENCE.pattern})(?: \((?P<reading>[^()]{{1,40}})\))?")
_BRACKETED = re.compile(rf"(?P<run>{HAN_SENTENCE.pattern}) ?[(（](?P<reading>[^()（）]{{1,90}})[)）]")
LONGEST_REMEMBERED = 40


@lru_cache(6000)
def _romanised(lexicon: Lexicon, text: str, in_zhuyin: bool) -> str:
    """Every learner is shown the same examples, and reading one is a quarter of a review's turn."""
    return romanise(analyse(lexicon, text), in_zhuyin)


@dataclass
class Display:
    """Words and sentences in one learner's settings."""

    lexicon: Lexicon
    with_pinyin: bool
    traditional: bool = False
    in_zhuyin: bool = False

    @classmethod
    def of(cls, record: Record) -> Self:
        preferences = record.preferences
        return cls(record.lexicon, preferences.pinyin, preferences.traditional, preferences.zhuyin)

    def pinyin(self, text: str, names: Mapping[str, str] | None = None) -> str:
        if names or len(text) > LONGEST_REMEMBERED:
            return romanise(analyse(self.lexicon, text, names), self.in_zhuyin)
        return _romanised(self.lexicon, text, self.in_zhuyin)

    def syllables(self, numbered: Sequence[str]) -> str:
        return zhuyin.written(numbered) if self.in_zhuyin else pinyin.marked(numbered)

    def stated(self, reading: str) -> str:
        """A numbered reading with a bar between its words."""
        return " ".join(self.syllables(word.split()) for word in reading.split("|"))

    def written(self, word: Word) -> str:
        """Replies are converted as a whole, but a lone character such as 干 needs the form of its own reading."""
        return word.traditional if self.traditional and len(word.traditional) == 1 else word.hanzi

    def reading(self, word: Word) -> str:
        """A phrase of the learner's own is spaced by its words."""
        if not word.hsk and len(word.pinyin.split()) > 2:
            tokens = analyse(self.lexicon, word.hanzi)
            if len(tokens) > 1 and " ".join(token.reading for token in tokens if token.reading) == word.pinyin:
                return romanise(tokens, self.in_zhuyin)
        piece = orthography.of_word(word)
        return zhuyin.written(piece.syllables) if self.in_zhuyin else piece.marked

    def word(self, word: Word) -> str:
        return f"{self.written(word)} {self.reading(word)}".strip() if self.with_pinyin else self.written(word)

    def entry(self, word: Word, bold: bool = False) -> str:
        """A word being taught or answered, which always has its reading."""
        written = styled("bold", self.written(word)) if bold else self.written(word)
        return joined(": ", [joined(" ", [written, self.reading(word)]), word.gloss])

    def sentence(self, text: str, names: Mapping[str, str] | None = None) -> str:
        return f"{text}\n{self.pinyin(text, names)}" if self.with_pinyin and has_han(text) else text

    def line(self, line: Line) -> str:
        return joined("\n", [self.sentence(line.text), line.english])

    def short(self, text: str, names: Mapping[str, str] | None = None, reading: str = "") -> str:
        """On one line. With no `reading`, a lone character that has several gets none."""
        if not self.with_pinyin or not has_han(text):
            return text
        if reading:
            return f"{text} {self.stated(reading)}"
        return text if self._is_ambiguous(text) else f"{text} {self.pinyin(text, names)}"

    def part_of(self, sentence: str, part: str) -> str:
        return self.short(part, reading=self._reading_in(sentence, part))

    def _is_ambiguous(self, text: str) -> bool:
        return is_ambiguous(to_simplified(self.lexicon, text))

    def _reading_in(self, sentence: str, part: str) -> str:
        start = sentence.find(part)
        if start < 0:
            return ""
        return orthography.reading_within(analyse(self.lexicon, sentence), start, start + len(part))

    def inline(self, text: str, within: str = "", known: Mapping[str, str] | None = None) -> str:
        """English with Chinese in it: each Chinese run gets its reading the first time.

        A lone character with several has the one that the text states, as in 得 (de), or that is `known`, or that it
        has `within` a sentence. Failing those it gets none.
        """
        seen: set[tuple[str, str]] = set()

        def annotated(found: re.Match[str]) -> str:
            run = found["run"]
            typed = self._as_reading_of(run, found["reading"] or "")
            aside = "" if typed is not None else found[0].removeprefix(run)
            if self._is_ambiguous(run):
                reading = typed or (known or {}).get(run) or self._reading_in(within, run)
                shown = self.stated(reading) if reading else ""
            else:
                shown = self.stated(typed) if typed and len(run) == 1 else self.pinyin(run)
            if not (self.with_pinyin and shown) or (run, shown) in seen:
                return run + aside
            seen.add((run, shown))
            return f"{run} ({shown}){aside}"

        return _INLINE.sub(annotated, text)

    def without_readings(self, text: str) -> str:
        """The text without bracketed pinyin, but for a right reading of a lone character that has several."""

        def bare(found: re.Match[str]) -> str:
            run = found["run"]
            aside = found["reading"] or ""
            typed = self._as_reading_of(run, aside)
            if typed and self._is_ambiguous(run):
                return f"{run} ({self.stated(typed)})"
            is_pinyin = typed is not None or any(syllable.tone for syllable in pinyin.parse(aside) or [])
            return run if is_pinyin else found[0]

        return _INLINE.sub(bare, text)

    def with_true_readings(self, text: str) -> str:
        """The dictionary's pinyin stands in place of a model's in brackets. A meaning after it is kept."""

        def checked(found: re.Match[str]) -> str:
            run = found["run"]
            stated, _, meaning = (part.strip() for part in re.sub("[，;:]", ",", found["reading"]).partition(","))
            syllables = [one for one in pinyin.parse(stated) or [] if one.base != "r"]
            if not any(syllable.tone for syllable in syllables) and self._as_reading_of(run, stated) is None:
                return found[0]
            word = re.search(f"(?:[{HAN}]儿?，?){{1,{len(syllables)}}}$", run)
            read = word[0] if word else run
            typed = self._as_reading_of(read, stated)
            reading = self.stated(typed) if typed else "" if self._is_ambiguous(read) else self.pinyin(read)
            aside = ", ".join(filter(None, [reading if self.with_pinyin else "", meaning]))
            return f"{run} ({aside})" if aside else run

        return _BRACKETED.sub(checked, text)

    def _as_reading_of(self, run: str, aside: str) -> str | None:
        """What is in the brackets, numbered. None if it is no reading, as in 是 (be); empty if its tone is wrong."""
        typed = pinyin.parse(aside) or []
        characters = only_han(run)
        if len(typed) != len(characters):
            return None
        possible = [[word.pinyin for word in self.lexicon.readings(character)] for character in characters]
        for syllable, readings in zip(typed, possible, strict=True):
            if syllable.base != "r" and syllable.base not in map(pinyin.base, readings):
                return None
        return typed[0].numbered if len(typed) == 1 and typed[0].numbered in possible[0] else ""
