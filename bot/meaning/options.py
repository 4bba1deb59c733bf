"""Which of a question's options a learner's words pick."""

import re
from collections.abc import Sequence
from functools import partial

from bot.meaning.hedges import without_hedges
from bot.meaning.spelling import plain
from engine.figures import in_figures
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN, has_han

_PLACE = re.compile(
    r"(?:the|number|option|answer|第)? ?(?P<place>[1-6]|last)(?:st|nd|rd|th)? ?(?:1|option|answer|[个句])?"
)
_LETTER = re.compile("(?:option|answer|选)? ?(?P<letter>[a-f])")
_FILLERS = frozenset(
    "the a an 1 her his their my it s is was are he she they i has have had to will because".split()
) | frozenset("是他她我选在了")
_DOUBTS = frozenset("not no t never or why what how 不 没 吗 还".split())


def _words(lexicon: Lexicon, text: str) -> list[str]:
    return re.findall(f"[{HAN}]|[^\\W{HAN}]+", in_figures(plain(lexicon, text)))


def named(lexicon: Lexicon, text: str, options: Sequence[str]) -> int | None:
    """The option that is said exactly, or else the one whose place or letter is."""
    said = _words(lexicon, without_hedges(text))
    worded = [_words(lexicon, option) for option in options]
    if worded.count(said) == 1:
        return worded.index(said)
    phrase = re.sub(f" ?([{HAN}]) ?", r"\1", " ".join(said))
    if by_place := _PLACE.fullmatch(phrase):
        place = len(options) if by_place["place"] == "last" else int(by_place["place"])
        return place - 1 if place <= len(options) else None
    if by_letter := _LETTER.fullmatch(phrase):
        place = "abcdef".index(by_letter["letter"])
        return place if place < len(options) else None
    return None


def described(lexicon: Lexicon, text: str, options: Sequence[str]) -> int | None:
    """The one option that a short sentence holds, that holds all of the words, or that sounds the same."""
    if text.rstrip().endswith(("?", "？")):
        return None
    said = _words(lexicon, without_hedges(text))
    for fits in (_is_said_in, _has_all_of, partial(_sounds_like, lexicon)):
        places = [place for place, option in enumerate(options) if fits(said, _words(lexicon, option))]
        if places:
            return places[0] if len(places) == 1 else None
    return None


def _has_all_of(said: list[str], option: list[str]) -> bool:
    telling = set(said) - _FILLERS
    is_in_words = not any(map(has_han, said))
    return is_in_words and bool(telling) and telling <= set(option) and _DOUBTS.isdisjoint(set(option) ^ set(said))


def _sounds_like(lexicon: Lexicon, said: list[str], option: list[str]) -> bool:
    """A recogniser picks among homophones blindly."""
    sounds = [" ".join(token.reading for token in analyse(lexicon, "".join(words))) for words in (said, option)]
    return all(map(has_han, said)) and bool(said) and pinyin.toneless(sounds[0]) == pinyin.toneless(sounds[1])


def _is_said_in(said: list[str], option: list[str]) -> bool:
    """Any other word around it may be the one that rules it out."""
    is_there = len(option) > 1 and f" {' '.join(option)} " in f" {' '.join(said)} "
    return is_there and set(said) - set(option) <= _FILLERS
