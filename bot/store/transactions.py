"""Reading and writing within one transaction."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Engine,
    Executable,
    PoolProxiedConnection,
    Result,
    Table,
    bindparam,
    func,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import statements
from bot.store.schema import servers
from bot.store.statements import Row, Values
from bot.store.troubles import BUSY, Unavailable

Rows = Result[*tuple[Any, ...]]
Connect = Callable[[], Awaitable[AsyncConnection]]

# Building a statement costs more than running it, so those of every command are built once.
_WRITES = select(servers.c.writes).filter_by(id=bindparam("guild"))
_COUNT_WRITE = servers.update().filter_by(id=bindparam("guild"), writes=bindparam("seen"))


class Write(NamedTuple):
    statement: Executable
    values: Values
    or_else: Exception | None  # raised if it touches no row

    def check(self, touched: int) -> None:
        if self.or_else and not touched:
            raise self.or_else


class Scribe:
    """Does SQLite's routine work in one trip to a thread: a whole query, or a whole transaction.

    aiosqlite takes four trips for each statement. Those cost more than the statement does, and
    within a transaction they keep SQLite's one write lock held through turns of the event loop.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        #: Queues the few transactions that cannot be handed over whole.
        self.turn = asyncio.Lock()
        self._thread = ThreadPoolExecutor(1, "wego-writer")
        self._readers = ThreadPoolExecutor(2, "wego-reader")
        self._at_hand: PoolProxiedConnection | None = None

    def look_up(self, statement: Executable, values: Row) -> Sequence[Any]:
        """On the spot: in WAL mode no writer holds it up, and a thread would cost more than it."""
        if self._at_hand is None:
            self._at_hand = self.engine.raw_connection()
        return statements.rows(_driver(self._at_hand), statement, values)

    async def read(self, statement: Executable, values: Values) -> Rows:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, self._read, statement, values)

    async def commit(self, writes: Sequence[Write]) -> None:
        done = asyncio.get_running_loop().run_in_executor(self._thread, self._commit, writes)
        try:
            await asyncio.shield(done)
        except asyncio.CancelledError:
            # The thread goes on regardless, and the caller must keep its lock until then.
            await asyncio.wait([done])
            raise

    async def close(self) -> None:
        if self._at_hand:
            self._at_hand.close()
            self._at_hand = None
        await asyncio.get_running_loop().run_in_executor(self._thread, self.engine.dispose)

    def _read(self, statement: Executable, values: Values) -> Rows:
        with self.engine.connect() as connection:
            return connection.execute(statement, values).freeze()()

    def _commit(self, writes: Sequence[Write]) -> None:
        with closing(self.engine.raw_connection()) as pooled, _driver(pooled) as connection:
            connection.execute("BEGIN IMMEDIATE")
            for write in writes:
                write.check(statements.write(connection, write.statement, write.values))


class Reader:
    """Queries. It takes one of the pool's connections only for what the scribe cannot do."""

    def __init__(self, connect: Connect, scribe: Scribe | None = None) -> None:
        self._connect = connect
        self._connection: AsyncConnection | None = None
        self._scribe = scribe

    async def connection(self) -> AsyncConnection:
        if self._connection is None:
            self._connection = await self._connect()
        return self._connection

    async def read(self, statement: Executable, values: Values = None) -> Rows:
        if self._scribe:
            return await self._scribe.read(statement, values)
        return await (await self.connection()).execute(statement, values)

    async def look_up(self, statement: Executable, values: Row) -> Sequence[Any]:
        """The rows of a query that an index answers with a few small ones."""
        if self._scribe:
            return self._scribe.look_up(statement, values)
        return (await self.read(statement, values)).all()


class Writer(Reader):
    """One transaction.

    On SQLite its writes are saved up for the scribe, unless something is read after them. So a
    long round, worked out between the reads and the writes, holds up no other server.
    """

    def __init__(self, connect: Connect, scribe: Scribe | None, held: AsyncExitStack) -> None:
        super().__init__(connect, scribe)
        self.dialect = "sqlite" if scribe else "postgresql"
        self._held = held
        self._saved_up: list[Write] = []
        self._guard: Write | None = None

    async def read(self, statement: Executable, values: Values = None) -> Rows:
        if self._saved_up:
            await self.begin()
        return await super().read(statement, values)

    async def look_up(self, statement: Executable, values: Row) -> Sequence[Any]:
        if self._saved_up:
            await self.begin()
        return await super().look_up(statement, values)

    async def write(
        self, statement: Executable, values: Values = None, or_else: Exception | None = None
    ) -> None:
        self._saved_up.append(Write(statement, values, or_else))
        if self._scribe is None:
            await self.begin()

    async def add(self, table: Table, row: Row) -> int:
        """Insert a row, and give its new ID."""
        await self.begin()
        return int((await self.read(_insert_for_id(table), row)).scalar_one())

    async def insert(self, table: Table, rows: Values) -> None:
        await self.write(_insert(table), rows)

    async def insert_new(
        self, table: Table, rows: Values, or_else: Exception | None = None
    ) -> None:
        """Skips a row that is there already."""
        await self.write(_insert_new(table, self.dialect), rows, or_else)

    async def insert_or_update(self, table: Table, rows: Sequence[Row]) -> None:
        await self.write(_insert_or_update(table, self.dialect, tuple(rows[0])), rows)

    async def update(self, table: Table, row_id: int, values: Row) -> None:
        await self.write(_update(table), {"row_id": row_id, **values})

    async def lock(self, guild: int) -> None:
        """Keep other processes off this server's data or, on SQLite, notice if they touch it."""
        if self.dialect == "postgresql":
            await self.read(select(func.pg_advisory_xact_lock(guild)))
        seen = next((row.writes for row in await self.look_up(_WRITES, {"guild": guild})), None)
        if seen is None:
            first = {"id": guild, "writes": 1}
            self._guard = Write(_insert_new(servers, self.dialect), first, Unavailable(BUSY))
        else:
            counted = {"guild": guild, "seen": seen, "writes": seen + 1}
            self._guard = Write(_COUNT_WRITE, counted, Unavailable(BUSY))

    async def begin(self) -> None:
        """From now on, write on this connection at once."""
        connection = await self.connection()
        if scribe := self._scribe:
            self._scribe = None
            await self._held.enter_async_context(scribe.turn)
            self._held.push_async_callback(connection.rollback)  # before the next writer's turn
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        for write in self._take_writes():
            write.check((await connection.execute(write.statement, write.values)).rowcount)

    async def commit(self) -> None:
        if self._scribe is None:
            await (await self.connection()).commit()
        elif self._saved_up:
            await self._scribe.commit(self._take_writes())

    def _take_writes(self) -> list[Write]:
        writes = [*filter(None, [self._guard]), *self._saved_up]
        self._guard, self._saved_up = None, []
        return writes


def _driver(pooled: PoolProxiedConnection) -> sqlite3.Connection:
    assert isinstance(pooled.driver_connection, sqlite3.Connection)
    return pooled.driver_connection


def _upsert(table: Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _insert(table: Table) -> Executable:
    return table.insert().inline()


@cache
def _insert_for_id(table: Table) -> Executable:
    return table.insert().returning(table.c.id)


@cache
def _insert_or_update(table: Table, dialect: str, columns: tuple[str, ...]) -> Executable:
    insert = _upsert(table, dialect)
    changes = {name: insert.excluded[name] for name in columns if not table.c[name].primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


@cache
def _insert_new(table: Table, dialect: str) -> Executable:
    return _upsert(table, dialect).on_conflict_do_nothing()


@cache
def _update(table: Table) -> Executable:
    return table.update().filter_by(id=bindparam("row_id"))
