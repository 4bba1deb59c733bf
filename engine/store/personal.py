"""The tables that hold a learner's data. They are found from the schema, so that a new one cannot be missed."""

import json
from collections.abc import Iterator
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple

from engine.store.database import Database
from engine.store.learners import Learner
from engine.store.record import Record

ROWS_A_STEP = 5000


class PersonalTable(NamedTuple):
    """A table with a foreign key to `learners`."""

    name: str
    # The column that names the learner.
    owner: str
    # False where rows stay without their owner, as paid calls do.
    erased: bool


def tables(db: Connection) -> list[PersonalTable]:
    sql = """
        SELECT own.name, link."from", link.on_delete
        FROM sqlite_master AS own, pragma_foreign_key_list(own.name) AS link
        WHERE own.type = 'table' AND link."table" = 'learners'
        ORDER BY own.name
    """
    return [PersonalTable(name, owner, on_delete == "CASCADE") for name, owner, on_delete in db.execute(sql)]


def rows(record: Record, table: str, owner: str) -> Iterator[dict[str, Any]]:
    """The learner's rows of one table, by column name."""
    cursor = record.sql(f"SELECT * FROM {table} WHERE {owner} = ?")
    names = [column[0] for column in cursor.description]
    for row in cursor:
        yield dict(zip(names, row, strict=True))


async def erase_rows(database: Database, learner: Learner) -> None:
    """Empty a learner's tables in small steps, between which other learners write. It can safely be repeated.

    The rows go in the order in which they lie in the file, so that each of its pages is rewritten only once.
    """
    for table in tables(database.reader):
        if not table.erased:
            continue
        key = _primary_key(database.reader, table.name)
        values = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(len(key)))
        is_in_the_step = f"({', '.join(key)}) IN (SELECT {values} FROM json_each(?))"
        # A key may have gone to someone else meanwhile. The plus keeps SQLite from searching by the owner.
        statement = f"DELETE FROM {table.name} WHERE {is_in_the_step} AND +{table.owner} = ?"
        for step in await database.read(partial(_steps, table=table, key=key, learner=learner.id)):
            await database.execute(statement, step, learner.id)


def _steps(db: Connection, table: PersonalTable, key: list[str], learner: int) -> list[str]:
    """The keys of the learner's rows, as a JSON list for each step."""
    columns = ", ".join(key)
    found = db.execute(f"SELECT {columns} FROM {table.name} WHERE {table.owner} = ? ORDER BY {columns}", (learner,))
    return [json.dumps(rows) for rows in iter(partial(found.fetchmany, ROWS_A_STEP), [])]


def _primary_key(db: Connection, table: str) -> list[str]:
    columns = db.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,))
    return [name for (name,) in columns] or ["rowid"]
