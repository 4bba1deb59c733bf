"""Choosing among the shipped scenarios."""

import math
import re

from pydantic import BaseModel

from bot.orchestrator.planner import Planner
from engine.content import library
from engine.content.scenarios import LanguageScenario, in_language
from engine.courses.course import Feature
from engine.ids import grammar_id
from engine.lexicon import topics
from engine.lexicon.words import has_han
from engine.practice import claims, load
from engine.store import events


class Speech(BaseModel):
    """A line and its English."""

    text: str
    english: str


def cards_for(planner: Planner) -> list[LanguageScenario]:
    """The scenarios of the learner's course."""
    scenarios = library.scenarios(planner.content_dir).values()
    return [scenario for scenario in scenarios if scenario.language == planner.course.code]


def named_card(planner: Planner, name: str) -> LanguageScenario | None:
    """The shipped scenario of exactly this id or title."""
    names = {name.lower(), re.sub("^(?:an?|the) ", "", name.lower())}
    return next((card for card in cards_for(planner) if names & {card.id, card.title.lower()}), None)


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
    # One that was started and left counts too.
    played = [facts["scenario"] for facts in events.served(record, "scenario", 12) if "scenario" in facts]
    to_retest = {claim.skill_id for claim in claims.due(record, planner.course.code)}
    level = load.level_reached(record) if Feature.LEVELS in planner.course.features else 0

    def least_cost(scenario: LanguageScenario) -> float:
        """Before its new words, which take far longer to count."""
        cost = scenario.level + 10 * max(0, level - scenario.level)
        cost -= 6 * planner.wish.harder_by * scenario.level + planner.wish.longer_by * len(scenario.steps)
        if scenario.id in played:
            cost += 24 - 2 * played.index(scenario.id)
        if any(grammar_id(step.grammar) in to_retest for step in scenario.steps):
            cost -= 5
        if not played and level <= 1 and scenario.id == "greetings":
            cost -= 9
        return cost

    scenarios = cards_for(planner)
    costs: dict[str, float] = {}
    for scenario in sorted(scenarios, key=least_cost):
        at_least = least_cost(scenario)
        if at_least > min(costs.values(), default=math.inf):
            break
        costs[scenario.id] = at_least + len(load.new_words(record, model_answers(scenario)))
    return min(scenarios, key=lambda scenario: costs.get(scenario.id, math.inf))


def model_answers(scenario: LanguageScenario) -> str:
    """All that the learner is meant to say, in the first of each variation."""
    values = {name: options[0] for name, options in scenario.variations.items()}
    return "。".join(in_language(step.answer, values) for step in scenario.steps)
