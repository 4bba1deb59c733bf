"""The English lesson's topics, wording and persona. An operator's file of the same name replaces a shipped one."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from engine.content.library import overridden, toml_files
from engine.content.loading import Content, load, read_text
from engine.ids import word_id
from engine.lexicon.words import Word

Lines = Annotated[list[str], Field(min_length=1)]


class TopicWord(Content):
    """A word that a topic teaches."""

    word: str
    definition: str
    example: str
    question: str

    def as_word(self, topic: str = "") -> Word:
        return Word(word_id(self.word), self.word, "", self.definition, topic=topic)


class Topic(Content):
    """A subject for a lesson, with its questions at three depths."""

    id: str
    title: str
    audience: Literal["all", "adults"] = "all"
    keywords: list[str] = []
    intro: str
    homework: str
    easy: Lines
    deeper: Lines
    deepest: Lines
    words: list[TopicWord] = Field(min_length=2)

    def questions(self, depth: int) -> list[str]:
        return (self.easy, self.deeper, self.deepest)[depth]


class FollowUp(Content):
    """One way of asking for more."""

    name: str
    purpose: str
    with_subject: Lines
    plain: Lines


class FollowUps(Content):
    """The file of follow-up patterns."""

    patterns: list[FollowUp] = Field(min_length=1)


class Talk(Content):
    """The lesson's stock phrases."""

    greetings: Lines
    warm_ups: Lines
    acknowledgements: Lines
    glad: Lines
    sympathy: Lines
    encouragements: Lines
    topic_changes: Lines
    asked_back: Lines
    back_to_english: Lines
    recasts: Lines
    wrap_ups: Lines
    goodbyes: Lines


@cache
def topics(own: Path | None = None) -> dict[str, Topic]:
    return {path.stem: load(path, Topic) for path in toml_files("topics", own)}


@cache
def all_words() -> list[Word]:
    return [word.as_word(topic.id) for topic in topics().values() for word in topic.words]


@cache
def follow_ups(own: Path | None) -> list[FollowUp]:
    return load(overridden("lesson/follow_ups.toml", own), FollowUps).patterns


@cache
def talk(own: Path | None) -> Talk:
    return load(overridden("lesson/talk.toml", own), Talk)


@cache
def persona(own: Path | None) -> str:
    return "\n\n".join(read_text(overridden(f"lesson/{name}.md", own)).strip() for name in ("persona", "rules"))


class Answers(Content):
    """What a lesson can explain with no model."""

    # By the two words, with a space between them.
    pairs: dict[str, str]
    # A meaning and an example.
    phrases: dict[str, tuple[str, str]]


@cache
def answers(own: Path | None) -> Answers:
    return load(overridden("lesson/answers.toml", own), Answers)
