"""Find the one slip that stands between an answer and the sentence that a task asked for."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.checking.findings import Finding, Layer, authority_of
from engine.checking.mandarin import rule_book, tag
from engine.checking.syntax import Tagged
from engine.lexicon.lexicon import Lexicon
from engine.wording import tr

CERTAIN = 0.9
LIKELY = 0.6
LONGEST = 18
_NEGATIONS = {"不", "没", "没有", "别"}


class _Reason(NamedTuple):
    """Why an edit is needed."""

    layer: Layer
    rule: str
    why: str
    hint: str
    confidence: float = LIKELY


class _Edit(NamedTuple):
    """Words `first:last` become `replacement`."""

    first: int
    last: int
    replacement: str
    reason: _Reason


def diagnose(
    lexicon: Lexicon, text: str, model_answer: str, skill: str, is_right: Callable[[str], bool]
) -> Finding | None:
    """Only a listed, certain confusion is a correction: any other difference may be right in a way not foreseen."""
    words = [word for word in tag(lexicon, text) if "punct" not in word.tags]
    if not 0 < len(words) <= LONGEST or is_right(text):
        return None
    written = [word.text for word in words]
    wanted = [word.text for word in tag(lexicon, model_answer) if "punct" not in word.tags]
    listed = sorted(_confusions(written, skill), key=lambda edit: -edit.reason.confidence)
    for edit in (*listed, *_moves(written), *_differences(written, wanted)):
        if is_right("".join([*written[: edit.first], edit.replacement, *written[edit.last :]])):
            return _finding(text, words, edit, skill)
    return None


def _confusions(words: list[str], skill: str) -> Iterator[_Edit]:
    book = rule_book()
    # Every stretch of up to two words, the empty ones too.
    stretches = [
        (first, last, "".join(words[first:last]))
        for first in range(len(words) + 1)
        for last in range(first, min(first + 2, len(words)) + 1)
    ]
    for confusion in book.confusions:
        family = book.families[confusion.family]
        # A family's hint may speak of what only its own tasks have, such as a question word.
        is_its_task = not confusion.skills or skill in confusion.skills
        reason = _Reason(
            layer=family.layer,
            rule=confusion.family,
            why=confusion.why or family.why,
            hint=family.hint if is_its_task else tr("One word is not the one I expected."),
            confidence=CERTAIN if confusion.certain and is_its_task else LIKELY,
        )
        for first, last, written in stretches:
            if written in confusion.wrote:
                yield from (_Edit(first, last, meant, reason) for meant in confusion.meant)


def _moves(words: list[str]) -> Iterator[_Edit]:
    order = _Reason(
        "syntactic", "task-order", tr("The usual order is different."), tr("You have the words. Look at their order.")
    )
    for size in range(2, len(words) + 1):
        for first in range(len(words) - size + 1):
            stretch = words[first : first + size]
            rotations = [stretch[cut:] + stretch[:cut] for cut in range(1, size)]
            ends_swapped = [stretch[-1], *stretch[1:-1], stretch[0]]
            for moved in (*rotations, ends_swapped):
                yield _Edit(first, first + size, "".join(moved), order)


def _differences(words: list[str], wanted: list[str]) -> Iterator[_Edit]:
    extra = _Reason(
        "grammatical", "task-extra", tr("I expected the sentence without this."), tr("Try it a word shorter.")
    )
    missing = _Reason(
        "grammatical", "task-missing", tr("I expected one more word here."), tr("Something may be missing.")
    )
    other_word = _Reason(
        "lexical", "task-word", tr("I expected another word here."), tr("One word is not the one I expected.")
    )
    pieces = dict.fromkeys([*wanted, *map("".join, itertools.pairwise(wanted))])
    singles = [(place, place + 1) for place in range(len(words))]
    # Swapping out a negation and its neighbour together would mend nothing: it would say something else.
    pairs = [(place, place + 2) for place in range(len(words) - 1) if _NEGATIONS.isdisjoint(words[place : place + 2])]
    yield from (_Edit(first, last, "", extra) for first, last in singles)
    yield from (_Edit(place, place, piece, missing) for piece in pieces for place in range(len(words) + 1))
    yield from (_Edit(first, last, piece, other_word) for piece in pieces for first, last in singles + pairs)


def _finding(text: str, words: Sequence[Tagged], edit: _Edit, skill: str) -> Finding:
    """A missing word has no span of its own, so its neighbour is the evidence."""
    first, last, replacement, reason = edit
    if first == last == len(words):
        first -= 1
        replacement = words[first].text + replacement
    elif first == last:
        last += 1
        replacement += words[first].text
    start = words[first].start
    end = words[last - 1].end
    family = rule_book().families.get(reason.rule)
    return Finding(
        layer=reason.layer,
        start=start,
        end=end,
        evidence=text[start:end],
        replacement=replacement,
        rule=reason.rule,
        why=reason.why,
        hint=reason.hint,
        skill=(family and family.skill) or skill or reason.rule,
        confidence=reason.confidence,
        authority=authority_of(reason.layer, reason.confidence),
    )
