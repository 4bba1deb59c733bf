"""Put many words into a learner's record, a small transaction at a time, so that other learners are not kept waiting.

Every step can be repeated, so an import that is cut short is finished by sending the file again.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from engine.decks import formats
from engine.decks.notes import Note, Skipped, read_notes
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.scheduling.cards import Card
from engine.store import events
from engine.store.database import Database
from engine.store.record import Record

T = TypeVar("T")
CHUNK_SECONDS = 0.008


class Imported(NamedTuple):
    words: list[Word]
    added: int
    reviews: int
    skipped: list[Skipped]


async def _in_chunks(
    database: Database, record: Record, entries: Iterable[T], store: Callable[[Record, T], object]
) -> None:
    left = deque(entries)

    def chunk(db: Connection) -> None:
        until = time.monotonic() + CHUNK_SECONDS
        while left and time.monotonic() < until:
            store(record.on(db), left.popleft())

    while left:
        await database.write(chunk)
        await asyncio.sleep(0.001)


async def import_deck(database: Database, record: Record, data: bytes) -> Imported:
    lexicon, course = record.lexicon, record.preferences.course
    notes, skipped = await asyncio.to_thread(lambda: read_notes(lexicon, formats.read_rows(lexicon, data), course))
    results: list[tuple[bool, int]] = []
    await _in_chunks(database, record, notes, lambda writing, note: results.append(_store(writing, note)))
    return Imported(
        [note.word for note in notes], sum(new for new, _ in results), sum(count for _, count in results), skipped
    )


def _store(record: Record, note: Note) -> tuple[bool, int]:
    """Whether the card is new, and how many of its reviews are."""
    is_new = cards.get(record, note.word.id) is None
    held = (
        set()
        if is_new or not note.reviews
        else {event.data.get("imported") for event in events.of_item(record, note.word.id)}
    )
    history = [(ts, grade) for ts, grade in note.reviews if ts not in held]
    card = Card(note.word.id)
    if is_new:
        card.apply(
            events.append(record, "card_added", card.item, **reviews.description(record, note.word, note.category))
        )
    for ts, grade in history:
        then = Record(record.db, record.learner, datetime.fromtimestamp(min(ts, record.ts), UTC), record.lexicon)
        card.apply(
            events.append(then, "review", card.item, zone=record.preferences.timezone, recall=grade, imported=ts)
        )
    if is_new:
        cards.save(record, card)
    elif history:
        reviews.replay(record, card.item)
    return is_new, len(history)


async def declare_all(database: Database, record: Record, words: Iterable[Word], source: str) -> None:
    """Words with a history of their own keep it."""

    def declare(writing: Record, word: Word) -> None:
        card = cards.get(writing, word.id)
        if card is None or card.queue == "new":
            reviews.declare(writing, word, source)

    await _in_chunks(database, record, words, declare)
