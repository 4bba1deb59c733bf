"""Choosing a scenario, writing a new one, and the partner's lines inside it."""

import re

from pydantic import BaseModel, ValidationError

from bot.orchestrator import guards
from bot.orchestrator.feedback import ProposedClaim, provisional
from bot.orchestrator.model import Rejected
from bot.orchestrator.planner import Planner
from engine.checking.findings import Finding
from engine.content import library
from engine.content.loading import first_problem
from engine.content.scenarios import LanguageScenario, in_language
from engine.ids import digest, grammar_id
from engine.lexicon.words import Line
from engine.practice import claims, load
from engine.practice.evaluation import Target, forms_in
from engine.practice.ladder import gives_away
from engine.store import events

PARTNER_NEW_WORDS = 2


class Speech(BaseModel):
    text: str
    english: str


class PartnerProposal(BaseModel):
    line: Speech
    claims: list[ProposedClaim]


class ProposedStep(BaseModel):
    partner_says: Speech
    task: str
    answer: str
    other_answers: list[str]
    hint: str


class ScenarioProposal(BaseModel):
    title: str
    learner_role: str
    partner_role: str
    goal: str
    steps: list[ProposedStep]
    success: Speech
    failure: Speech


def cards_for(planner: Planner) -> list[LanguageScenario]:
    return [
        card
        for card in library.scenarios(planner.content_dir).values()
        if card.language == planner.record.preferences.course
    ]


def find_card(planner: Planner, name: str) -> LanguageScenario | None:
    words = set(re.findall(r"\w{3,}", name.lower())) - {"the", "and", "with", "for"}

    def score(card: LanguageScenario) -> int:
        named = set(re.findall(r"\w+", f"{card.id} {card.title} {card.setting}".lower()))
        return (
            9 * (name.lower() in (card.id, card.title.lower()))
            + 2 * len(words & named)
            + sum(k in words or k + "ing" in words for k in card.keywords)
        )

    best = max(cards_for(planner), key=score)
    # One stray keyword in a long request is not a match when a card can be written for it.
    return best if score(best) >= (max(1, len(words)) if planner.has_model else 1) else None


def next_card(planner: Planner) -> LanguageScenario:
    """The least recently played of the easy enough, and above all one that re-tests an open claim."""
    record = planner.record
    played = [event.data["scenario"] for event in events.latest(record, "scenario_run", 12)]
    to_retest = {claim.skill_id for claim in claims.due(record, record.preferences.course)}

    def cost(card: LanguageScenario) -> float:
        values = {name: options[0] for name, options in card.variations.items()}
        new = (
            len(load.new_words(record, "。".join(in_language(step.answer, values) for step in card.steps)))
            if card.language == "zh"
            else 0
        )
        lately = 24 - 2 * played.index(card.id) if card.id in played else 0
        return (
            new
            + lately
            + card.level
            - 5 * any(grammar_id(step.grammar) in to_retest for step in card.steps)
            - 9 * (not played and card.id == "greetings")
        )

    return min(cards_for(planner), key=cost)


def _line(planner: Planner, speech: Speech, language: str) -> Line:
    if language == "en":
        return Line(guards.english(planner, speech.text, 200, role_play=True))
    return Line(
        guards.chinese(planner, speech.text, 50, role_play=True),
        guards.english(planner, speech.english, 200, role_play=True),
    )


async def partner_line(
    planner: Planner, card: LanguageScenario, said: str, scripted: Line, task: str, target: Target
) -> tuple[Line, tuple[Finding, ...]]:
    """The partner may say it their own way, but the card decides where the talk goes."""

    def guard(proposal: PartnerProposal) -> tuple[Line, tuple[Finding, ...]]:
        line, record = _line(planner, proposal.line, card.language), planner.record
        leaks = gives_away(record.lexicon, line.text, [target.answer]) and not gives_away(
            record.lexicon, scripted.text, [target.answer]
        )
        guards.require(not leaks, "The line contains the learner's next answer.")
        allowed = {word.hanzi for word in load.new_words(record, scripted.text + said)}
        new = [
            word.hanzi
            for word in load.new_words(record, line.text)
            if word.hanzi not in allowed and (word.hsk or 9) > card.level
        ]
        guards.require(len(new) <= PARTNER_NEW_WORDS, f"Too many new words: {' '.join(new)}.")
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
    }
    return await planner.ask("partner", data, PartnerProposal, guard) or (scripted, ())


async def write_card(planner: Planner, situation: str) -> LanguageScenario | None:
    language = planner.record.preferences.course
    return await planner.ask(
        "scenario",
        {"language": language, "learner_text": situation},
        ScenarioProposal,
        lambda p: _card(planner, p, situation),
        tools=True,
    )


def _card(planner: Planner, proposal: ScenarioProposal, situation: str) -> LanguageScenario:
    guards.require(2 <= len(proposal.steps) <= 5, "Write 2 to 5 steps.")
    language, taught = planner.record.preferences.course, set[str]()
    steps = [_step(planner, step, index, len(proposal.steps), taught) for index, step in enumerate(proposal.steps)]
    texts = {
        "title": proposal.title,
        "learner": proposal.learner_role,
        "partner": proposal.partner_role,
        "goal": proposal.goal,
    }
    name = f"own-{digest(situation.lower(), 8)}"
    endings = {
        "done": {"success": True, "says": _line(planner, proposal.success, language), "note": "You reached your goal."},
        "failed": {
            "success": False,
            "says": _line(planner, proposal.failure, language),
            "note": "It did not work out this time.",
        },
    }
    try:
        fields = {key: guards.english(planner, text, 140, role_play=True) for key, text in texts.items()}
        return LanguageScenario.model_validate(
            fields | {"id": name, "language": language, "level": 3, "setting": name, "steps": steps, "endings": endings}
        )
    except ValidationError as error:
        raise Rejected(first_problem(error)) from None


def _step(planner: Planner, step: ProposedStep, index: int, count: int, taught: set[str]) -> dict[str, object]:
    record, language = planner.record, planner.record.preferences.course
    answer, *others = (
        _line(planner, Speech(text=text, english="-"), language).text for text in (step.answer, *step.other_answers[:8])
    )
    new = {word.hanzi for word in load.new_words(record, answer)} - taught
    guards.require(
        len(new) <= load.MAX_NEW_WORDS,
        f"Step {index + 1} brings too many new words ({' '.join(new)}); the limit is two.",
    )
    taught |= new
    task, hint = (guards.english(planner, text, 140, role_play=True) for text in (step.task, step.hint))
    guards.require(
        not gives_away(record.lexicon, f"{task} {hint}", [answer]),
        f"Step {index + 1}'s task or hint contains the answer.",
    )
    points = sorted((library.grammar()[slug] for slug in forms_in(answer)), key=lambda point: -point.level)
    last = index == count - 1
    return {
        "id": f"step{index}",
        "says": [_line(planner, step.partner_says, language)],
        "task": task,
        "answer": answer,
        "hint": hint,
        "accept": ["*" + re.sub(r"[^\w\s']", "", text) + "*" for text in (answer, *others)],
        "grammar": points[0].id if points else "",
        "next": "done" if last else f"step{index + 1}",
        "stuck": "failed" if last else "",
    }
