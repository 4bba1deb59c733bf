"""Compile the lexicon into one SQLite file. It runs as its own process, which gives the memory back."""

import gc
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from operator import itemgetter
from pathlib import Path

import opencc
from rich.console import Console
from rich.progress import track

from engine.ids import character_id
from engine.lexicon import pinyin, senses, sources
from engine.lexicon.analysis import analyse
from engine.lexicon.entries import Compiler
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.words import HAN_RUN, Word

EXAMPLES_PER_WORD = 3
UNLISTED = 8
SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA cache_size = -40000;
CREATE TABLE words ({", ".join(Word._fields)}, toneless, other_toneless);
CREATE TABLE senses (sense, word_id, rank, PRIMARY KEY (sense, word_id)) WITHOUT ROWID;
CREATE TABLE synonyms (hanzi, other, PRIMARY KEY (hanzi, other)) WITHOUT ROWID;
CREATE TABLE examples (hanzi, rank, text, english, PRIMARY KEY (hanzi, rank)) WITHOUT ROWID;
CREATE TABLE characters (character PRIMARY KEY, id UNIQUE, parts, mnemonic) WITHOUT ROWID;
CREATE TABLE surnames (hanzi PRIMARY KEY, reading) WITHOUT ROWID;
CREATE TABLE simplified (traditional PRIMARY KEY, simplified) WITHOUT ROWID;
"""
INDEXES = """
CREATE UNIQUE INDEX words_id ON words (id);
CREATE INDEX words_hanzi ON words (hanzi);
CREATE INDEX words_traditional ON words (traditional) WHERE traditional != hanzi;
CREATE INDEX words_toneless ON words (toneless);
CREATE INDEX words_other_toneless ON words (other_toneless) WHERE other_toneless IS NOT NULL;
CREATE INDEX words_position ON words (position) WHERE position IS NOT NULL;
CREATE INDEX words_listed ON words (hanzi, gloss) WHERE main AND coalesce(hsk, hsk_2021, hsk_20) IS NOT NULL;
CREATE INDEX words_graded ON words (hsk, hsk_2021, hsk_20, id)
    WHERE main AND coalesce(hsk, hsk_2021, hsk_20) IS NOT NULL;
"""


def build(path: Path) -> None:
    draft = path.with_suffix(f".{os.getpid()}.part")
    draft.unlink(missing_ok=True)
    compiler = Compiler()
    console = Console(stderr=True)
    steps = track(compiler.spellings, "Preparing the dictionary (first start only)", console=console)
    words = [word for hanzi in steps for word in compiler.words(hanzi)]
    with console.status("Indexing it"), closing(sqlite3.connect(draft, isolation_level="DEFERRED")) as db:
        db.executescript(SCHEMA)
        rows = ((*word, *_sounds(word)) for word in words)
        db.executemany(f"INSERT INTO words VALUES ({'?, ' * len(Word._fields)}?, ?)", rows)
        db.executemany("INSERT OR IGNORE INTO senses VALUES (?, ?, ?)", sorted(_senses(words), key=itemgetter(0)))
        db.executemany("INSERT OR IGNORE INTO synonyms VALUES (?, ?)", compiler.synonyms())
        db.executemany("INSERT INTO characters VALUES (?, ?, ?, ?)", _characters(words))
        db.executemany("INSERT OR IGNORE INTO surnames VALUES (?, ?)", compiler.surnames())
        simplifications = _simplifications(words, compiler.traditional_characters())
        db.executemany("INSERT INTO simplified VALUES (?, ?)", simplifications)
        db.executescript(INDEXES)
        with closing(Lexicon(draft)) as lexicon:
            examples = list(_examples(lexicon, compiler.written_examples()))
        db.executemany("INSERT INTO examples VALUES (?, ?, ?, ?)", examples)
        db.commit()
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def _senses(words: list[Word]) -> Iterator[tuple[str, str, float]]:
    for word in words:
        if word.frequency or word.hsk:
            shown = word.gloss.count(";") + 1
            for index, sense in enumerate(word.senses[:12]):
                if len(sense) <= 40 and (plain := senses.plain(sense)):
                    yield plain, word.id, _sense_rank(sense, index, shown)


def _sense_rank(sense: str, index: int, shown: int) -> float:
    """Lower is better: a sense that is in the gloss, has no aside, and comes first."""
    rank = 0.5 if index else 0.0
    if index >= shown:
        rank += 2
    if "(" in sense:
        rank += 1
    return rank


def _simplifications(words: list[Word], traditional: set[str]) -> Iterator[tuple[str, str]]:
    """Characters that are only ever traditional, and 著, which is also simplified in a few words."""
    convert = opencc.OpenCC("tw2s").convert
    in_use = {character for word in words if word.hsk for character in word.hanzi} - {"著"}
    for character in traditional - in_use | {"裏", "妳", "牠"}:
        simple = {"妳": "你", "牠": "它", "著": "着"}.get(character) or convert(character)
        if simple != character and len(simple) == 1:
            yield character, simple


def _characters(words: list[Word]) -> Iterator[tuple[str, str, str, str]]:
    """Only parts that were written and checked are shown: a split by shape alone often names the wrong ones."""
    written = sources.own_tables("characters")["characters"]
    for word in words:
        if word.main and len(word.hanzi) == 1 and HAN_RUN.match(word.hanzi):
            own = written.get(word.hanzi, {})
            yield word.hanzi, character_id(word.hanzi), own.get("parts", ""), own.get("mnemonic", "")


def _sounds(word: Word) -> tuple[str, str | None]:
    """What it is found by: its toneless reading, and Taiwan's where that differs."""
    usual = pinyin.toneless(word.pinyin)
    in_taiwan = pinyin.toneless(word.taiwan)
    return usual, in_taiwan if in_taiwan not in ("", usual) else None


def _examples(lexicon: Lexicon, written: dict[str, list[str]]) -> Iterator[tuple[str, int, str, str]]:
    """A word's own example if it has one; else the easiest sentences that use it in its usual reading."""
    found: dict[str, list[tuple[int, int, str, str]]] = {}
    for line in sources.sentences():
        words = [token.word for token in analyse(lexicon, line.text) if token.word]
        level = max((word.hsk or UNLISTED for word in words), default=UNLISTED)
        for hanzi in {word.hanzi for word in words if word.main} - written.keys():
            found.setdefault(hanzi, []).append((level, len(line.text), *line))
    for hanzi, (text, english) in written.items():
        yield hanzi, 0, text, english
    for hanzi, lines in found.items():
        for rank, (_, _, text, english) in enumerate(sorted(set(lines))[:EXAMPLES_PER_WORD]):
            yield hanzi, rank, text, english


if __name__ == "__main__":
    # Nearly everything made here lives to the end, so looking for cycles is time lost.
    gc.disable()
    build(Path(sys.argv[1]))
