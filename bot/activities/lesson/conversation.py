"""The thread of a lesson: what has been covered, and the tutor's next move."""

import re

from pydantic import BaseModel

from bot.activities.lesson import notes
from bot.activities.lesson.clock import Clock
from bot.activities.turn import Turn
from bot.orchestrator.lesson.script import DEEPEST, Move, Script
from bot.orchestrator.lesson.speech import word_count
from bot.views import lessons as lesson_views
from engine.checking.findings import Finding
from engine.content import lessons as content
from engine.content.lessons import Topic
from engine.scheduling import cards, reviews
from engine.skills import states
from engine.store import lessons
from engine.store.lessons import Summary

SHORT_ANSWER_WORDS, SHORT_ANSWERS_TO_CHANGE = 4, 3
RECAST_EVERY = 3
RETEST_AFTER_TURNS, MOST_RETESTS = 3, 3
SYMPATHY_WORDS = 4
WORDS_AT = (0.1, 0.35, 0.6)
_BAD_NEWS = re.compile(
    r"(?i)(?<!not )(?<!n't )\b(?:i(?: am|'m| was| feel| felt)|it(?: is|'s| was)) (?:very |so |really |a bit"
    r" )?(tired|sad|sick|ill|worried|nervous|terrible|awful|upset|bad|unhappy|angry|scared|stressed)\b"
)
_GOOD_NEWS = re.compile(
    r"(?i)\b(?:i(?: am|'m| was| feel| felt)|it(?: is|'s| was)) (?:very |so |really"
    r" )?(happy|excited|great|wonderful|fun|amazing|proud)\b|\b(we|i) won\b(?!')"
)


class Conversation(BaseModel):
    """`at_ease` counts full answers in a row, without which questions get no deeper.

    `quotes` and `shortest` keep the turn number beside the words, so that a corrected transcript can be forgotten.
    """

    script: Script = Script()
    turns: int = 0
    short_run: int = 0
    at_ease: int = 0
    last_recast: int = -9
    followed_up: bool = False
    summed_up: bool = False
    words: list[str] = []
    slips: list[notes.Slip] = []
    retesting: int | None = None
    quotes: list[tuple[int, str]] = []
    shortest: list[tuple[int, str]] = []

    def earlier(self, turn: Turn) -> list[Summary]:
        return [lesson.summary for lesson in lessons.history(turn.record) if lesson.summary]

    @property
    def may_recast(self) -> bool:
        return self.turns - self.last_recast >= RECAST_EVERY

    def take_retest(self) -> notes.Slip | None:
        """The slip that the last question asked about."""
        index, self.retesting = self.retesting, None
        return None if index is None else self.slips[index]

    def observe(self, text: str, findings: list[Finding]) -> None:
        self.short_run = self.short_run + 1 if word_count(text) <= SHORT_ANSWER_WORDS else 0
        self.at_ease = 0 if self.short_run else self.at_ease + 1
        self.quotes = sorted(
            [*self.quotes, (self.turns, notes.quotable(text, findings))], key=lambda quote: -notes.merit(quote[1])
        )[:2]
        if not text.rstrip().endswith("?") and (opening := " ".join(notes.speakable(text).split()[:10])):
            self.shortest = sorted([*self.shortest, (self.turns, opening)], key=lambda quote: word_count(quote[1]))[:2]

    def forget_turn(self) -> None:
        self.quotes, self.shortest = (
            [quote for quote in kept if quote[0] != self.turns] for kept in (self.quotes, self.shortest)
        )
        self.slips, self.last_recast = [slip for slip in self.slips if slip.turn != self.turns], -9

    def reaction(self, turn: Turn, text: str, room: int) -> str:
        """A few words before the question, if the learner's share of the talk leaves room for them."""
        wording = content.talk(turn.services.content_dir)
        if re.search(r"(?i)\b(what|how|why|do|does|can|is|are|and)\b[^.!?]*\?\s*$", text):
            return (
                self.script.phrase(wording.asked_back, turn.rng)
                if re.search(r"(?i)\b(do you|and you|about you|your)\b", text)
                else "I can't answer that one here."
            )
        if _BAD_NEWS.search(text):
            options, room = wording.sympathy, room + SYMPATHY_WORDS
        elif self.short_run == SHORT_ANSWERS_TO_CHANGE - 1:
            options = wording.encouragements
        else:
            options = wording.glad if _GOOD_NEWS.search(text) else wording.acknowledgements
        fitting = [option for option in options if word_count(option) <= room]
        return self.script.phrase(fitting, turn.rng) if fitting else ""

    def next_move(self, turn: Turn, clock: Clock, text: str, wish: str | None, busy: bool) -> Move:
        """A move with no purpose is said as written.

        When `busy`, the turn already has something to say, and takes on no more.
        """
        own, times = turn.services.content_dir, turn.services.lesson_times
        phase, wording = clock.phase(times), content.talk(own)
        if phase == "main":
            return self._main_move(turn, clock.through_main(times), text, wish, busy)
        if phase == "wrap-up" and not self.summed_up:
            self.summed_up = True
            return Move(self.script.fresh(wording.wrap_ups, turn.rng), "", self._summing_up(turn, clock))
        follow_up = (
            None
            if self.followed_up or phase == "wrap-up"
            else self.script.follow_up(own, text, [], turn.rng, plain=False)
        )
        self.followed_up = follow_up is not None
        question = self.script.fresh(wording.warm_ups if phase == "warm-up" else wording.wrap_ups, turn.rng)
        purpose = "ask an easy question about their day or week" if phase == "warm-up" else "look back on today's talk"
        return follow_up or (Move(question, purpose) if question else self.script.last_resort(own, turn.rng))

    def _summing_up(self, turn: Turn, clock: Clock) -> str:
        """The best quotes are kept for the closing summary, where there are others to use here."""
        commonest = notes.commonest(self.slips)
        others = {
            "quotes": [quote for quote in self.quotes[1:] if quote[1]] or self.quotes,
            "shortest": self.shortest[-1:],
            "slips": [slip for slip in self.slips if slip is not commonest] or self.slips,
        }
        topics = content.topics(turn.services.content_dir)
        titles = [topics[name].title for name in self.script.topics if name in topics]
        return lesson_views.summing_up(self.model_copy(update=others).summary(turn, clock), titles)

    def _topic(self, turn: Turn) -> Topic | None:
        return content.topics(turn.services.content_dir).get(self.script.topic)

    def _main_move(self, turn: Turn, progress: float, text: str, wish: str | None, busy: bool) -> Move:
        own, topic = turn.services.content_dir, self._topic(turn)
        if topic is None or wish is not None or self.short_run >= SHORT_ANSWERS_TO_CHANGE:
            return self._new_topic(turn, wish or "")
        if move := self._new_word(turn, topic, progress, busy) or (None if busy else self._retest()):
            self.followed_up = False
            return move
        if not self.followed_up and (
            move := self.script.follow_up(own, text, topic.keywords, turn.rng, plain=word_count(text) > 7)
        ):
            self.followed_up = True
            return move
        self.followed_up = False
        question = self.script.topic_question(topic, min(DEEPEST, int(progress * 3), self.at_ease // 2), turn.rng)
        return (
            Move(question, f"go deeper into {topic.title}")
            if question
            else self.script.follow_up(own, text, topic.keywords, turn.rng) or self._new_topic(turn)
        )

    def _new_topic(self, turn: Turn, wish: str = "") -> Move:
        own = turn.services.content_dir
        change = self.script.phrase(content.talk(own).topic_changes, turn.rng) if self.script.topic else ""
        topic = self.script.open_topic(own, turn.preferences, self.earlier(turn), turn.rng, wish)
        self.short_run, self.followed_up = 0, False
        question = self.script.topic_question(topic, 0, turn.rng) or self.script.last_resort(own, turn.rng).question
        return Move(question, "", f"{change} {topic.intro}".strip())

    def _new_word(self, turn: Turn, topic: Topic, progress: float, busy: bool) -> Move | None:
        """A word that is overdue is taught even on a busy turn, so that every lesson has two."""
        if len(self.words) == len(WORDS_AT) or progress < WORDS_AT[len(self.words)] + 0.25 * busy:
            return None
        unused = [w for w in topic.words if w.word not in self.words and self.script.is_new(w.question)]
        entry = min(unused, key=lambda w: cards.get(turn.record, w.as_word().id) is not None, default=None)
        if entry is None:
            return None
        self.words.append(entry.word)
        turn.write(reviews.add, entry.as_word(), topic.title)
        turn.write(states.mark_seen, entry.as_word().id)
        return Move(entry.question, "", f'A new word: "{entry.word}" means {entry.definition}.')

    def _retest(self) -> Move | None:
        due = (
            index
            for index, slip in enumerate(self.slips)
            if not slip.retested and self.turns - slip.turn >= RETEST_AFTER_TURNS
        )
        index = next(due, None)
        if (
            index is None
            or self.turns - self.last_recast < 2
            or sum(slip.retested for slip in self.slips) >= MOST_RETESTS
        ):
            return None
        self.slips[index].retested, self.last_recast = True, self.turns
        question = f'Earlier you said "{self.slips[index].wrong}", so how could you say that better?'
        self.retesting = index if self.script.is_new(question) else None
        return Move(question, "") if self.retesting is not None else None

    def summary(self, turn: Turn, clock: Clock) -> Summary:
        topic, shortest = self._topic(turn), self.shortest[0][1] if self.shortest else ""
        return Summary(
            minutes=int(clock.minute),
            topics=self.script.topics,
            shares=clock.shares(),
            words=self.words,
            strength=notes.strength(self.quotes[0][1] if self.quotes else "", shortest),
            improve=notes.to_improve(self.slips, shortest),
            homework=topic.homework if topic else "Say three sentences about your day, out loud.",
        )
