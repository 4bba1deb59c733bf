"""The dictionary's words on a subject that no list is tagged with."""

import re

from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word, has_han

LEVELS_SEARCHED = 6
_SMALL_WORDS = frozenset(
    "the and for with about some word words vocab vocabulary thing things stuff related my our your going".split()
)


def _forms(word: str) -> list[str]:
    """An English word, and what it may be a plural or an -ing form of."""
    stem = word.removesuffix("ing")
    stems = [word, word.removesuffix("s"), word.removesuffix("es"), stem, f"{stem}e"]
    return [form for form in dict.fromkeys(stems) if len(form) > 2]


def _everyday(lexicon: Lexicon, english: str) -> list[Word]:
    for form in _forms(english):
        if found := [word for word in lexicon.by_english(form, 1) if word.main]:
            return found
    ending_so = lexicon.by_last_word(english) if english.isalpha() else None
    return [ending_so] if ending_so else []


def named_by(lexicon: Lexicon, topic: str) -> list[Word]:
    """The words for the subject itself."""
    if has_han(topic):
        return [token.word for token in analyse(lexicon, topic) if token.word and token.word.pos[:1] in "nvas"]
    if whole := _everyday(lexicon, topic.lower()):
        return whole
    return [word for english in _key_words(topic) for word in _everyday(lexicon, english)]


def _key_words(topic: str) -> list[str]:
    return [word for word in re.findall("[a-z]{3,}", topic.lower()) if word not in _SMALL_WORDS][:4]


def related(lexicon: Lexicon, topic: str) -> list[Word]:
    """The words for the subject, then those whose meaning names it, then those tagged as the first is."""
    named = named_by(lexicon, topic)
    forms = {form for english in _key_words(topic) for form in _forms(english)}
    naming = []
    for level in range(1, LEVELS_SEARCHED + 1):
        might_name = [word for word in lexicon.level(level) if any(form in word.gloss for form in forms)]
        naming += [word for word in might_name if forms & set(re.findall("[a-z]+", word.gloss))]
    tag = next((word.topic for word in (*named, *naming) if word.topic), "")
    alike = lexicon.by_topic(tag) if tag else []
    return list({word.id: word for word in (*named, *naming, *alike)}.values())
