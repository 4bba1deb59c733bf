"""Word lists that a learner sends: what was understood, adding it, and taking it back."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.kernel import received
from bot.kernel.payloads import Payloads
from bot.kernel.turn import Turn
from bot.views.words import clip
from engine import worker
from engine.decks import exporting
from engine.decks.importing import declare_all, import_deck, understand, undo_import
from engine.decks.notes import Change, Note, Skipped
from engine.decks.rows import IsProse
from engine.errors import NotFound
from engine.lexicon.words import Word
from engine.scheduling import cards
from engine.store import cache, events
from engine.store.record import Record
from engine.wording import later, tr, tr_count
from engine.worker import in_thread

ROWS_LISTED = 5
WORDS_LISTED = 8
FIRST_CARDS = 5
# Undoing an older import takes a second tap.
FRESH_SECONDS = 3600
GONE = later("That list is no longer here. Send it again.")
_IMPORTED = Payloads("import", list[str], GONE)


class _Preview(NamedTuple):
    """What a file would add."""

    total: int
    held: int
    reviews: int
    first: list[Note]
    skipped: list[Skipped]
    changes: list[Change]


def _preview(record: Record, content: bytes) -> _Preview:
    deck = understand(record.lexicon, content, record.preferences.course)
    held = len(cards.among(record, [note.word.id for note in deck.notes]))
    reviews = sum(len(note.reviews) for note in deck.notes)
    return _Preview(len(deck.notes), held, reviews, deck.notes[:FIRST_CARDS], deck.skipped, deck.changes)


async def preview(turn: Turn, content: bytes) -> None:
    """Show how a file was read. Nothing is added before the learner has seen that."""
    try:
        found = await turn.report(worker.FILES, partial(_preview, content=content))
    except IsProse:
        offer = [(tr("Read it"), f"/import read {await received.keep(turn, content)}")]
        turn.say(tr("That is a text, not a word list, so I made no cards of it. Would you like to read it?"), offer)
        return
    await _list_rows(turn, found.skipped, found.changes)
    lines = [tr_count("I found {count} word.", "I found {count} words.", found.total)]
    if found.held:
        lines.append(tr("You already have {count}.", count=found.held))
    if found.reviews:
        lines.append(tr_count("It has {count} past review.", "It has {count} past reviews.", found.reviews))
    key = await received.keep(turn, content)
    buttons = [(tr("Read it as a text"), f"/import read {key}"), (tr("Cancel"), f"/import cancel {key}")]
    if found.total:
        buttons.insert(0, (tr("Add them"), f"/import add {key}"))
    cards_shown = [clip(turn.display.entry(note.word), 90) for note in found.first]
    if more := found.total - len(cards_shown):
        cards_shown.append(tr("and {count} more", count=more))
    turn.say("\n".join([" ".join(lines), *cards_shown]), buttons, role="question", long=True, keeps_chinese=True)
    turn.asked = True


async def follow_up(turn: Turn, argument: str) -> None:
    """The buttons: `add KEY`, `read KEY` and `cancel KEY` on a file, and `undo ID` and `keep` on what was added."""
    action, _, key = argument.partition(" ")
    if action == "undo":
        await _undo(turn, *key.split(" ", 1))
    elif action == "keep":
        turn.say(tr("Nothing was changed."), replaces=True)
    elif action == "add":
        content = await in_thread(received.find(turn, key).read_bytes)
        await import_bytes(turn, content, previewed_as=key)
    elif action == "read":
        await turn.run("texts", f"file {key}")
    elif source := cache.get(turn.record, "exercise", f"added-{key}"):
        turn.say(tr("You have added those words already."), [(tr("Undo this import"), f"/import undo {source}")])
    else:
        received.find(turn, key).unlink()
        turn.say(tr("Nothing was added."), replaces=True)


async def import_bytes(turn: Turn, content: bytes, previewed_as: str = "") -> None:
    """`previewed_as` is the key of the file, where the learner has seen how it was read."""

    async def tell_progress(done: int, total: int) -> None:
        await turn.tell_now(tr("Adding your words: {done:,} of {total:,} so far.", done=done, total=total))

    done = await import_deck(turn.services.database, turn.record, content, tell_progress)
    sentences = [tr_count("Added {count} word.", "Added {count} words.", done.added)]
    if had := len(done.words) - done.added:
        sentences.append(tr("You already had {count}.", count=had))
    if done.reviews:
        sentences.append(tr_count("Replayed {count} past review.", "Replayed {count} past reviews.", done.reviews))
    buttons = []
    if done.added > 1:
        sentences.append(tr("/review will teach the new ones first."))
        buttons.append((tr("I already know these"), f"/known {_IMPORTED.keep(turn, [word.id for word in done.words])}"))
    if done.added or done.reviews:
        buttons.append((tr("Undo this import"), f"/import undo {done.id}"))
        if previewed_as:
            turn.write(cache.put, "exercise", f"added-{previewed_as}", done.id)
    lines = [" ".join(sentences)]
    if not had and done.added <= WORDS_LISTED:
        lines += map(turn.display.entry, done.words)
    turn.say("\n".join(lines), buttons, keeps_chinese=True)
    if not previewed_as:
        await _list_rows(turn, done.skipped, done.changes)


async def _undo(turn: Turn, source: str, answer: str = "") -> None:
    if not source.startswith("import-"):
        raise NotFound(tr(GONE))
    if answer != "yes" and turn.ts - events.made_at(turn.record, source) > FRESH_SECONDS:
        question = tr("Take back that import? Words that you have studied since, or that a later list brought, stay.")
        choices = [(tr("Yes, undo it"), f"/import undo {source} yes"), (tr("No, keep it"), "/import keep")]
        turn.say(question, choices, role="question")
        turn.asked = True
        return
    undone = await undo_import(turn.services.database, turn.record, source)
    sentences = [tr_count("Undone: {count} card is gone.", "Undone: {count} cards are gone.", undone.removed)]
    if undone.kept:
        sentences.append(
            tr("I kept {count} that you have studied since, or that a later list brought.", count=undone.kept)
        )
    turn.say(" ".join(sentences), replaces=True)
    if turn.activity:
        await turn.activity.on_cards_removed(turn, lambda item: cards.get(turn.record, item) is None)


async def _list_rows(turn: Turn, skipped: Sequence[Skipped], changes: Sequence[Change]) -> None:
    lines = []
    if skipped:
        lines.append(tr_count("Skipped {count} row:", "Skipped {count} rows:", len(skipped)))
        lines += [tr("Row {row}: {reason}", row=row, reason=reason) for row, reason in skipped[:ROWS_LISTED]]
    if changes:
        lines.append(tr_count("Not taken as it stands:", "Not taken as they stand ({count}):", len(changes)))
        lines += [tr("Row {row}: {reason}", row=row, reason=what) for row, what in changes[:ROWS_LISTED]]
    whole_list = None
    if max(len(skipped), len(changes)) > ROWS_LISTED:
        table = await worker.FILES.run(exporting.as_csv, [("row", "reason"), *skipped, *changes])
        whole_list = await turn.attach("skipped.csv", table)
    if lines:
        turn.say("\n".join(lines), file=whole_list, long=True, keeps_chinese=True)


def _not_started(record: Record, ids: list[str]) -> list[Word]:
    return [card.word(record) for card in cards.among(record, ids) if card.queue == "new"]


async def declare_imported(turn: Turn, key: str) -> None:
    ids = _IMPORTED.get(turn, key)
    words = await turn.report(worker.FILES, partial(_not_started, ids=ids))
    await declare_all(turn.services.database, turn.record, words, "import")
    marked = tr_count(
        "I marked {count} word as known on your word. Reviews will spot-check them.",
        "I marked {count} words as known on your word. Reviews will spot-check them.",
        len(words),
    )
    turn.say(marked)
