import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from bot.settings import Settings
from engine.store import queues, writer
from engine.store.connections import WritingConnection
from engine.store.database import Database


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path)
    yield opened
    await opened.finish()


def posting(text):
    return lambda db: queues.post(db, "ann", text).id


def posted(database):
    return [row.payload for row in queues.unsent(database.reader)]


async def test_a_failed_write_takes_only_itself_out_of_a_shared_commit(database):
    def fail(db):
        queues.post(db, "ann", "half done")
        raise ValueError

    writes = map(database.write, (posting("first"), fail, posting("last")))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(results[1], ValueError)
    assert posted(database) == ["first", "last"]


async def test_a_cancelled_caller_costs_the_others_nothing(database):
    def cancel_the_first(db):
        first.cancel()
        return queues.post(db, "ann", "second")

    first = asyncio.create_task(database.write(posting("first")))
    second = asyncio.create_task(database.write(cancel_the_first))
    await second
    await database.write(posting("third"))
    assert posted(database) == ["first", "second", "third"]


async def test_the_loop_runs_while_another_process_holds_the_lock(database):
    with closing(WritingConnection(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(database.write(posting("waited")))
        await asyncio.sleep(0.1)
        assert not write.done()
        other.execute("COMMIT")
    await write
    assert posted(database) == ["waited"]


async def test_nobody_writes_or_checkpoints_until_anothers_commit_and_its_checkpoint_are_over(database):
    with closing(WritingConnection(database.path)) as other:
        other.begin()
        # SQLite's own lock is free from here, while a checkpoint may be running.
        other.execute("COMMIT")
        write = asyncio.create_task(database.write(posting("waited")))
        await asyncio.sleep(0.05)
        assert not write.done()
        other.commit()
    await write
    with database.transaction(), pytest.raises(sqlite3.OperationalError, match="locked"):
        database.writer.take_turn()


async def test_a_commit_is_synced_by_default_and_whenever_one_of_its_writes_needs_it(database):
    def level(db):
        return db.execute("PRAGMA synchronous").fetchone()[0]

    full, normal = 2, 1
    assert await database.write(level) == full
    assert await database.write(level, synced=False) == normal
    assert await asyncio.gather(database.write(level, synced=False), database.write(level)) == [full, full]
    assert Settings.model_fields["yidian_synchronous"].default == "FULL"


@pytest.mark.parametrize(
    ("following", "synced", "own_syncs"),
    [
        ("INSERT INTO learners (key, created) VALUES ('b', 0)", True, 0),
        ("SELECT 1", True, 1),
        ("DELETE FROM learners", False, 1),
    ],
)
async def test_a_sync_is_left_only_to_a_synced_commit_that_changes_something(
    tmp_path, monkeypatch, following, synced, own_syncs
):
    syncs = []
    monkeypatch.setattr(os, "fsync", syncs.append)
    monkeypatch.setattr(writer, "SYNCED_COMMIT_SECONDS", 0.5)
    database = Database(tmp_path, "FULL")
    await database.write(lambda db: db.execute("INSERT INTO learners (key, created) VALUES ('a', 0)"), synced=False)
    syncs.clear()
    await asyncio.gather(database.sync(), database.write(lambda db: db.execute(following).fetchall(), synced))
    await database.finish()
    assert len(syncs) == own_syncs
