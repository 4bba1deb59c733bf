"""The shipped Mandarin content and an operator's scenarios, each read on first use."""

import re
from functools import cache
from pathlib import Path

from engine.content.grammar import GrammarFile, GrammarPoint
from engine.content.loading import load
from engine.content.scenarios import LanguageScenario
from engine.content.stories import StoryTemplate
from engine.errors import InvalidArgument
from engine.files import shipped
from engine.lexicon.words import HAN_RUN

TOPICS = (
    "food family people school work travel places shopping time numbers weather nature animals health home clothes"
    " hobbies sport feelings technology greetings"
).split()


def toml_files(name: str, own: Path | None = None) -> list[Path]:
    """The shipped files of a folder; an operator's file of the same name takes a shipped one's place."""
    folders = [shipped("assets") / name, *([own / name] if own else [])]
    return list({path.name: path for folder in folders for path in sorted(folder.glob("[!.]*.toml"))}.values())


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
    chinese, english = HAN_RUN.findall(query), " " + " ".join(re.findall("[a-z']+", query)) + " "

    def score(point: GrammarPoint) -> float:
        keywords = [keyword.lower() for keyword in point.keywords]
        if chinese:
            return sum(2 if word == keywords[0] else word in keywords for word in chinese) + 0.5 * any(
                word in point.form for word in chinese
            )
        named = 2 * (query == point.title.lower()) + (english.strip() == point.id.split("-")[0])
        return named + sum(len(keyword.split()) for keyword in keywords if f" {keyword} " in english)

    return sorted((point for point in grammar().values() if score(point)), key=lambda point: -score(point))


def find_topic(text: str) -> str:
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())}
    return next(
        (topic for topic in TOPICS if words & {topic.removesuffix("s"), *_TOPIC_WORDS.get(topic, "").split()}), ""
    )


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
