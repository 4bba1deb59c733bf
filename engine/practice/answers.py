"""Judge an answer about one word, as people type it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.script import to_simplified
from engine.lexicon.words import Word, has_han, only_han
from engine.practice.records import Outcome

_ALWAYS_NEUTRAL = "子们么的了着头吗呢吧"
_RANK = {"right": 0, "partly": 1, "unsure": 2, "wrong": 3}


class Slip(NamedTuple):
    """A right syllable with a wrong or a missing tone."""

    typed: pinyin.Typed
    wanted: str


class Judgement(NamedTuple):
    """`other` is the synonym or homophone that was given in the word's place."""

    outcome: Outcome
    slips: tuple[Slip, ...] = ()
    other: Word | None = None


@lru_cache(8000)
def meanings(word: Word) -> frozenset[str]:
    return frozenset(map(senses.either_spelling, senses.plain_set(word.senses)))


def is_typo(typed: str, wanted: str) -> bool:
    """One letter added, dropped, changed or swapped, in a word long enough to tell."""
    if len(wanted) < 4 or abs(len(typed) - len(wanted)) > 1:
        return False
    same = next(
        (i for i, (a, b) in enumerate(zip(typed, wanted, strict=False)) if a != b), min(len(typed), len(wanted))
    )
    a, b = typed[same:], wanted[same:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def means(lexicon: Lexicon, word: Word, text: str) -> bool:
    related = [word, *(other for hanzi in lexicon.synonyms(word.hanzi) if (other := lexicon.get(hanzi)))]
    accepted = frozenset().union(*map(meanings, related))

    def fits(typed: str) -> bool:
        given = senses.either_spelling(typed)
        # "horse" is no typo for "house": it is another word.
        return (
            given in accepted
            or given.removesuffix("s") in accepted
            or (any(is_typo(given, s) for s in accepted) and not lexicon.by_english(typed, 1))
        )

    parts = [plain for part in re.split(r"[,;/，；]| or ", text) if (plain := senses.plain(part))]
    return bool(parts) and (fits(senses.plain(text)) or all(map(fits, parts)))


def allowed_tones(lexicon: Lexicon, hanzi: str, reading: str) -> list[tuple[str, set[int]]]:
    """Each syllable as written, with every tone that may be typed for it."""
    found = []
    for spoken in speak([Token(hanzi, hanzi, 0, reading)]):
        tones = {spoken.written, *spoken.allowed}
        fixed = spoken.character in _ALWAYS_NEUTRAL or hanzi.count(spoken.character) > 1
        if spoken.written == pinyin.NEUTRAL and not fixed and len(lexicon.readings(hanzi)) < 2:
            tones |= {
                pinyin.tone(w.pinyin)
                for w in lexicon.readings(spoken.character)[:1]
                if pinyin.base(w.pinyin) == spoken.base
            }
        if spoken.base != "r":
            found.append((f"{spoken.base}{spoken.written}", tones))
    return found


def _against(wanted: list[tuple[str, set[int]]], typed: list[pinyin.Typed]) -> Judgement:
    bases = [pinyin.base(syllable) for syllable, _ in wanted]
    typed = [s for i, s in enumerate(typed) if not (i and s.base == "r") and (s.base != "er" or "er" in bases or not i)]
    if "".join(s.base for s in typed) != "".join(bases):
        return Judgement("wrong")
    if len(typed) != len(wanted):
        typed = [pinyin.Typed(base, None, typed[0].start, typed[-1].end) for base in bases]
    slips = tuple(
        Slip(s, syllable)
        for s, (syllable, tones) in zip(typed, wanted, strict=True)
        if (s.tone or pinyin.NEUTRAL) not in tones
    )
    return Judgement("partly" if slips else "right", slips)


def judge_reading(lexicon: Lexicon, word: Word, text: str, any_reading: bool = False) -> Judgement:
    """With `any_reading`, as when a character is shown alone, its other readings are right too."""
    typed = pinyin.parse(text)
    if typed is None:
        return Judgement("wrong")
    readings = [word.pinyin, *filter(None, word.variants.split("/"))]
    best = min(
        (_against(allowed_tones(lexicon, word.hanzi, r), typed) for r in readings), key=lambda j: _RANK[j.outcome]
    )
    for other in lexicon.readings(word.hanzi) if any_reading and best.outcome != "right" else ():
        if (
            other.id != word.id
            and _against(allowed_tones(lexicon, other.hanzi, other.pinyin), typed).outcome == "right"
        ):
            return Judgement("unsure", other=other)
    return best


def _without_erhua(hanzi: str) -> str:
    return hanzi[:1] + hanzi[1:].removesuffix("儿")


def _same_meaning(lexicon: Lexicon, word: Word, other: Word) -> bool:
    shown = senses.plain_set(word.gloss.split(";"))
    return other.hanzi in lexicon.synonyms(word.hanzi) or bool(shown & senses.plain_set(other.gloss.split(";")))


def judge_word(lexicon: Lexicon, word: Word, text: str, by_sound: bool = False) -> Judgement:
    """The word from its meaning or, `by_sound`, from a recording, where any homophone is right."""
    if not word.is_chinese:
        given, wanted = (senses.either_spelling(senses.plain(one)) for one in (text, word.hanzi))
        return Judgement(
            "right" if given in (wanted, wanted + "s") else "partly" if is_typo(given, wanted) else "wrong"
        )
    if has_han(text):
        hanzi = only_han(to_simplified(lexicon, unicodedata.normalize("NFKC", text)))
        erhua = word.pinyin.endswith(pinyin.ERHUA) or not word.hanzi.endswith("儿")
        if hanzi in (only_han(word.hanzi), word.traditional) or (
            erhua and _without_erhua(hanzi) == _without_erhua(word.hanzi)
        ):
            return Judgement("right")
        others = lexicon.readings(hanzi)
        if by_sound:
            return next((Judgement("right", other=o) for o in others if o.pinyin == word.pinyin), Judgement("wrong"))
    else:
        judged = judge_reading(lexicon, word, text)
        if judged.outcome != "wrong" or by_sound:
            return judged
        sounding = lexicon.by_sound(pinyin.toneless(pinyin.numbered(text) or ""))
        others = [other for other in sounding if judge_reading(lexicon, other, text).outcome == "right"]
    for other in others:
        if _same_meaning(lexicon, word, other):
            return Judgement("right", other=other)
    near = next(
        (
            other
            for other in others
            if other.hanzi not in word.hanzi and meanings(word._replace(more_senses="")) & meanings(other)
        ),
        None,
    )
    return Judgement("unsure" if near else "wrong", other=near)
