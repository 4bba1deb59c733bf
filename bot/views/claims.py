"""Claims as learners and teachers see them. The mark says whose word it is."""

from bot.views.chinese import Display
from bot.views.words import clip
from engine.checking.findings import Finding
from engine.practice.records import FeedbackClaim

MARKS = {
    "verified": "Correction",
    "provisional": "Suggestion (not certain)",
    "human-validated": "Correction (confirmed by your teacher)",
}
NOTHING_FOUND = "I found no mistake in that, though I only know the common ones."
_SOURCES = {
    "model": "a language model's opinion, which nobody has checked",
    "dictionary": "the dictionary",
    "key": "the question's answer key",
    "azure": "Azure's pronunciation assessment",
    "pitch": "the pitch measured in your recording",
    "task": "a comparison with the sentence I expected",
}
_STATUS = {
    "open": "It stays open until you get this right without help; I will ask again.",
    "closed": "You have since got this right, so it is closed.",
    "pending": "It changes no grade. A teacher can confirm or reject it.",
    "disputed": "It is suspended until a teacher rules on it.",
    "rejected": "A teacher rejected it, so it does not count.",
    "withdrawn": "You took that answer back, so it does not count.",
}


def change(display: Display, finding: Finding) -> str:
    if finding.start == finding.end:
        return display.inline(finding.replacement)
    if not finding.replacement:
        return f'leave out "{clip(finding.evidence)}"'
    return f'"{display.short(finding.replacement)}", not "{clip(finding.evidence)}"'


def marked(display: Display, finding: Finding) -> str:
    return f"{MARKS[finding.authority]}: {change(display, finding)}. {display.inline(finding.why)}"


def evidence(display: Display, claim: FeedbackClaim) -> str:
    source = _SOURCES.get(claim.rule.split("-")[0], f'the rule "{claim.rule}"')
    given = f"Answer: {clip(claim.answer, 90)}" if claim.end else f"A recording of {display.short(claim.answer)}"
    given = f"Task: {clip(claim.task, 80)}\n{given}" if claim.task else given
    return (
        f"{given}\n{marked(display, claim)}\nEvidence: {source} ({claim.layer} layer, confidence"
        f" {claim.confidence:.0%})."
    )


def explanation(display: Display, claim: FeedbackClaim) -> str:
    return f"{evidence(display, claim)}\n{_STATUS[claim.status]}"
