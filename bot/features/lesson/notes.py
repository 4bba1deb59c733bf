"""What the tutor notes about the learner's English: slips to recast and ask for again, and a sentence to praise."""

import re

from pydantic import BaseModel

from bot.features.lesson.speech import word_count
from engine.checking.findings import Finding, apply, shifted
from engine.wording import later, tr

RECAST_WORDS = 12
WORDS_BEFORE_SLIP = 4
QUOTE_WORDS = 18
# A linking word is worth this many others in a quote.
LINK_MERIT = 8
_SUBJECTS = ("i", "he", "she", "it", "we", "they")
MOST_WORDS_ADDED = 3
_LEADS_ON = frozenset(
    "a an the my your his her our their to in on at for with of from than am is are was were do does did not "
    "really very much many more".split()
)
_LINKS = re.compile(r"(?i)\b(because|although|however|if|when|which|so that|for example)\b")
# A comma and its linking word are one cut, so that a slip in the link keeps the clauses on both sides.
_CLAUSE_END = re.compile(r",?\s(?:and|but|because|so)\s|[.!?,;\n]")


class Slip(BaseModel):
    """An error that was recast, with its words as said and as put right."""

    skill: str
    rule: str
    wrong: str
    right: str
    why: str
    turn: int
    retested: bool = False
    # The clause that it was in, as said.
    clause: str = ""
    # The pupil has since said it rightly.
    mended: bool = False
    # The repair in the past, where the pupil may have meant either time.
    past: str = ""

    @property
    def spoken_why(self) -> str:
        """With no question mark, which would count as the tutor's own."""
        return self.why.replace("?", ".")


def speakable(text: str) -> str:
    """A learner's words, fit for the tutor's mouth: no symbols, and no question marks to be counted as its own."""
    return " ".join(re.sub(r"[^A-Za-z0-9 ,'-]", " ", text.replace("’", "'")).split()).strip(" ,")


def _clause_of(text: str, finding: Finding) -> tuple[int, int]:
    """Where the finding's clause starts and ends, cut down to a few words around it."""
    cuts = list(_CLAUSE_END.finditer(text))
    start = max((cut.end() for cut in cuts if cut.end() <= finding.start), default=0)
    end = min((cut.start() for cut in cuts if cut.start() >= finding.end), default=len(text))
    word_starts = [start + word.start() for word in re.finditer(r"\S+", text[start:end])]
    if len(word_starts) <= RECAST_WORDS:
        return start, end
    slip_at = sum(place <= finding.start for place in word_starts[1:])
    first = max(0, min(slip_at - WORDS_BEFORE_SLIP, len(word_starts) - RECAST_WORDS))
    return word_starts[first], max(finding.end, [*word_starts, end][first + RECAST_WORDS])


def around(text: str, finding: Finding, others: list[Finding]) -> tuple[str, str]:
    """A finding's words as said and as put right. The rest of the clause may hold errors that no rule sees.

    So they grow only into a phrase that can be said: by a subject pronoun, and by a word or two that they lead to.
    """
    start, end = finding.start, finding.end
    neighbours = [other for other in others if other.start > end and not text[end : other.start].strip()]
    if neighbours:
        end = neighbours[0].end
    before = re.search(r"(?<![\w'’])[\w'’]+ $", text[:start])
    if before and (not finding.replacement or before[0].strip().lower() in _SUBJECTS):
        start = before.start()
    if not finding.replacement and (after := re.match(r" [\w'’]+", text[end:])):
        end += after.end()
    others_start = min((other.start for other in others if other.start >= end), default=len(text))
    for _ in range(MOST_WORDS_ADDED):
        said = apply(text[start:end], [shifted(other, -start) for other in (finding, *neighbours[:1])]).split()
        after = re.match(r" [\w'’]+", text[end:others_start])
        if after and said and (said[-1].lower() in _LEADS_ON or (len(said) == 1 and not before)):
            end += after.end()
        elif len(said) == 1 and before and start > before.start():
            start = before.start()
    inside = [shifted(other, -start) for other in (finding, *neighbours[:1])]
    right = re.sub(r"\bi\b", "I", speakable(apply(text[start:end], inside)))
    return speakable(text[start:end]), right


def clause_of(text: str, finding: Finding) -> str:
    start, end = _clause_of(text, finding)
    return speakable(text[start:end])


def quotable(text: str, findings: list[Finding]) -> str:
    """The turn's best stretch with no known error in it."""
    quotes = []
    for sentence in re.finditer(r"[^.!?\n]+", text):
        if not any(sentence.start() <= finding.start < sentence.end() for finding in findings):
            quotes.append(" ".join(speakable(sentence[0]).split()[:QUOTE_WORDS]))
    return max(quotes, key=merit, default="")


def merit(quote: str) -> int:
    return word_count(quote) + (LINK_MERIT if _LINKS.search(quote) else 0)


def strength(quote: str, any_words: str) -> str:
    """It names what was done well, and repeats no sentence, since any may hold an error that no rule sees."""
    if link := _LINKS.search(quote):
        return tr('You linked your ideas with "{link}".', link=link[0].lower())
    if word_count(quote) > 5:
        return tr("You gave long answers, one of {count} words or more.", count=word_count(quote))
    if quote or any_words:
        return tr("You came and had a go.")
    return tr("You made a start.")


def commonest(slips: list[Slip], focus: str = "") -> Slip | None:
    """Of those that the pupil has not put right, one of the kind being worked on, or else of the commonest kind."""
    unmended = [slip for slip in slips if not slip.mended]
    return max(
        unmended, key=lambda one: (one.rule == focus, sum(other.rule == one.rule for other in slips)), default=None
    )


def to_improve(slips: list[Slip], shortest: str, focus: str) -> str:
    slip = commonest(slips, focus)
    if slip and slip.past:
        either = later('You said "{wrong}". Try "{right}" for now, or "{past}" for the past.')
        return tr(either, wrong=slip.wrong, right=slip.right, past=slip.past)
    if slip:
        return tr('You said "{wrong}". Try "{right}". {why}', wrong=slip.wrong, right=slip.right, why=slip.spoken_why)
    if _LINKS.search(shortest):
        return tr('Try an example after your reason, starting with "For example".')
    if shortest:
        return tr('Add a reason or an example to answers like "{quote}".', quote=shortest)
    return tr("Next time, try a few answers.")
