"""English meanings: whether a typed one is a word's, and wrong options that are plausible and never also right."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from engine.lexicon import senses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN_RUN, Line, Word, has_han, only_han

CANDIDATES = 60
WRONG_OPTIONS = 3
# Words that start with so many of the same letters are taken for forms of one.
STEM = 4
LONGEST_WORD = 4
MEANINGS_FOLLOWED = 2
SHORTEST_WITH_A_TYPO = 4
_EMPTY_WORDS = frozenset("a an the to of for in on at be or and sb sth one ones as with etc eg".split())


@lru_cache(8000)
def meanings(word: Word) -> frozenset[str]:
    return frozenset(map(senses.either_spelling, senses.plain_set(word.senses)))


def is_typo(typed: str, wanted: str) -> bool:
    """One letter added, dropped, changed or swapped, in a word long enough to tell."""
    if len(wanted) < SHORTEST_WITH_A_TYPO or abs(len(typed) - len(wanted)) > 1:
        return False
    same = 0
    while same < len(wanted) and typed[same : same + 1] == wanted[same]:
        same += 1
    typed = typed[same:]
    wanted = wanted[same:]
    changed = typed[1:] == wanted[1:]
    added = typed[1:] == wanted
    dropped = typed == wanted[1:]
    swapped = typed[:2] == wanted[1::-1] and typed[2:] == wanted[2:]
    return changed or added or dropped or swapped


def means(lexicon: Lexicon, word: Word, text: str) -> bool:
    """Whether the text is one of the word's meanings, or a list of them. An English word's may be given in Chinese."""
    if has_han(text) and not has_han(word.hanzi) and (in_chinese := lexicon.get(text.strip(" 。！"))):
        translates_back = senses.either_spelling(senses.plain(word.hanzi)) in meanings(in_chinese)
        is_in_the_gloss = in_chinese.hanzi in HAN_RUN.findall(word.gloss)
        return translates_back or is_in_the_gloss
    accepted = set(meanings(word))
    if has_han(word.gloss):
        accepted |= set(HAN_RUN.findall(word.gloss))
    for hanzi in lexicon.synonyms(word.hanzi):
        if synonym := lexicon.get(hanzi):
            accepted |= meanings(synonym)

    def fits(typed: str) -> bool:
        given = senses.either_spelling(typed)
        if given in accepted or given.removesuffix("s") in accepted:
            return True
        # "horse" is no typo for "house": it is another word.
        return any(is_typo(given, meaning) for meaning in accepted) and not lexicon.by_english(typed, 1)

    parts = [plain for part in re.split(r"[,;/，；]| or ", text) if (plain := senses.plain(part))]
    return bool(parts) and (fits(senses.plain(text)) or all(map(fits, parts)))


@lru_cache(8000)
def _key_words(word: Word) -> frozenset[str]:
    key_words: set[str] = set()
    for sense in (*meanings(word), *re.findall(r"\(([a-z]+)\)", word.gloss)):
        key_words |= set(sense.split()) - _EMPTY_WORDS or {sense}
    return frozenset(key_words)


def spread_over(pool: Sequence[Word], start: int) -> list[Word]:
    """Candidates from all over a list, whose neighbours tend to be alike."""
    return [pool[(start + 7 * step) % len(pool)] for step in range(CANDIDATES)]


def _near_in_meaning(lexicon: Lexicon, word: Word) -> Iterator[Word]:
    """Its synonyms, the words that share a meaning with it, and its characters, as 购 "to buy" is of 购物."""
    for hanzi in (word.hanzi, *lexicon.synonyms(word.hanzi), *only_han(word.hanzi)[:LONGEST_WORD]):
        yield from lexicon.readings(hanzi)
    for meaning in word.gloss.split(";")[:MEANINGS_FOLLOWED] if word.is_chinese else ():
        yield from (other._replace(more_senses="") for other in lexicon.by_english(meaning))


def unlike(lexicon: Lexicon, word: Word, candidates: Iterable[Word], count: int) -> list[Word]:
    """Candidates that share no English word with this one or one near it; of its kind and topic if there are enough."""
    taken = set(_key_words(word))
    for related in _near_in_meaning(lexicon, word):
        taken |= _key_words(related)
    chosen: list[Word] = []
    shown: set[str] = set()
    for other in sorted(candidates, key=lambda other: (other.pos != word.pos, other.topic != word.topic)):
        if other.hanzi == word.hanzi or taken & _key_words(other) or shown & meanings(other):
            continue
        chosen.append(other)
        shown |= meanings(other)
        if len(chosen) == count:
            break
    return chosen


def shows_the_sense(listed: Word, own: Word, example: Line) -> bool:
    """Whether the dictionary's example for a word fits a meaning that the learner brought for it."""
    if own.gloss == listed.gloss or has_han(own.gloss):
        return True
    meant = {word[:STEM] for word in _key_words(own._replace(more_senses=""))}
    shown = {*_key_words(listed._replace(more_senses="")), *re.findall("[a-z]+", example.english.lower())}
    return not meant or not meant.isdisjoint(word[:STEM] for word in shown)
