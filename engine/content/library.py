"""The shipped Mandarin content and an operator's scenarios, each read on first use."""

import re
from functools import cache, partial
from pathlib import Path

from engine.content.articles import Article
from engine.content.grammar import GrammarFile, GrammarPoint
from engine.content.loading import load
from engine.content.papers import Paper
from engine.content.scenarios import LanguageScenario
from engine.content.stories import StoryTemplate
from engine.errors import InvalidArgument
from engine.files import shipped
from engine.lexicon.words import HAN_RUN, has_han

TOPICS = (
    "food family people school work travel places shopping time numbers weather nature animals health home clothes"
    " hobbies sport feelings technology greetings"
).split()


def toml_files(name: str, own: Path | None = None) -> list[Path]:
    """The shipped files of a folder; an operator's file of the same name takes a shipped one's place."""
    by_name = {}
    for root in filter(None, [shipped("assets"), own]):
        for path in sorted((root / name).glob("[!.]*.toml")):
            by_name[path.name] = path
    return list(by_name.values())


def overridden(name: str, own: Path | None) -> Path:
    return own / name if own and (own / name).is_file() else shipped("assets") / name


@cache
def grammar() -> dict[str, GrammarPoint]:
    return {point.id: point for path in toml_files("grammar") for point in load(path, GrammarFile).point}


@cache
def grammar_by_item() -> dict[str, GrammarPoint]:
    return {point.item: point for point in grammar().values()}


@cache
def stories() -> list[StoryTemplate]:
    return [load(path, StoryTemplate) for path in toml_files("stories")]


@cache
def starters() -> list[StoryTemplate]:
    """Stories for the first days, in the order in which the course brings their words."""
    return [load(path, StoryTemplate) for path in toml_files("starters")]


@cache
def articles() -> dict[str, Article]:
    found = sorted((load(path, Article) for path in toml_files("articles")), key=lambda article: article.level)
    return {article.id: article for article in found}


@cache
def paper(level: int) -> Paper:
    return load(shipped("assets") / "papers" / f"hsk{level}.toml", Paper)


@cache
def _scenario(path: Path) -> LanguageScenario:
    card = load(path, LanguageScenario)
    for index, step in enumerate(card.steps):
        if step.grammar and step.grammar not in grammar():
            raise InvalidArgument(f"{path}: steps.{index}.grammar: there is no grammar point called {step.grammar!r}")
    return card


@cache
def scenarios(own: Path | None = None) -> dict[str, LanguageScenario]:
    cards = sorted(map(_scenario, toml_files("scenarios", own)), key=lambda card: (card.level, card.id != "greetings"))
    return {card.id: card for card in cards}


def find_grammar(query: str) -> list[GrammarPoint]:
    """Points for an id, a Chinese word or some English, the best first."""
    query = query.strip().lower()
    if query in grammar():
        return [grammar()[query]]
    score = partial(_chinese_score if has_han(query) else _english_score, query)
    return sorted(filter(score, grammar().values()), key=lambda point: -score(point))


def _chinese_score(query: str, point: GrammarPoint) -> float:
    words = HAN_RUN.findall(query)
    score = 0.5 if any(word in point.form for word in words) else 0.0
    for word in words:
        if word in point.keywords:
            score += 2 if word == point.keywords[0] else 1
    return score


def _english_score(query: str, point: GrammarPoint) -> float:
    words = " ".join(re.findall("[a-z']+", query))
    named = [keyword for keyword in point.keywords if re.search(rf"\b{re.escape(keyword.lower())}s?\b", words)]
    score = sum(len(keyword.split()) for keyword in named)
    if query == point.title.lower():
        score += 2
    if words == point.id.split("-")[0]:
        score += 1
    return score


def find_topic(text: str) -> str:
    """The first of TOPICS that the text names, or nothing."""
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())}
    for topic in TOPICS:
        if words & {topic.removesuffix("s"), *_TOPIC_WORDS.get(topic, "").split()}:
            return topic
    return ""


_TOPIC_WORDS = {
    "food": "eat eating drink fruit restaurant cooking meal",
    "family": "parent relative",
    "people": "friend person",
    "school": "study student classroom",
    "work": "job office",
    "travel": "trip holiday transport travelling",
    "places": "city town direction",
    "shopping": "shop money buying",
    "time": "date day",
    "animals": "pet cat dog panda",
    "health": "body doctor",
    "home": "house furniture",
    "clothes": "clothing",
    "hobbies": "hobby music game film",
    "sport": "football exercise",
    "feelings": "emotion",
    "technology": "computer phone",
}
