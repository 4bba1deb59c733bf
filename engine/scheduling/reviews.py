"""Every change to a card: append the event, then apply it."""

from collections.abc import Mapping
from typing import Any

from engine import courses
from engine.errors import InvalidArgument
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.scheduling.cards import SPOKEN_PHRASES, Card
from engine.scheduling.memory import TOP_GRADE
from engine.store import events
from engine.store.events import Event
from engine.store.record import Record


def _change(record: Record, card: Card, kind: str, attempt: str | None = None, **data: Any) -> Card:
    card.apply(events.append(record, kind, card.item, attempt, **data))
    cards.save(record, card)
    return card


def add(
    record: Record, word: Word, category: str = "", source: str | None = None, own: Mapping[str, str] | None = None
) -> Card:
    """The word's card, made if there is none, or if the word was only ever drilled for its sound.

    A reading or gloss that differs from the dictionary's is kept.

    `source` names the import that brought it, and `own` has the learner's sentence, translation and note.
    """
    card = cards.get(record, word.id)
    was_only_spoken = card is not None and card.queue == "spoken" and category != SPOKEN_PHRASES
    if card and not was_only_spoken:
        return card
    given = {name: text for name, text in (own or {}).items() if text}
    return _change(record, card or Card(word.id), "card_added", source, **description(record, word, category), **given)


def description(record: Record, word: Word, category: str) -> dict[str, str]:
    """What a `card_added` event says of its word."""
    course = courses.of_text(word.hanzi)
    listed = course.listed(record.lexicon, word.id)
    fields = {"course": course.code if word.id.startswith("w_") else "", "text": word.hanzi}
    if category:
        fields["category"] = category
    if word.pinyin and not (listed and listed.pinyin == word.pinyin):
        fields["reading"] = word.pinyin
    elif listed and word.variants != listed.variants and word.variants:
        fields["reading"] = word.variants.partition("/")[0]
    if word.gloss and not (listed and listed.gloss == word.gloss):
        fields["gloss"] = word.gloss
    return fields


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
    given = {"recall": recall, "pronunciation": pronunciation}
    grades = {track: value for track, value in given.items() if value is not None}
    if not grades or not all(0 <= value <= TOP_GRADE for value in grades.values()):
        raise InvalidArgument("Give a recall or pronunciation grade from 0 to 5.", **grades)
    data: dict[str, Any] = {"zone": record.preferences.timezone, "modality": modality, **grades}
    if capped:
        data["capped"] = True
    card = add(record, word, "" if recall is not None or not cards.get(record, word.id) else SPOKEN_PHRASES)
    return _change(record, card, "review", attempt, **data)


def declare(record: Record, word: Word, source: str, attempt: str | None = None) -> Card:
    return _change(record, add(record, word), "declared", attempt, zone=record.preferences.timezone, source=source)


def bury(record: Record, word: Word, reason: str, attempt: str | None = None) -> Card:
    return _change(record, add(record, word), "buried", attempt, reason=reason)


def unbury(record: Record, word: Word) -> Card:
    return _change(record, add(record, word), "unburied")


def set_due(record: Record, /, word: Word, **tracks: float) -> Card:
    """Putting off a phrase that was only ever drilled for its sound does not make it a word to learn."""
    card = None if "recall" in tracks else cards.get(record, word.id)
    return _change(record, card or add(record, word), "due_set", None, **tracks)


def edit(record: Record, /, word: Word, **fields: str) -> Card:
    """The fields are among `cards.EDITABLE`. An empty reading or gloss is the dictionary's again."""
    return _change(record, add(record, word), "edited", None, **fields)


def reset(record: Record, item: str, change: str | None = None) -> None:
    """The card starts again as a new one. By the id in `change`, that can be taken back."""
    events.append(record, "reset", item, change)
    replay(record, item)


def remove(record: Record, item: str, change: str | None = None) -> None:
    events.append(record, "removed", item, change)
    cards.delete(record, item)


def take_back(record: Record, item: str, change: str) -> None:
    """Undo a reset or a removal. What was studied before it and since all counts."""
    events.append(record, "void", subject=change, reason="undo")
    replay(record, item)


def history(record: Record, item: str) -> list[Event]:
    """The events that the card rests on. Ids tell what came before a removal, as an imported review has an old time."""
    standing = events.of_item(record, item)
    removed_at = max((event.id for event in standing if event.type == "removed"), default=0)
    reset_at = max((event.id for event in standing if event.type == "reset"), default=0)
    since_removal = [event for event in standing if event.id > removed_at]
    return [event for event in since_removal if event.id > reset_at or event.type in ("card_added", "edited")]


def replay(record: Record, item: str) -> Card:
    """Rebuild the card from the events that still stand."""
    card = Card(item)
    for event in history(record, item):
        card.apply(event)
    if card.text:
        cards.save(record, card)
    return card
