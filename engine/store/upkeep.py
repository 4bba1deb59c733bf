"""Backups, restoring, clearing out old files, and the lock that keeps a folder to one bot."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.errors import InvalidArgument, NotFound
from engine.store import access, folders, learners, ledger
from engine.store.database import FILE_NAME, connect
from engine.store.migrations import copy_to, migrate, version_of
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


def backup_path(data_dir: Path, label: str, now: datetime) -> Path:
    return data_dir / "backups" / f"{label}-{now:%Y%m%d-%H%M%S}.db"


def backup(data_dir: Path, target: Path) -> Path:
    if target.resolve().parent == data_dir.resolve() and target.name.startswith((FILE_NAME, "bot.lock")):
        raise InvalidArgument("A backup cannot overwrite the live database.")
    with closing(connect(data_dir / FILE_NAME)) as db:
        copy_to(db, target)
    return target


def has_daily_backup(data_dir: Path, now: datetime) -> bool:
    return any((data_dir / "backups").glob(f"daily-{now:%Y%m%d}-*.db"))


def _checked(source: Path) -> sqlite3.Connection:
    if not source.is_file():
        raise NotFound(f"There is no backup at {source}.", path=str(source))
    db = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    try:
        if not version_of(db, source) or db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
    except (sqlite3.DatabaseError, InvalidArgument) as error:
        db.close()
        if isinstance(error, InvalidArgument):
            raise
        raise InvalidArgument(f"{source} is damaged, or is not a Yidian backup.") from None
    return db


def restore(data_dir: Path, source: Path, now: datetime) -> Path | None:
    """Gives the path where the replaced database was kept."""
    live = data_dir / FILE_NAME
    if source.resolve() == live.resolve():
        raise InvalidArgument("That is the live database, not a backup.")
    with only_bot(data_dir), closing(_checked(source)) as saved:
        since = ledger.read(data_dir)
        rulings, invites = _access_now(live)
        kept = None
        if live.exists():
            kept = _set_aside(live, backup_path(data_dir, f"before-restore-{os.getpid()}", now))
        with closing(connect(live)) as db:
            saved.backup(db)
            migrate(db, live)
            # What was waiting then has been answered since.
            db.executescript("DELETE FROM outbox; UPDATE inbox SET payload = NULL, learner_key = NULL;")
            _erase_again(db, since.erased)
            access.replace_invites(db, invites)
            for key, allowed in (dict.fromkeys(since.revoked, False) | rulings).items():
                access.rule(db, key, allowed)
        _reserve_row_numbers(data_dir)
    return kept


def _access_now(live: Path) -> tuple[dict[str, bool], list[tuple[str, float]]]:
    """The rulings and the unused invites. With no database to say which are unused, none is."""
    if live.exists():
        with suppress(sqlite3.DatabaseError), closing(connect(live)) as db:
            return access.rulings(db), access.invites(db)
    return {}, []


def _erase_again(db: sqlite3.Connection, erased: set[str]) -> None:
    db.execute("PRAGMA secure_delete = ON")
    for key, mark in ledger.marks(db).items():
        if mark in erased and (learner := learners.find(db, key)):
            learners.erase(db, learner)


def _set_aside(live: Path, kept: Path) -> Path:
    try:
        backup(live.parent, kept)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
    return kept


def _reserve_row_numbers(data_dir: Path) -> None:
    """A learner who joined after the backup left folders under a row number that must not be given to someone else."""
    names = [folder.name for kind in folders.KINDS for folder in (data_dir / kind).glob("*")]
    highest = max((int(name) for name in names if name.isdecimal()), default=0)
    start_sequence = """
        INSERT INTO sqlite_sequence SELECT 'learners', 0
        WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'learners')
    """
    with closing(connect(data_dir / FILE_NAME)) as db:
        db.execute(start_sequence)
        db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'learners'", (highest,))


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
