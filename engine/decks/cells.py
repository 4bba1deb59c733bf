"""What one cell of a word list holds: a headword, its pinyin, or a meaning."""

import re
import unicodedata
from collections.abc import Iterable

from engine.lexicon import pinyin, senses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters, word_or_chunk
from engine.lexicon.words import HAN, Word, has_han, only_han

LONGEST_GLOSS = 100
_NUMBERING = re.compile(r"^(?:\d+[.)、]\s*|\d+\s+|[-*•]\s*)")
_HEAD = re.compile(
    rf"""
    (
        (?:[A-Z]{{1,3}}|\d+)? [{HAN}]                # it may open with letters or a number, as T恤 does
        (?:[{HAN}…，,] | \.{{3}} | [A-Z]{{1,3}}\b | \([{HAN}]+\)(?=[{HAN}]))*
    )
    (?:
        \s*[|/][{HAN}|/]+                            # other spellings
        | \s*\[[{HAN}…\-]+\]                         # Pleco's traditional form
        | \s*\([{HAN}、]+\)                          # a part of speech
        | \d(?![\d.])                                # a homograph's number
    )*
    [。!?.]?
    """,
    re.VERBOSE,
)
_TONE_SIGN = re.compile(r"[\d\x80-\uffff]")
_ZHUYIN = re.compile("[\u3105-\u312f]")
_PLECO = re.compile(r"(\w+ )?1 |noun |verb |adjective |adverb |to [^;]* 2 to ")
_PART_OF_SPEECH = "noun|verb|adjective|adverb|pronoun|conjunction|preposition|idiom|measure word"
_LABELS = re.compile(rf"^(?:(?:{_PART_OF_SPEECH}) (?=\d|\w{{2}})(?!for )|\d+ (?=\D))+")


def headword(line: str) -> tuple[str, str]:
    """The word that opens a line, and the rest: 爸爸|爸 and 学习[學習] give their first form."""
    line = _NUMBERING.sub("", unicodedata.normalize("NFKC", line).replace("...", "…"))
    if re.fullmatch(f"[{HAN}]( [{HAN}])+", line):
        line = line.replace(" ", "")
    found = _HEAD.match(line)
    if found is None:
        return "", line
    return re.sub("[()]", "", found[1]).rstrip(",，").replace(",", "，"), line[found.end() :].strip(" -–—:=,;\t")


def _agrees(lexicon: Lexicon, hanzi: str, syllables: list[pinyin.Typed]) -> bool:
    """Whether these could be the word's syllables. Without a tone they may be English, and must be its very sounds."""
    characters = only_han(hanzi).removesuffix("儿") or hanzi
    if len(syllables) > len(characters) and syllables[-1].base == "er":
        syllables = syllables[:-1]
    spoken = [syllable for syllable in syllables if syllable.base != "r"]
    if len(spoken) != len(characters):
        return False
    if not spoken or spoken[0].tone:
        return True
    return all(
        syllable.base in {pinyin.base(word.pinyin) for word in by_characters(lexicon, character)}
        for character, syllable in zip(characters, spoken, strict=True)
    )


def _has_tone(syllables: Iterable[pinyin.Typed]) -> bool:
    return any(syllable.tone for syllable in syllables)


def reading_in(lexicon: Lexicon, hanzi: str, line: str) -> tuple[list[pinyin.Typed], str] | None:
    """The headword's pinyin at the start of a line, and the rest of it. A list of readings gives no syllables."""
    line = line.replace("//", "")
    for count, piece in enumerate(re.finditer(r"[^\s,/;|()\[\]]+", line[:120])):
        syllables = pinyin.parse(line[: piece.end()])
        if syllables is None or count > len(hanzi):
            return None
        if not _agrees(lexicon, hanzi, syllables):
            continue
        rest = re.sub(r"^ r5?\b", "", line[piece.end() :]).lstrip(" -–—:=,;/|)]")
        others = pinyin.parse(rest)
        is_list = others and line[piece.end()] in ",/" and _has_tone([*syllables, *others])
        if others and is_list and _agrees(lexicon, hanzi, others[: len(syllables)]):
            return [], ""
        # "Beijing, the capital" and "yuan (money)" are meanings.
        looks_english = line[0].isupper() or (rest and len(hanzi) == 1)
        return None if looks_english and not _has_tone(syllables) else (syllables, rest)
    return None


def _before_chinese(line: str) -> str:
    """A bracket that the cut leaves open goes too, and so does a line that is only pinyin."""
    text = re.split(rf"[{HAN}]|\(opp\.|See \d|VARIANT OF", line.replace("(-//-) ", ""))[0]
    text = re.sub(r"\([^)]*$", "", text).strip(" ;")
    typed = (pinyin.parse(text) or []) if _TONE_SIGN.search(text) else []
    is_pinyin = sum(bool(syllable.tone) for syllable in typed) > 1
    return "" if is_pinyin or re.fullmatch("(measure word|abbreviation| )*", text) else text


def gloss_of(lines: list[str]) -> str:
    """The meaning in a cell's lines, without examples, labels or pointers to other words."""
    parts = [_before_chinese(line) for line in lines if line and not has_han(line[0]) and not _ZHUYIN.search(line)]
    listed = "; ".join(map(_without_pleco_numbers, parts)).split("; ")
    meanings = [part for part in listed if re.search(r"\w", part) and not senses.POINTER.match(f"{part} ")]
    text = "; ".join(meanings)
    return text if len(text) <= LONGEST_GLOSS else senses.short_gloss(meanings)[:LONGEST_GLOSS]


def _without_pleco_numbers(text: str) -> str:
    if not _PLECO.match(text):
        return text
    return re.sub(r"(?<=[\w)]) [2-9] (?=[a-z(])", "; ", _LABELS.sub("", text))


def resolve(lexicon: Lexicon, hanzi: str, typed: list[pinyin.Typed] | None, gloss: str) -> Word:
    """The reading is chosen by the pinyin, or else by the meaning.

    For a dictionary word, other tones than it lists are accepted from the learner, but not taught.
    """
    listed = by_characters(lexicon, hanzi)
    reading = " ".join(syllable.numbered for syllable in typed or [])
    if not listed:
        chunk = word_or_chunk(lexicon, hanzi, gloss)
        if typed and _has_tone(typed) and not _is_same(chunk, typed):
            return chunk._replace(pinyin=reading)
        return chunk
    fitting = (
        [word for word in listed if word.pinyin == reading]
        or [word for word in listed if typed and _is_same(word, typed)]
        or listed
    )
    given = senses.plain_set(gloss.split(";")) if len(fitting) > 1 else set()
    word = next((word for word in fitting if given and given & senses.plain_set(word.senses)), fitting[0])
    if typed and _has_tone(typed) and not _is_same(word, typed) and _has_its_syllables(word, typed):
        word = word._replace(variants=f"{reading}/{word.variants}")
    return word._replace(gloss=gloss or word.gloss)


def _has_its_syllables(word: Word, typed: list[pinyin.Typed]) -> bool:
    return "".join(syllable.base for syllable in typed) in map(pinyin.toneless, [word.pinyin, word.taiwan])


def _is_same(word: Word, typed: list[pinyin.Typed]) -> bool:
    """Whether the typed reading is the word's, allowing for neutral tones and sandhi."""
    given = [syllable for syllable in typed if syllable.base != "r"]
    listed = [syllable for syllable in word.pinyin.split() if syllable != pinyin.ERHUA]
    if [syllable.base for syllable in given] != [pinyin.base(syllable) for syllable in listed]:
        return False
    for syllable, wanted in zip(given, map(pinyin.tone, listed), strict=True):
        either_is_neutral = pinyin.NEUTRAL in (syllable.tone or pinyin.NEUTRAL, wanted)
        third_has_risen = (syllable.tone, wanted) == (2, 3) and syllable is not given[-1]
        if not (syllable.tone == wanted or either_is_neutral or third_has_risen or syllable.base in ("yi", "bu")):
            return False
    return True
