"""The tables that hold a learner's data. They are found from the schema, so that a new one cannot be missed."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

from engine.store.database import Database
from engine.store.learners import Learner
from engine.store.record import Record

ROWS_A_STEP = 500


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
    """Empty a learner's tables in small steps, between which other learners write. It can safely be repeated."""
    for table in tables(database.reader):
        if not table.erased:
            continue
        key = _primary_key(database.reader, table.name)
        some_rows = f"SELECT {key} FROM {table.name} WHERE {table.owner} = ? LIMIT {ROWS_A_STEP}"
        deleted = ROWS_A_STEP
        while deleted == ROWS_A_STEP:
            deleted = await database.execute(f"DELETE FROM {table.name} WHERE ({key}) IN ({some_rows})", learner.id)


def _primary_key(db: Connection, table: str) -> str:
    columns = db.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,))
    return ", ".join(name for (name,) in columns) or "rowid"
