"""The short test for each job that a model may be given. Its keys come from the shipped content."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from pydantic import BaseModel

from bot.features.lesson import leading
from bot.meaning.expecting import OpenTask
from bot.orchestrator import planning, proofreading, prose, senses, tutoring
from bot.orchestrator.jobs import Job
from bot.orchestrator.planner import Planner
from bot.orchestrator.proofreading import Checked
from bot.orchestrator.requests import Rejected, Request, T
from engine import courses
from engine.checking.findings import apply
from engine.content import library
from engine.content.loading import Content, load
from engine.content.patterns import matches, normalise
from engine.files import shipped
from engine.lexicon.analysis import Token
from engine.store.conversation import PastTurn

# How many items of a list may be missed.
SLIPS_ALLOWED = 1
# A right translation may be one that the drill did not foresee.
UNFORESEEN_ALLOWED = 2


class Prompted(Content):
    """A message, and patterns for what a fitting reply has and lacks."""

    text: str
    has: list[str]
    lacks: list[str] = []

    def is_met_by(self, reply: str) -> bool:
        return all(re.search(one, reply) for one in self.has) and not any(re.search(one, reply) for one in self.lacks)


class Keys(Content):
    """The test's file, whose comments explain each part."""

    explaining: list[str]
    question: Prompted
    earlier: list[tuple[str, str]]
    writing: list[str]
    remark: Prompted
    correcting: list[str]
    leaving: list[str]
    senses: list[tuple[str, str, str]]
    lesson: list[Prompted]
    english: list[tuple[str, str]]
    planning: list[tuple[str, str]]


class Judged(BaseModel):
    """One pair."""

    right: int
    reason: int


class Judgements(BaseModel):
    """Each pair's, in order."""

    pairs: list[Judged]


class Translations(BaseModel):
    """Each sentence's, in order."""

    sentences: list[str]


@cache
def keys() -> Keys:
    return load(shipped("assets") / "trials" / "jobs.toml", Keys)


async def _put(planner: Planner, request: Request[T]) -> T:
    """Past the planner, which would refuse a job that has not been earned, and would hide an outage."""
    assert planner.model
    return await planner.model.propose(request, planner.meter)


def _require_most(results: Sequence[object], count: int, allowed: int, what: str) -> None:
    right = sum(map(bool, results))
    if right < count - allowed:
        raise Rejected(f"{what}: {right} of {count} right, and {count - allowed} are needed.")


async def _explaining(planner: Planner) -> None:
    contrasts = [library.grammar()[name].contrast for name in keys().explaining]
    rng = Random(0)
    pairs = [rng.sample([one.right, one.wrong], 2) for one in contrasts]
    reasons = rng.sample([one.why for one in contrasts], len(contrasts))
    data = {"pairs": pairs, "reasons": dict(enumerate(reasons, 1))}
    given = await _put(planner, planner.for_json("test_contrasts", data, Judgements, lambda proposal: proposal.pairs))
    wanted = [
        Judged(right=pair.index(one.right) + 1, reason=reasons.index(one.why) + 1)
        for one, pair in zip(contrasts, pairs, strict=True)
    ]
    results = [one == key for one, key in zip(given, wanted, strict=False)]
    _require_most(results, len(wanted), SLIPS_ALLOWED, "Which sentence is right, and why")
    history = [PastTurn(*turn) for turn in keys().earlier]
    reply = await _put(planner, tutoring.request_for(planner, keys().question.text, history))
    if reply.left_out or not keys().question.is_met_by(reply.text):
        raise Rejected("Its explanation did not keep to the question, or had an error.")


async def _writing(planner: Planner) -> None:
    points = [library.grammar()[name] for name in keys().writing]
    drills = [point.substitutions[0] for point in points]
    data = {"sentences": [{"english": point.substitutions[0].cue, "pattern": point.form} for point in points]}
    given = await _put(planner, planner.for_json("test_drills", data, Translations, lambda one: one.sentences))
    results = [matches(drill.accept, drill.answer, text) for text, drill in zip(given, drills, strict=False)]
    _require_most(results, len(drills), UNFORESEEN_ALLOWED, "Sentences put into Chinese")
    reply = await _put(planner, tutoring.request_for(planner, keys().remark.text, []))
    first_line = reply.text.partition("\n")[0].partition(" — ")[0]
    only_echoes = normalise(keys().remark.text) in normalise(reply.text)
    if (
        reply.left_out
        or only_echoes
        or not (prose.is_mostly_chinese(first_line) and keys().remark.is_met_by(reply.text))
    ):
        raise Rejected("It did not answer a remark in Chinese with a fitting one.")


async def _mendings(planner: Planner, pairs: Sequence[tuple[str, str]]) -> list[bool]:
    """Whether it changes each first sentence, and only to the second."""
    batch = [Checked(given, [], by_rules=True) for given, _ in pairs]
    checked = await _put(planner, proofreading.request_for(planner, batch))
    mended = [normalise(apply(one.text, one.findings)) for one in checked]
    return [text == normalise(right) for text, (_, right) in zip(mended, pairs, strict=True)]


async def _correcting(planner: Planner) -> None:
    contrasts = {name: point.contrast for name, point in library.grammar().items()}
    wrong = [(contrasts[name].wrong, contrasts[name].right) for name in keys().correcting]
    right = [(contrasts[name].right, contrasts[name].right) for name in keys().leaving]
    pairs = Random(0).sample([*wrong, *right], len(wrong) + len(right))
    results = dict(zip(pairs, await _mendings(planner, pairs), strict=True))
    _require_most([results[pair] for pair in wrong], len(wrong), SLIPS_ALLOWED, "Wrong sentences mended")
    _require_most([results[pair] for pair in right], len(right), 0, "Right sentences left alone")


async def _senses(planner: Planner) -> None:
    text = ""
    tokens = []
    for sentence, word, _ in keys().senses:
        tokens.append(Token(word, word, len(text) + sentence.index(word), word=planner.record.lexicon.get(word)))
        text += sentence
    chosen = await _put(planner, senses.request_for(planner, text, tokens))
    results = []
    for token, (_, _, key) in zip(tokens, keys().senses, strict=True):
        sense = chosen.get(token.start)
        results.append(sense and (re.search(key, sense.gloss) and not sense.is_name if key else sense.is_name))
    _require_most(results, len(results), SLIPS_ALLOWED, "Senses in context")


async def _lesson(planner: Planner) -> None:
    planner = replace(planner, own_course=courses.ENGLISH)
    results = await _mendings(planner, keys().english)
    _require_most(results, len(results), 0, "English sentences judged")
    for turn in keys().lesson:
        line = await _put(planner, leading.trial_request(planner, turn.text))
        if not turn.is_met_by(line.text):
            raise Rejected("Its reply did not take up what the pupil had said.")


async def _planning(planner: Planner) -> None:
    planner = replace(planner, open_task=OpenTask("word"))
    results = []
    for text, wanted in keys().planning:
        plan = await _put(planner, planning.request_for(planner, text))
        done = {plan.control, *(step.activity for step in plan.steps), *(word.hanzi for word in plan.add)} - {"none"}
        results.append(wanted in done and plan.control in ("none", wanted) if wanted else not done)
    _require_most(results, len(results), 0, "Requests understood")


# Each raises Rejected, with the reason, if the model fails it.
TESTS: dict[Job, Callable[[Planner], Awaitable[None]]] = {
    "explaining": _explaining,
    "writing": _writing,
    "correcting": _correcting,
    "senses": _senses,
    "lesson": _lesson,
    "planning": _planning,
}
