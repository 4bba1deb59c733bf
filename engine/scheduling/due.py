"""What is due, new, met and known. These are facts; choosing among them is the orchestrator's job."""

from collections import Counter
from collections.abc import Iterable

from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.scheduling.cards import Card
from engine.scheduling.days import day_start, study_day
from engine.store.record import Record


def _in_queue(record: Record, course: str, queue: str, until: float, limit: int) -> list[Card]:
    return cards.select(
        record,
        "AND course = ? AND queue = ? AND recall_due <= ? ORDER BY recall_due LIMIT ?",
        course,
        queue,
        until,
        limit,
    )


def recall(record: Record, course: str, limit: int) -> list[Card]:
    return _in_queue(record, course, "review", record.ts, limit)


def declared(record: Record, course: str, limit: int, early: bool = False) -> list[Card]:
    return _in_queue(record, course, "declared", float("inf") if early else record.ts, limit)


def waiting(record: Record, course: str, limit: int) -> list[Card]:
    """Cards that were added and never studied, oldest first."""
    return _in_queue(record, course, "new", float("inf"), limit)


def soonest(record: Record, course: str, limit: int) -> list[Card]:
    return _in_queue(record, course, "review", float("inf"), limit)


def speech(record: Record, course: str, limit: int) -> list[Card]:
    return cards.select(
        record,
        "AND course = ? AND speech_due <= ? AND NOT buried ORDER BY speech_due LIMIT ?",
        course,
        record.ts,
        limit,
    )


def backlog(record: Record, course: str, most: int = -1) -> int:
    inner = "SELECT 1 FROM cards WHERE learner = ? AND course = ? AND queue = 'review' AND recall_due <= ? LIMIT ?"
    return int(record.sql(f"SELECT count(*) FROM ({inner})", course, record.ts, most).fetchone()[0])


def forecast(record: Record, days: int, course: str | None = None) -> dict[str, list[int]]:
    """Cards due on each of the next study days. Today holds the overdue ones."""
    zone = record.preferences.zone
    today = study_day(record.ts, zone)
    found = {}
    for track, column, clause in (
        ("recall", "recall_due", "queue = 'review'"),
        ("pronunciation", "speech_due", "NOT buried"),
    ):
        sql = (
            f"SELECT {column} FROM cards WHERE learner = ? AND {clause} AND {column} < ? AND course = coalesce(?,"
            " course)"
        )
        counts = Counter(
            max(0, study_day(due, zone) - today) for (due,) in record.sql(sql, day_start(today + days, zone), course)
        )
        found[track] = [counts[day] for day in range(days)]
    return found


def known(record: Record) -> set[str]:
    """Spellings that are proven and still likely to be remembered, or declared."""
    sql = "SELECT text FROM cards WHERE learner = ? AND course = 'zh' AND NOT buried AND (declared OR known_until > ?)"
    return {text for (text,) in record.sql(sql, record.ts)}


def met(record: Record, among: Iterable[str] | None = None) -> set[str]:
    """Spellings that are not new to the learner, however well they remember them."""
    if among is None:
        return {text for (text,) in record.sql("SELECT text FROM cards WHERE learner = ? AND queue != 'new'")}
    words = [word for text in set(among) for word in record.lexicon.readings(text)]
    sql = "SELECT 1 FROM cards WHERE learner = ? AND item = ? AND queue != 'new'"
    return {word.hanzi for word in words if record.sql(sql, word.id).fetchone()}


def unmet_in_order(record: Record, limit: int) -> list[Word]:
    """The first HSK words that the learner has not met, level by level."""
    taken = {
        item for (item,) in record.sql("SELECT item FROM cards WHERE learner = ? AND course = 'zh' AND queue != 'new'")
    }
    order = (item for item in record.lexicon.teaching_order if item not in taken)
    return [word for _, item in zip(range(limit), order, strict=False) if (word := record.lexicon.by_id(item))]


def categories(record: Record) -> list[str]:
    sql = (
        "SELECT category FROM cards WHERE learner = ? AND category != '' GROUP BY category ORDER BY count(*) DESC"
        " LIMIT 20"
    )
    return [category for (category,) in record.sql(sql)]
