"""The phrase that a question asks about. A head may mark a little less of it, or a little more."""

import re
from collections.abc import Iterator

from bot.meaning.meanings import Request
from bot.meaning.spelling import languages
from engine.content import phrases
from engine.lexicon import pinyin
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import has_han

MOST_WORDS_AROUND = 4
_FOR_SOMEONE = re.compile(r" (?:to|for) (?:my|a|the|someone|somebody|him|her|them)\b.*")
# Pinyin syllables that a question is likelier to hold as English.
_ENGLISH = frozenset(
    "a an can he she me you men pin dan ban fan man pan ran run sun long song hang die lie tie mean".split()
)


def _longer(request: Request) -> Iterator[list[str]]:
    """The named words with some of their neighbours, the longest first."""
    before, named, after = request.text.partition(request.about)
    earlier = before.split()[-MOST_WORDS_AROUND:]
    later = after.split()[:MOST_WORDS_AROUND]
    for right in range(len(later), -1, -1):
        for left in range(len(earlier) + 1):
            yield [word.strip('?.!"') for word in (*earlier[left:], named, *later[:right])]


def to_be_said(lexicon: Lexicon, request: Request) -> str:
    """The longest stretch that the phrase book has, or else what was named."""
    if not request.about or has_han(request.about):
        return request.about
    stretches = [*(" ".join(words).strip() for words in _longer(request)), _FOR_SOMEONE.sub("", request.about)]
    return next((one for one in stretches if phrases.for_english(lexicon, one, with_typos=False)), request.about)


def is_plain_pinyin(word: str) -> bool:
    """Many an English word can be cut into syllables too, as "me a ning" can."""
    syllables = pinyin.parse(word) or []
    is_no_english_word = len(syllables) == 1 or languages(word).mandarin > 0
    return bool(syllables) and is_no_english_word and word.lower() not in _ENGLISH


def in_pinyin(request: Request) -> str:
    """What was named, with all the pinyin beside it."""
    if not request.about or not pinyin.parse(request.about):
        return request.about

    def is_pinyin(word: str) -> bool:
        return word == request.about or is_plain_pinyin(word)

    return next((" ".join(words) for words in _longer(request) if all(map(is_pinyin, words))), request.about)
