"""What is due, new, met and known. These are facts; choosing among them is the orchestrator's job."""

from collections import Counter
from collections.abc import Iterable

from engine.course_codes import DEFAULT_CODE
from engine.scheduling import cards
from engine.scheduling.cards import Card
from engine.scheduling.days import day_start, study_day
from engine.store.record import Record


def _in_queue(record: Record, course: str, queue: str, until: float, limit: int) -> list[Card]:
    clause = "AND course = ? AND queue = ? AND recall_due <= ? ORDER BY recall_due LIMIT ?"
    return cards.select(record, clause, course, queue, until, limit)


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
    clause = "AND course = ? AND speech_due <= ? AND NOT buried ORDER BY speech_due LIMIT ?"
    return cards.select(record, clause, course, record.ts, limit)


def declared_count(record: Record, course: str) -> int:
    sql = "SELECT count(*) FROM cards WHERE learner = ? AND course = ? AND queue = 'declared'"
    return int(record.sql(sql, course).fetchone()[0])


def backlog(record: Record, course: str, most: int = -1) -> int:
    inner = "SELECT 1 FROM cards WHERE learner = ? AND course = ? AND queue = 'review' AND recall_due <= ? LIMIT ?"
    return int(record.sql(f"SELECT count(*) FROM ({inner})", course, record.ts, most).fetchone()[0])


def forecast(record: Record, days: int, course: str | None = None) -> dict[str, list[int]]:
    """Cards due on each of the next study days, by track. Today holds the overdue ones."""
    zone = record.preferences.zone
    today = study_day(record.ts, zone)

    def by_day(column: str, scheduled: str) -> list[int]:
        sql = f"""
            SELECT {column} FROM cards
            WHERE learner = ? AND {scheduled} AND {column} < ? AND course = coalesce(?, course)
        """
        times = record.sql(sql, day_start(today + days, zone), course)
        counts = Counter(max(0, study_day(ts, zone) - today) for (ts,) in times)
        return [counts[day] for day in range(days)]

    return {"recall": by_day("recall_due", "queue = 'review'"), "pronunciation": by_day("speech_due", "NOT buried")}


def known(record: Record, course: str = DEFAULT_CODE) -> set[str]:
    """Spellings that are proven and still likely to be remembered, or declared."""
    sql = "SELECT text FROM cards WHERE learner = ? AND course = ? AND NOT buried AND (declared OR known_until > ?)"
    return {text for (text,) in record.sql(sql, course, record.ts)}


def known_among(record: Record, items: Iterable[str]) -> set[str]:
    """The same, for a few words' ids."""
    return {card.text for card in cards.among(record, items) if card.is_known(record.ts) or card.queue == "declared"}


def met(record: Record, among: Iterable[str] | None = None) -> set[str]:
    """Spellings that are not new to the learner, however well they remember them."""
    if among is None:
        return {
            text
            for (text,) in record.sql("SELECT text FROM cards WHERE learner = ? AND queue NOT IN ('new', 'spoken')")
        }
    words = [word for text in set(among) for word in record.lexicon.readings(text)]
    sql = "SELECT 1 FROM cards WHERE learner = ? AND item = ? AND queue NOT IN ('new', 'spoken')"
    return {word.hanzi for word in words if record.sql(sql, word.id).fetchone()}


def categories(record: Record, limit: int = 20) -> list[str]:
    """The learner's own categories, the fullest first."""
    sql = """
        SELECT category FROM cards WHERE learner = ? AND category != ''
        GROUP BY category ORDER BY count(*) DESC LIMIT ?
    """
    return [category for (category,) in record.sql(sql, limit)]
