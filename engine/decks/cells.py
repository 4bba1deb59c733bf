"""What one cell of a word list holds: a headword, its pinyin, or a meaning."""

import re
import unicodedata
from collections.abc import Iterable

from engine.lexicon import pinyin, senses
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.search import CHUNK_SYLLABLES, by_characters, word_or_chunk
from engine.lexicon.words import HAN, HAN_RUN, Word, has_han, only_han

LONGEST_GLOSS = 100
SEPARATORS = " -–—:=,;\t"
_NUMBERING = re.compile(r"^(?:\d+[.)、]\s*|\d+\s+|[-*•]\s*)")
_HEAD = re.compile(
    rf"""
    (
        (?:[A-Z]{{1,3}}|\d+)? [{HAN}]                # it may open with letters or a number, as T恤 does
        (?:[{HAN}…，,] | \.{{3}} | [A-Z]{{1,3}}\b | \([{HAN}]+\)(?=[{HAN}]))*
    )
    (?:
        \s*[|/][{HAN}|/]+                            # other spellings
        | \s*\[[A-Za-z_*.:\ ]{{0,30}}[{HAN}…\-]+\]    # the traditional form, which may have a label
        | \s*\([{HAN}、]+\)                          # a part of speech
        | \d(?![\d.])                                # a homograph's number
    )*
    [。!?.]?
    """,
    re.VERBOSE,
)
_GAP_IN_A_FRAME = re.compile(rf"(?<=[{HAN}]) ?…(?: ?…){{0,2}}(?:[ ,]{{1,2}}(?=[{HAN}]))?")
_WORD_CLASS = re.compile(r"^(?:(?:n|v|vo|vc|mv|adj|adv|prep|conj|pron|pn|nu)\.? |(?:m|p|t|pr)\. )(?=\S)")
_LABELLED = re.compile(r"[A-Za-z][A-Za-z. ]{0,24}: ?(?P<value>.*)")
_LAST_LABEL = re.compile(r"[;,(][^;,(]{1,30}[:：]\s*$")
_TONE_SIGN = re.compile(r"[\d\x80-\uffff]")
_ZHUYIN = re.compile("[\u3105-\u312f]")
_PART_OF_SPEECH = (
    "noun|verb|adjective|adverb|pronoun|conjunction|preposition|idiom|measure word|interjection|auxiliary|numeral"
    "|well-known phrase|colloquial|literary|figurative|dialect"
)
_PLECO = re.compile(rf"(\w+ )?1 |({_PART_OF_SPEECH}) (?!for |of )\S|to [^;]* 2 to ")
_LATER_LABELS = re.compile(rf"(?<!\ba)(?<!\ban)(?<!\bthe) (?:(?:{_PART_OF_SPEECH}) (?!for |of ))+(?:1 )?")
_DANGLING = re.compile(
    r"(?i)[\s,;/]{0,9}(\b(cl|mw|m|e\.?g|ex|cf|see( also)?|syn|ant|opp|as in)\.?\s?:?|\b[\w.]{1,30}:)?[\s,;/:\[]{0,9}$"
)
_OPTIONAL = re.compile(
    rf"(?:\((?P<before>[{HAN}]{{1,2}})\))?(?P<word>[{HAN}]+)(?:\((?P<after>[{HAN}]{{1,2}})\))?(?![{HAN}])"
)
_WORD_CLASSES = "名 动 形 副 介 量 代 助 连 数 叹 動 連 數 名词 动词 量词 副词".split()
_WITH_BRACKETS = re.compile(r"(?<!\w)\w+\(\w{1,7}\)\w*|\(\w{1,7}\)\w+")
_LABELS = re.compile(rf"^(?:(?:{_PART_OF_SPEECH}) (?=\d|\w{{2}})(?!for )|\d+ (?=\D))+")


def headword(line: str) -> tuple[str, str]:
    """The word that opens a line, and the rest: 爸爸|爸 and 学习[學習] give their first form."""
    line = tidied(line)
    if re.fullmatch(f"[{HAN}]( [{HAN}])+", line):
        line = line.replace(" ", "")
    found = _HEAD.match(line)
    if found is None:
        return "", line
    return re.sub("[()]", "", found[1]).rstrip(",，").replace(",", "，"), line[found.end() :].strip(SEPARATORS)


def tidied(line: str) -> str:
    """Without its numbering or full-width forms."""
    line = _NUMBERING.sub("", unicodedata.normalize("NFKC", line).replace("...", "…"))
    return _GAP_IN_A_FRAME.sub("…", line) if "…" in line else line


def word_and_rest(lexicon: Lexicon, line: str) -> tuple[str, str]:
    """A line's headword wherever it stands, whole: with its optional part, and across its spaces."""
    line = _with_optional_part(lexicon, tidied(line))
    before = ""
    if not _HEAD.match(line) and len(HAN_RUN.findall(line)) <= 2 and (first := HAN_RUN.search(line)):
        before = line[: first.start()].strip(f"{SEPARATORS}([")
        line = line[first.start() :]
    head, rest = headword(line)
    while head and (more := HAN_RUN.match(rest)):
        if not _same(lexicon, more[0], head):
            if not _goes_on(head, more[0], line):
                break
            head += more[0]
        rest = rest[more.end() :].strip(SEPARATORS)
    after = rest.lstrip(f"{SEPARATORS})]") if before else rest
    # A reading is looked for at the start of what is left.
    in_order = [after, before] if reading_in(lexicon, head, after) else [before, after]
    return head, " ".join(filter(None, in_order))


def _goes_on(head: str, more: str, line: str) -> bool:
    """Whether characters after a space are more of the headword, and not an example or a meaning in Chinese."""
    is_spaced = re.search(f"{head[-1]} +{more}", line) is not None
    return is_spaced and len(head + more) <= CHUNK_SYLLABLES and head not in more


def _with_optional_part(lexicon: Lexicon, line: str) -> str:
    """瓶(子) and (大)象 are words that the dictionary has whole. 活(动) is a word and its part of speech."""
    found = _OPTIONAL.match(line)
    if found is None or found["after"] in _WORD_CLASSES or found["before"] in _WORD_CLASSES:
        return line
    whole = only_han(found[0])
    is_other_script = found["after"] not in (None, found["word"]) and _same(lexicon, found["after"], found["word"])
    is_whole = by_characters(lexicon, whole) or found["after"] == "儿"
    return whole + line[found.end() :] if is_whole and not is_other_script else line


def _same(lexicon: Lexicon, one: str, other: str) -> bool:
    return to_simplified(lexicon, one) == to_simplified(lexicon, other)


def _without_optional_marks(found: re.Match[str]) -> str:
    """píng(zi) is pinyin, and friend(s) is not."""
    bare = re.sub("[()]", "", found[0])
    return bare if pinyin.parse(bare) else found[0]


def _agrees(lexicon: Lexicon, hanzi: str, syllables: list[pinyin.Typed]) -> bool:
    """Whether these could be the word's syllables. Without a tone they may be English, and must be its very sounds."""
    characters = re.sub("[儿兒]$", "", only_han(hanzi)) or hanzi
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
    line = (
        _WITH_BRACKETS.sub(_without_optional_marks, line.replace("//", "")) if "(" in line else line.replace("//", "")
    )
    for count, piece in enumerate(re.finditer(r"[^\s,/;|()\[\]]+", line[:120])):
        syllables = pinyin.parse(line[: piece.end()].replace("…", " "))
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
    if has_han(line):
        text = _DANGLING.sub("", _LAST_LABEL.sub("", text))
    typed = (pinyin.parse(text) or []) if _TONE_SIGN.search(text) else []
    is_pinyin = sum(bool(syllable.tone) for syllable in typed) > 1
    return "" if is_pinyin or re.fullmatch("(measure word|abbreviation| )*", text) else text


def gloss_of(lines: list[str]) -> str:
    """The meaning in a cell's lines, without examples, labels or pointers to other words."""
    worded = [line for line in lines if line and not has_han(line[0]) and not _ZHUYIN.search(line)]
    parts = list(map(_before_chinese, _without_labelled_fields(worded)))
    parts = [_WORD_CLASS.sub("", part) for part in parts]
    listed = "; ".join(map(_without_pleco_numbers, parts)).split("; ")
    meanings = [part for part in listed if re.search(r"\w", part) and not senses.POINTER.match(f"{part} ")]
    text = re.sub(r"^[(\[]([^()\[\]]+)[)\]]$", r"\1", "; ".join(meanings))
    return text if len(text) <= LONGEST_GLOSS else senses.short_gloss(meanings)[:LONGEST_GLOSS]


def _without_labelled_fields(lines: list[str]) -> list[str]:
    """Beside a plain meaning, a line with a label is another field. Where all have labels, the meaning is the first."""
    labelled = [_LABELLED.fullmatch(line) for line in lines]
    plain = [line for line, found in zip(lines, labelled, strict=True) if not found]
    if plain or len(lines) < 2:
        return plain or lines
    return [found["value"] for found in labelled if found and not has_han(found["value"])][:1]


def _without_pleco_numbers(text: str) -> str:
    if not _PLECO.match(text):
        return text
    text = _LATER_LABELS.sub("; ", _LABELS.sub("", text))
    return re.sub(r"(?<=[\w)]) [2-9] (?=[a-z(])", "; ", text)


def resolve(lexicon: Lexicon, hanzi: str, typed: list[pinyin.Typed] | None, gloss: str) -> Word:
    """The reading is chosen by the pinyin, or else by the meaning.

    For a dictionary word, other tones than it lists are accepted from the learner, but not taught.
    """
    listed = by_characters(lexicon, hanzi)
    reading = " ".join(syllable.numbered for syllable in typed or [])
    if not listed:
        chunk = word_or_chunk(lexicon, hanzi, gloss)
        if typed and _has_tone(typed) and not is_same(chunk, typed):
            return chunk._replace(pinyin=reading)
        return chunk
    fitting = (
        [word for word in listed if word.pinyin == reading]
        or [word for word in listed if typed and is_same(word, typed)]
        or listed
    )
    given = senses.plain_set(gloss.split(";")) if len(fitting) > 1 else set()
    word = next((word for word in fitting if given and given & senses.plain_set(word.senses)), fitting[0])
    if typed and _has_tone(typed) and not is_same(word, typed) and _has_its_syllables(word, typed):
        word = word._replace(variants=f"{reading}/{word.variants}")
    return word._replace(gloss=gloss or word.gloss)


def _has_its_syllables(word: Word, typed: list[pinyin.Typed]) -> bool:
    return "".join(syllable.base for syllable in typed) in map(pinyin.toneless, [word.pinyin, word.taiwan])


def is_same(word: Word, typed: list[pinyin.Typed]) -> bool:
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
