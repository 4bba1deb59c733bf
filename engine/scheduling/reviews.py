"""Every change to a card: append the event, then apply it."""

from typing import Any

from engine.errors import InvalidArgument
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.scheduling.cards import Card
from engine.store import events
from engine.store.record import Record


def _change(record: Record, card: Card, kind: str, attempt: str | None = None, **data: Any) -> Card:
    card.apply(events.append(record, kind, card.item, attempt, **data))
    cards.save(record, card)
    return card


def add(record: Record, word: Word, category: str = "") -> Card:
    """The word's card, made if there is none. A reading or gloss that differs from the dictionary's is kept."""
    return cards.get(record, word.id) or _change(
        record, Card(word.id), "card_added", **description(record, word, category)
    )


def description(record: Record, word: Word, category: str) -> dict[str, str]:
    listed = record.lexicon.by_id(word.id) if word.is_chinese else None
    course = "" if not word.id.startswith("w_") else "zh" if word.is_chinese else "en"
    fields = {
        "category": category,
        "reading": "" if listed and listed.pinyin == word.pinyin else word.pinyin,
        "gloss": "" if listed and listed.gloss == word.gloss else word.gloss,
    }
    return {"course": course, "text": word.hanzi} | {name: value for name, value in fields.items() if value}


def grade(
    record: Record,
    word: Word,
    recall: int | None = None,
    pronunciation: int | None = None,
    *,
    attempt: str | None = None,
    capped: bool = False,
    modality: str = "mixed",
) -> Card:
    grades = {
        name: value for name, value in (("recall", recall), ("pronunciation", pronunciation)) if value is not None
    }
    if not grades or not all(0 <= value <= 5 for value in grades.values()):
        raise InvalidArgument("Give a recall or pronunciation grade from 0 to 5.", **grades)
    extra = {"capped": True} if capped else {}
    return _change(
        record,
        add(record, word),
        "review",
        attempt,
        zone=record.preferences.timezone,
        modality=modality,
        **grades,
        **extra,
    )


def declare(record: Record, word: Word, source: str, attempt: str | None = None) -> Card:
    return _change(record, add(record, word), "declared", attempt, zone=record.preferences.timezone, source=source)


def bury(record: Record, word: Word, reason: str, attempt: str | None = None) -> Card:
    return _change(record, add(record, word), "buried", attempt, reason=reason)


def unbury(record: Record, word: Word) -> Card:
    return _change(record, add(record, word), "unburied")


def set_due(record: Record, /, word: Word, **tracks: float) -> Card:
    return _change(record, add(record, word), "due_set", None, **tracks)


def replay(record: Record, item: str) -> Card:
    """Rebuild the card from the events that still stand."""
    card = Card(item)
    for event in events.of_item(record, item):
        card.apply(event)
    if card.text:
        cards.save(record, card)
    return card
