"""Chinese as a learner sees it: with tone-marked pinyin, unless they have turned that off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from engine.lexicon.analysis import analyse, romanise
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN, Line, Word, has_han
from engine.spans import joined, styled

_INLINE = re.compile(f"[{HAN}](?:[{HAN}，、]*[{HAN}])?")


@dataclass
class Display:
    """Words and sentences in one learner's settings."""

    lexicon: Lexicon
    with_pinyin: bool
    traditional: bool = False

    def pinyin(self, text: str, names: Mapping[str, str] | None = None) -> str:
        return romanise(analyse(self.lexicon, text, names))

    def written(self, word: Word) -> str:
        """Replies are converted as a whole, but a lone character such as 干 needs the form of its own reading."""
        return word.traditional if self.traditional and len(word.traditional) == 1 else word.hanzi

    def reading(self, word: Word) -> str:
        """A phrase of the learner's own is spaced by its words."""
        if word.hsk or len(word.pinyin.split()) < 3:
            return word.marked
        tokens = analyse(self.lexicon, word.hanzi)
        in_context = " ".join(token.reading for token in tokens if token.reading)
        return romanise(tokens) if len(tokens) > 1 and in_context == word.pinyin else word.marked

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

    def short(self, text: str, names: Mapping[str, str] | None = None) -> str:
        return f"{text} {self.pinyin(text, names)}" if self.with_pinyin and has_han(text) else text

    def inline(self, text: str) -> str:
        """English with Chinese in it: each Chinese run gets its pinyin the first time."""
        seen: set[str] = set()

        def annotated(found: re.Match[str]) -> str:
            run = found[0]
            if run in seen:
                return run
            seen.add(run)
            reading = "de" if run in "得地" else self.pinyin(run)
            return f"{run} ({reading})"

        return _INLINE.sub(annotated, text) if self.with_pinyin else text
