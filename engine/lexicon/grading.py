"""Which words of a text lie beyond an HSK level."""

from collections.abc import Mapping

from engine.lexicon.analysis import analyse, headword_of, spelling
from engine.lexicon.lexicon import Lexicon


def beyond_level(lexicon: Lexicon, text: str, level: int, names: Mapping[str, str] | None = None) -> list[str]:
    """Each use of such a word. A word on no list, such as 吃完, is within the level if its parts are."""
    beyond = []
    for token in analyse(lexicon, text, names):
        if not token.counts:
            continue
        word = spelling(token)
        listed = lexicon.levels_among([word]).get(word)
        if listed > level if listed else not _is_made_of(lexicon, word, level):
            beyond.append(word)
    return beyond


def _is_made_of(lexicon: Lexicon, word: str, level: int) -> bool:
    starts = {headword_of(word[:end]): word[end:] for end in range(1, len(word) + 1)}
    within = [start for start, listed in lexicon.levels_among(starts).items() if listed <= level]
    return not word or any(_is_made_of(lexicon, starts[start], level) for start in within)
