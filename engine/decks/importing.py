"""Put many words into a learner's record, a small transaction at a time, so that other learners are not kept waiting.

Every step can be repeated, so an import that is cut short is finished by sending the file again.
"""

import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from engine import courses, worker
from engine.courses.course import Feature
from engine.decks import formats
from engine.decks.notes import Change, Deck, Note, Skipped, is_prose, read_deck
from engine.decks.rows import IsProse, TooManyRows
from engine.ids import digest
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import Word
from engine.scheduling import cards, reviews
from engine.store import events
from engine.store.database import Database
from engine.store.record import Record

T = TypeVar("T")
# Is told how many are done, and of how many.
Progress = Callable[[int, int], Awaitable[None]]

CHUNK_SECONDS = 0.008

FIRST_PROGRESS_SECONDS = 2
PROGRESS_SECONDS = 10


class Imported(NamedTuple):
    """What an import did."""

    words: list[Word]
    added: int
    reviews: int
    skipped: list[Skipped]
    changes: Sequence[Change] = ()
    # What its events carry, by which it can be undone.
    id: str = ""


async def _in_chunks(
    database: Database,
    record: Record,
    entries: Iterable[T],
    store: Callable[[Record, T], object],
    progress: Progress | None = None,
) -> None:
    left = deque(entries)
    total = len(left)
    report_at = time.monotonic() + FIRST_PROGRESS_SECONDS

    def chunk(db: Connection) -> None:
        until = time.monotonic() + CHUNK_SECONDS
        while left and time.monotonic() < until:
            store(record.on(db), left.popleft())

    while left:
        await database.write(chunk)
        if progress and left and time.monotonic() > report_at:
            await progress(total - len(left), total)
            report_at = time.monotonic() + PROGRESS_SECONDS


def understand(lexicon: Lexicon, data: bytes, course: str) -> Deck:
    taught = courses.BY_CODE[course]
    try:
        rows = formats.read_rows(lexicon, data, is_chinese=Feature.READINGS in taught.features)
    except TooManyRows as refusal:
        if is_prose(lexicon, [*refusal.opening], taught):
            raise IsProse from None
        raise
    return read_deck(lexicon, rows, course)


async def import_deck(database: Database, record: Record, data: bytes, progress: Progress | None = None) -> Imported:
    deck = await worker.FILES.run(understand, record.lexicon, data, record.preferences.course)
    source = "import-" + digest(f"{record.learner.id}|{record.learner.version}|{record.ts}")
    added = 0
    replayed = 0

    def store(writing: Record, placed: tuple[int, Note]) -> None:
        nonlocal added, replayed
        place, note = placed
        # New cards are taught oldest first, which this makes the file's order.
        writing = replace(writing, now=writing.now - timedelta(microseconds=len(deck.notes) - place))
        is_new = not cards.is_held(writing, note.word.id)
        if is_new:
            own = {"sentence": note.sentence, "translation": note.translation, "note": note.remark}
            reviews.add(writing, note.word, note.category, source, own)
            added += 1
        else:
            events.append(writing, "listed", note.word.id, source)
        replayed += _add_history(writing, note, source)
        if is_new and note.state == "buried":
            reviews.bury(writing, note.word, "import", source)
        elif is_new and note.state == "declared":
            reviews.declare(writing, note.word, "import", source)

    await _in_chunks(database, record, enumerate(deck.notes, 1), store, progress)
    return Imported([note.word for note in deck.notes], added, replayed, deck.skipped, deck.changes, source)


def _add_history(record: Record, note: Note, source: str) -> int:
    """Replay the note's past reviews that the card does not have yet, and count them."""
    if not note.reviews:
        return 0
    item = note.word.id
    held = {
        round(event.data.get("imported", event.ts)) for event in reviews.history(record, item) if event.type == "review"
    }
    missing = [(ts, grade) for ts, grade in note.reviews if round(ts) not in held]
    for ts, grade in missing:
        then = replace(record, now=datetime.fromtimestamp(min(ts, record.ts), UTC))
        events.append(then, "review", item, source, zone=record.preferences.timezone, recall=grade, imported=ts)
    if missing:
        reviews.replay(record, item)
    return len(missing)


class Undone(NamedTuple):
    """How many of the cards that an import made are gone, and how many stay."""

    removed: int
    kept: int


class _Undoing(NamedTuple):
    """What taking an import back comes to."""

    touched: list[str]
    added: set[str]
    # The cards that stay as they are, each with the later import that answers for it from now on, if one does.
    heirs: dict[str, str | None]


def _undoing(record: Record, source: str) -> _Undoing:
    added = set(events.items_added_by(record, source))
    touched = events.items_of_attempt(record, source)
    heirs: dict[str, str | None] = {}
    for item in touched:
        history = reviews.history(record, item)
        first = min((event.id for event in history if event.subject == source), default=None)
        since = [event for event in history if first and event.id > first and event.subject != source]
        later_lists = [event.subject for event in since if event.type == "listed"]
        is_studied = any(event.type in ("review", "edited") and "imported" not in event.data for event in since)
        if later_lists or (is_studied and item in added):
            heirs[item] = next(iter(later_lists), None)
    return _Undoing(touched, added, heirs)


async def undo_import(database: Database, record: Record, source: str) -> Undone:
    """Remove the cards that it made, and the history that it gave to others.

    A card stays whole if it has been studied or edited since, or if a later list brought it too.
    """
    undoing = await database.read_in(worker.FILES, record, partial(_undoing, source=source))

    def hand_over(writing: Record, item: str) -> None:
        history = reviews.history(writing, item)
        copied = {event.data.get("copy_of") for event in history}
        for event in history:
            if event.subject == source and event.id not in copied:
                then = replace(writing, now=datetime.fromtimestamp(event.ts, UTC))
                events.append(then, event.type, item, undoing.heirs[item], **event.data | {"copy_of": event.id})

    def take_back(writing: Record, item: str) -> None:
        if item in gone:
            reviews.remove(writing, item)
        else:
            reviews.replay(writing, item)

    gone = undoing.added - undoing.heirs.keys()
    await _in_chunks(database, record, undoing.heirs, hand_over)
    if undoing.touched:
        await database.write(lambda db: events.append(record.on(db), "void", subject=source, reason="undo"))
    await _in_chunks(database, record, undoing.touched, take_back)
    return Undone(removed=len(gone), kept=len(undoing.added) - len(gone))


async def declare_all(database: Database, record: Record, words: Iterable[Word], source: str) -> None:
    """Words with a history of their own keep it."""

    def declare(writing: Record, word: Word) -> None:
        card = cards.get(writing, word.id)
        if card is None or card.queue in ("new", "spoken"):
            reviews.declare(writing, word, source)

    await _in_chunks(database, record, words, declare)


async def put_off(database: Database, record: Record, dues: Iterable[tuple[str, float]]) -> None:
    """Give each of these items' cards its new time."""

    def move(writing: Record, due: tuple[str, float]) -> None:
        item, ts = due
        if card := cards.get(writing, item):
            reviews.set_due(writing, card.word(writing), recall=ts)

    await _in_chunks(database, record, dues, move)
