"""Find words by characters, pinyin or English."""

import re
import unicodedata

from engine.ids import word_id
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import WITH_ERHUA, analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import Word, has_han, only_han

RESULTS = 6
CHUNK_SYLLABLES = 7


def by_characters(lexicon: Lexicon, text: str) -> list[Word]:
    """The readings of one word, in either script."""
    text = unicodedata.normalize("NFKC", text).strip(" .,!?。，！？")
    simple = to_simplified(lexicon, text)
    if found := lexicon.readings(WITH_ERHUA.get(simple, simple)):
        # 乾 and 幹 are one character once simplified.
        return found if text == simple else sorted(found, key=lambda word: word.traditional != text)
    traditional = lexicon.by_traditional(text)
    return lexicon.readings(traditional.hanzi if traditional else text)


def look_up(lexicon: Lexicon, text: str) -> list[Word]:
    if has_han(text):
        readings = by_characters(lexicon, text)
        return [word for word in readings if word.main or not senses.POINTER.match(word.gloss)][:RESULTS]
    typed = pinyin.parse(text) or []
    sounding = _by_pinyin(lexicon, typed)
    if sounding and re.search("[a-z]['’][aeo]", text.lower()):
        return [word for word in sounding if len(word.pinyin.split()) == len(typed)][:RESULTS] or sounding[:RESULTS]
    if any(syllable.tone for syllable in typed):
        return (sounding or _as_one_word(lexicon, text, typed))[:RESULTS]
    found = {word.id: word for word in (*lexicon.by_english(text), *sounding)}

    def is_plain_match(word: Word) -> bool:
        return word in sounding or senses.plain(text) in senses.plain_set(word.gloss.split(";"))

    ranked = sorted(
        found.values(), key=lambda word: (not word.main, not (word.hsk and is_plain_match(word)), (word.hsk or 9) > 3)
    )
    # Where there is a listed word, rare ones would only be in the way.
    if ranked and ranked[0].hsk:
        ranked[1:] = [word for word in ranked[1:] if word.hsk and word.main]
    local = [word for word in found.values() if ranked and word.hanzi in lexicon.local_words_for(ranked[0].hanzi)]
    return list(dict.fromkeys([*local, *ranked]))[:RESULTS]


def _by_pinyin(lexicon: Lexicon, typed: list[pinyin.Typed]) -> list[Word]:
    if not typed:
        return []
    words = lexicon.by_sound("".join(syllable.base for syllable in typed))
    return [word for word in words if has_han(word.hanzi) and _has_tones(word, typed)]


def _as_one_word(lexicon: Lexicon, text: str, typed: list[pinyin.Typed]) -> list[Word]:
    """Without its apostrophe, a word may have been cut into other syllables."""
    found = []
    for word in lexicon.by_sound("".join(syllable.base for syllable in typed)):
        recut = pinyin.parse_as(text, list(map(pinyin.base, word.pinyin.split())))
        if recut and _has_tones(word, recut):
            found.append(word)
    return found


def _has_tones(word: Word, typed: list[pinyin.Typed]) -> bool:
    tones = [pinyin.tone(syllable) for syllable in word.pinyin.split()]
    if len(tones) != len(typed):
        return not any(syllable.tone for syllable in typed)
    return all(
        s.tone in (None, tone) or tone == pinyin.NEUTRAL or s.base in ("yi", "bu")
        for s, tone in zip(typed, tones, strict=True)
    )


def word_or_chunk(lexicon: Lexicon, text: str, gloss: str = "") -> Word:
    """The dictionary's word if there is one, or else the text as a unit of its own, read in context."""
    if has_han(text) and (found := by_characters(lexicon, text)):
        return found[0]
    if not has_han(text):
        return Word(word_id(text.lower()), text if " " in text else text.lower(), "", gloss)
    simple = to_simplified(lexicon, text)
    reading = " ".join(token.reading for token in analyse(lexicon, simple) if token.reading)
    return Word(word_id(only_han(simple)), simple.rstrip("。！？!?."), reading, gloss)
