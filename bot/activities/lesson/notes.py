"""What the tutor notes about the learner's English: slips to recast and ask for again, and a sentence to praise."""

import re

from pydantic import BaseModel

from bot.orchestrator.lesson.speech import word_count
from engine.checking.findings import Finding, apply

RECAST_WORDS, QUOTE_WORDS = 12, 18
_LINKS = re.compile(r"(?i)\b(because|although|however|if|when|which|so that|for example)\b")
# A comma and its linking word are one cut, so that a slip in the link keeps the clauses on both sides.
_CLAUSE_END = re.compile(r",?\s(?:and|but|because|so)\s|[.!?,;\n]")


class Slip(BaseModel):
    skill: str
    rule: str
    wrong: str
    right: str
    why: str
    turn: int
    retested: bool = False


def speakable(text: str) -> str:
    """A learner's words, fit for the tutor's mouth: no symbols, and no question marks to be counted as its own."""
    return " ".join(re.sub(r"[^A-Za-z0-9 ,'-]", " ", text.replace("’", "'")).split()).strip(" ,")


def around(text: str, finding: Finding, others: list[Finding]) -> tuple[str, str]:
    """The clause of a finding as said, and with every error in it put right."""
    cuts = [(0, 0), *(found.span() for found in _CLAUSE_END.finditer(text)), (len(text), len(text))]
    start, end = max(b for _, b in cuts if b <= finding.start), min(a for a, _ in cuts if a >= finding.end)
    words = [found.start() + start for found in re.finditer(r"\S+", text[start:end])]
    if len(words) > RECAST_WORDS:
        at = max(i for i, place in enumerate(words) if place <= finding.start or i == 0)
        first = max(0, min(at - 4, len(words) - RECAST_WORDS))
        start, end = words[first], max(finding.end, [*words, end][first + RECAST_WORDS])
    inside = [
        f.model_copy(update={"start": f.start - start, "end": f.end - start})
        for f in others
        if start <= f.start and f.end <= end
    ]
    right = re.sub(r"\bi\b", "I", speakable(apply(text[start:end], inside)))
    return speakable(text[start:end]), right[:1].upper() + right[1:]


def quotable(text: str, findings: list[Finding]) -> str:
    """The turn's best stretch with no known error in it."""
    clean = [
        found[0]
        for found in re.finditer(r"[^.!?\n]+", text)
        if not any(found.start() <= f.start < found.end() for f in findings)
    ]
    return max((" ".join(speakable(sentence).split()[:QUOTE_WORDS]) for sentence in clean), key=merit, default="")


def merit(quote: str) -> int:
    return word_count(quote) + 8 * bool(_LINKS.search(quote))


def strength(quote: str, any_words: str) -> str:
    if link := _LINKS.search(quote):
        return f'You linked your ideas with "{link[0].lower()}": "{quote}".'
    if word_count(quote) > 5:
        return f'You spoke in full sentences, like "{quote}".'
    return f'You came and had a go, even with "{quote or any_words}".' if quote or any_words else "You made a start."


def commonest(slips: list[Slip]) -> Slip | None:
    return max(slips, key=lambda one: sum(other.rule == one.rule for other in slips), default=None)


def to_improve(slips: list[Slip], shortest: str) -> str:
    if slip := commonest(slips):
        return f'You said "{slip.wrong}". Try "{slip.right}". {slip.why.replace("?", ".")}'
    return f'Add a reason or an example to answers like "{shortest}".' if shortest else "Next time, try a few answers."
