"""Put many words into a learner's record, a small transaction at a time, so that other learners are not kept waiting.

Every step can be repeated, so an import that is cut short is finished by sending the file again.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from engine import worker
from engine.decks import formats
from engine.decks.notes import Note, Skipped, read_notes
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.store import events
from engine.store.database import Database
from engine.store.record import Record

T = TypeVar("T")
CHUNK_SECONDS = 0.008


class Imported(NamedTuple):
    """What an import did."""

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


def _read_deck(lexicon: Lexicon, data: bytes, course: str) -> tuple[list[Note], list[Skipped]]:
    return read_notes(lexicon, formats.read_rows(lexicon, data), course)


async def import_deck(database: Database, record: Record, data: bytes) -> Imported:
    notes, skipped = await worker.FILES.run(_read_deck, record.lexicon, data, record.preferences.course)
    added = 0
    replayed = 0

    def store(writing: Record, note: Note) -> None:
        nonlocal added, replayed
        if cards.get(writing, note.word.id) is None:
            reviews.add(writing, note.word, note.category)
            added += 1
        replayed += _add_history(writing, note)

    await _in_chunks(database, record, notes, store)
    return Imported(words=[note.word for note in notes], added=added, reviews=replayed, skipped=skipped)


def _add_history(record: Record, note: Note) -> int:
    """Replay the note's past reviews that the card does not have yet, and count them."""
    if not note.reviews:
        return 0
    item = note.word.id
    held = {event.data.get("imported") for event in events.of_item(record, item)}
    missing = [(ts, grade) for ts, grade in note.reviews if ts not in held]
    for ts, grade in missing:
        then = replace(record, now=datetime.fromtimestamp(min(ts, record.ts), UTC))
        events.append(then, "review", item, zone=record.preferences.timezone, recall=grade, imported=ts)
    if missing:
        reviews.replay(record, item)
    return len(missing)


async def declare_all(database: Database, record: Record, words: Iterable[Word], source: str) -> None:
    """Words with a history of their own keep it."""

    def declare(writing: Record, word: Word) -> None:
        card = cards.get(writing, word.id)
        if card is None or card.queue == "new":
            reviews.declare(writing, word, source)

    await _in_chunks(database, record, words, declare)
