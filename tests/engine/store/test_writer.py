import asyncio
from contextlib import closing

import pytest

from engine.store import queues
from engine.store.database import Database, connect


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
    with closing(connect(database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(database.write(posting("waited")))
        await asyncio.sleep(0.1)
        assert not write.done()
        other.execute("COMMIT")
    await write
    assert posted(database) == ["waited"]
