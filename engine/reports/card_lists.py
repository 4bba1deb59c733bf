"""A learner's cards, by a filter or a search."""

from collections.abc import Callable

from engine.lexicon import pinyin
from engine.lexicon.script import to_simplified
from engine.scheduling import cards
from engine.scheduling.cards import WEAK_FROM, Card
from engine.store.record import Record

FILTERS: dict[str, Callable[[Card, float], bool]] = {
    "due": lambda card, ts: card.queue == "review" and (card.recall_due or 0) <= ts,
    "weak": lambda card, ts: not card.buried and card.misses >= WEAK_FROM,
    "new": lambda card, ts: card.queue == "new",
    "known": lambda card, ts: card.is_known(ts) or card.queue == "declared",
    "buried": lambda card, ts: card.buried,
}


def find(record: Record, query: str) -> list[Card]:
    """`query` is a filter's name, a category, or part of a card's word, pinyin, meaning or note."""
    own = cards.of_course(record, record.preferences.course)
    query = query.casefold()
    if query in FILTERS:
        found = [card for card in own if FILTERS[query](card, record.ts)]
        return sorted(found, key=lambda card: -card.misses if query == "weak" else card.recall_due or 0)
    simple = to_simplified(record.lexicon, query)
    sounds = pinyin.toneless(pinyin.numbered(query) or "")

    def matches(card: Card) -> bool:
        word = card.word(record)
        texts = " ".join([word.hanzi, word.gloss, card.note, to_simplified(record.lexicon, card.category)]).casefold()
        return simple in texts or (bool(sounds) and pinyin.toneless(word.pinyin).startswith(sounds))

    in_category = [card for card in own if to_simplified(record.lexicon, card.category.casefold()) == simple]
    return in_category or sorted(filter(matches, own), key=lambda card: card.text != simple)
