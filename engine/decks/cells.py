"""What one cell of a word list holds: a headword, its pinyin, or a meaning."""

import re
import unicodedata

from engine.lexicon import pinyin, senses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters, word_or_chunk
from engine.lexicon.words import HAN, Word, has_han, only_han

LONGEST_GLOSS = 100
_NUMBERING = re.compile(r"^(?:\d+[.)、]\s*|\d+\s+|[-*•]\s*)")
_HEAD = re.compile(
    rf"((?:[A-Z]{{1,3}}|\d+)?[{HAN}](?:[{HAN}…，"
    rf",]|\.{{3}}|[A-Z]{{1,3}}\b|\([{HAN}]+\)(?=[{HAN}]))*)(?:\s*[|/][{HAN}|/]+|\s*\[[{HAN}…\-]+\]|\s*\([{HAN}、"
    r"]+\)|\d(?![\d.]))*[。!?.]?"
)
_TONE_SIGN = re.compile(r"[\d\x80-\uffff]")
_ZHUYIN = re.compile("[\u3105-\u312f]")
_PLECO = re.compile(r"(\w+ )?1 |noun |verb |adjective |adverb |to [^;]* 2 to ")
_LABELS = re.compile(
    r"^(?:(?:noun|verb|adjective|adverb|pronoun|conjunction|preposition|idiom|measure word) (?=\d|\w{2})(?!for"
    r" )|\d+ (?=\D))+"
)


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
    spoken = [
        s
        for s in syllables
        if s.base != "r" and (s.base != "er" or s is not syllables[-1] or len(syllables) <= len(characters))
    ]
    if len(spoken) != len(characters):
        return False
    return all(s.tone for s in spoken[:1]) or all(
        s.base in {pinyin.base(word.pinyin) for word in by_characters(lexicon, c)}
        for c, s in zip(characters, spoken, strict=True)
    )


def reading_in(lexicon: Lexicon, hanzi: str, line: str) -> tuple[list[pinyin.Typed], str] | None:
    """The headword's pinyin at the start of a line, and the rest of it. A list of readings gives no syllables."""
    line = line.replace("//", "")
    for count, piece in enumerate(re.finditer(r"[^\s,/;|()\[\]]+", line[:120])):
        syllables = pinyin.parse(line[: piece.end()])
        if syllables is None or count > len(hanzi):
            return None
        if _agrees(lexicon, hanzi, syllables):
            rest = re.sub(r"^ r5?\b", "", line[piece.end() :]).lstrip(" -–—:=,;/|)]")
            if (
                (others := pinyin.parse(rest))
                and any(syllable.tone for syllable in (*syllables, *others))
                and line[piece.end()] in ",/"
                and _agrees(lexicon, hanzi, others[: len(syllables)])
            ):
                return [], ""
            # "Beijing, the capital" and "yuan (money)" are meanings.
            is_english = not any(syllable.tone for syllable in syllables) and (
                line[0].isupper() or (rest and len(hanzi) == 1)
            )
            return None if is_english else (syllables, rest)
    return None


def _before_chinese(line: str) -> str:
    """A bracket that the cut leaves open goes too, and so does a line that is only pinyin."""
    text = re.split(rf"[{HAN}]|\(opp\.|See \d|VARIANT OF", line.replace("(-//-) ", ""))[0]
    text = re.sub(r"\([^)]*$", "", text).strip(" ;")
    typed = (pinyin.parse(text) or []) if _TONE_SIGN.search(text) else []
    is_pinyin = sum(bool(syllable.tone) for syllable in typed) > 1
    return "" if is_pinyin or re.fullmatch("(measure word|abbreviation| )*", text) else text


def gloss_of(lines: list[str]) -> str:
    """Pleco numbers its senses, and follows them with example sentences in Chinese."""
    parts = [_before_chinese(line) for line in lines if line and not has_han(line[0]) and not _ZHUYIN.search(line)]
    if not parts:
        return ""
    parts = [
        re.sub(r"(?<=[\w)]) [2-9] (?=[a-z(])", "; ", _LABELS.sub("", part)) if _PLECO.match(part) else part
        for part in parts
    ]
    meanings = [
        part for part in "; ".join(parts).split("; ") if re.search(r"\w", part) and not senses.POINTER.match(f"{part} ")
    ]
    text = "; ".join(meanings)
    return text if len(text) <= LONGEST_GLOSS else senses.short_gloss(meanings)[:LONGEST_GLOSS]


def resolve(lexicon: Lexicon, hanzi: str, typed: list[pinyin.Typed] | None, gloss: str) -> Word:
    """The reading is chosen by the pinyin, or else by the meaning.

    For a dictionary word, one that it does not list is not taught.
    """
    listed = by_characters(lexicon, hanzi)
    reading = " ".join(syllable.numbered for syllable in typed or [])
    if not listed:
        chunk = word_or_chunk(lexicon, hanzi, gloss)
        return (
            chunk._replace(pinyin=reading)
            if typed and any(s.tone for s in typed) and not _is_same(chunk, typed)
            else chunk
        )
    fitting = (
        [word for word in listed if word.pinyin == reading]
        or [word for word in listed if typed and _is_same(word, typed)]
        or listed
    )
    given = senses.plain_set(gloss.split(";")) if len(fitting) > 1 else set()
    word = next((word for word in fitting if given and given & senses.plain_set(word.senses)), fitting[0])
    return word._replace(gloss=gloss or word.gloss)


def _is_same(word: Word, typed: list[pinyin.Typed]) -> bool:
    given = [syllable for syllable in typed if syllable.base != "r"]
    listed = [syllable for syllable in word.pinyin.split() if syllable != pinyin.ERHUA]
    return len(given) == len(listed) and all(
        s.base == pinyin.base(other)
        and (
            pinyin.NEUTRAL in (s.tone or 5, pinyin.tone(other))
            or s.tone == pinyin.tone(other)
            or s.base in ("yi", "bu")
            or ((s.tone, pinyin.tone(other)) == (2, 3) and s is not given[-1])
        )
        for s, other in zip(given, listed, strict=True)
    )
