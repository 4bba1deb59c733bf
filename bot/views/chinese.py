"""Chinese as a learner sees it: with tone-marked pinyin, unless they have turned that off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse, romanise
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN_SENTENCE, Line, Word, has_han, only_han
from engine.spans import joined, styled

# A run of Chinese, and the reading that its author may have given it.
_INLINE = re.compile(rf"(?P<run>{HAN_SENTENCE.pattern})(?: \((?P<reading>[^()]{{1,40}})\))?")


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
        """English with Chinese in it: each Chinese run gets its pinyin the first time, as in 得 (de)."""
        seen: set[str] = set()

        def annotated(found: re.Match[str]) -> str:
            run = found["run"]
            stated = found["reading"] if self._is_reading_of(run, found["reading"] or "") else ""
            aside = "" if stated else found[0].removeprefix(run)
            if not self.with_pinyin or run + stated in seen:
                return run + aside
            seen.update([run, run + stated])
            return f"{run} ({stated or self.pinyin(run)}){aside}"

        return _INLINE.sub(annotated, text)

    def _is_reading_of(self, run: str, aside: str) -> bool:
        """ "是 (be)" has a meaning in its brackets, however much that looks like pinyin."""
        typed = pinyin.parse(aside) or []
        characters = only_han(run)
        if len(typed) != len(characters):
            return False
        possible = [{pinyin.base(word.pinyin) for word in self.lexicon.readings(one)} | {"r"} for one in characters]
        return all(syllable.base in bases for syllable, bases in zip(typed, possible, strict=True))
