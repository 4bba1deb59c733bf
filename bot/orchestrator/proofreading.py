"""Check a learner's text sentence by sentence, by the rules and by a model."""

import asyncio
import re
from typing import NamedTuple

from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Request, Watchful
from engine import courses
from engine.checking import english
from engine.checking.findings import Finding, without_overlaps
from engine.courses.course import Feature
from engine.courses.judging import Said, Target
from engine.lexicon.typed import as_characters
from engine.practice.evaluation import check_in_helper, evaluate_in_helper

LONGEST_TEXT = 2000
LONGEST_SENTENCE = 200
CLAIMS_A_SENTENCE = 3
# A model's reply on more than this might not fit into its limit.
SENTENCES_A_CALL = 10
_SENTENCE = re.compile(r"\S.*?(?:[。！？!?]+[”’\"」]?|\.(?=\s|$)|$)", re.MULTILINE)
_CLAUSES = re.compile(rf".{{1,{LONGEST_SENTENCE}}}$|.{{1,{LONGEST_SENTENCE - 1}}}[，,；;\s]|.{{1,{LONGEST_SENTENCE}}}")


class SentenceClaim(ProposedClaim):
    """An error in one of the sentences."""

    sentence: int


class ProofreadProposal(Watchful):
    """The errors in a text."""

    claims: list[SentenceClaim]


class Checked(NamedTuple):
    """One sentence, and who has looked at it."""

    text: str
    findings: list[Finding]
    by_rules: bool
    by_model: bool = False


def sentences_of(text: str) -> list[str]:
    """A sentence that runs on is cut at a comma."""
    pieces = [piece.strip() for sentence in _SENTENCE.findall(text) for piece in _CLAUSES.findall(sentence)]
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


async def proofread(planner: Planner, sentences: list[str]) -> list[Checked]:
    by_rules = [await _by_rules(planner, sentence) for sentence in sentences]
    if any(finding.rule == "past-tense" for one in by_rules for finding in one.findings):
        # In a story about the past, "she cook" is more likely meant for "she cooked".
        by_rules = [one._replace(findings=list(map(english.with_its_tense_in_doubt, one.findings))) for one in by_rules]
    batches = [by_rules[start : start + SENTENCES_A_CALL] for start in range(0, len(by_rules), SENTENCES_A_CALL)]
    merged = await asyncio.gather(*(_with_model(planner, batch) for batch in batches))
    return [checked for batch in merged for checked in batch]


async def _by_rules(planner: Planner, sentence: str) -> Checked:
    lexicon = planner.record.lexicon
    if courses.of_text(sentence) is planner.course:
        return Checked(sentence, await check_in_helper(lexicon, planner.course, sentence), by_rules=True)
    if Feature.READINGS in planner.course.features and as_characters(lexicon, sentence).from_pinyin:
        judged = await evaluate_in_helper(lexicon, Said(sentence), Target(answer=""))
        return Checked(sentence, judged.findings, by_rules=True)
    return Checked(sentence, [], by_rules=False)


async def _with_model(planner: Planner, batch: list[Checked]) -> list[Checked]:
    is_able = planner.can("proofread")
    return (await planner.put(request_for(planner, batch)) if is_able else None) or batch


def request_for(planner: Planner, batch: list[Checked]) -> Request[list[Checked]]:
    """The model is told what the rules found, and where they overlap the rule stands."""
    any_sentence = Target(answer="", language=planner.course.code)

    def guard(proposal: ProofreadProposal) -> list[Checked]:
        merged = []
        usable = 0
        for number, checked in enumerate(batch, 1):
            proposed = [claim for claim in proposal.claims if claim.sentence == number]
            suggested = provisional(planner, proposed, checked.text, any_sentence)
            findings = without_overlaps([*checked.findings, *suggested[:CLAIMS_A_SENTENCE]])
            usable += len(suggested)
            # A sentence whose every claim was junk has not been checked.
            merged.append(checked._replace(findings=findings, by_model=bool(suggested) or not proposed))
        guards.require(usable or not proposal.claims, "Copy each quote exactly from its sentence, and change it.")
        return merged

    sentences = [
        {"sentence": number, "learner_text": checked.text, "found": _changes(checked.findings)}
        for number, checked in enumerate(batch, 1)
    ]
    data = {"language": any_sentence.language, "sentences": sentences}
    return planner.for_json("proofread", data, ProofreadProposal, guard)


def _changes(findings: list[Finding]) -> list[str]:
    return [f"{finding.evidence} → {finding.replacement}" for finding in findings]
