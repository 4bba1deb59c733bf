"""Answer patterns: the many right ways to say one thing. docs/content.md has the syntax."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from engine.lexicon.numbers import spell_numbers
from engine.lexicon.words import HAN, has_han

LONGEST_ANSWER = 240
_SYNTAX = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
_NOT_NEGATION = re.compile(
    r"(.)[不没]\1|对不起|不好意思|不客气|没问题|没关系|没事|不错|不过|差不多|特别|别的|别人|不用谢|要不"
)
_NEGATION = re.compile(r"[不没别]|\b(not|never|hate|dislike)\b")
_CONTRACTIONS = {
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "let's": "let us",
    "n't": " not",
    "'m": " am",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'d": " would",
}
_ENGLISH_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _english_number(found: re.Match[str]) -> str:
    number = int(found[0])
    small = _ENGLISH_NUMBERS.split()
    if number < len(small):
        return small[number]
    return _ENGLISH_TENS.split()[number // 10 - 2] + (f" {small[number % 10]}" if number % 10 else "")


def _spell_out(text: str, chinese: bool) -> str:
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    if chinese:
        text = re.sub("(?<![女婴幼])儿(?![子童])", "", re.sub("([这那哪])[儿里]", r"\1里", text)).replace("您", "你")
        return spell_numbers(text)
    for short, long in _CONTRACTIONS.items():
        text = text.replace(short, long)
    text = re.sub(r"\b(it|that|there|here|what|where|who|how|he|she)'s", r"\1 is", text)
    return re.sub(r"\b[0-9]{1,2}\b", _english_number, text).replace("'", "")


def normalise(text: str, chinese: bool = False) -> str:
    """A simplified Chinese or an English answer, in the form that patterns are matched against."""
    chinese = chinese or has_han(text)
    words = re.findall(r"[^\W_]+", _spell_out(text, chinese))
    return "".join(words) if chinese else "".join(f"{word} " for word in words)


@lru_cache(4000)
def compile_pattern(pattern: str) -> re.Pattern[str]:
    if pattern.strip() == "*":
        return re.compile(".*")
    chinese = has_han(pattern)
    syntax = _SYNTAX | {"*": ".*" if chinese else "(?:[^ ]+ )*"}
    word_end = "" if chinese else " "
    pieces = re.findall(rf"[()\[\]|*]|[{HAN}]|[^\W_{HAN}]+", _spell_out(pattern, chinese))
    try:
        return re.compile("".join(syntax.get(piece, piece + word_end) for piece in pieces))
    except re.error:
        raise ValueError(f"the brackets in {pattern!r} do not pair up") from None


def _holds(pattern: str, answer: str) -> bool:
    for part in map(str.strip, pattern.split("&")):
        must_match = not part.startswith("!")
        if bool(compile_pattern(part.removeprefix("!")).fullmatch(answer)) != must_match:
            return False
    return True


def _negated(text: str) -> bool:
    return bool(_NEGATION.search(_NOT_NEGATION.sub("", text)))


def matches(patterns: Iterable[str], model_answer: str, text: str) -> bool:
    chinese = has_han(model_answer)
    answer = normalise(text[:LONGEST_ANSWER], chinese)
    if not answer or answer == normalise(model_answer):
        return bool(answer)
    # A negative clause beside the answer, as in "I don't like tea, I want coffee", does not void it.
    clauses = re.split("[，,。.!！?？;；]", text[:LONGEST_ANSWER])
    affirmed = normalise("，".join(clause for clause in clauses if not _negated(normalise(clause))), chinese)
    negative_task = _negated(normalise(model_answer))
    for pattern in patterns:
        if _holds(pattern, answer):
            negative_pattern = _negated(re.sub("![^&]*", "", pattern))
            if negative_task or negative_pattern or _holds(pattern, affirmed):
                return True
    return False


def is_loose(pattern: str) -> bool:
    return "*" in pattern


def fill(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda slot: values.get(slot[1], slot[0]), template)
