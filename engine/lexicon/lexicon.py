"""Queries on the compiled lexicon. Any thread may use it."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.lexicon import senses, taiwan
from engine.lexicon.words import LEVEL_COLUMN, Line, Region, Word

sqlite3.register_converter("flag", b"1".__eq__)
_FLAGS = {name: f'{name} AS "{name} [flag]"' for name in ("main", "proper")}
_SELECT = f"SELECT {', '.join(_FLAGS.get(name, name) for name in Word._fields)} FROM words"
_COMMON_FIRST = "NOT main, coalesce(hsk, 9), frequency DESC"
_LISTED = "INDEXED BY words_listed WHERE main AND coalesce(hsk, hsk_2021, hsk_20) IS NOT NULL"
CACHED_WORDS = 12_000


class Character(NamedTuple):
    """A character's parts and mnemonic."""

    character: str
    id: str
    parts: str
    mnemonic: str


class Lexicon:
    """The compiled dictionary, which is only ever read, with the readings of one region."""

    def __init__(self, path: Path, region: Region = "mainland") -> None:
        self.path = path
        self.region = region
        self._regions = {region: self}
        uri = f"{path.resolve().as_uri()}?immutable=1"
        self._db = sqlite3.connect(uri, uri=True, check_same_thread=False, detect_types=sqlite3.PARSE_COLNAMES)
        self._lock = threading.Lock()
        self.by_id = lru_cache(CACHED_WORDS)(self._by_id)
        self.readings = lru_cache(CACHED_WORDS)(self._readings)
        self.synonyms = lru_cache(CACHED_WORDS)(self._synonyms)
        self.examples = lru_cache(CACHED_WORDS)(self._examples)
        self.by_sound = lru_cache(CACHED_WORDS)(self._by_sound)
        self.level = lru_cache(None)(self._level)
        self.levels = lru_cache(None)(self._levels)

    def close(self) -> None:
        for lexicon in self._regions.values():
            lexicon._db.close()

    def in_region(self, region: Region) -> "Lexicon":
        if region not in self._regions:
            self._regions[region] = Lexicon(self.path, region)
            self._regions[region]._regions = self._regions
        return self._regions[region]

    def __reduce__(self) -> tuple[Any, ...]:
        """A helper process opens the same file, once."""
        return _reopened, (self.path.absolute(), self.region)

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(sql, values).fetchall()

    def _words(self, clause: str, *values: object) -> list[Word]:
        words = [Word(*row) for row in self._rows(f"{_SELECT} {clause}", *values)]
        return list(map(_as_in_taiwan, words)) if self.region == "taiwan" else words

    def _by_id(self, word_id: str) -> Word | None:
        return next(iter(self._words("WHERE id = ?", word_id)), None)

    def _readings(self, hanzi: str) -> list[Word]:
        """The word in each of its readings, the usual one first."""
        return self._words("WHERE hanzi = ? ORDER BY rowid", hanzi)

    def get(self, hanzi: str, reading: str | None = None) -> Word | None:
        return next((word for word in self.readings(hanzi) if reading in (None, word.pinyin)), None)

    def costs(self, candidates: Iterable[str]) -> dict[str, float]:
        sql = "SELECT hanzi, cost FROM words WHERE hanzi IN (SELECT value FROM json_each(?)) AND cost IS NOT NULL"
        return dict(self._rows(sql, json.dumps(list(candidates))))

    def all_costs(self) -> dict[str, float]:
        return dict(self._rows("SELECT hanzi, cost FROM words WHERE cost IS NOT NULL"))

    def names_among(self, spellings: Iterable[str]) -> list[str]:
        sql = "SELECT hanzi FROM words WHERE hanzi IN (SELECT value FROM json_each(?)) AND main AND pos = 'name'"
        return [hanzi for (hanzi,) in self._rows(sql, json.dumps(list(spellings)))]

    def levels_among(self, spellings: Iterable[str]) -> dict[str, int]:
        sql = "SELECT hanzi, hsk FROM words WHERE hanzi IN (SELECT value FROM json_each(?)) AND main AND hsk"
        return dict(self._rows(sql, json.dumps(list(spellings))))

    def by_traditional(self, text: str) -> Word | None:
        found = self._words(f"WHERE traditional = ? AND traditional != hanzi ORDER BY {_COMMON_FIRST}", text)
        return found[0] if found else None

    def _by_sound(self, toneless: str, limit: int = 60) -> list[Word]:
        order = "coalesce(hsk, 9), NOT main, frequency DESC"
        return self._words(f"WHERE toneless = ?1 OR other_toneless = ?1 ORDER BY {order} LIMIT ?2", toneless, limit)

    def with_character(self, character: str, limit: int) -> list[Word]:
        """The listed words of two characters or more that hold it, the commonest first."""
        clause = f"{_LISTED} AND length(hanzi) > 1 AND instr(hanzi, ?) ORDER BY {_COMMON_FIRST} LIMIT ?"
        return self._words(clause, character, limit)

    def by_english(self, english: str, limit: int = 6) -> list[Word]:
        order = f"coalesce(hsk, 9) + 2 * rank + 9 * NOT main, {_COMMON_FIRST}"
        sense = senses.plain(english)
        found = self._words(f"JOIN senses ON word_id = id WHERE sense = ? ORDER BY {order} LIMIT ?", sense, limit)
        if self.region != "taiwan":
            return found
        local = [word for hanzi in taiwan.meaning(sense) if (word := self.get(hanzi))]
        return list(dict.fromkeys([*local, *found]))[:limit]

    def by_last_word(self, english: str) -> Word | None:
        """The commonest listed word whose gloss ends in this English, as "battery charger" does in "charger"."""
        clause = f"{_LISTED} AND (gloss LIKE '% ' || ?1 OR gloss LIKE '% ' || ?1 || ';%') ORDER BY {_COMMON_FIRST}"
        return next(iter(self._words(f"{clause} LIMIT 1", senses.plain(english))), None)

    def by_topic(self, topic: str) -> list[Word]:
        return self._words("WHERE position IS NOT NULL AND topic = ? ORDER BY position", topic)

    @cached_property
    def teaching_order(self) -> list[str]:
        """The ids of the HSK words by level, the most useful first."""
        return [item for (item,) in self._rows("SELECT id FROM words WHERE position IS NOT NULL ORDER BY position")]

    def _level(self, level: int) -> list[Word]:
        return self._words("WHERE position IS NOT NULL AND hsk = ? ORDER BY position", level)

    def _levels(self, edition: str) -> dict[str, int]:
        """The level of every word id in an edition."""
        column = LEVEL_COLUMN[edition]
        graded = "main AND coalesce(hsk, hsk_2021, hsk_20) IS NOT NULL"
        return dict(self._rows(f"SELECT id, {column} FROM words WHERE {graded} AND {column}"))

    def _synonyms(self, hanzi: str) -> list[str]:
        listed = [other for (other,) in self._rows("SELECT other FROM synonyms WHERE hanzi = ?", hanzi)]
        return [*listed, *self.local_words_for(hanzi)]

    def local_words_for(self, hanzi: str) -> list[str]:
        """What this region says in its place."""
        return taiwan.said_for(hanzi) if self.region == "taiwan" else []

    def _examples(self, hanzi: str) -> list[Line]:
        rows = self._rows("SELECT text, english FROM examples WHERE hanzi = ? ORDER BY rank", hanzi)
        return [Line(text, english) for text, english in rows]

    def sentences_with(self, hanzi: str, limit: int = 40) -> list[Line]:
        """Any word's examples that hold these characters, the shortest first."""
        sql = "SELECT DISTINCT text, english FROM examples WHERE instr(text, ?) ORDER BY length(text), text LIMIT ?"
        return [Line(*row) for row in self._rows(sql, hanzi, limit)]

    def sentence_meaning(self, english: str) -> Line | None:
        """The example that has exactly this English, case, commas and apostrophes apart."""
        bare = "rtrim(replace(replace(lower(english), '''', ''), ',', ''), '.?!')"
        rows = self._rows(f"SELECT text, english FROM examples WHERE {bare} = ? ORDER BY rank LIMIT 1", english)
        return Line(*rows[0]) if rows else None

    def character(self, character_or_id: str) -> Character | None:
        rows = self._rows("SELECT * FROM characters WHERE character = ? OR id = ?", character_or_id, character_or_id)
        return Character(*rows[0]) if rows else None

    @cached_property
    def surnames(self) -> dict[str, str]:
        """The reading of each."""
        return dict(self._rows("SELECT * FROM surnames"))

    @cached_property
    def simplifications(self) -> dict[int, str]:
        return {ord(traditional): simplified for traditional, simplified in self._rows("SELECT * FROM simplified")}


def _as_in_taiwan(word: Word) -> Word:
    """The mainland's reading and senses are still accepted."""
    if word.main and (local := taiwan.local_words().get(word.hanzi)):
        word = word._replace(gloss=local.gloss, more_senses=f"{word.gloss}/{word.more_senses}")
    if not word.taiwan:
        return word
    return word._replace(pinyin=word.taiwan, variants=f"{word.pinyin}/{word.variants}".strip("/"))


@lru_cache(2)
def _reopened(path: Path, region: Region) -> Lexicon:
    return Lexicon(path, region)
