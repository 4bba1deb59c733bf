"""What one cell of a word list holds: a headword, its pinyin, or a meaning."""

import re
import unicodedata

from engine.lexicon import pinyin, senses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters, word_or_chunk
from engine.lexicon.words import HAN, Word, has_han, only_han

LONGEST_HEADWORD = 20
LONGEST_GLOSS = 100
_NUMBERING = re.compile(r"^(?:\d+[.)、]\s*|\d+\s+|[-*•]\s*)")
_HEAD = re.compile(rf"((?:[A-Z]{{1,3}}|\d+)?[{HAN}](?:[{HAN}…，,]|\.{{3}}|[A-Z]{{1,3}}\b|\([{HAN}]+\)(?=[{HAN}]))*)(?:\s*[|/][{HAN}|/]+|\s*\[[{HAN}…\-]+\]|\s*\([{HAN}、]+\)|\d(?![\d.]))*[。!?.]?")
_LABELS = re.compile(r"^(?:(?:noun|verb|adjective|adverb|pronoun|conjunction|preposition|idiom|measure word) (?=\d|\w{2})(?!for )|\(-//-\) |\d+ (?=\D))+")


def headword(line: str) -> tuple[str, str]:
    """The word that opens a line, and the rest: 爸爸|爸 and 学习[學習] give their first form."""
    line = _NUMBERING.sub("", unicodedata.normalize("NFKC", line).replace("...", "…"))
    line = re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", line) if re.fullmatch(f"[{HAN}]( [{HAN}])+", line) else line
    found = _HEAD.match(line)
    if found is None:
        return "", line
    return re.sub("[()]", "", found[1]).rstrip(",，").replace(",", "，"), line[found.end() :].strip(" -–—:=,;\t")


def _agrees(lexicon: Lexicon, hanzi: str, syllables: list[pinyin.Typed]) -> bool:
    characters = only_han(hanzi).removesuffix("儿") or hanzi
    spoken = [s for s in syllables if s.base != "r" and (s.base != "er" or s is not syllables[-1] or len(syllables) <= len(characters))]
    if len(spoken) != len(characters):
        return False
    known = [s.base in {pinyin.base(word.pinyin) for word in by_characters(lexicon, c)} for c, s in zip(characters, spoken, strict=True)]
    return all(known) or all(s.tone for s in spoken[:1])


def reading_in(lexicon: Lexicon, hanzi: str, line: str) -> tuple[list[pinyin.Typed], str] | None:
    """The headword's pinyin at the start of a line, and the rest of it. Of several readings, the first is taken."""
    line = line.replace("//", "")
    for count, piece in enumerate(re.finditer(r"[^\s,/;|()\[\]]+", line[:120])):
        syllables = pinyin.parse(line[: piece.end()])
        if syllables is None or count > len(hanzi):
            return None
        if _agrees(lexicon, hanzi, syllables):
            rest = line[piece.end() :].lstrip(" -–—:=,;/|)]")
            others = pinyin.parse(rest)
            return syllables, "" if others and any(syllable.tone for syllable in others) else rest
    return None


def gloss_of(lines: list[str]) -> str:
    """Pleco numbers its senses, and follows them with example sentences in Chinese."""
    parts = [re.split(f"[{HAN}]", line)[0].strip(" ;") for line in lines if not has_han(line[:1])]
    parts = [re.sub(r"(?<=\w) \d (?=[a-z(])", "; ", _LABELS.sub("", part)) if re.match(r"(\w+ )?1 |noun |verb |ad", part) else part for part in parts]
    text = "; ".join(part for part in parts if re.search(r"\w", part))
    return text if len(text) <= LONGEST_GLOSS // 2 else senses.short_gloss(text.split("; "))[:LONGEST_GLOSS]


def resolve(lexicon: Lexicon, hanzi: str, typed: list[pinyin.Typed] | None, gloss: str) -> Word:
    """The dictionary's word in the given reading. Sandhi, neutral tones and missing tones are not another reading."""
    listed = by_characters(lexicon, hanzi) or [word_or_chunk(lexicon, hanzi)]
    word = listed[0]
    if typed:
        reading = " ".join(syllable.numbered for syllable in typed)
        toned = any(syllable.tone for syllable in typed)
        exact = [w for w in listed if w.pinyin == reading and (toned or w.main)]
        word = next(iter(exact or [w for w in listed if _is_same(w, typed)]), word._replace(pinyin=reading) if toned else word)
    return word._replace(gloss=gloss or word.gloss)


def _is_same(word: Word, typed: list[pinyin.Typed]) -> bool:
    given = [syllable for syllable in typed if syllable.base != "r"]
    listed = [syllable for syllable in word.pinyin.split() if syllable != pinyin.ERHUA]
    return len(given) == len(listed) and all(
        s.base == pinyin.base(other) and (pinyin.NEUTRAL in (s.tone or 5, pinyin.tone(other)) or s.tone == pinyin.tone(other) or s.base in ("yi", "bu") or ((s.tone, pinyin.tone(other)) == (2, 3) and s is not given[-1]))
        for s, other in zip(given, listed, strict=True)
    )
