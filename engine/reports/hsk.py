"""The HSK audit: what the evidence shows, level by level."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from engine.content import library
from engine.decks import datasets
from engine.errors import InvalidArgument
from engine.reports.items import card_row, word_row
from engine.scheduling import cards
from engine.scheduling.memory import LIKELY_REMEMBERED
from engine.skills import states
from engine.store import events
from engine.store.record import Record

LEVELS = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7-9": 7}
STATUSES = ("known", "declared", "learning", "forgotten", "buried", "unseen")
KNOWN_MEANS = (
    f"recalled on a later day than first met or last missed, and at least {LIKELY_REMEMBERED:.0%} likely to be"
    " remembered now"
)
_STATUS = """CASE WHEN buried THEN 'buried' WHEN declared THEN 'declared' WHEN known_until > ?2 THEN 'known'
    WHEN known_until IS NOT NULL THEN 'forgotten' WHEN recall IS NOT NULL THEN 'learning' ELSE 'unseen' END"""


class GrammarRow(NamedTuple):
    item: str
    level: int
    title: str
    state: str

    @property
    def known(self) -> bool:
        return self.state in ("validated", "transferred", "retained")


def level_number(level: str, edition: str) -> int:
    number = LEVELS.get("7-9" if level in ("7", "8", "9", "7–9") else level)
    if number is None or (number == 7 and edition == "2.0"):
        raise InvalidArgument(
            f"The {edition} edition has levels 1 to 6{'' if edition == '2.0' else ' and 7-9'}.", level=level
        )
    return number


def level_name(number: int) -> str:
    return "7-9" if number == 7 else str(number)


def word_levels(record: Record, edition: str) -> dict[str, int]:
    return datasets.word_levels(record.db) if edition == "custom" else record.lexicon.levels(edition)


def word_statuses(record: Record) -> dict[str, str]:
    """One JSON object is read in half the time of ten thousand rows."""
    sql = f"SELECT json_group_object(item, {_STATUS}) FROM cards WHERE learner = ?1"
    return cast(dict[str, str], json.loads(record.sql(sql, record.ts).fetchone()[0]))


def grammar_rows(record: Record, edition: str, top: int) -> tuple[str, list[GrammarRow]]:
    """The list's name, and its points up to a level."""
    held = states.with_prefix(record, "g_")
    imported = datasets.grammar_points(record.db) if edition == "custom" else []
    points = imported or [(point.item, point.level, point.title) for point in library.grammar().values()]
    name = (
        "the imported grammar list" if imported else "Yidian's own grammar points (HSK 1-3), not the official syllabus"
    )
    return name, [
        GrammarRow(item, level, title, held[item].state if item in held else "unknown")
        for item, level, title in points
        if level <= top
    ]


def _coverage(total: int, known: int) -> dict[str, Any]:
    return {
        "total": total,
        "known": known,
        "unknown": total - known,
        "coverage_pct": round(100 * known / total, 2) if total else 0.0,
    }


def _vocabulary(counts: Counter[str]) -> dict[str, Any]:
    return _coverage(counts.total(), counts["known"]) | {status: counts[status] for status in STATUSES}


def audit(record: Record, level: str, edition: str, seconds: float = 30 * 86_400, max_items: int = 0) -> dict[str, Any]:
    top, levels, statuses = level_number(level, edition), word_levels(record, edition), word_statuses(record)
    if not levels:
        raise InvalidArgument("No word list has been imported. Run `yidian dataset import --type hsk_vocab` first.")
    counts: dict[int, Counter[str]] = {number: Counter() for number in range(1, top + 1)}
    for (number, status), count in Counter(zip(levels.values(), map(statuses.get, levels), strict=True)).items():
        if number <= top:
            counts[number][status or "unseen"] += count
    source, grammar = grammar_rows(record, edition, top)
    studied = (
        [item for item, status in statuses.items() if status != "unseen" and levels.get(item, 99) <= top]
        if max_items
        else []
    )
    return {
        "level": level_name(top),
        "edition": edition,
        "coverage": {
            "vocab": _vocabulary(sum(counts.values(), Counter())),
            "grammar": _coverage(len(grammar), sum(row.known for row in grammar)) | {"source": source},
        },
        "counts_by_level": {
            level_name(number): {
                "vocab": _vocabulary(counts[number]),
                "grammar": _coverage(
                    sum(r.level == number for r in grammar), sum(r.known for r in grammar if r.level == number)
                ),
            }
            for number in counts
        },
        "evidence": list(_evidence(record, studied[:max_items], levels, statuses, grammar))[:max_items],
        "evidence_total": len(studied) + sum(row.state != "unknown" for row in grammar),
        "known_means": KNOWN_MEANS,
        "reviews_in_window": events.count(record, "review", record.ts - seconds) if max_items else None,
    }


def _evidence(
    record: Record, items: list[str], levels: dict[str, int], statuses: dict[str, str], grammar: list[GrammarRow]
) -> Iterator[dict[str, Any]]:
    for card in cards.select(record, "AND item IN (SELECT value FROM json_each(?))", json.dumps(items)):
        yield card_row(record, card) | {"level": level_name(levels[card.item]), "status": statuses[card.item]}
    for row in grammar:
        if row.state != "unknown":
            yield {
                "item_id": row.item,
                "title": row.title,
                "level": level_name(row.level),
                "status": row.state,
                "known": row.known,
            }


def table(record: Record, level: str, edition: str) -> list[list[object]]:
    """Every word and grammar point with its evidence, for a spreadsheet."""
    top, statuses = level_number(level, edition), word_statuses(record)
    held = {card.item: card for card in cards.select(record)}
    rows: list[list[object]] = [
        ["kind", "level", "item_id", "item", "pinyin", "gloss", "status", "reviews", "last_grades"]
    ]
    for item, number in sorted(word_levels(record, edition).items(), key=lambda pair: pair[1]):
        if number <= top and (word := record.lexicon.by_id(item) or datasets.word(record.db, item)):
            recall = held[item].recall if item in held else None
            history = [recall.reviews, " ".join(map(str, recall.grades))] if recall else [0, ""]
            rows.append(["word", level_name(number), *word_row(word).values(), statuses.get(item, "unseen"), *history])
    grammar = grammar_rows(record, edition, top)[1]
    return rows + [
        ["grammar", level_name(row.level), row.item, row.title, "", "", row.state, "", ""] for row in grammar
    ]
