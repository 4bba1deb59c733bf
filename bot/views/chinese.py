"""Chinese as a learner sees it: with tone-marked pinyin, unless they have turned that off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from engine.lexicon.analysis import analyse, romanise
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN, Line, Word, has_han

_INLINE = re.compile(f"[{HAN}](?:[{HAN}，、]*[{HAN}])?")


@dataclass
class Display:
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
        tokens = [] if word.hsk or len(word.pinyin.split()) < 3 else analyse(self.lexicon, word.hanzi)
        is_phrase = len(tokens) > 1 and " ".join(token.reading for token in tokens if token.reading) == word.pinyin
        return romanise(tokens) if is_phrase else word.marked

    def word(self, word: Word) -> str:
        return f"{self.written(word)} {self.reading(word)}".strip() if self.with_pinyin else self.written(word)

    def entry(self, word: Word) -> str:
        """A word being taught or answered always has its reading."""
        return f"{self.written(word)} {self.reading(word)}".strip() + (f": {word.gloss}" if word.gloss else "")

    def sentence(self, text: str, names: Mapping[str, str] | None = None) -> str:
        return f"{text}\n{self.pinyin(text, names)}" if self.with_pinyin and has_han(text) else text

    def line(self, line: Line) -> str:
        return self.sentence(line.text) + (f"\n{line.english}" if line.english else "")

    def short(self, text: str, names: Mapping[str, str] | None = None) -> str:
        return f"{text} {self.pinyin(text, names)}" if self.with_pinyin and has_han(text) else text

    def inline(self, text: str) -> str:
        """English with Chinese in it: each Chinese run gets its pinyin the first time."""
        seen: set[str] = set()

        def annotated(found: re.Match[str]) -> str:
            first = found[0] not in seen
            seen.add(found[0])
            reading = "de" if found[0] in "得地" else self.pinyin(found[0])
            return f"{found[0]} ({reading})" if first else found[0]

        return _INLINE.sub(annotated, text) if self.with_pinyin else text
