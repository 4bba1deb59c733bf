"""A model's second opinion on an answer, and its definition of an English word. Neither settles anything."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.orchestrator import guards
from bot.orchestrator.model import Watchful
from bot.orchestrator.planner import Planner
from engine import courses
from engine.checking.findings import Finding, without_overlaps
from engine.checking.mandarin import with_readings
from engine.content import library
from engine.courses.judging import MAX_CORRECTIONS, Target
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Word, has_han
from engine.practice.ladder import gives_away

MODEL_CONFIDENCE = 0.5


class ProposedClaim(BaseModel):
    """An error in the learner's words."""

    layer: Literal["lexical", "grammatical", "syntactic", "pragmatic", "cultural"]
    quote: str
    replacement: str
    why: str


class FeedbackProposal(Watchful):
    """An opinion on an answer."""

    does_the_task: bool
    claims: list[ProposedClaim]
    hint: str
    uses_the_pattern: bool = Field(default_factory=bool)
    is_an_aside: bool = Field(default_factory=bool)


class Opinion(NamedTuple):
    """What a model made of an answer, once it has passed the guard."""

    does_the_task: bool = False
    findings: tuple[Finding, ...] = ()
    hint: str = ""
    uses_the_pattern: bool = False
    # It is a question or a remark, and no try at the task.
    is_an_aside: bool = False


class Definition(BaseModel):
    """A word's meaning."""

    definition: str


def provisional(planner: Planner, proposed: list[ProposedClaim], text: str, target: Target) -> tuple[Finding, ...]:
    """The evidence guard: a claim whose quote is not in the learner's own words is dropped."""
    wording_guard = guards.for_learners_of(courses.BY_CODE[target.language])
    findings = []
    for claim in proposed:
        start = text.find(claim.quote)
        if start < 0 or not claim.quote.strip() or claim.replacement == claim.quote:
            continue
        finding = Finding(
            layer=claim.layer,
            start=start,
            end=start + len(claim.quote),
            evidence=claim.quote,
            rule="model",
            replacement=claim.replacement and wording_guard(planner, claim.replacement, 80, True),
            why=wording_guard(planner, claim.why, 160, False),
            skill=target.grammar or f"model-{claim.layer}",
            confidence=MODEL_CONFIDENCE,
            authority="provisional",
        )
        findings.append(finding)
    if has_han(text):
        findings = with_readings(planner.record.lexicon, text, findings)
    return tuple(without_overlaps(findings))


async def second_opinion(planner: Planner, task: str, target: Target, text: str) -> Opinion:
    def guard(proposal: FeedbackProposal) -> Opinion:
        guards.require(len(proposal.claims) <= MAX_CORRECTIONS, f"Make at most {MAX_CORRECTIONS} claims.")
        findings = provisional(planner, proposal.claims, text, target)
        hint = guards.fit_text(planner, proposal.hint, 160) if proposal.hint.strip() else ""
        guards.require(not gives_away(planner.record.lexicon, hint, [target.answer]), "The hint contains the answer.")
        return Opinion(proposal.does_the_task, findings, hint, proposal.uses_the_pattern, proposal.is_an_aside)

    point = library.grammar().get(target.grammar)
    data = {
        "language": target.language,
        "task": task,
        "model_answer": target.answer,
        "pattern": point.form if point else "",
        "learner_text": text,
    }
    return await planner.ask("feedback", data, FeedbackProposal, guard) or Opinion()


async def define(planner: Planner, word: str) -> Word | None:
    def guard(proposal: Definition) -> Word:
        guards.require(word.lower() not in proposal.definition.lower().split(), "Define the word without using it.")
        return word_or_chunk(planner.record.lexicon, word, guards.english(planner, proposal.definition, 100))

    return await planner.ask("define", {"learner_text": word}, Definition, guard)
