"""Which of the shipped articles a learner has opened, and which comes next."""

from engine.content import library
from engine.content.articles import Article
from engine.practice import load
from engine.store import events
from engine.store.record import Record

LEVELS = (4, 5, 6)


def opened(record: Record) -> set[str]:
    return {event.data["article"] for event in events.latest(record, "article_opened", -1)}


def next_unread(record: Record) -> Article | None:
    """The easiest one that is at most a level above the learner."""
    level = load.level_reached(record)
    if level + 1 < LEVELS[0]:
        return None
    seen = opened(record)
    fitting = [one for one in library.articles().values() if one.level <= level + 1 and one.id not in seen]
    return min(fitting, key=lambda one: (one.level < level, one.level), default=None)
