"""Find the word list and its day in a parent's own words. The list is left as it was written, for /assign to read."""

import re
from datetime import date
from typing import NamedTuple

from engine.dates import date_in
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import by_characters
from engine.lexicon.words import HAN_RUN, has_han, only_han

_OPENS_A_LIST = re.compile("[:：\n]")
_BEFORE_A_LIST = re.compile(r"(?i)\bwords\b(?:.*?\bare\b)?")
_FOLLOWING_SENTENCE = re.compile(r"(?<![0-9])[.?!。！](?= |$|[^\x00-\x7f]).*", re.DOTALL)
_CLOSING_DAY = re.compile(r"(?i),? (?:for|by|due|on) [^,]+$|[,，、 ][^,，、 ]+$")


class Listed(NamedTuple):
    """What a message holds."""

    # Empty if it has no list.
    words: str
    due: date | None


def list_in(lexicon: Lexicon, today: date, text: str) -> Listed:
    """The list is what follows a colon or the first line. With neither, it is the Chinese, or what follows "words"."""
    frame, *after = _OPENS_A_LIST.split(text, maxsplit=1)
    if not after:
        return Listed(_within_a_sentence(lexicon, today, text), _day_in(today, text))
    listed = after[0].strip()
    words = listed if "\n" in listed else _without_its_day(lexicon, today, listed)
    return Listed(words, _day_in(today, frame) or _day_in(today, listed.removeprefix(words)))


def _day_in(today: date, text: str) -> date | None:
    return date_in(today, re.sub(r"\b(?:for|due)\b(?! on| by)", "by", text.lower()))


def _without_its_day(lexicon: Lexicon, today: date, line: str) -> str:
    """A day that is itself a word, as 星期三 and "tomorrow" are, belongs to the list."""
    line = _FOLLOWING_SENTENCE.sub("", line)
    closing = _CLOSING_DAY.search(line)
    last = closing[0].strip(",，、 ") if closing else ""
    is_a_word = bool(by_characters(lexicon, last)) if has_han(last) else " " not in last
    return line[: closing.start()] if closing and not is_a_word and _day_in(today, last) else line


def _within_a_sentence(lexicon: Lexicon, today: date, text: str) -> str:
    if has_han(text):
        is_in_chinese = len(only_han(text)) > len(re.findall("[A-Za-z]", text))
        runs = [run for run in HAN_RUN.findall(text) if not _day_in(today, run)]
        return ", ".join(run for run in runs if not is_in_chinese or by_characters(lexicon, run))
    opening = _BEFORE_A_LIST.search(text)
    listed = _without_its_day(lexicon, today, text[opening.end() :]) if opening else ""
    return re.sub(r",? and ", ", ", listed).strip()
