"""One recurring error, followed from lesson to lesson until two in a row are free of it."""

from collections.abc import Mapping, Sequence

from engine.checking import english
from engine.checking.findings import Finding
from engine.store.lessons import Focus, Summary
from engine.wording import tr

RECURS_FROM = 2
# A lesson with fewer full answers gave the error too little chance to show.
FEWEST_ANSWERS = 6


def family_of(finding: Finding) -> str:
    """A model names no family, but one that puts a verb into the past has found a past tense."""
    book = english.rule_book()
    if finding.rule in book.families:
        return finding.rule
    pasts = {book.maps["to_past"].get(word) for word in finding.evidence.lower().split()}
    added = set(finding.replacement.lower().split()) - set(finding.evidence.lower().split())
    return "past-tense" if added & {*pasts, "was", "were", "did"} else ""


def current(earlier: Sequence[Summary]) -> Focus | None:
    latest = earlier[-1].focus if earlier else None
    return latest if latest and not latest.is_gone else None


def after_a_lesson(before: Focus | None, errors: Mapping[str, int], full_answers: int) -> Focus | None:
    if before is None:
        rule = max(errors, key=lambda one: errors[one], default="")
        return Focus(rule=rule, counts=[errors[rule]]) if errors.get(rule, 0) >= RECURS_FROM else None
    count = errors.get(before.rule, 0)
    return (
        Focus(rule=before.rule, counts=[*before.counts, count]) if count or full_answers >= FEWEST_ANSWERS else before
    )


def title(focus: Focus) -> str:
    return english.rule_book().families[focus.rule].title.lower()


def progress(focus: Focus | None) -> str:
    """For the pupil, at the end of a lesson."""
    if focus is None:
        return ""
    if focus.is_gone:
        return tr("I have heard no slip with {error} for two lessons. Well done!", error=title(focus))
    if len(focus.counts) == 1:
        return tr("We will keep working on {error}.", error=title(focus))
    last, now = focus.counts[-2:]
    return tr(
        "Slips that I noticed with {error}: {now} today, and {last} last time.", error=title(focus), now=now, last=last
    )
