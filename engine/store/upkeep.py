"""Clearing out old files, and the lock that keeps a folder to one bot."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.errors import InvalidArgument
from engine.store.record import DAY

OUTGOING_DAYS = 7


class Retention(NamedTuple):
    """In days."""

    recordings: int
    backups: int
    caches: int


@contextmanager
def only_bot(data_dir: Path) -> Iterator[None]:
    """SQLite's own file lock, which works on every platform and goes when its process dies."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(data_dir / "bot.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InvalidArgument(
                f"A bot is already running on {data_dir}. Stop it first, or set another YIDIAN_DATA_DIR."
            ) from None
        yield


def _older(folder: Path, cutoff: float) -> Iterator[Path]:
    """Links are neither followed nor deleted."""
    if folder.is_symlink():
        return
    for root, _, names in os.walk(folder):
        for name in sorted(names):
            path = Path(root, name)
            if _is_older(path, cutoff):
                yield path


def _is_older(path: Path, cutoff: float) -> bool:
    return not path.is_symlink() and path.is_file() and path.stat().st_mtime < cutoff


def expired(data_dir: Path, cache_dir: Path, lexicon: Path, keep: Retention, ts: float) -> list[Path]:
    """Only Yidian's own subfolders are looked at, since the two folders may hold other people's files."""
    days_kept = {
        data_dir / "recordings": keep.recordings,
        data_dir / "backups": keep.backups,
        data_dir / "outgoing": OUTGOING_DAYS,
        cache_dir / "audio": keep.caches,
    }
    old = [path for folder, days in days_kept.items() for path in _older(folder, ts - days * DAY)]
    other_lexicons = [path for path in cache_dir.glob("lexicon-*") if path.name != lexicon.name]
    return old + [path for path in other_lexicons if _is_older(path, ts - keep.caches * DAY)]
