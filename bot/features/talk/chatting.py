"""A model's next line in a short conversation, held to words that the learner knows."""

from collections.abc import Set
from typing import Any, NamedTuple

from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.model import Watchful
from bot.orchestrator.planner import Planner
from bot.orchestrator.roleplay import Speech
from bot.orchestrator.stories import commonest
from engine import worker
from engine.checking.findings import Finding
from engine.courses.judging import Target
from engine.lexicon.analysis import analyse, spelling
from engine.lexicon.words import Line, Word

NEW_SHARE = 0.1
# A topic needs its own words before there is enough talk to earn them.
NEW_AT_THE_START = 2
USUAL_LINE = 10
LONGEST_LINE = 40
KNOWN_WORDS_SENT = 400


class ChatProposal(Watchful):
    """Your next line."""

    line: Speech
    claims: list[ProposedClaim]


class Tally(NamedTuple):
    """The partner's running words so far, and how many of them the learner did not know."""

    words: int = 0
    new: int = 0

    def room(self, words_to_come: int) -> int:
        return max(0, int(NEW_SHARE * (self.words + words_to_come)) + NEW_AT_THE_START - self.new)


class ChatLine(NamedTuple):
    """A line that has passed the guard."""

    line: Line
    new_words: list[Word]
    tally: Tally
    findings: tuple[Finding, ...]


async def next_line(planner: Planner, known: Set[str], tally: Tally, facts: dict[str, Any]) -> ChatLine | None:
    """`facts` has the topic, the targets and the learner's last words."""
    lexicon = planner.record.lexicon
    promised = tally.room(USUAL_LINE)

    async def guard(proposal: ChatProposal) -> ChatLine:
        proposed = Line(proposal.line.text, proposal.line.english)
        line = await guards.taught_line(planner, planner.course, proposed, LONGEST_LINE)
        running = [token for token in analyse(lexicon, line.text) if token.counts]
        new = [token for token in running if spelling(token) not in known]
        listed = " ".join(token.simplified for token in new)
        allowed = max(promised, tally.room(len(running)))
        guards.require(
            len(new) <= allowed, f"Use at most {promised} words that are not known. These are not: {listed}."
        )
        guards.require(len(proposal.claims) <= 1, "Make at most one claim.")
        return ChatLine(
            line=line,
            new_words=list(dict.fromkeys(token.word for token in new if token.word)),
            tally=Tally(tally.words + len(running), tally.new + len(new)),
            findings=provisional(planner, proposal.claims, facts["learner_text"], Target(answer="")),
        )

    words = await worker.REPORTS.run(commonest, lexicon, known)
    data = {"known_words": " ".join(words[:KNOWN_WORDS_SENT]), "new_words_allowed": promised, **facts}
    return await planner.ask("chat", data, ChatProposal, guard)
