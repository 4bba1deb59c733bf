"""Choosing a scenario, writing a new one, and the partner's lines inside it."""

import re

from pydantic import BaseModel, Field, ValidationError

from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.model import Rejected, Watchful
from bot.orchestrator.planner import Planner
from engine import courses
from engine.checking.findings import Finding
from engine.content import library
from engine.content.loading import first_problem
from engine.content.scenarios import Branch, Ending, LanguageScenario, Step, in_language
from engine.courses.course import Course, Feature
from engine.courses.judging import Target
from engine.ids import digest, grammar_id
from engine.lexicon import topics
from engine.lexicon.words import Line, has_han
from engine.practice import claims, load
from engine.practice.evaluation import forms_in
from engine.practice.ladder import gives_away
from engine.store import events
from engine.wording import tr

PARTNER_NEW_WORDS = 2
LONGEST_LINE = 50
LONGEST_INSTRUCTION = 140
MOST_OTHER_ANSWERS = 8
WRITTEN_LEVEL = 3


class Speech(BaseModel):
    """A line and its English."""

    text: str
    english: str


class PartnerProposal(Watchful):
    """The partner's next line."""

    line: Speech
    claims: list[ProposedClaim]


class ProposedStep(BaseModel):
    """One exchange of a role-play."""

    partner_says: Speech
    task: str
    answer: str
    other_answers: list[str]
    hint: str
    if_stuck: Speech | None = None
    giving_up: list[str] = Field(default_factory=list)


class ScenarioProposal(BaseModel):
    """A role-play."""

    title: str
    learner_role: str
    partner_role: str
    goal: str
    steps: list[ProposedStep]
    success: Speech
    failure: Speech


def cards_for(planner: Planner) -> list[LanguageScenario]:
    """The scenarios of the learner's course."""
    scenarios = library.scenarios(planner.content_dir).values()
    return [scenario for scenario in scenarios if scenario.language == planner.course.code]


def named_card(planner: Planner, name: str) -> LanguageScenario | None:
    """The shipped scenario of exactly this id or title."""
    return next((card for card in cards_for(planner) if name.lower() in (card.id, card.title.lower())), None)


def find_card(planner: Planner, name: str) -> LanguageScenario | None:
    """The shipped scenario that is nearest to a situation, if any is near."""
    meanings = [word.gloss for word in topics.named_by(planner.record.lexicon, name)] if has_han(name) else [name]
    asked = set(re.findall(r"\w{3,}", " ".join(meanings).lower())) - {"the", "and", "with", "for"}
    words = asked | {word.removesuffix("ing") for word in asked} | {word.removesuffix("s") for word in asked}

    def score(scenario: LanguageScenario) -> int:
        named = set(re.findall(r"\w+", f"{scenario.id} {scenario.title} {scenario.setting}".lower()))
        return 2 * len(words & named) + len(words & set(scenario.keywords))

    best = max(cards_for(planner), key=score)
    return named_card(planner, name) or (best if score(best) else None)


def next_card(planner: Planner) -> LanguageScenario:
    """The least recently played of the easy enough, and above all one that re-tests an open claim."""
    record = planner.record
    served = [event.data for event in events.latest(record, "content_served", 100)]
    # One that was started and left counts too.
    played = [facts["scenario"] for facts in served if facts.get("content") == "scenario"][:12]
    to_retest = {claim.skill_id for claim in claims.due(record, planner.course.code)}
    level = load.level_reached(record) if Feature.LEVELS in planner.course.features else 0

    def cost(scenario: LanguageScenario) -> float:
        cost = (
            scenario.level + 10 * max(0, level - scenario.level) + len(load.new_words(record, model_answers(scenario)))
        )
        cost -= 6 * planner.wish.harder_by * scenario.level + planner.wish.longer_by * len(scenario.steps)
        if scenario.id in played:
            cost += 24 - 2 * played.index(scenario.id)
        if any(grammar_id(step.grammar) in to_retest for step in scenario.steps):
            cost -= 5
        if not played and level <= 1 and scenario.id == "greetings":
            cost -= 9
        return cost

    return min(cards_for(planner), key=cost)


def model_answers(scenario: LanguageScenario) -> str:
    """All that the learner is meant to say, in the first of each variation."""
    values = {name: options[0] for name, options in scenario.variations.items()}
    return "。".join(in_language(step.answer, values) for step in scenario.steps)


async def _line(planner: Planner, speech: Speech, course: Course) -> Line:
    return await guards.taught_line(planner, course, Line(speech.text, speech.english), LONGEST_LINE, role_play=True)


def _instruction(planner: Planner, text: str) -> str:
    return guards.english(planner, text, LONGEST_INSTRUCTION, role_play=True)


async def partner_line(
    planner: Planner, card: LanguageScenario, said: str, scripted: Line, task: str, target: Target, most_claims: int = 1
) -> tuple[Line, tuple[Finding, ...]]:
    """The partner may say it their own way, but the scenario decides where the talk goes."""
    record = planner.record

    def leaks(line: Line) -> bool:
        return gives_away(record.lexicon, line.text, [target.answer])

    async def guard(proposal: PartnerProposal) -> tuple[Line, tuple[Finding, ...]]:
        line = await _line(planner, proposal.line, courses.BY_CODE[card.language])
        guards.require(leaks(scripted) or not leaks(line), "The line contains the learner's next answer.")
        allowed = {word.hanzi for word in load.new_words(record, scripted.text + said)}
        above_level = [word.hanzi for word in load.new_words(record, line.text) if (word.hsk or 9) > card.level]
        new = [hanzi for hanzi in above_level if hanzi not in allowed]
        guards.require(len(new) <= PARTNER_NEW_WORDS, f"Too many new words: {' '.join(new)}.")
        guards.require(len(proposal.claims) <= most_claims, f"Make at most {most_claims} claims.")
        return line, provisional(planner, proposal.claims, said, Target(answer="", language=card.language))

    data = {
        "language": card.language,
        "hsk_level": card.level,
        "your_role": card.partner,
        "learner_role": card.learner,
        "goal": card.goal,
        "learner_text": said,
        "scripted_line": scripted._asdict(),
        "learner_must_next": task,
        "learner_might_say": target.answer,
        "most_claims": most_claims,
    }
    return await planner.ask("partner", data, PartnerProposal, guard) or (scripted, ())


async def write_card(planner: Planner, situation: str) -> LanguageScenario | None:
    """A model's scenario for a situation, held to the same limits as a shipped one."""

    async def guard(proposal: ScenarioProposal) -> LanguageScenario:
        try:
            return await _scenario(planner, proposal, f"own-{digest(situation.lower(), 8)}")
        except ValidationError as error:
            raise Rejected(first_problem(error)) from None

    data = {"language": planner.course.code, "learner_text": situation, **planner.wish.model_dump()}
    return await planner.ask("scenario", data, ScenarioProposal, guard, tools=True)


async def _scenario(planner: Planner, proposal: ScenarioProposal, name: str) -> LanguageScenario:
    count = len(proposal.steps)
    guards.require(2 <= count <= 5, "Write 2 to 5 steps.")
    taught: set[str] = set()
    steps = []
    for index, step in enumerate(proposal.steps):
        steps += await _with_second_chance(planner, step, await _step(planner, step, index, count, taught))
    success = await _line(planner, proposal.success, planner.course)
    failure = await _line(planner, proposal.failure, planner.course)
    return LanguageScenario(
        id=name,
        title=_instruction(planner, proposal.title),
        language=planner.course.code,
        level=WRITTEN_LEVEL,
        setting=name,
        learner=_instruction(planner, proposal.learner_role),
        partner=_instruction(planner, proposal.partner_role),
        goal=_instruction(planner, proposal.goal),
        steps=steps,
        endings={
            "done": Ending(success=True, says=success, note=tr("You reached your goal.")),
            "failed": Ending(success=False, says=failure, note=tr("It did not work out this time.")),
        },
    )


async def _step(planner: Planner, step: ProposedStep, index: int, count: int, taught: set[str]) -> Step:
    """`taught` has the new words of earlier steps, and grows by this one's."""
    answers = []
    for text in (step.answer, *step.other_answers[:MOST_OTHER_ANSWERS]):
        line = await _line(planner, Speech(text=text, english="-"), planner.course)
        answers.append(line.text)
    answer = answers[0]
    new = {word.hanzi for word in load.new_words(planner.record, answer)} - taught
    too_many = f"Step {index + 1} brings too many new words ({' '.join(new)}); the limit is two."
    guards.require(len(new) <= load.MAX_NEW_WORDS, too_many)
    taught |= new
    task = _instruction(planner, step.task)
    hint = _instruction(planner, step.hint)
    leaks = gives_away(planner.record.lexicon, f"{task} {hint}", [answer])
    guards.require(not leaks, f"Step {index + 1}'s task or hint contains the answer.")
    is_last = index == count - 1
    return Step(
        id=f"step{index}",
        says=[await _line(planner, step.partner_says, planner.course)],
        task=task,
        answer=answer,
        hint=hint,
        accept=list(map(_pattern, answers)),
        grammar=max(forms_in(answer), key=lambda slug: library.grammar()[slug].level, default=""),
        next="done" if is_last else f"step{index + 1}",
        stuck="failed" if is_last else "",
        branches=[await _giving_up(planner, text) for text in step.giving_up[:MOST_OTHER_ANSWERS]],
    )


async def _giving_up(planner: Planner, text: str) -> Branch:
    line = await _line(planner, Speech(text=text, english="-"), planner.course)
    return Branch(accept=[_pattern(line.text)], example=line.text, next="failed")


async def _with_second_chance(planner: Planner, proposed: ProposedStep, step: Step) -> list[Step]:
    """A learner who is stuck hears the partner say it more simply. Stuck again, they miss the goal."""
    if proposed.if_stuck is None:
        return [step]
    simpler = await _line(planner, proposed.if_stuck, planner.course)
    again = step.model_copy(update={"id": f"{step.id}-again", "says": [simpler], "stuck": "failed"})
    return [step.model_copy(update={"stuck": again.id}), again]


def _pattern(answer: str) -> str:
    return "*" + re.sub(r"[^\w\s']", "", answer) + "*"
