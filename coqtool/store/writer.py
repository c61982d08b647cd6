"""One transaction on the graph: readers see all of an update, or none of it."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, Table, create_engine, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from coqtool.errors import CannotJudge
from coqtool.files import stored_path
from coqtool.store import schema
from coqtool.store.database import Library, Settings, connect, database_path

Row = tuple[object, ...]


@contextmanager
def writing(root: Path) -> Iterator["Writer"]:
    def open_for_writing() -> sqlite3.Connection:
        connection = connect(root, "rwc")
        connection.execute("PRAGMA page_size = 16384")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    engine = create_engine("sqlite://", creator=open_for_writing, poolclass=NullPool)
    try:
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            schema.metadata.create_all(connection)
            yield Writer(connection, root)
    except DBAPIError as error:
        raise CannotJudge(f"{database_path(root)} cannot be written: {error.orig}.") from None


class Writer:
    def __init__(self, connection: Connection, root: Path) -> None:
        self._connection, self._root = connection, root
        self._inserts: dict[Table, str] = {}

    def _insert(self, table: Table, rows: Sequence[Row]) -> None:
        """Tuples in column order go to the driver as they are, which halves the time."""
        if table not in self._inserts:
            self._inserts[table] = str(table.insert().compile(self._connection))
        if rows:
            self._connection.exec_driver_sql(self._inserts[table], list(rows))

    def _delete(self, table: Table, column: str, values: Collection[int]) -> None:
        if values:
            listed = func.json_each(json.dumps(list(values))).table_valued("value")
            self._connection.execute(table.delete().where(table.c[column].in_(select(listed))))

    def stored_declarations(self) -> Iterator[tuple[int, str]]:
        table = schema.declarations
        yield from self._connection.execute(select(table.c.id, table.c.key))

    def edges_of_libraries(self, library_ids: Collection[int]) -> dict[int, tuple[str, str]]:
        table = schema.declarations
        listed = func.json_each(json.dumps(list(library_ids))).table_valued("value")
        query = select(table.c.id, table.c.statement_uses, table.c.body_uses)
        rows = self._connection.execute(query.where(table.c.library_id.in_(select(listed))))
        return {number: (statement, body) for number, statement, body in rows}

    def remove_libraries(self, library_ids: Collection[int]) -> None:
        for table in schema.declarations, schema.switches, schema.files:
            self._delete(table, "library_id", library_ids)
        self._delete(schema.libraries, "id", library_ids)

    def remove_declarations(self, ids: Collection[int]) -> None:
        self._delete(schema.declarations, "id", ids)

    def add_declarations(self, rows: Sequence[Row]) -> None:
        try:
            self._insert(schema.declarations, rows)
        except IntegrityError:
            table = schema.declarations
            for _, _, name, _, _, _, _, key, *_ in rows:
                stored = self._connection.scalar(select(table.c.key).where(table.c.name == name))
                if stored != key:
                    libraries = " and ".join(str(k).partition("/")[0] for k in (stored, key))
                    raise CannotJudge(f"{libraries} both declare {name}. Rename one.") from None
            raise

    def add_switches(self, rows: Sequence[Row]) -> None:
        self._insert(schema.switches, rows)

    def put_libraries(self, libraries: Collection[Library]) -> None:
        ids = [library.id for library in libraries]
        self._delete(schema.files, "library_id", ids)
        self._delete(schema.libraries, "id", ids)
        rows: list[Row] = []
        files: list[Row] = []
        for library in libraries:
            lists = (json.dumps(sorted(x)) for x in (library.theory, library.borrows, library.uses))
            compiled = stored_path(self._root, library.compiled)
            rows.append(
                (library.id, library.name, library.role, compiled, library.interface, *lists)
            )
            for path, known in library.files.items():
                files.append((library.id, stored_path(self._root, path), *known))
        self._insert(schema.libraries, rows)
        self._insert(schema.files, files)

    def put_settings(self, settings: Settings) -> None:
        self._connection.execute(schema.settings.delete())
        self._insert(schema.settings, [(k, json.dumps(v)) for k, v in vars(settings).items()])
