"""The thread of a lesson: what has been covered, and the tutor's next move."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel

from bot.features.lesson import focus, notes
from bot.features.lesson.clock import Clock
from bot.features.lesson.leading import TutorLine
from bot.features.lesson.script import DEEPEST, Move, Script, is_about
from bot.features.lesson.speech import word_count
from bot.features.lesson.wrap_up import WrapUp
from bot.kernel.turn import Turn
from bot.orchestrator.planner import Planner
from bot.views import lessons as lesson_views
from engine import courses
from engine.checking.findings import Finding
from engine.content import lessons as content
from engine.content.lessons import Topic
from engine.delivery import Delivery, together
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.skills import states
from engine.spans import joined, styled
from engine.store import lessons
from engine.store.lessons import Focus, Summary
from engine.wording import later, tr

SHORT_ANSWER_WORDS = 4
SHORT_ANSWERS_TO_CHANGE = 3
FULL_ANSWER_WORDS = 8
OPENING_WORDS = 10
QUOTES_KEPT = 2
SUGGESTIONS_KEPT = 2
FOCUS_EVERY = 4
RECAST_EVERY = 3
LONG_AGO = -9
RETEST_AFTER_TURNS = 3
MOST_RETESTS = 3
SYMPATHY_WORDS = 7
# How far through the main phase each new word is due, and how much later it is taught even on a busy turn.
WORDS_AT = (0.1, 0.35, 0.6)
OVERDUE_AFTER = 0.25
LAST_WORDS_FROM = 0.75
FEWEST_NEW_WORDS = 2
QUESTIONS_ON_OWN_SUBJECT = 6
_ASKING_FOR_A_WORD = (
    later('How would you use "{word}"?'),
    later('What sentence can you make with "{word}"?'),
    later('What could you tell a friend, using "{word}"?'),
)
_FEELS = r"\b(?:i(?: am|'m| was| feel| felt)|it(?: is|'s| was))"
_BAD = "tired|sad|sick|ill|worried|nervous|terrible|awful|upset|bad|unhappy|angry|scared|stressed"
_GOOD = "happy|excited|great|wonderful|fun|amazing|proud"
_BAD_NEWS = re.compile(rf"(?i)(?<!not )(?<!n't ){_FEELS} (?:very |so |really |a bit )?({_BAD})\b")
_GOOD_NEWS = re.compile(rf"(?i){_FEELS} (?:very |so |really )?({_GOOD})\b|\b(we|i) won\b(?!')")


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

    def observe(self, text: str, findings: list[Finding]) -> None:
        if word_count(text) <= SHORT_ANSWER_WORDS:
            self.short_run += 1
            self.at_ease = 0
        else:
            self.short_run = 0
            self.at_ease += 1
            self.full_answers += 1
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

    def reaction(self, turn: Turn, text: str, room: int) -> str:
        """A few words before the question, if the learner's share of the talk leaves room for them."""
        stock = content.talk(turn.services.content_dir)

        if _BAD_NEWS.search(text):
            options = stock.sympathy
            room = max(0, room) + SYMPATHY_WORDS
        elif self.short_run == SHORT_ANSWERS_TO_CHANGE - 1:
            options = stock.encouragements
        elif _GOOD_NEWS.search(text):
            options = stock.glad
        else:
            options = stock.acknowledgements
        fitting = [option for option in options if word_count(option) <= room]
        return self.script.phrase(fitting, turn.rng) if fitting else ""

    def direction(self, turn: Turn, clock: Clock, wish: str | None) -> str:
        """What a model's next question should do. It is free to find the way."""
        times = turn.services.lesson_times
        phase = clock.phase(times)
        progress = clock.through_main(times)
        if wish:
            return f"They want to talk about {wish}."
        if wish is not None or self.short_run >= SHORT_ANSWERS_TO_CHANGE:
            self.short_run = 0
            return "Change the subject, to something easy that they may enjoy."
        if phase != "main":
            return "Keep it light and easy." if phase == "warm-up" else "Look back on today's talk."
        if not self.script.topic:
            named = self.topic_set or self.own_subject
            topic = self.script.open_topic(
                turn.services.content_dir, turn.preferences, self.earlier(turn), turn.rng, named
            )
            return f"Settle on one subject: {named or f'one of theirs, or else {topic.title}'}."
        if len(self.words) < len(WORDS_AT) and progress >= WORDS_AT[len(self.words)]:
            return "Teach one useful new word from their own subject, and ask a question that invites it."
        unused = [word for word in self.words if word not in (*self.words_used, *self.words_asked_again)]
        if progress > LAST_WORDS_FROM and unused:
            self.words_asked_again.append(unused[0])
            return f'Ask something that invites the word "{unused[0]}".'
        if (followed := self.working_on(turn)) and self.turns % FOCUS_EVERY == 0:
            return f"Without saying so, ask something whose answer gives practice in: {focus.title(followed)}."
        patterns = content.follow_ups(turn.services.content_dir)
        return f"If it fits, follow up in this way: {patterns[self.turns % len(patterns)].purpose}"

    def needs_its_own_move(self, turn: Turn, clock: Clock, busy: bool) -> bool:
        """Whether a rule calls for the course's own words: the summing-up, a slip to retest, or an overdue word."""
        times = turn.services.lesson_times
        phase = clock.phase(times)
        if phase != "main":
            return phase == "wrap-up" and not self.summed_up
        lacks_words = len(self.words) < FEWEST_NEW_WORDS and clock.through_main(times) > LAST_WORDS_FROM
        return bool(self.script.topic) and (lacks_words or (not busy and self._slip_to_retest() is not None))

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

    def next_move(self, turn: Turn, clock: Clock, text: str, wish: str | None, busy: bool) -> Move:
        """When `busy`, the turn already has something to say, and takes on no more."""
        times = turn.services.lesson_times
        phase = clock.phase(times)
        if wish and phase != "wrap-up":
            return self._new_topic(turn, wish)
        if phase == "main":
            return self._main_move(turn, clock.through_main(times), text, wish, busy)
        if phase == "wrap-up":
            return (self.summed_up and self._unused_word()) or self._wrap_up_move(turn, clock)
        return self._on_own_subject(turn) or self._on_topic_asked_for(turn) or self._warm_up_move(turn, text)

    def _on_topic_asked_for(self, turn: Turn) -> Move | None:
        """In the warm-up there is a topic only if the pupil named it."""
        topic = self._topic(turn)
        question = self.script.topic_question(topic, 0, turn.rng) if topic else ""
        return Move(question) if question else None

    def _on_own_subject(self, turn: Turn) -> Move | None:
        if not self.own_questions_left:
            return None
        self.own_questions_left -= 1
        question = self.script.question_on(turn.services.content_dir, self.own_subject, turn.rng)
        return Move(question) if question else None

    def _unused_word(self) -> Move | None:
        """Each is asked for once more before the end."""
        for word in self.words:
            if word not in (*self.words_used, *self.words_asked_again):
                self.words_asked_again.append(word)
                frame = _ASKING_FOR_A_WORD[(len(self.words_asked_again) - 1) % len(_ASKING_FOR_A_WORD)]
                return Move(tr(frame, word=word), is_open=False)
        return None

    def _warm_up_move(self, turn: Turn, text: str) -> Move:
        own = turn.services.content_dir
        follow_up = None if self.followed_up else self.script.follow_up(own, text, [], turn.rng, plain=False)
        self.followed_up = follow_up is not None
        question = self.script.fresh(content.talk(own).warm_ups, turn.rng)
        if follow_up:
            return follow_up
        if question:
            return Move(question)
        return self.script.last_resort(own, turn.rng)

    def _wrap_up_move(self, turn: Turn, clock: Clock) -> Move:
        own = turn.services.content_dir
        question = self.script.fresh(content.talk(own).wrap_ups, turn.rng)
        if not self.summed_up:
            self.summed_up = True
            return Move(question, is_open=False, lead=self._summing_up(turn, clock))
        if question:
            return Move(question)
        return self.script.last_resort(own, turn.rng)

    def _summing_up(self, turn: Turn, clock: Clock) -> str:
        """The best quotes are kept for the closing summary, where there are others to use here."""
        commonest = notes.commonest(self.slips)
        others = {
            "quotes": [quote for quote in self.quotes[1:] if quote.text] or self.quotes,
            "shortest": self.shortest[-1:],
            "slips": [slip for slip in self.slips if slip is not commonest] or self.slips,
        }
        topics = content.topics(turn.services.content_dir)
        titles = [topics[name].title for name in self.script.topics if name in topics]
        if self.own_subject:
            titles[-1:] = [self.own_subject]
        return lesson_views.summing_up(self.model_copy(update=others).summary(turn, clock), titles)

    def _topic(self, turn: Turn) -> Topic | None:
        return content.topics(turn.services.content_dir).get(self.script.topic)

    def _main_move(self, turn: Turn, progress: float, text: str, wish: str | None, busy: bool) -> Move:
        topic = self._topic(turn)
        if topic is None or wish is not None or self.short_run >= SHORT_ANSWERS_TO_CHANGE:
            named = (self.topic_set or self.own_subject or self._first_interest(turn)) if topic is None else ""
            return self._new_topic(turn, named)
        just_followed_up = self.followed_up
        self.followed_up = False
        leaves_words_to_a_model = planner_for(turn).can("lesson") and progress <= LAST_WORDS_FROM
        if not leaves_words_to_a_model and (move := self._new_word(turn, topic, progress, busy)):
            return move
        if not busy and (move := self._retest()):
            return move
        if progress > LAST_WORDS_FROM and not busy and (move := self._unused_word()):
            return move
        if move := self._on_own_subject(turn):
            return move
        if self.own_subject:
            return self._new_topic(turn)
        follow_up = partial(self.script.follow_up, turn.services.content_dir, text, topic.keywords, turn.rng)
        if not just_followed_up and (move := follow_up(plain=word_count(text) >= FULL_ANSWER_WORDS)):
            self.followed_up = True
            return move
        depth = min(DEEPEST, int(progress * 3), self.at_ease // 2)
        if question := self.script.topic_question(topic, depth, turn.rng):
            return Move(question)
        return follow_up() or self._new_topic(turn)

    def _first_interest(self, turn: Turn) -> str:
        """The very first lesson is about what the pupil said they like."""
        liked = [] if self.earlier(turn) else turn.preferences.interests
        return next((re.sub(r"^my ", "your ", one) for one in liked if one == notes.speakable(one)), "")

    def _new_topic(self, turn: Turn, wish: str = "") -> Move:
        own = turn.services.content_dir
        change = self.script.phrase(content.talk(own).topic_changes, turn.rng) if self.script.topic else ""
        topic = self.script.open_topic(own, turn.preferences, self.earlier(turn), turn.rng, wish)
        self.short_run = 0
        self.followed_up = False
        self.own_subject = "" if is_about(topic, wish) else wish
        self.own_questions_left = QUESTIONS_ON_OWN_SUBJECT if self.own_subject else 0
        if self.own_subject:
            self.interests = list(dict.fromkeys([*self.interests, wish]))
            lead = tr("Let's talk about {subject}.", subject=wish)
            question = tr("What would you like to tell me about {subject}?", subject=wish)
            if not self.script.is_new(question):
                question = (
                    self.script.question_on(own, wish, turn.rng) or self.script.last_resort(own, turn.rng).question
                )
            return Move(question, lead=lead)
        change = "" if wish else change
        question = self.script.topic_question(topic, 0, turn.rng) or self.script.last_resort(own, turn.rng).question
        return Move(question, is_open=False, lead=joined(" ", [change, topic.intro]))

    def _new_word(self, turn: Turn, topic: Topic, progress: float, busy: bool) -> Move | None:
        """A word that is overdue is taught even on a busy turn, so that every lesson has two."""
        if len(self.words) >= (FEWEST_NEW_WORDS if self.script.is_brief else len(WORDS_AT)):
            return None
        due_at = WORDS_AT[len(self.words)] + (OVERDUE_AFTER if busy else 0)
        unused = [one for one in topic.words if one.word not in self.words and self.script.is_new(one.question)]
        if progress < due_at or not unused:
            return None
        entry = min(unused, key=lambda one: cards.get(turn.record, one.as_word().id) is not None)
        self.teach(turn, entry.as_word(), topic.title)
        lead = tr('A new word: "{word}" means {meaning}.', word=styled("bold", entry.word), meaning=entry.definition)
        return Move(entry.question, is_open=False, lead=lead)

    def _slip_to_retest(self) -> notes.Slip | None:
        waiting = [slip for slip in self.slips if not slip.retested and self.turns - slip.turn >= RETEST_AFTER_TURNS]
        just_recast = self.turns - self.last_recast < 2
        has_had_enough = sum(slip.retested for slip in self.slips) >= (1 if self.script.is_brief else MOST_RETESTS)
        return waiting[0] if waiting and not (just_recast or has_had_enough) else None

    def _retest(self) -> Move | None:
        slip = self._slip_to_retest()
        if slip is None:
            return None
        slip.retested = True
        self.last_recast = self.turns
        question = tr('Earlier you said "{slip}", so how could you say that better?', slip=slip.clause or slip.wrong)
        if not self.script.is_new(question):
            return None
        self.retesting = self.slips.index(slip)
        return Move(question, is_open=False)

    def summary(self, turn: Turn, clock: Clock) -> Summary:
        topic = self._topic(turn)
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
