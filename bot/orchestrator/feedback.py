"""A model's second opinion on an answer, and a definition or an example that is missing. None settles anything."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.orchestrator import context, guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.requests import Rejected, Watchful
from bot.orchestrator.roleplay import Speech
from engine import courses
from engine.checking.findings import Finding, without_overlaps
from engine.checking.mandarin import with_readings
from engine.content import library
from engine.content.patterns import normalise
from engine.courses.judging import MAX_CORRECTIONS, Target
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import Line, Word, has_han
from engine.practice.ladder import gives_away

MODEL_CONFIDENCE = 0.5
LONGEST_REASON = 240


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


def provisional(planner: Planner, proposed: Sequence[ProposedClaim], text: str, target: Target) -> tuple[Finding, ...]:
    """The evidence guard: a claim whose quote is not in the learner's own words, or that is unfit, is dropped."""
    findings = []
    for claim in proposed:
        with suppress(Rejected):
            findings.append(_finding(planner, claim, text, target))
    if has_han(text):
        findings = with_readings(planner.record.lexicon, text, findings)
    return tuple(without_overlaps(findings))


def _finding(planner: Planner, claim: ProposedClaim, text: str, target: Target) -> Finding:
    wording_guard = guards.for_learners_of(courses.BY_CODE[target.language])
    start = text.find(claim.quote)
    guards.require(start >= 0 and claim.quote.strip(), "Quote the learner exactly.")
    guards.require(normalise(claim.replacement) != normalise(claim.quote), "Change something.")
    return Finding(
        layer=claim.layer,
        start=start,
        end=start + len(claim.quote),
        evidence=claim.quote,
        rule="model",
        replacement=claim.replacement and wording_guard(planner, claim.replacement, 80, True),
        why=wording_guard(planner, claim.why, LONGEST_REASON, False),
        skill=target.grammar or f"model-{claim.layer}",
        confidence=MODEL_CONFIDENCE,
        authority="provisional",
    )


async def second_opinion(planner: Planner, task: str, target: Target, text: str) -> Opinion:
    def guard(proposal: FeedbackProposal) -> Opinion:
        findings = provisional(planner, proposal.claims, text, target)[:MAX_CORRECTIONS]
        hint = ""
        if not gives_away(planner.record.lexicon, proposal.hint, [target.answer]):
            with suppress(Rejected):
                hint = guards.fit_text(planner, proposal.hint, LONGEST_REASON)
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


async def example_for(planner: Planner, word: Word) -> Line | None:
    async def guard(proposal: Speech) -> Line:
        line = await guards.taught_line(planner, planner.course, Line(proposal.text, proposal.english), 30, True)
        guards.require(word.hanzi in line.text, f"Use {word.hanzi} in it.")
        return line

    data = {"level": context.level_of(planner.record), "word": word.hanzi, "meaning": word.gloss}
    return await planner.ask("example", data, Speech, guard)
