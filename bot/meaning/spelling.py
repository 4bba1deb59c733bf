"""What can be told of a message from its letters alone."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from engine.checking import english
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.typed import as_characters
from engine.lexicon.words import HAN, only_han

_STRAIGHT_MARKS = str.maketrans("’‘“”「」。、", '\'\'"""".,')
_LATIN_WORD = re.compile(rf"[^\W_{HAN}]+(?:['’:][^\W_{HAN}]+)*")
_INFORMAL = frozenset("im ive dont cant whats thats pls plz u ur brb lol ugh omg idk btw thx gimme wanna".split())
_ALSO_ENGLISH = frozenset("a an are can he me she you one man men pen run sun fan ran die lie tie pie".split())
_QUESTION = re.compile(r"[?？]|[吗嗎呢]\W?$|什[么麼]|怎[么麼]|[为為]啥|多少|多久|哪")
_NEGATION = re.compile(
    r"(?i)\b(?:no|not|never|without|cannot|stop|cancel|skip|(?:ca|do|does|did|wo|is|are)nt)\b|n['’]t\b|[不别停]|取消"
)


class Languages(NamedTuple):
    """How many of a text's words can only be English, and how many of its syllables only Mandarin."""

    english: int
    mandarin: int


@lru_cache(4096)
def _folded(character: str) -> str:
    return unicodedata.normalize("NFKD", character.lower())[0]


def plain(lexicon: Lexicon, text: str) -> str:
    """The text in simplified characters and bare lower-case letters. Every character keeps its place."""
    return "".join(map(_folded, to_simplified(lexicon, text).translate(_STRAIGHT_MARKS)))


def languages(text: str) -> Languages:
    """Count a text's English and Mandarin. A word that may be either, such as "man", is neither, and nor is a typo."""
    english_words = 0
    syllables = len(only_han(text))
    for word in _LATIN_WORD.findall(text.lower()):
        as_pinyin = pinyin.parse(word)
        is_english = bool(english.parts_of_speech(re.split("['’]", word)[0])) or word in _INFORMAL
        is_long_english = is_english and len(word) > 3
        if as_pinyin and not is_long_english and word not in _ALSO_ENGLISH:
            syllables += len(as_pinyin)
        elif is_english and not as_pinyin:
            english_words += 1
    return Languages(english_words, syllables)


def without_pinyin(lexicon: Lexicon, text: str) -> str:
    """The text in characters if it is mostly pinyin, and otherwise as it is."""
    counted = languages(text)
    in_pinyin = counted.mandarin - len(only_han(text))
    is_pinyin = in_pinyin > max(1, 2 * counted.english)
    return as_characters(lexicon, text).text if is_pinyin else text


def is_a_question(text: str) -> bool:
    """Whether the text has a question mark, or one of Chinese's question words."""
    return _QUESTION.search(text) is not None


def is_negated(text: str) -> bool:
    """Whether it has a word that can turn its sense round, so that its other words cannot be taken as they stand."""
    return _NEGATION.search(text) is not None
