"""Judge an answer about one Mandarin word, as people type it."""

import unicodedata

from engine.courses.judging import Judgement, Outcome, ToneSlip
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.script import to_simplified
from engine.lexicon.words import Word, only_han

_ALWAYS_NEUTRAL = "子们么的了着头吗呢吧"
_BEST_FIRST: list[Outcome] = ["right", "partly", "unsure", "wrong"]


def allowed_tones(lexicon: Lexicon, hanzi: str, reading: str) -> list[tuple[str, set[int]]]:
    """Each syllable as written, with every tone that may be typed for it."""
    found = []
    for spoken in speak([Token(hanzi, hanzi, 0, reading)]):
        if spoken.base == "r":
            continue
        tones = {spoken.written, *spoken.allowed}
        is_doubled = hanzi == 2 * spoken.character
        may_be_full = spoken.character not in _ALWAYS_NEUTRAL and (is_doubled or len(lexicon.readings(hanzi)) < 2)
        if spoken.written == pinyin.NEUTRAL and may_be_full:
            alone = lexicon.get(spoken.character)
            if alone and pinyin.base(alone.pinyin) == spoken.base:
                tones.add(pinyin.tone(alone.pinyin))
        found.append((f"{spoken.base}{spoken.written}", tones))
    return found


def _against(wanted: list[tuple[str, set[int]]], typed: list[pinyin.Typed]) -> Judgement:
    bases = [pinyin.base(syllable) for syllable, _ in wanted]
    erhua = {"r"} if "er" in bases else {"r", "er"}
    typed = [typed[0], *(syllable for syllable in typed[1:] if syllable.base not in erhua)]
    if "".join(syllable.base for syllable in typed) != "".join(bases):
        return Judgement("wrong")
    if len(typed) != len(wanted):
        typed = [pinyin.Typed(base, tone=None, start=typed[0].start, end=typed[-1].end) for base in bases]
    slips = []
    for given, (syllable, tones) in zip(typed, wanted, strict=True):
        if (given.tone or pinyin.NEUTRAL) not in tones:
            slips.append(ToneSlip(given, syllable))
    return Judgement("partly" if slips else "right", tuple(slips))


def judge_reading(lexicon: Lexicon, word: Word, text: str, any_reading: bool = False) -> Judgement:
    """With `any_reading`, as when a character is shown alone, its other readings are not wrong."""
    typed = pinyin.parse(text)
    if typed is None:
        return Judgement("wrong")
    readings = [word.pinyin, *filter(None, word.variants.split("/"))]
    judged = []
    for reading in readings:
        recut = pinyin.parse_as(text, list(map(pinyin.base, reading.split())))
        judged.append(_against(allowed_tones(lexicon, word.hanzi, reading), recut or typed))
    best = min(judged, key=lambda judgement: _BEST_FIRST.index(judgement.outcome))
    if best.outcome == "right" or not any_reading:
        return best
    for other in lexicon.readings(word.hanzi):
        as_other = _against(allowed_tones(lexicon, other.hanzi, other.pinyin), typed)
        if other.id != word.id and as_other.outcome == "right":
            return Judgement("unsure", other=other)
    return best


def lacks_umlaut(word: Word, text: str) -> bool:
    """Whether the text is the word's pinyin with u for ü."""
    typed = pinyin.toneless(pinyin.numbered(text) or "")
    wanted = pinyin.toneless(word.pinyin)
    return typed != wanted and typed == wanted.replace("v", "u")


def judge_characters(lexicon: Lexicon, word: Word, text: str, by_sound: bool) -> Judgement:
    hanzi = only_han(to_simplified(lexicon, unicodedata.normalize("NFKC", text)))
    if _is_spelling_of(word, hanzi):
        return Judgement("right")
    others = lexicon.readings(hanzi)
    if not by_sound:
        return _as_synonym(lexicon, word, others)
    for other in others:
        if other.pinyin == word.pinyin:
            return Judgement("right", other=other)
    return Judgement("wrong")


def judge_pinyin(lexicon: Lexicon, word: Word, text: str, by_sound: bool) -> Judgement:
    judged = judge_reading(lexicon, word, text)
    if judged.outcome != "wrong" or by_sound:
        return judged
    sounding = lexicon.by_sound(pinyin.toneless(pinyin.numbered(text) or ""))
    others = [other for other in sounding if judge_reading(lexicon, other, text).outcome == "right"]
    return _as_synonym(lexicon, word, others)


def _is_spelling_of(word: Word, hanzi: str) -> bool:
    if hanzi in (only_han(word.hanzi), word.traditional):
        return True
    erhua_is_optional = word.pinyin.endswith(pinyin.ERHUA) or not word.hanzi.endswith("儿")
    return erhua_is_optional and _without_erhua(hanzi) == _without_erhua(word.hanzi)


def _without_erhua(hanzi: str) -> str:
    return hanzi[:1] + hanzi[1:].removesuffix("儿")


def _as_synonym(lexicon: Lexicon, word: Word, others: list[Word]) -> Judgement:
    """Another word is right if it means all that was shown, and not wrong if it shares a sense of the same kind."""
    shown = _senses_by_kind(word.gloss.split(";"))

    def senses_of(other: Word) -> set[tuple[bool, str]]:
        """A part of the word, as 女 is of 女儿, has the whole's meaning among its rarer ones."""
        return _senses_by_kind(other.gloss.split(";") if other.hanzi in word.hanzi else other.senses)

    for other in others:
        if other.hanzi in lexicon.synonyms(word.hanzi) or (shown and shown <= senses_of(other)):
            return Judgement("right", other=other)
    for other in others:
        shares_a_sense = shown & senses_of(other)
        if shares_a_sense and (
            _is_a_verb(word) == _is_a_verb(other) or shown & _senses_by_kind(other.gloss.split(";"))
        ):
            return Judgement("unsure", other=other)
    return Judgement("wrong")


def _is_a_verb(word: Word) -> bool:
    return word.gloss.startswith("to ")


def _senses_by_kind(listed: list[str]) -> set[tuple[bool, str]]:
    """Each with whether it is a verb, so that "to sign" is not "sign"."""
    return {(sense.strip().startswith("to "), plain) for sense in listed for plain in senses.plain_set([sense])}
