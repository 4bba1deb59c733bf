"""The built-in lesson: which topic, and which question next. No question is asked twice."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from pydantic import BaseModel

from bot.features.lesson.speech import word_count
from bot.features.lesson.subjects import subject_of
from engine.content import lessons
from engine.content.lessons import Topic
from engine.content.patterns import normalise
from engine.store.learners import Preferences
from engine.store.lessons import Summary
from engine.wording import tr

ANY_SUBJECT = "hobbies"
DEEPEST = 2
_STARTERS = [
    (r"what(?: is|'s) your ([a-z ]+?)(?:,|\?| and )", "My {} is"),
    (r"\b(?:what|which|where|when|who)\b[a-z ]* would you ([a-z]+(?: to [a-z]+)?)", "I would {}"),
    (r"\b(?:what|which|where|when|who)\b[a-z ]* do you (?!think)((?:usually |often )?[a-z]+(?: to [a-z]+)?)", "I {}"),
    (r"\bhow (?:do|did) you feel", "I feel"),
    (r"^why\b", "I think it is because"),
]


class Move(NamedTuple):
    """The tutor's next question."""

    question: str
    # It asks for the pupil's own thoughts, so that the first words of an answer can be offered.
    is_open: bool = True
    # What must be said before it.
    lead: str = ""


def is_about(topic: Topic, wish: str) -> bool:
    """Every word must be the topic's: "RC planes" are no part of travel, though planes are. No wish fits any topic."""
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", wish.lower())} - {"the", "your", "and", "some"}
    own = re.findall("[a-z]+", f"{topic.id} {topic.title}".lower())
    return words <= {word.removesuffix("s") for word in own}


class Script(BaseModel):
    """What one lesson has used so far."""

    topic: str = ""
    # The depth reached in each of this lesson's topics.
    topics: dict[str, int] = {}
    asked: list[str] = []
    # The follow-up patterns that are still to come round.
    rotation: list[str] = []
    subjects: list[str] = []
    # The latest stock phrases.
    said: list[str] = []
    # The tutor has said more than its share, so short questions come first.
    is_brief: bool = False

    def is_new(self, question: str) -> bool:
        """A remark before the question does not make it another one."""
        return normalise(re.split(r"[.!] ", question)[-1]) not in self.asked

    def note(self, question: str) -> None:
        self.asked.append(normalise(question))

    def fresh(self, questions: Iterable[str], rng: Random) -> str:
        left = [question for question in questions if self.is_new(question)]
        if self.is_brief:
            left = sorted(left, key=word_count)[: (len(left) + 2) // 3]
        return rng.choice(left) if left else ""

    def phrase(self, options: Sequence[str], rng: Random) -> str:
        """A stock phrase that has not been used lately."""
        chosen = rng.choice([option for option in options if option not in self.said] or options)
        self.said = [*self.said, chosen][-12:]
        return chosen

    def open_topic(
        self, own: Path | None, profile: Preferences, earlier: Sequence[Summary], rng: Random, wish: str = ""
    ) -> Topic:
        """An unused topic if there is one; a topic returns only with deeper questions."""
        reached = {topic: depth for summary in earlier for topic, depth in summary.topics.items()}
        fitting = [topic for topic in lessons.topics(own).values() if topic.audience == "all" or profile.is_adult]
        liked = " ".join([*profile.interests, profile.needs]).lower()

        def order(topic: Topic) -> tuple[bool, bool, bool, int, float]:
            wished = bool(wish) and is_about(topic, wish)
            liking = int(any(keyword in liked for keyword in topic.keywords))
            if wish and topic.id == ANY_SUBJECT:
                # The pupil's own subject borrows its new words from the topic that suits any pastime.
                liking = 2
            is_current = topic.id == self.topic
            return not wished, is_current, topic.id in self.topics, reached.get(topic.id, -1), rng.random() - liking

        topic = min(fitting, key=order)
        self.topic = topic.id
        self.topics.setdefault(topic.id, min(DEEPEST, reached.get(topic.id, -1) + 1))
        return topic

    def topic_question(self, topic: Topic, depth: int, rng: Random) -> str:
        for level in range(max(depth, self.topics[topic.id]), DEEPEST + 1):
            if question := self.fresh(topic.questions(level), rng):
                self.topics[topic.id] = level
                return question
        return ""

    def follow_up(
        self, own: Path | None, text: str, keywords: Sequence[str], rng: Random, plain: bool = True
    ) -> Move | None:
        """The next pattern in the rotation. Without `plain`, only if the learner gave something to pick up."""
        patterns = {pattern.name: pattern for pattern in lessons.follow_ups(own)}
        subject = subject_of(text, keywords, self.subjects)
        self.rotation = [name for name in self.rotation if name in patterns] or list(patterns)
        pattern = patterns[self.rotation[0]]
        question = ""
        if subject:
            question = self.fresh([template.replace("{subject}", subject) for template in pattern.with_subject], rng)
        if plain and not question:
            question = self.fresh(pattern.plain, rng)
        if not question:
            return None
        self.rotation = self.rotation[1:]
        self.subjects = [*self.subjects, subject]
        return Move(question)

    def question_on(self, own: Path | None, subject: str, rng: Random) -> str:
        templates = [template for pattern in lessons.follow_ups(own) for template in pattern.with_subject]
        fitting = [
            template for template in templates if not re.search("(?i)mention|say that|made you|got you", template)
        ]
        return self.fresh([template.replace("{subject}", subject) for template in fitting], rng)

    def last_resort(self, own: Path | None, rng: Random) -> Move:
        easy = []
        for topic in lessons.topics(own).values():
            if topic.audience == "all":
                easy += [*topic.easy, *topic.deeper]
        question = self.fresh(easy, rng) or tr("What else would you like to talk about?")
        return Move(question)


def starter_for(question: str) -> str:
    """The first words of an answer to it."""
    for pattern, starter in _STARTERS:
        if found := re.search(pattern, question.lower()):
            return starter.format(*found.groups())
    return "I think"
