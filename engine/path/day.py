"""How much a learner's day holds: its minutes, its new words, and what each step will take of them."""

from functools import cached_property

from engine.lexicon.words import only_han
from engine.path import place
from engine.path.checks import MOST_WORDS
from engine.path.place import Place, Step
from engine.scheduling import due, goals
from engine.scheduling.days import day_start
from engine.store import events
from engine.store.record import DAY, Record

# With no minutes and no pace given.
USUAL_MINUTES = 12
# With no pace asked for, more new words than this a minute would come back as reviews that crowd out the sentences.
WORDS_A_MINUTE = 0.33
# The first level's texts are so short that a day holds two.
FIRST_WORDS_A_MINUTE = 0.65
GAP_DAYS = 4
LIGHT_SHARE = 0.6
# A step is begun if it would end no later than this share of the day past its end.
SLACK = 0.1
# New words wait while the reviews would take more than this share of the day.
REVIEWS_SHARE = 0.6
# Seconds, for an unhurried learner.
REVIEW_SECONDS = 13
WORD_SECONDS = 30
QUESTION_SECONDS = 14
CHARACTER_SECONDS = 0.7
SENTENCE_SECONDS = 32
SHORTEST_STAGE_SECONDS = 40


class Day:
    """One learner's study day so far. `spent` is the seconds that have gone on it."""

    def __init__(self, record: Record, spent: float) -> None:
        self.record = record
        self.spent = spent
        self.place = Place(record)
        self.start = day_start(goals.today(record).toordinal(), record.preferences.zone)

    @cached_property
    def served(self) -> list[str]:
        """The kinds of content that it has had, the latest first."""
        return [event.data.get("content", "") for event in events.latest(self.record, "content_served", -1, self.start)]

    @cached_property
    def is_after_a_gap(self) -> bool:
        last = events.last_before(self.record, ("review", "content_served"), self.start)
        return last is not None and self.start - last > GAP_DAYS * DAY

    @cached_property
    def pace(self) -> int | None:
        return goals.pace(self.record)

    @property
    def is_timed(self) -> bool:
        """Someone who has asked only for a pace gets that, however long it takes."""
        return self.record.preferences.minutes is not None or self.pace is None

    @property
    def minutes(self) -> float:
        given = self.record.preferences.minutes or (USUAL_MINUTES if self.is_timed else goals.MOST_MINUTES)
        return LIGHT_SHARE * min(given, given if self.is_timed else 2 * USUAL_MINUTES) if self.is_after_a_gap else given

    @property
    def left(self) -> float:
        return 60 * self.minutes - self.spent

    def has_time_for(self, seconds: float) -> bool:
        return self.left >= SHORTEST_STAGE_SECONDS and seconds <= self.left + SLACK * 60 * self.minutes

    @cached_property
    def backlog(self) -> int:
        return due.backlog(self.record, self.record.preferences.course)

    @cached_property
    def words_met(self) -> int:
        return goals.met_today(self.record)

    @property
    def room_for_words(self) -> int:
        """A backlog makes a day lighter in new words, and never longer."""
        are_turned_off = not self.record.preferences.new_words and self.pace is None
        is_behind = self.backlog * REVIEW_SECONDS > REVIEWS_SHARE * 60 * self.minutes
        if are_turned_off or is_behind or self.is_after_a_gap:
            return 0
        level = self.place.unit.level if self.place.unit else max(MOST_WORDS)
        by_time = max(MOST_WORDS[level], round(self.minutes * (FIRST_WORDS_A_MINUTE if level == 1 else WORDS_A_MINUTE)))
        return max(0, (self.pace or by_time) - self.words_met)

    def words_that_fit(self, besides: float = 0) -> int:
        """The day's first words come before its reviews, and any further ones after them."""
        reviews = self.backlog * REVIEW_SECONDS * (1 if self.words_met else REVIEWS_SHARE)
        spare = self.left + SLACK * 60 * self.minutes - reviews - besides
        return max(0, min(self.room_for_words, int(spare // WORD_SECONDS)))

    def words_for(self, step: Step) -> int | None:
        """How many of its words a text or a words step may teach now. None if the step has to wait."""
        assert self.place.unit
        unmet = len(place.unmet(self.record, self.place.unit.parts[step.part].words))
        fit = min(unmet, self.words_that_fit(besides=self.seconds_for(step)))
        is_first_text = step.kind == "text" and "unit text" not in self.served and not self.words_met
        may_be_split = is_first_text or step.kind == "words" or self.pace is not None
        fewest = min(unmet, 1) if may_be_split else unmet
        if not unmet and not (self.has_time_for(self.seconds_for(step)) and (is_first_text or not self.backlog)):
            return None
        return fit if fit >= fewest else None

    def seconds_for(self, step: Step) -> float:
        """Without the meeting of its words."""
        assert self.place.unit
        unit = self.place.unit
        part = unit.parts[step.part]
        match step.kind:
            case "text":
                characters = sum(len(only_han(line.text)) for line in part.lines)
                return CHARACTER_SECONDS * characters + QUESTION_SECONDS * len(part.questions)
            case "words":
                return 0
            case "use":
                return 1.5 * SENTENCE_SECONDS
            case "pattern":
                return 2 * SENTENCE_SECONDS + 2 * QUESTION_SECONDS
            case "scene":
                return SENTENCE_SECONDS * len(unit.scene.steps if unit.scene else ())
