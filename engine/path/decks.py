"""The learner's own words that wait to be taught, as units that take their turn beside the path's."""

from datetime import date
from typing import NamedTuple

from engine.lexicon.words import Word
from engine.scheduling import cards, goals
from engine.store.learners import Occasion
from engine.store.record import Record


class Deck(NamedTuple):
    """The waiting words of one category: a list's, a text's or an occasion's. Those added one by one have no name."""

    name: str
    waiting: int
    occasion: Occasion | None
    is_first: bool
    is_paused: bool

    @property
    def comes_before_the_path(self) -> bool:
        return self.is_first or self.occasion is not None


def of_learner(record: Record) -> list[Deck]:
    """The one that was put first, then by their dates, and then the oldest."""
    preferences = record.preferences
    sql = """
        SELECT category, count(*) FROM cards WHERE learner = ? AND course = ? AND queue = 'new'
        GROUP BY category ORDER BY min(recall_due)
    """
    dated = coming(record)
    decks = [
        Deck(name, count, dated.get(name), name == preferences.first_deck, name in preferences.paused_decks)
        for name, count in record.sql(sql, preferences.course)
    ]
    return sorted(decks, key=lambda deck: (not deck.is_first, deck.occasion.day if deck.occasion else date.max))


def coming(record: Record) -> dict[str, Occasion]:
    return {name: one for name, one in record.preferences.occasions.items() if one.day >= goals.today(record)}


def active(record: Record) -> list[Deck]:
    return [deck for deck in of_learner(record) if not deck.is_paused]


def words_of(record: Record, deck: Deck, limit: int) -> list[Word]:
    clause = "AND course = ? AND queue = 'new' AND category = ? ORDER BY recall_due LIMIT ?"
    return [card.word(record) for card in cards.select(record, clause, record.preferences.course, deck.name, limit)]


def next_words(record: Record, limit: int) -> list[Word]:
    words: list[Word] = []
    for deck in active(record):
        words += words_of(record, deck, limit - len(words))
        if len(words) == limit:
            break
    return words
