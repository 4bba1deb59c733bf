"""A learner's cards as an Anki package, with their due dates, memory states and past reviews."""

import html
import io
import itertools
import json
import sqlite3
import time
import zipfile
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta

from engine.decks.anki import REVIEW_CARD, SUSPENDED
from engine.ids import digest
from engine.scheduling import reviews
from engine.scheduling.cards import Card
from engine.scheduling.days import ROLLOVER_HOUR, day_start, study_day
from engine.store.record import Record

_MODEL = 1_733_402_118
_FIELDS = ("Word", "Pinyin", "Meaning")
_TEMPLATE = {"name": "Recall", "qfmt": "{{Word}}", "afmt": '{{FrontSide}}<hr id="answer">{{Pinyin}}<br>{{Meaning}}'}
_STYLE = ".card { font-size: 28px; text-align: center; }"
_EASE_OF_GRADE = {0: 1, 1: 1, 2: 1, 3: 2, 4: 3, 5: 4}
_HARD = 2
_USUAL_FACTOR = 2500


def package(record: Record, cards: list[Card], inert: Callable[[str], str]) -> bytes:
    import genanki

    model = genanki.Model(_MODEL, "Yidian", [{"name": name} for name in _FIELDS], [_TEMPLATE], _STYLE)
    names = {card.category or "Yidian" for card in cards} or {"Yidian"}
    decks = {name: genanki.Deck(int(digest(name, 8), 16) + 2, name) for name in names}
    for card in cards:
        word = card.word(record)
        lines = [html.escape(inert(text), quote=False) for text in (word.hanzi, word.marked, word.gloss)]
        lines[2] += "".join(f"<br>{html.escape(text)}" for text in (card.sentence, card.note) if text)
        decks[card.category or "Yidian"].add_note(genanki.Note(model, lines, guid=genanki.guid_for(card.item)))
    # genanki's own writer leaves a copy of the deck in the temporary folder, where /forget would not reach it.
    with closing(sqlite3.connect(":memory:")) as db:
        ids = itertools.count(time.time_ns() // 10**6)
        genanki.Package(list(decks.values())).write_to_db(db.cursor(), time.time(), ids)
        _set_the_clock(db, record)
        numbers = dict(db.execute("SELECT guid, cards.id FROM cards JOIN notes ON notes.id = nid"))
        taken: set[int] = set()
        for card in cards:
            number = numbers[genanki.guid_for(card.item)]
            _schedule(db, record, card, number)
            _log_reviews(db, record, card, number, taken)
        db.commit()
        collection = db.serialize()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", "{}")
    return buffer.getvalue()


def _set_the_clock(db: sqlite3.Connection, record: Record) -> None:
    """The collection is made at the start of the learner's day, for today's scheduler.

    Anki would upgrade an older one, and that turns a first Good into Easy.
    """
    zone = record.preferences.zone
    created = day_start(study_day(record.ts, zone), zone)
    ahead = datetime.fromtimestamp(created, zone).utcoffset() or timedelta()
    minutes_west = -ahead // timedelta(minutes=1)
    clock = {"schedVer": 2, "rollover": ROLLOVER_HOUR, "creationOffset": minutes_west, "localOffset": minutes_west}
    db.execute("UPDATE col SET crt = ?, conf = json_patch(conf, ?)", (int(created), json.dumps(clock)))


def _schedule(db: sqlite3.Connection, record: Record, card: Card, number: int) -> None:
    """Anki counts a due date in days from the collection's making."""
    if card.met and card.recall_due:
        zone = record.preferences.zone
        due = study_day(card.recall_due, zone)
        fields = {
            "id": number,
            "kind": REVIEW_CARD,
            "due": due - study_day(record.ts, zone),
            "interval": max(1, due - (card.recall.day if card.recall else card.declared)),
            "factor": _USUAL_FACTOR,
            "reviews": card.recall.reviews if card.recall else 0,
            "lapses": card.recall.lapses if card.recall else 0,
            "memory": json.dumps({"s": card.recall.stability, "d": card.recall.difficulty} if card.recall else {}),
        }
        sql = """
            UPDATE cards SET type = :kind, queue = :kind, due = :due, ivl = :interval, factor = :factor,
            reps = :reviews, lapses = :lapses, data = :memory WHERE id = :id
        """
        db.execute(sql, fields)
    if card.buried:
        db.execute("UPDATE cards SET queue = ? WHERE id = ?", (SUSPENDED, number))


def _log_reviews(db: sqlite3.Connection, record: Record, card: Card, number: int, taken: set[int]) -> None:
    """An entry's id is its time in milliseconds, and no two may share one."""
    graded = [
        event for event in reviews.history(record, card.item) if event.type == "review" and "recall" in event.data
    ]
    for place, event in enumerate(graded):
        moment = next(one for one in itertools.count(int(event.ts * 1000)) if one not in taken)
        taken.add(moment)
        ease = _HARD if event.data.get("capped") else _EASE_OF_GRADE[event.data["recall"]]
        row = (moment, number, ease, _USUAL_FACTOR, min(place, 1))
        db.execute("INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, ?, 0, ?)", row)
