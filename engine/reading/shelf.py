"""A learner's texts, and their place in each."""

import json
from collections import Counter
from typing import NamedTuple

from engine import courses
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.lexicon.analysis import spelling
from engine.lexicon.lexicon import Lexicon
from engine.reading.chapters import chapters_of
from engine.reading.document import Document
from engine.reading.pages import pages_of, sentences_of
from engine.spans import joined
from engine.store.record import Record
from engine.wording import tr

MOST_TEXTS = 200
LONGEST_TITLE = 40
_COLUMNS = "id, course, title, pages, place, names"


class Chapter(NamedTuple):
    """A chapter, and the page that it opens."""

    title: str
    page: int


class Prepared(NamedTuple):
    """A text that is ready to be kept."""

    digest: str
    course: str
    title: str
    pages: list[str]
    # Each name's reading, and how often each word comes up.
    names: dict[str, str]
    counts: dict[str, int]
    notice: str
    chapters: list[Chapter]


class Text(NamedTuple):
    """A kept text."""

    id: int
    course: str
    title: str
    pages: int
    # The page that was open last; 0 before the first.
    place: int
    names: dict[str, str]


def prepare(lexicon: Lexicon, document: Document, code: str) -> Prepared:
    course = courses.BY_CODE[code]
    unnamed = document.text
    for name in sorted(document.names, key=len, reverse=True):
        unnamed = unnamed.replace(name, " ")
    counts, names = course.vocabulary(lexicon, unnamed)
    names |= {name: reading.lower() for name, reading in document.names.items()}
    if not counts:
        advice = tr("If the characters show as ?, save the file as UTF-8.") if "??" in document.text else ""
        raise InvalidArgument(joined(" ", [tr("I found no {language} in that.", language=tr(course.name)), advice]))
    pages: list[str] = []
    chapters = []
    for heading, body in chapters_of(document.text, document.headings):
        chapters += [Chapter(heading, len(pages) + 1)] if heading else []
        pages += pages_of(body, course.page_length)
    title = " ".join((document.title or sentences_of(pages[0])[0]).split()).rstrip("。.")
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    return Prepared(digest(document.text, 24), code, title, pages, names, counts, document.notice, chapters)


def keep(record: Record, text: Prepared) -> Text:
    """A text that is there already keeps its place."""
    if held := with_digest(record, text.course, text.digest):
        return held
    if len(listed(record, text.course)) >= MOST_TEXTS:
        raise InvalidArgument(tr("You have {limit} texts already. Delete one in /read first.", limit=MOST_TEXTS))
    sql = """
        INSERT INTO texts (learner, digest, course, title, pages, place, opened, names, counts, chapters)
        VALUES (?, ?, ?, ?, ?, 0, ?, ?, ?, ?)
    """
    stored = [json.dumps(table, ensure_ascii=False) for table in (text.names, text.counts, text.chapters)]
    number = record.sql(sql, text.digest, text.course, text.title, len(text.pages), record.ts, *stored).lastrowid or 0
    rows = [(record.learner.id, number, place, body) for place, body in enumerate(text.pages, 1)]
    record.db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?)", rows)
    return get(record, number)


def _select(record: Record, clause: str, *values: object) -> list[Text]:
    rows = record.sql(f"SELECT {_COLUMNS} FROM texts WHERE learner = ? AND {clause}", *values)
    return [Text._make([*fields, json.loads(names)]) for *fields, names in rows]


def get(record: Record, number: int) -> Text:
    if found := _select(record, "id = ?", number):
        return found[0]
    raise NotFound(tr("That text is no longer here. /read lists the ones that are."))


def with_digest(record: Record, course: str, of_text: str) -> Text | None:
    return next(iter(_select(record, "course = ? AND digest = ?", course, of_text)), None)


def listed(record: Record, course: str) -> list[Text]:
    """The last opened first."""
    return _select(record, "course = ? ORDER BY opened DESC, id DESC", course)


def page(record: Record, text: Text, number: int) -> str:
    (body,) = record.sql(
        "SELECT body FROM pages WHERE learner = ? AND text = ? AND number = ?", text.id, number
    ).fetchone()
    return str(body)


def all_pages(record: Record, text: Text) -> list[str]:
    return [
        body for (body,) in record.sql("SELECT body FROM pages WHERE learner = ? AND text = ? ORDER BY number", text.id)
    ]


def chapters(record: Record, text: Text) -> list[Chapter]:
    (stored,) = record.sql("SELECT chapters FROM texts WHERE learner = ? AND id = ?", text.id).fetchone()
    return list(map(Chapter._make, json.loads(stored)))


def counts(record: Record, text: Text) -> dict[str, int]:
    (stored,) = record.sql("SELECT counts FROM texts WHERE learner = ? AND id = ?", text.id).fetchone()
    return dict(json.loads(stored))


def add_name(record: Record, text: Text, name: str, reading: str) -> None:
    """The words that it was taken for are counted that much less."""
    if name in text.names:
        return
    sql = "SELECT sum(length(body) - length(replace(body, ?3, ''))) FROM pages WHERE learner = ?1 AND text = ?2"
    times = record.sql(sql, text.id, name).fetchone()[0] // len(name)
    parts = map(spelling, courses.BY_CODE[text.course].tokens(record.lexicon, name, {}))
    left = Counter(counts(record, text)) - Counter(dict.fromkeys(parts, times))
    stored = [
        json.dumps(table, ensure_ascii=False) for table in (text.names | {name: reading}, left or counts(record, text))
    ]
    record.sql("UPDATE texts SET names = ?3, counts = ?4 WHERE learner = ?1 AND id = ?2", text.id, *stored)


def first_page_with(record: Record, text: Text, spellings: list[str]) -> str:
    for written in spellings:
        sql = "SELECT body FROM pages WHERE learner = ? AND text = ? AND instr(lower(body), ?) ORDER BY number LIMIT 1"
        if row := record.sql(sql, text.id, written).fetchone():
            return str(row[0])
    return ""


def note_place(record: Record, text: Text, number: int) -> None:
    changes = "place = ?3, opened = ?4, reached = reached + (?3 = reached + 1)"
    sql = f"UPDATE texts SET {changes} WHERE learner = ?1 AND id = ?2"
    record.sql(sql, text.id, number, record.ts)


def reached(record: Record, text: Text) -> int:
    """The last page up to which every page has been opened."""
    return int(record.sql("SELECT reached FROM texts WHERE learner = ? AND id = ?", text.id).fetchone()[0])


def delete(record: Record, text: Text) -> None:
    record.sql("DELETE FROM text_fixes WHERE learner = ? AND text = ?", text.id)
    record.sql("DELETE FROM pages WHERE learner = ? AND text = ?", text.id)
    record.sql("DELETE FROM texts WHERE learner = ? AND id = ?", text.id)
