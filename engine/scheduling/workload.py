"""What a pace of new words will cost in minutes, by simulating FSRS."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random
from zoneinfo import ZoneInfo

from engine.scheduling import cards
from engine.scheduling.days import day_start, study_day
from engine.scheduling.memory import FIRST_MEETING_CAP, Memory, review
from engine.store.record import Record

QUESTION_SECONDS = 13
# Meeting a word, with its share of a unit's texts, patterns and scene.
MEETING_SECONDS = 60
# A round's spoken phrase, its sentence and its spot check.
EXTRAS_SECONDS = 70
QUESTIONS_A_ROUND = 24
# FSRS schedules a review for when this is the chance of recall.
RECALLED = 0.9
CARDS_SIMULATED = 150
LONGEST_DAYS = 730
_UTC = ZoneInfo("UTC")
_SOME_DAY = 740_000


def _questions(memory: Memory, day: int, until: int, rng: Random) -> Iterator[int]:
    """The day of each question on one card, from `day` on. A missed one is asked again in its round."""
    while day < until:
        yield day
        memory, due = review(memory, 4 if rng.random() < RECALLED else 0, day_start(day, _UTC), _UTC)
        day = study_day(due, _UTC)


@cache
def _questions_by_age() -> list[float]:
    """How many a new word brings on each day of its life, on average."""
    rng = Random(0)
    memory, due = review(None, FIRST_MEETING_CAP, day_start(_SOME_DAY, _UTC), _UTC, capped=True)
    asked: Counter[int] = Counter({_SOME_DAY: CARDS_SIMULATED})
    for _ in range(CARDS_SIMULATED):
        asked.update(_questions(memory, study_day(due, _UTC), _SOME_DAY + LONGEST_DAYS, rng))
    return [asked[_SOME_DAY + age] / CARDS_SIMULATED for age in range(LONGEST_DAYS)]


def questions_on_old_words(record: Record, days: int) -> float:
    """In all, from a sample of the cards that are being reviewed."""
    rng = Random(0)
    zone = record.preferences.zone
    today = study_day(record.ts, zone)
    studied = cards.select(record, "AND course = ? AND queue = 'review' ORDER BY item", record.preferences.course)
    sample = rng.sample(studied, min(CARDS_SIMULATED, len(studied)))
    asked = 0
    for card in sample:
        if card.recall:
            first = max(today, study_day(card.recall_due or record.ts, zone))
            asked += len(list(_questions(card.recall, first, today + min(days, LONGEST_DAYS), rng)))
    return asked * len(studied) / max(1, len(sample))


def minutes_a_day(words_a_day: int, words: int, days: int, old_questions: float) -> float:
    """The average over `days`, in which up to `words` new ones are met at that pace."""
    days = min(days, LONGEST_DAYS)
    by_age = _questions_by_age()
    met = 0
    questions = old_questions
    for day in range(days):
        new = min(words_a_day, words - met)
        met += new
        questions += new * sum(by_age[: days - day])
    rounds = max(days, questions / QUESTIONS_A_ROUND)
    return (questions * QUESTION_SECONDS + met * MEETING_SECONDS + rounds * EXTRAS_SECONDS) / 60 / days
