"""Backups and restoring. A backup is a copy of the database, with the ledger and the recordings in two more tables."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from engine.errors import InvalidArgument, NotFound
from engine.store import access, folders, learners, ledger
from engine.store.access import Ruling, Seat
from engine.store.connections import WritingConnection, open_reader
from engine.store.database import FILE_NAME
from engine.store.migrations import copy_to, migrate, version_of
from engine.store.upkeep import only_bot


def path_for(data_dir: Path, label: str, now: datetime) -> Path:
    return folders.private_folder(data_dir / "backups") / f"{label}-{now:%Y%m%d-%H%M%S}.db"


def has_daily(data_dir: Path, now: datetime) -> bool:
    return any((data_dir / "backups").glob(f"daily-{now:%Y%m%d}-*.db"))


def save(data_dir: Path, target: Path, with_recordings: bool = True) -> Path:
    """A backup that stays beside the recordings needs no copy of them."""
    if target.resolve().parent == data_dir.resolve() and target.name.startswith((FILE_NAME, "bot.lock")):
        raise InvalidArgument("A backup cannot overwrite the live database.")

    def add_files(copy: Connection) -> None:
        ledger.put_in_backup(copy, data_dir)
        if with_recordings:
            _pack_recordings(copy, data_dir)

    with closing(open_reader(data_dir / FILE_NAME)) as db:
        copy_to(db, target, add_files)
    return target


def _pack_recordings(copy: Connection, data_dir: Path) -> None:
    copy.execute("CREATE TABLE saved_recordings (learner INTEGER, name TEXT, modified REAL, content BLOB)")
    for learner in learners.everyone(copy):
        for path in folders.folder_of(data_dir, "recordings", learner.id).glob("*"):
            # The running bot may delete one meanwhile.
            with suppress(FileNotFoundError, IsADirectoryError):
                row = (learner.id, path.name, path.stat().st_mtime, path.read_bytes())
                copy.execute("INSERT INTO saved_recordings VALUES (?, ?, ?, ?)", row)


def _unpack_recordings(db: Connection, data_dir: Path) -> None:
    """Those of the learners who are still there. Each keeps its age, and so the day on which it expires."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'saved_recordings'").fetchone():
        return
    folders.private_folder(data_dir / "recordings")
    sql = (
        "SELECT learners.id, saved.name, modified, content FROM saved_recordings AS saved JOIN learners ON id = learner"
    )
    for learner, name, modified, content in db.execute(sql):
        path = folders.folder_of(data_dir, "recordings", learner) / Path(name).name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (modified, modified))


def _checked(source: Path) -> Connection:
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
        with ledger.changed(data_dir) as since:
            since.take_in(ledger.in_backup(saved))
        rulings, invites = _access_now(live)
        by_the_ledger = {
            key: Ruling(key in since.readmitted, now.timestamp()) for key in since.revoked | since.readmitted
        }
        kept = _set_aside(live, path_for(data_dir, f"before-restore-{os.getpid()}", now)) if live.exists() else None
        with closing(WritingConnection(live)) as db:
            saved.backup(db)
            migrate(db)
            with db.transaction():
                _bring_up_to_date(db, since.erased, by_the_ledger | rulings, invites)
                _unpack_recordings(db, data_dir)
                _reserve_row_numbers(db, data_dir)
                db.execute("DROP TABLE IF EXISTS saved_recordings")
                db.execute("DROP TABLE IF EXISTS saved_ledger")
            db.execute("VACUUM")
    return kept


def _access_now(live: Path) -> tuple[dict[str, Ruling], list[Seat]]:
    """The rulings and the unused invites. With no database to say which are unused, none is."""
    if live.exists():
        with suppress(sqlite3.DatabaseError, InvalidArgument), closing(WritingConnection(live)) as db:
            migrate(db)
            return access.rulings(db), access.invites(db)
    return {}, []


def _bring_up_to_date(db: Connection, erased: set[str], rulings: dict[str, Ruling], invites: list[Seat]) -> None:
    # What was waiting then has been answered since.
    db.execute("DELETE FROM outbox")
    db.execute("UPDATE inbox SET payload = NULL, learner_key = NULL")
    for key, mark in ledger.marks(db).items():
        if mark in erased and (learner := learners.find(db, key)):
            learners.erase(db, learner)
    access.replace_invites(db, invites)
    for key, ruling in rulings.items():
        access.rule(db, key, *ruling)


def _set_aside(live: Path, kept: Path) -> Path:
    try:
        save(live.parent, kept, with_recordings=False)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
    return kept


def _reserve_row_numbers(db: Connection, data_dir: Path) -> None:
    """A learner who joined after the backup left folders under a row number that must not be given to someone else."""
    names = [folder.name for kind in folders.KINDS for folder in (data_dir / kind).glob("*")]
    highest = max((int(name) for name in names if name.isdecimal()), default=0)
    start_sequence = """
        INSERT INTO sqlite_sequence SELECT 'learners', 0
        WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'learners')
    """
    db.execute(start_sequence)
    db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'learners'", (highest,))
