"""Bounded reports on a learner's items. They hold facts, and no advice."""

from collections import Counter
from datetime import date
from typing import Any

from engine.content import library
from engine.decks import datasets
from engine.errors import NotFound
from engine.lexicon.words import Word
from engine.scheduling import cards, due
from engine.scheduling.cards import Card
from engine.scheduling.days import study_day
from engine.skills import states
from engine.store import events
from engine.store.record import Record, iso
from engine.wording import tr

PREFIX = {"word": "w_", "character": "c_", "grammar": "g_"}
MODALITIES = ("reading", "listening", "speaking", "typing", "mixed")


def resolve(record: Record, item: str) -> Word:
    """Any item that can have a card. A grammar point or a character is a headword with a gloss, like a word."""
    if card := cards.get(record, item):
        return card.word(record)
    if word := record.lexicon.by_id(item) or datasets.word(record.db, item):
        return word
    if item.startswith("g_") and (point := library.grammar_by_item().get(item)):
        return Word(item, point.form, "", point.title)
    character = record.lexicon.character(item) if item.startswith("c_") else None
    if character and (word := record.lexicon.get(character.character)):
        return Word(item, word.hanzi, word.pinyin, word.gloss)
    raise NotFound(tr("There is no item with the id {item}.", item=item), item=item)


def word_row(word: Word) -> dict[str, Any]:
    return {"item_id": word.id, "hanzi": word.hanzi, "pinyin": word.marked, "gloss": word.gloss}


def card_row(record: Record, card: Card) -> dict[str, Any]:
    return word_row(card.word(record)) | {
        "category": card.category,
        "status": card.queue,
        "known": card.is_known(record.ts),
        "recall_due": iso(card.recall_due),
        "pronunciation_due": iso(card.speech_due),
        "recall_grades": card.recall.grades if card.recall else [],
        "pronunciation_grades": card.speech.grades if card.speech else [],
        "stability_days": round(card.recall.stability, 2) if card.recall else None,
    }


def due_rows(record: Record, limit: int, track: str, with_new: bool = False) -> list[dict[str, Any]]:
    column = "recall_due" if track == "recall" else "speech_due"
    queues = "NOT buried" if with_new or track != "recall" else "queue IN ('review', 'declared')"
    clause = f"AND {queues} AND {column} <= ? ORDER BY queue != 'review', {column} LIMIT ?"
    found = cards.select(record, clause, record.ts, limit)
    return [card_row(record, card) | {"track": track, "due_at": iso(getattr(card, column))} for card in found]


def all_due(record: Record, limit: int, with_new: bool = False) -> list[dict[str, Any]]:
    """Each item once, under recall if it is due on both tracks."""
    rows = {row["item_id"]: row for row in due_rows(record, limit, "recall", with_new)}
    for row in due_rows(record, limit, "pronunciation"):
        rows.setdefault(row["item_id"], row)
    return list(rows.values())[:limit]


def _until_now(record: Record, kind: str, since: float) -> list[events.Event]:
    return [event for event in events.latest(record, kind, -1, since) if event.ts <= record.ts]


def snapshot(record: Record, seconds: float, due_limit: int, evidence_limit: int) -> dict[str, Any]:
    since = record.ts - seconds
    exposures = Counter(event.data.get("modality", "mixed") for event in _until_now(record, "exposure", since))
    return {
        "generated_at": iso(record.ts),
        "due_items": all_due(record, due_limit),
        "recent_events": [event.as_json() for event in events.window(record, since, evidence_limit)],
        "exposure_counts": {modality: exposures[modality] for modality in MODALITIES},
    }


def preview(record: Record, days: int) -> dict[str, Any]:
    today = study_day(record.ts, record.preferences.zone)
    dates = [date.fromordinal(today + offset).isoformat() for offset in range(days)]
    return {
        "days": days,
        "forecast": {
            track: dict(zip(dates, counts, strict=True)) for track, counts in due.forecast(record, days).items()
        },
    }


def mastery(record: Record, item_type: str, seconds: float, limit: int) -> list[dict[str, Any]]:
    """Items with evidence in the window, the latest first. A character is as known as the words that hold it."""
    since = record.ts - seconds
    found = _practised_grammar(record, since) if item_type == "grammar" else {}
    for item in dict.fromkeys(event.item or "" for event in _until_now(record, "review", since)):
        if len(found) >= limit:
            break
        card = cards.get(record, item)
        if card and item.startswith(PREFIX[item_type]):
            found[item] = found.get(item, {"state": states.get(record, item)}) | card_row(record, card)
        elif card and card.course and item_type == "character":
            _count_characters(record, card, found)
    return list(found.values())[:limit]


def _practised_grammar(record: Record, since: float) -> dict[str, dict[str, Any]]:
    points = library.grammar_by_item()
    found = {}
    for held in sorted(states.with_prefix(record, "g_").values(), key=lambda held: -held.ts):
        if held.ts >= since and held.skill in points:
            found[held.skill] = {"item_id": held.skill, "title": points[held.skill].title, "state": held.state}
    return found


def _count_characters(record: Record, card: Card, found: dict[str, dict[str, Any]]) -> None:
    for character in filter(None, map(record.lexicon.character, dict.fromkeys(card.text))):
        row = found.setdefault(character.id, {"item_id": character.id, "hanzi": character.character, "known": False})
        row["words"] = [*row.get("words", []), card.text]
        row["known"] = row["known"] or card.is_known(record.ts)
