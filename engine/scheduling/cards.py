"""A learner's card for one item, and how each event changes it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import from_json

from engine import courses
from engine.lexicon.words import Line, Word
from engine.scheduling.days import day_start, study_day
from engine.scheduling.memory import FIRST_MEETING_CAP, PASS, TOP_GRADE, Memory, days_remembered, review
from engine.store.events import Event
from engine.store.record import DAY, Record

SPOT_CHECK_DAYS = 90
EDITABLE = ("reading", "gloss", "sentence", "translation", "note")
# A word is weak once this many of its last grades are misses, and stubborn at this many.
WEAK_FROM = 2
STUBBORN_FROM = 4
SPOKEN_PHRASES = "spoken phrases"


@dataclass
class Card:
    """One item in one learner's reviews. It is derived: applying the item's events in order rebuilds it."""

    item: str
    # Empty for a grammar point or a character.
    course: str = ""
    recall_due: float | None = None
    speech_due: float | None = None
    known_until: float | None = None
    text: str = ""
    category: str = ""
    # The learner's own reading and meaning, where they brought any.
    reading: str = ""
    gloss: str = ""
    added: float = 0
    buried: bool = False
    # The study day on which they said that they knew it.
    declared: int = 0
    # Where they met the word, and what they noted on it.
    sentence: str = ""
    translation: str = ""
    note: str = ""
    recall: Memory | None = None
    speech: Memory | None = None

    @property
    def queue(self) -> str:
        if self.buried:
            return "buried"
        if self.declared:
            return "declared"
        if self.recall:
            return "review"
        return "spoken" if self.category == SPOKEN_PHRASES else "new"

    @property
    def met(self) -> bool:
        return bool(self.recall or self.declared)

    @property
    def misses(self) -> int:
        """Among its last grades. A right answer at a first meeting is graded 2, so that is none."""
        return sum(grade < FIRST_MEETING_CAP for grade in self.recall.grades) if self.recall else 0

    def example(self, record: Record) -> Line | None:
        """The learner's own sentence, or else the dictionary's."""
        if self.sentence:
            return Line(self.sentence, self.translation)
        return courses.of_text(self.text).example(record.lexicon, self.word(record))

    def is_known(self, ts: float) -> bool:
        return not self.buried and self.known_until is not None and ts < self.known_until

    def word(self, record: Record) -> Word:
        """The dictionary's word, with what the learner brought laid over it."""
        listed = courses.BY_CODE[self.course].listed(record.lexicon, self.item) if self.course else None
        if listed is None:
            return Word(self.item, self.text, self.reading, self.gloss)
        if not (self.reading or self.gloss):
            return listed
        is_listed = self.reading and self.reading in (listed.taiwan, *listed.variants.split("/"))
        return listed._replace(
            pinyin=self.reading if is_listed else listed.pinyin,
            gloss=self.gloss or listed.gloss,
            more_senses=f"{listed.gloss}/{listed.more_senses}",
            variants=f"{listed.pinyin}/{self.reading}/{listed.variants}",
        )

    def apply(self, event: Event) -> None:
        match event.type:
            case "card_added":
                self._add(event)
            case "edited":
                self._edit(event)
            case "review":
                self._review(event)
            case "declared" if not self.is_known(event.ts):
                self._declare(event)
            case "buried":
                self.buried = True
            case "unburied":
                self.buried = False
            case "due_set":
                self.recall_due = event.data.get("recall", self.recall_due)
                self.speech_due = event.data.get("pronunciation", self.speech_due)

    def _add(self, event: Event) -> None:
        self.course = event.data["course"]
        self.text = event.data["text"]
        self.category = event.data.get("category", "")
        self.reading = event.data.get("reading", "")
        self.gloss = event.data.get("gloss", "")
        self._edit(event)
        self.added = self.added or event.ts
        self.recall_due = self.recall_due or event.ts

    def _edit(self, event: Event) -> None:
        for name in EDITABLE:
            setattr(self, name, event.data.get(name, getattr(self, name)))

    def _declare(self, event: Event) -> None:
        """The id spreads the spot checks of a whole list over the coming months."""
        zone = ZoneInfo(event.data["zone"])
        self.declared = study_day(event.ts, zone)
        wait = 1 + int(self.item[2:], 16) % SPOT_CHECK_DAYS
        self.recall_due = day_start(self.declared + wait, zone)

    def _review(self, event: Event) -> None:
        zone = ZoneInfo(event.data["zone"])
        if "pronunciation" in event.data:
            self.speech, self.speech_due = review(self.speech, event.data["pronunciation"], event.ts, zone)
        if "recall" in event.data:
            self._review_recall(event.data["recall"], event.ts, zone, event.data.get("capped", False))

    def _review_recall(self, grade: int, ts: float, zone: ZoneInfo, capped: bool) -> None:
        if self.declared and not self.recall and grade >= PASS:
            # A declared word that passes its check was learned long ago, and need not climb from the bottom.
            memory, self.recall_due = review(None, TOP_GRADE, ts, zone)
            self.recall = memory._replace(learning_since=self.declared, grades=[grade])
        else:
            self.recall, self.recall_due = review(self.recall, grade, ts, zone, capped)
        self.declared = 0
        self.known_until = ts + DAY * max(1, days_remembered(self.recall)) if self.recall.proven else None


# In the order of a card's fields.
_PLAIN_COLUMNS = [field.name for field in fields(Card) if field.name not in ("recall", "speech")]
_COLUMNS = ", ".join([*_PLAIN_COLUMNS, "recall", "speech"])
_LISTED = "course = ? AND queue != 'spoken'"
_STUDIED = "course = ? AND queue IN ('review', 'declared')"


def _from_row(row: tuple[Any, ...]) -> Card:
    *plain, recall, speech = row
    values: tuple[Any, ...] = (*plain, _memory(recall), _memory(speech))
    return Card(*values)


def _memory(stored: str | None) -> Memory | None:
    return Memory(*from_json(stored)) if stored else None


def _stored(memory: Memory | None) -> str | None:
    return json.dumps(memory) if memory else None


def select(record: Record, clause: str = "", *values: object) -> list[Card]:
    return [_from_row(row) for row in record.sql(f"SELECT {_COLUMNS} FROM cards WHERE learner = ? {clause}", *values)]


def get(record: Record, item: str) -> Card | None:
    return next(iter(select(record, "AND item = ?", item)), None)


def is_held(record: Record, item: str) -> bool:
    """Whether it is in the learner's reviews, or waits to be. Having been drilled for its sound is not that."""
    card = get(record, item)
    return card is not None and card.queue != "spoken"


def studied(record: Record, course: str, limit: int = -1) -> list[Card]:
    """Cards that have been reviewed or declared, the soonest due first."""
    return select(record, f"AND {_STUDIED} ORDER BY recall_due LIMIT ?", course, limit)


def latest_studied(record: Record, course: str, limit: int) -> list[Card]:
    return select(record, f"AND {_STUDIED} ORDER BY added DESC LIMIT ?", course, limit)


def studied_of_length(record: Record, course: str, length: int, limit: int) -> list[Card]:
    """The soonest due first."""
    return select(record, f"AND {_STUDIED} AND length(text) = ? ORDER BY recall_due LIMIT ?", course, length, limit)


def studied_among(record: Record, course: str, items: list[str], categories: list[str], limit: int) -> list[Card]:
    """Studied cards that are one of the items or in one of the categories, the soonest due first."""
    wanted = "item IN (SELECT value FROM json_each(?)) OR category IN (SELECT value FROM json_each(?))"
    clause = f"AND {_STUDIED} AND ({wanted}) ORDER BY recall_due LIMIT ?"
    return select(record, clause, course, json.dumps(items), json.dumps(categories), limit)


def among(record: Record, items: Iterable[str]) -> list[Card]:
    return select(record, "AND item IN (SELECT value FROM json_each(?))", json.dumps(list(items)))


def items_among(record: Record, items: Iterable[str]) -> set[str]:
    """Those of the items that have a card."""
    sql = "SELECT item FROM cards WHERE learner = ? AND item IN (SELECT value FROM json_each(?))"
    return {item for (item,) in record.sql(sql, json.dumps(list(items)))}


def save(record: Record, card: Card) -> None:
    values = [card.queue, *(getattr(card, name) for name in _PLAIN_COLUMNS), _stored(card.recall), _stored(card.speech)]
    record.sql(f"INSERT OR REPLACE INTO cards (learner, queue, {_COLUMNS}) VALUES (?{', ?' * len(values)})", *values)


def delete(record: Record, item: str) -> None:
    record.sql("DELETE FROM cards WHERE learner = ? AND item = ?", item)


def example_of(record: Record, word: Word) -> Line | None:
    card = get(record, word.id)
    return card.example(record) if card else courses.of_text(word.hanzi).example(record.lexicon, word)


def of_course(record: Record, course: str, limit: int = -1) -> list[Card]:
    """The newest first, without the phrases that were only ever spoken."""
    return select(record, f"AND {_LISTED} ORDER BY added DESC, text LIMIT ?", course, limit)


def count_of_course(record: Record, course: str) -> int:
    return int(record.sql(f"SELECT count(*) FROM cards WHERE learner = ? AND {_LISTED}", course).fetchone()[0])
