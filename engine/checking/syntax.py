"""The rule language: regular expressions over tagged words. docs/content.md describes it."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.lexicon.words import has_han

LONGEST_LITERAL = 12
# A word is laid out as \x02 text \x03 tags \x04.
_REST = "\x03[^\x04]*\x04"
_ANY = f"\x02[^\x03]*{_REST}"
_PUNCT = "\x02[^\x03]*\x03 punct "
_REPEAT = r"(?:[?*+]|\{\d+(?:,\d*)?\})\??"
_WORDS_AND_TAGS = re.compile(r"[@\w'|]+")
_FIXED = {
    "(": "(?:",
    "(?!": "(?!",
    "(?=": "(?=",
    "|": "|",
    "^": "(?:^|(?<=\x03 punct \x04))",
    "$": f"(?={_PUNCT}|\\Z)",
}


class Tagged(NamedTuple):
    """A word, its place in the text, and the tags that a pattern can test."""

    text: str
    start: int
    end: int
    tags: Iterable[str]


def lay_out(words: Sequence[Tagged]) -> str:
    return "".join(f"\x02{_clean(word.text)}\x03 {' '.join(sorted(word.tags))} \x04" for word in words)


def _clean(text: str) -> str:
    return text if text.isprintable() else "?"


def held_by(words: Sequence[Tagged]) -> set[str]:
    """The tags and literals that these words can match. A Chinese literal may span several."""
    held = {f"@{tag}" for word in words for tag in word.tags}
    for index, word in enumerate(words):
        reach = LONGEST_LITERAL if has_han(word.text) else 1
        held.update(accumulate(following.text for following in words[index : index + reach]))
    return held


def needed_by(pattern: str) -> list[list[str]]:
    """Sets of words and tags, one of each of which a match must hold. Most rules then need never be compiled."""
    groups: list[tuple[str, list[list[list[str]]]]] = [("(", [[]])]
    for element in pattern.split():
        if element == "|":
            groups[-1][1].append([])
        elif element.startswith("("):
            groups.append((element, [[]]))
        elif element.startswith(")"):
            opening, branches = groups.pop()
            if opening != "(?!" and element in (")", ")+"):
                groups[-1][1][-1] += _needed_by_any(branches)
        elif element[-1] not in "?*}":
            plain = filter(_WORDS_AND_TAGS.fullmatch, element.removesuffix("+").split("&"))
            groups[-1][1][-1] += [conjunct.split("|") for conjunct in plain]
    return _needed_by_any(groups[0][1])


def _needed_by_any(branches: list[list[list[str]]]) -> list[list[str]]:
    if len(branches) == 1:
        return branches[0]
    if not all(branches):
        return []
    return [[word for branch in branches for word in min(branch, key=_looseness)]]


def _looseness(options: list[str]) -> int:
    return sum(option.startswith("@") for option in options)


def compile_pattern(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile("".join(_element(element) for element in pattern.split()))
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a pattern: {error.msg}") from None


def _element(element: str) -> str:
    if element in _FIXED:
        return _FIXED[element]
    if re.fullmatch(rf"\)(?:{_REPEAT})?", element):
        return element
    if group := re.fullmatch(r"\((\w+):", element):
        return f"(?P<{group[1]}>"
    if same := re.fullmatch(r"=(\w+)", element):
        return f"(?P={same[1]})"
    return _word(element)


def _word(element: str) -> str:
    """One test takes the word, and the others look ahead. Where the first is negative, any word is taken."""
    parts = re.fullmatch(f"(?P<tests>.+?)(?P<repeat>(?:{_REPEAT})?)", element)
    assert parts
    tests = [_test(conjunct) for conjunct in parts["tests"].split("&")]
    taken = _option(".") if element.startswith("!") else tests.pop(0)
    look_ahead = "".join(test if test.startswith("(?!") else f"(?={test})" for test in tests)
    return f"(?:{look_ahead}{taken}){parts['repeat']}"


def _test(conjunct: str) -> str:
    options = "|".join(_option(option) for option in re.findall(r"/[^/]+/|[^|]+", conjunct.removeprefix("!")))
    return f"(?!{options})" if conjunct.startswith("!") else f"(?:{options})"


def _option(option: str) -> str:
    if option == ".":
        return f"(?!{_PUNCT}){_ANY}"
    if option.startswith("@"):
        return f"\x02[^\x03]*\x03(?=[^\x04]* {option[1:]} )[^\x04]*\x04"
    if option.startswith("/"):
        return "\x02(?:" + re.sub(r"(?<!\\)\.", "[^\x03]", option[1:-1]) + f"){_REST}"
    # A Chinese literal matches however the segmenter happened to cut it.
    joint = f"(?:{_REST}\x02)?" if has_han(option) else ""
    return "\x02" + joint.join(map(re.escape, option)) + _REST
