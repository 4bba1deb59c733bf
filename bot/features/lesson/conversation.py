"""The thread of a lesson: what has been covered, and what it comes to."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from bot.features.lesson import focus, notes
from bot.features.lesson.clock import Clock
from bot.features.lesson.leading import TutorLine
from bot.features.lesson.script import Script
from bot.features.lesson.speech import word_count
from bot.features.lesson.wrap_up import WrapUp
from bot.kernel.turn import Turn
from bot.orchestrator.planner import Planner
from engine import courses
from engine.checking.findings import Finding
from engine.content import lessons as content
from engine.content.lessons import Topic
from engine.delivery import Delivery, together
from engine.lexicon.words import Word
from engine.scheduling import reviews
from engine.skills import states
from engine.store import lessons
from engine.store.lessons import Focus, Summary
from engine.wording import tr

SHORT_ANSWER_WORDS = 4
OPENING_WORDS = 10
QUOTES_KEPT = 2
SUGGESTIONS_KEPT = 2
RECAST_EVERY = 3
LONG_AGO = -9
RETEST_AFTER_TURNS = 3
QUESTIONS_ON_OWN_SUBJECT = 6


class Quote(NamedTuple):
    """Words of the learner's. The turn's number lets a corrected transcript be forgotten."""

    turn: int
    text: str


def planner_for(turn: Turn) -> Planner:
    """A learner of either course may take a lesson."""
    return replace(turn.planner, own_course=courses.ENGLISH)


class Conversation(BaseModel):
    """What a lesson remembers of its talk."""

    script: Script = Script()
    turns: int = 0
    # Short answers in a row.
    short_run: int = 0
    # Full answers in a row, without which questions get no deeper.
    at_ease: int = 0
    last_recast: int = LONG_AGO
    followed_up: bool = False
    summed_up: bool = False
    words: list[str] = []
    slips: list[notes.Slip] = []
    # The place in `slips` of the one that the last question asked about.
    retesting: int | None = None
    # The best things said, and the shortest.
    quotes: list[Quote] = []
    shortest: list[Quote] = []
    # A subject that the pupil named and no shipped topic covers, and how many more questions it gets.
    own_subject: str = ""
    own_questions_left: int = 0
    # The topic that the lesson was started with.
    topic_set: str = ""
    # The new words that the pupil has used, and those that they were asked again to use.
    words_used: list[str] = []
    words_asked_again: list[str] = []
    # A model's corrections, as they were said, and its wrap-up.
    suggestions: list[str] = []
    model_was_asked: bool = False
    written: WrapUp | None = None
    # The subjects of their own that the pupil has talked about.
    interests: list[str] = []
    asked_for: list[str] = []
    # How often each family of error has come up, recast or not, in how many full answers.
    errors: dict[str, int] = {}
    full_answers: int = 0
    # Each voice note.
    notes_heard: list[Delivery] = []

    def earlier(self, turn: Turn) -> list[Summary]:
        return [lesson.summary for lesson in lessons.history(turn.record) if lesson.summary]

    def working_on(self, turn: Turn) -> Focus | None:
        return focus.current(self.earlier(turn))

    def count_errors(self, findings: list[Finding]) -> None:
        for family in filter(None, map(focus.family_of, findings)):
            self.errors[family] = self.errors.get(family, 0) + 1

    def keep_asked_for(self, turn: Turn, word: Word) -> None:
        if word.hanzi not in (*self.words, *self.asked_for):
            self.asked_for.append(word.hanzi)
            turn.write(reviews.add, word)

    @property
    def may_recast(self) -> bool:
        return self.turns - self.last_recast >= RECAST_EVERY

    def take_retest(self) -> notes.Slip | None:
        """The slip that the last question asked about."""
        if self.retesting is None:
            return None
        slip = self.slips[self.retesting]
        self.retesting = None
        return slip

    def is_retried_in(self, text: str) -> bool:
        """The slip that was asked for may itself have been in a question."""
        return self.retesting is not None and self.slips[self.retesting].right.lower() in text.lower()

    def count_length(self, text: str) -> None:
        if word_count(text) <= SHORT_ANSWER_WORDS:
            self.short_run += 1
            self.at_ease = 0
        else:
            self.short_run = 0
            self.at_ease += 1
            self.full_answers += 1

    def observe(self, text: str, findings: list[Finding]) -> None:
        """Count a turn whose words are sure, and keep it if it is worth quoting."""
        self.count_length(text)
        quotes = [*self.quotes, Quote(self.turns, notes.quotable(text, findings))]
        self.quotes = sorted(quotes, key=lambda quote: -notes.merit(quote.text))[:QUOTES_KEPT]
        opening = " ".join(notes.speakable(text).split()[:OPENING_WORDS])
        if opening and "?" not in text:
            answers = [*self.shortest, Quote(self.turns, opening)]
            self.shortest = sorted(answers, key=lambda quote: word_count(quote.text))[:QUOTES_KEPT]

    def forget_turn(self) -> None:
        self.quotes = [quote for quote in self.quotes if quote.turn != self.turns]
        self.shortest = [quote for quote in self.shortest if quote.turn != self.turns]
        self.slips = [slip for slip in self.slips if slip.turn != self.turns]
        self.last_recast = LONG_AGO

    def take_in(self, turn: Turn, line: TutorLine) -> None:
        """Keep the words that a model has taught, and the subject that it has taken up."""
        for word in line.words:
            self.teach(turn, word, self.own_subject)
        if line.subject:
            self.own_subject = line.subject
            self.own_questions_left = QUESTIONS_ON_OWN_SUBJECT
            self.interests = list(dict.fromkeys([*self.interests, line.subject]))

    def teach(self, turn: Turn, word: Word, category: str = "") -> None:
        if word.hanzi not in self.words:
            self.words.append(word.hanzi)
            turn.write(reviews.add, word, category)
            turn.write(states.mark_seen, word.id)

    def topic(self, turn: Turn) -> Topic | None:
        return content.topics(turn.services.content_dir).get(self.script.topic)

    def summary(self, turn: Turn, clock: Clock) -> Summary:
        topic = self.topic(turn)
        best = self.quotes[0].text if self.quotes else ""
        shortest = self.shortest[0].text if self.shortest else ""
        followed = focus.after_a_lesson(self.working_on(turn), self.errors, self.full_answers)
        rule = followed.rule if followed else ""
        summary = Summary(
            minutes=int(clock.minute),
            topics=self.script.topics,
            shares=clock.shares(),
            words=self.words,
            strength=notes.strength(best, shortest),
            improve=notes.to_improve(self.slips, shortest, rule),
            homework=topic.homework if topic else tr("Say three sentences about your day, out loud."),
            suggestions=self.suggestions[-SUGGESTIONS_KEPT:],
            set_topic=self.topic_set,
            interests=self.interests,
            asked_for=self.asked_for,
            delivery=together(self.notes_heard),
            focus=followed,
        )
        if self.own_subject:
            summary.homework = tr("Say five sentences about {subject}, out loud.", subject=self.own_subject)
        if self.written:
            # Only an error that recurs, and that a rule has shown, is worth more than a model's advice.
            recurs = any(slip.rule == rule and not slip.mended for slip in self.slips)
            summary = summary.model_copy(update=self.written.model_dump(exclude={"improve"} if recurs else set()))
        return summary
