"""Claims as learners and teachers see them. The mark says whose word it is."""

from collections.abc import Sequence

from bot.views.chinese import Display
from bot.views.words import clip
from engine import courses
from engine.checking.findings import Finding
from engine.lexicon.script import to_simplified
from engine.lexicon.words import only_han
from engine.practice.records import FeedbackClaim
from engine.spans import joined, styled
from engine.wording import later, tr

MARKS = {
    "verified": later("Correction"),
    "provisional": later("Suggestion (not certain)"),
    "human-validated": later("Correction (confirmed by your teacher)"),
}
NOTHING_FOUND = later("I found no mistake in that, though I only know the common ones.")
_SOURCES = {
    "model": later("a language model's opinion, which nobody has checked"),
    "dictionary": later("the dictionary"),
    "key": later("the question's answer key"),
    "azure": later("Azure's pronunciation assessment"),
    "pitch": later("the pitch measured in your recording"),
    "task": later("a comparison with the sentence I expected"),
}
_LAYERS = {
    "phonological": later("phonological"),
    "lexical": later("lexical"),
    "grammatical": later("grammatical"),
    "syntactic": later("syntactic"),
    "pragmatic": later("pragmatic"),
    "cultural": later("cultural"),
}

LOOK_AT = {
    "phonological": later("look at the tone."),
    "lexical": later("another word may fit better."),
    "grammatical": later("look at the grammar here."),
    "syntactic": later("look at the word order."),
    "pragmatic": later("think of who you are talking to."),
    "cultural": later("think of what is usual to say."),
}
_STATUS = {
    "open": later("It stays open until you get this right without help; I will ask again."),
    "closed": later("You have since got this right, so it is closed."),
    "pending": later("It changes no grade. A teacher can confirm or reject it."),
    "disputed": later("It is suspended until a teacher rules on it."),
    "rejected": later("A teacher rejected it, so it does not count."),
    "withdrawn": later("You took that answer back, so it does not count."),
}


def change(display: Display, finding: Finding) -> str:
    """Only what is known to be wrong is struck through."""
    if finding.start == finding.end:
        return display.inline(finding.replacement)
    written = styled("strike", clip(finding.evidence)) if finding.is_correction else clip(finding.evidence)
    if not finding.replacement:
        return tr('leave out "{written}"', written=written)
    better = styled("bold", display.short(finding.replacement, reading=finding.reading))
    return tr('"{better}", not "{written}"', better=better, written=written)


def marked(display: Display, finding: Finding) -> str:
    mark = tr(MARKS[finding.authority])
    return tr("{mark}: {change}. {why}", mark=mark, change=change(display, finding), why=reason(display, finding))


def reason(display: Display, finding: Finding) -> str:
    """A character that it quotes from the repair is read as it is there."""
    syllables = finding.reading.replace("|", " ").split()
    characters = only_han(to_simplified(display.lexicon, finding.replacement))
    known = dict(zip(characters, syllables, strict=True)) if len(characters) == len(syllables) else {}
    return display.inline(finding.why, known=known)


def evidence(display: Display, claim: FeedbackClaim) -> str:
    lines = []
    if claim.task:
        lines.append(tr("Task: {task}", task=clip(claim.task, 80)))
    if claim.end:
        lines.append(tr("You gave: {answer}", answer=clip(claim.answer, 90)))
    else:
        lines.append(tr("A recording of {phrase}", phrase=display.short(claim.answer)))
    grounds = tr(
        "Evidence: {source} ({layer} layer, confidence {confidence:.0%}).",
        source=_source(display, claim),
        layer=tr(_LAYERS[claim.layer]),
        confidence=claim.confidence,
    )
    return joined("\n", [*lines, marked(display, claim), styled("quote", grounds)])


def _source(display: Display, claim: FeedbackClaim) -> str:
    kind, _, _ = claim.rule.partition("-")
    family = courses.BY_CODE[claim.language].rule_book().families.get(claim.rule)
    if family:
        return tr('my rule on "{title}"', title=display.inline(family.title))
    return tr(_SOURCES[kind]) if kind in _SOURCES else tr("one of my rules")


def in_place(claim: FeedbackClaim, show_change: bool = True) -> str:
    """The claim's text, with the old words struck through and the new ones in bold, or with only the place marked."""
    before = claim.answer[: claim.start]
    after = claim.answer[claim.end :]
    if not show_change:
        return joined("", [before, styled("bold", f"[{claim.evidence}]"), after])
    gap = courses.of_text(claim.answer).joint if claim.replacement else ""
    return joined("", [before, styled("strike", claim.evidence), gap, styled("bold", claim.replacement), after])


def changed_and_why(display: Display, claim: FeedbackClaim) -> str:
    return joined("\n", [in_place(claim), marked(display, claim)])


def practice_buttons(shown: Sequence[FeedbackClaim]) -> list[tuple[str, str]]:
    suggestions = [claim for claim in shown if claim.status == "pending" and claim.end and not claim.practising]
    return [
        (tr("Practise: {words}", words=clip(claim.replacement or claim.evidence, 16)), f"/practise {claim.id}")
        for claim in suggestions
    ]


def explanation(display: Display, claim: FeedbackClaim) -> str:
    return joined("\n", [evidence(display, claim), tr(_STATUS[claim.status])])
