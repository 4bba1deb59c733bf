"""A learner's card for one item, and how each event changes it."""

import json
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from engine.lexicon.words import Word
from engine.scheduling.days import day_start, study_day
from engine.scheduling.memory import PASS, Memory, days_remembered, review
from engine.store.events import Event
from engine.store.record import DAY, Record

SPOT_CHECK_DAYS = 90
SPOKEN_PHRASES = "spoken phrases"


@dataclass
class Card:
    """`reading` and `gloss` are the learner's own, where they brought any.

    `declared` is the day they said they knew it.
    """

    item: str
    course: str = ""
    recall_due: float | None = None
    speech_due: float | None = None
    known_until: float | None = None
    text: str = ""
    category: str = ""
    reading: str = ""
    gloss: str = ""
    added: float = 0
    buried: bool = False
    declared: int = 0
    recall: Memory | None = None
    speech: Memory | None = None

    @property
    def queue(self) -> str:
        if self.buried or self.declared:
            return "buried" if self.buried else "declared"
        return "review" if self.recall else "spoken" if self.category == SPOKEN_PHRASES else "new"

    @property
    def met(self) -> bool:
        return bool(self.recall or self.declared)

    def is_known(self, ts: float) -> bool:
        return not self.buried and self.known_until is not None and ts < self.known_until

    def word(self, record: Record) -> Word:
        """The dictionary's word, with what the learner brought laid over it."""
        listed = record.lexicon.by_id(self.item) if self.course == "zh" else None
        if listed is None:
            return Word(self.item, self.text, self.reading, self.gloss)
        if not (self.reading or self.gloss):
            return listed
        more, variants = f"{listed.gloss}/{listed.more_senses}", f"{listed.pinyin}/{listed.variants}"
        return listed._replace(
            pinyin=self.reading or listed.pinyin, gloss=self.gloss or listed.gloss, more_senses=more, variants=variants
        )

    def apply(self, event: Event) -> None:
        data = event.data
        match event.type:
            case "card_added":
                self.course, self.text, self.category = data["course"], data["text"], data.get("category", "")
                self.reading, self.gloss = data.get("reading", ""), data.get("gloss", "")
                self.added = self.added or event.ts
                self.recall_due = self.recall_due or event.ts
            case "review":
                self._review(event.ts, ZoneInfo(data["zone"]), data)
            case "declared" if not self.is_known(event.ts):
                self.declared = study_day(event.ts, ZoneInfo(data["zone"]))
                wait = 1 + int(self.item[2:], 16) % SPOT_CHECK_DAYS
                self.recall_due = day_start(self.declared + wait, ZoneInfo(data["zone"]))
            case "buried" | "unburied":
                self.buried = event.type == "buried"
            case "due_set":
                self.recall_due = data.get("recall", self.recall_due)
                self.speech_due = data.get("pronunciation", self.speech_due)

    def _review(self, ts: float, zone: ZoneInfo, data: dict[str, Any]) -> None:
        if "pronunciation" in data:
            self.speech, self.speech_due = review(self.speech, data["pronunciation"], ts, zone)
        if "recall" in data:
            # A declared word that passes its check was learned long ago, and need not climb from the bottom.
            confirmed = self.declared and not self.recall and data["recall"] >= PASS
            self.recall, self.recall_due = review(
                self.recall, 5 if confirmed else data["recall"], ts, zone, data.get("capped", False)
            )
            if confirmed:
                self.recall = self.recall._replace(learning_since=self.declared, grades=[data["recall"]])
            self.declared = 0
            self.known_until = ts + DAY * max(1, days_remembered(self.recall)) if self.recall.proven else None


_COLUMNS = (
    "item, course, recall_due, speech_due, known_until, text, category, reading, gloss, added, buried, declared,"
    " recall, speech"
)


def _from_row(row: tuple[Any, ...]) -> Card:
    card = Card(*row[:-2])
    card.recall, card.speech = (Memory(*json.loads(memory)) if memory else None for memory in row[-2:])
    return card


def select(record: Record, clause: str = "", *values: object) -> list[Card]:
    return [_from_row(row) for row in record.sql(f"SELECT {_COLUMNS} FROM cards WHERE learner = ? {clause}", *values)]


def get(record: Record, item: str) -> Card | None:
    return next(iter(select(record, "AND item = ?", item)), None)


def save(record: Record, card: Card) -> None:
    *plain, recall, speech = vars(card).values()
    memories = (json.dumps(memory) if memory else None for memory in (recall, speech))
    record.sql(
        f"INSERT OR REPLACE INTO cards (learner, queue, {_COLUMNS}) VALUES ({'?, ' * 15}?)",
        card.queue,
        *plain,
        *memories,
    )
