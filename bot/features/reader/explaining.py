"""A model's help with a page that the learner is reading."""

from typing import NamedTuple

from pydantic import BaseModel

from bot.orchestrator import guards
from bot.orchestrator.planner import Planner
from bot.orchestrator.roleplay import Speech
from bot.orchestrator.stories import commonest
from engine import worker
from engine.content.stories import Question
from engine.lexicon.analysis import spelling
from engine.lexicon.words import Line
from engine.reading.shelf import Text
from engine.reading.survey import unknown_tokens
from engine.scheduling import due

LEAST_KNOWN = 0.9


class SentenceProposal(BaseModel):
    """What a sentence means."""

    meaning: str
    explanation: str


class RetellingProposal(BaseModel):
    """A page in easier words."""

    lines: list[Speech]


class QuestionProposal(BaseModel):
    """A question on a page."""

    question: Speech
    answer: Speech
    wrong_answers: list[Speech]


class Retelling(NamedTuple):
    """A page in easier words, and the share of them that the learner knows."""

    lines: list[Line]
    known_share: float


async def explain(planner: Planner, page: str, sentence: str, in_depth: bool) -> SentenceProposal | None:
    def guard(proposal: SentenceProposal) -> SentenceProposal:
        wording_guard = guards.for_learners_of(planner.course)
        explanation = wording_guard(planner, proposal.explanation, 600, True) if in_depth else ""
        meaning = wording_guard(planner, proposal.meaning, 500, True)
        return SentenceProposal(meaning=meaning, explanation=explanation)

    data = {"page": page, "sentence": sentence, "explain": in_depth}
    return await planner.ask("sentence", data, SentenceProposal, guard)


async def _line(planner: Planner, speech: Speech, longest: int) -> Line:
    return await guards.taught_line(planner, planner.course, Line(speech.text, speech.english), longest, role_play=True)


async def retell(planner: Planner, text: Text, page: str) -> Retelling | None:
    record = planner.record
    course = planner.course

    async def guard(proposal: RetellingProposal) -> Retelling:
        guards.require(1 <= len(proposal.lines) <= 10, "Write 2 to 10 lines.")
        lines = [await _line(planner, speech, 60) for speech in proposal.lines]
        tokens = course.tokens(record.lexicon, "\n".join(line.text for line in lines), text.names)
        unknown = unknown_tokens(record, course, tokens)
        share = 1 - len(unknown) / max(1, sum(token.word is not None and not token.is_name for token in tokens))
        listed = " ".join(dict.fromkeys(map(spelling, unknown)))
        guards.require(share >= LEAST_KNOWN, f"Only {share:.0%} of the words are known. Replace some of: {listed}.")
        return Retelling(lines, share)

    assumed = course.level_assumed(record.preferences.level)
    data = {
        "known_words": " ".join(await worker.REPORTS.run(commonest, record.lexicon, due.known(record, course.code))),
        "level_known": course.level_name(assumed) if assumed else "",
        "names": [name for name in text.names if name in course.as_stored(record.lexicon, page)],
        "page": page,
    }
    return await planner.ask("retell", data, RetellingProposal, guard)


async def question_on(planner: Planner, page: str) -> Question | None:
    async def guard(proposal: QuestionProposal) -> Question:
        options = [await _line(planner, speech, 24) for speech in (proposal.answer, *proposal.wrong_answers)]
        different = {option.text for option in options}
        guards.require(2 <= len(different) == len(options) <= 4, "Give two or three wrong answers, all different.")
        return Question(ask=await _line(planner, proposal.question, 40), answer=options[0], wrong=options[1:])

    return await planner.ask("question", {"page": page}, QuestionProposal, guard)
