"""Find the one slip that stands between an answer and the sentence that a task asked for."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.checking.findings import Finding, Layer, authority_of
from engine.checking.mandarin import rule_book, tag
from engine.checking.syntax import Tagged
from engine.lexicon.lexicon import Lexicon

CERTAIN, LIKELY = 0.9, 0.6
LONGEST = 18
_NEGATIONS = {"不", "没", "没有", "别"}

_Reason = tuple[Layer, str, str, str]
_ORDER: _Reason = (
    "syntactic",
    "task-order",
    "The usual order is different.",
    "You have the words. Look at their order.",
)
_EXTRA: _Reason = ("grammatical", "task-extra", "I expected the sentence without this.", "Try it a word shorter.")
_MISSING: _Reason = ("grammatical", "task-missing", "I expected one more word here.", "Something may be missing.")
_OTHER_WORD: _Reason = ("lexical", "task-word", "I expected another word here.", "One word is not the one I expected.")


class _Edit(NamedTuple):
    """Words `first:last` become `replacement`."""

    first: int
    last: int
    replacement: str
    layer: Layer
    rule: str
    why: str
    hint: str
    confidence: float = LIKELY


def diagnose(
    lexicon: Lexicon, text: str, model_answer: str, skill: str, is_right: Callable[[str], bool]
) -> Finding | None:
    """Only a listed, certain confusion is a correction: any other difference may be right in a way not foreseen."""
    words = [word for word in tag(lexicon, text) if "punct" not in word.tags]
    if not 0 < len(words) <= LONGEST or is_right(text):
        return None
    wanted = [word.text for word in tag(lexicon, model_answer) if "punct" not in word.tags]
    known = sorted(_confusions(words, skill), key=lambda edit: -edit.confidence)
    for edit in (*known, *_moves(words), *_differences(words, wanted)):
        parts = [word.text for word in words]
        if is_right("".join([*parts[: edit.first], edit.replacement, *parts[edit.last :]])):
            return _finding(text, words, edit, skill)
    return None


def _confusions(words: Sequence[Tagged], skill: str) -> Iterator[_Edit]:
    book = rule_book()
    spans = [
        (a, b, "".join(w.text for w in words[a:b]))
        for a in range(len(words) + 1)
        for b in range(a, min(a + 2, len(words)) + 1)
    ]
    for confusion in book.confusions:
        family = book.families[confusion.family]
        certain = confusion.certain and (not confusion.skills or skill in confusion.skills)
        for first, last, written in spans:
            for meant in confusion.meant if written in confusion.wrote else ():
                why, confidence = confusion.why or family.why, CERTAIN if certain else LIKELY
                yield _Edit(first, last, meant, family.layer, confusion.family, why, family.hint, confidence)


def _moves(words: Sequence[Tagged]) -> Iterator[_Edit]:
    for size in range(2, len(words) + 1):
        for first in range(len(words) - size + 1):
            parts = [word.text for word in words[first : first + size]]
            swaps = [parts[cut:] + parts[:cut] for cut in range(1, size)] + [[parts[-1], *parts[1:-1], parts[0]]]
            yield from (_Edit(first, first + size, "".join(swapped), *_ORDER) for swapped in swaps)


def _differences(words: Sequence[Tagged], wanted: list[str]) -> Iterator[_Edit]:
    pieces = dict.fromkeys([*wanted, *(a + b for a, b in itertools.pairwise(wanted))])
    singles = [(index, index + 1) for index in range(len(words))]
    # Swapping out a negation and its neighbour together would mend nothing: it would say something else.
    pairs = [(a, a + 2) for a in range(len(words) - 1) if not _NEGATIONS & {words[a].text, words[a + 1].text}]
    yield from (_Edit(first, last, "", *_EXTRA) for first, last in singles)
    yield from (_Edit(index, index, piece, *_MISSING) for piece in pieces for index in range(len(words) + 1))
    yield from (_Edit(first, last, piece, *_OTHER_WORD) for piece in pieces for first, last in singles + pairs)


def _finding(text: str, words: Sequence[Tagged], edit: _Edit, skill: str) -> Finding:
    """A missing word has no span of its own, so its neighbour is the evidence."""
    first, last, replacement = edit.first, edit.last, edit.replacement
    if first == last == len(words):
        first, replacement = first - 1, words[-1].text + replacement
    elif first == last:
        last, replacement = last + 1, replacement + words[first].text
    start, end = words[first].start, words[last - 1].end
    family = rule_book().families.get(edit.rule)
    return Finding(
        layer=edit.layer,
        start=start,
        end=end,
        evidence=text[start:end],
        replacement=replacement,
        rule=edit.rule,
        why=edit.why,
        hint=edit.hint,
        skill=(family and family.skill) or skill or edit.rule,
        confidence=edit.confidence,
        authority=authority_of(edit.layer, edit.confidence),
    )
