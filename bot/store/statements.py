"""Running SQLAlchemy's statements straight on SQLite's driver.

Going through a `Connection` costs several times what a look-up by key does. So a statement is
compiled once, and its SQL is kept for as long as the statement is.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import ClauseElement, ColumnDefault, Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

Row = Mapping[str, Any]
Values = Row | Sequence[Row] | None

_DIALECT = sqlite.dialect(paramstyle="named")


class _Compiled(NamedTuple):
    sql: str
    constants: Row  # the values that are written in the statement, and its columns' defaults


# An insert or an update sets the columns that it is given values for, so it has SQL for each set.
_compiled: WeakKeyDictionary[Executable, dict[tuple[str, ...], _Compiled]] = WeakKeyDictionary()


def rows(connection: sqlite3.Connection, query: Executable, values: Row) -> list[Any]:
    """Named tuples of values as SQLite has them, so a Boolean is 0 or 1."""
    sql, constants = _prepared(query, values)
    cursor = connection.execute(sql, {**constants, **values})
    found = cursor.fetchall()
    return list(map(_row_type(cursor.description)._make, found)) if found else found


def write(connection: sqlite3.Connection, statement: Executable, values: Values) -> int:
    """How many rows it touched."""
    each = [values or {}] if values is None or isinstance(values, Mapping) else values
    sql, constants = _prepared(statement, each[0] if each else {})
    return connection.executemany(sql, [{**constants, **row} for row in each]).rowcount


def _prepared(statement: Executable, values: Row) -> _Compiled:
    known, names = _compiled.get(statement), tuple(values)
    if known is None:
        known = _compiled[statement] = {}
    if names not in known:
        known[names] = _compile(statement, names)
    return known[names]


def _compile(statement: Executable, names: tuple[str, ...]) -> _Compiled:
    assert isinstance(statement, ClauseElement)
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    expanded = compiled.construct_expanded_state(dict.fromkeys(names))
    defaults = {
        column.key: column.default.arg
        for column in compiled.insert_prefetch
        if isinstance(column.default, ColumnDefault)
    }
    constants = {name: value for name, value in expanded.parameters.items() if name not in names}
    return _Compiled(expanded.statement, constants | defaults)


@cache
def _row_type(description: tuple[tuple[str, ...], ...]) -> Any:
    return namedtuple("Found", [column[0] for column in description])
