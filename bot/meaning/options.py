"""Which of a question's options a learner's words pick."""

import re
from collections.abc import Sequence

from bot.meaning.hedges import without_hedges
from bot.meaning.spelling import plain
from engine.figures import in_figures
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN

# An option that is said inside a sentence may have this many more words around it.
MOST_WORDS_AROUND = 4
_PLACE = re.compile(
    r"(?:the|number|option|answer|第)? ?(?P<place>[1-6]|last)(?:st|nd|rd|th)? ?(?:1|option|answer|[个句])?"
)
_LETTER = re.compile("(?:option|answer|选)? ?(?P<letter>[a-f])")
_DOUBTS = frozenset("not no t never or why what how 不 没 吗 还".split())


def _words(lexicon: Lexicon, text: str) -> list[str]:
    return re.findall(f"[{HAN}]|[^\\W{HAN}]+", in_figures(plain(lexicon, text)))


def chosen(lexicon: Lexicon, text: str, options: Sequence[str]) -> int | None:
    """The option that is said, alone or in a short sentence, or else the one whose place or letter is."""
    said = _words(lexicon, without_hedges(text))
    worded = [_words(lexicon, option) for option in options]
    if worded.count(said) == 1:
        return worded.index(said)
    phrase = re.sub(f" ?([{HAN}]) ?", r"\1", " ".join(said))
    if named := _PLACE.fullmatch(phrase):
        place = len(options) if named["place"] == "last" else int(named["place"])
        return place - 1 if place <= len(options) else None
    if named := _LETTER.fullmatch(phrase):
        place = "abcdef".index(named["letter"])
        return place if place < len(options) else None
    held = [place for place, words in enumerate(worded) if _is_said_in(said, words)]
    return held[0] if len(held) == 1 and not text.rstrip().endswith(("?", "？")) else None


def _is_said_in(said: list[str], option: list[str]) -> bool:
    is_there = len(option) > 1 and f" {' '.join(option)} " in f" {' '.join(said)} "
    has_little_around_it = len(said) - len(option) <= MOST_WORDS_AROUND
    return is_there and has_little_around_it and _DOUBTS.isdisjoint(set(said) - set(option))
