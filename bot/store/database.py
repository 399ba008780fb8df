"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, CursorResult, Executable, Table, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.schema import servers
from rules.refusals import Refusal

LOCK_WAIT_SECONDS = 10
_POOL_SIZE = 10
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_BUSY = "is busy with another program's work"
# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_FULL", "53100"): "is on a disk that is full",
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40"): _BUSY,
    ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501"): "cannot be written to",
    ("SQLITE_CANTOPEN",): "cannot be opened for writing",
    ("SQLITE_IOERR", "58"): "is on a disk that is full or failing",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX"): "is damaged, or is not a database",
    ("28",): "refused the user name or password",
    ("3D",): "does not exist on that server",
    ("08", "53", "57"): "cannot be reached",
}

Values = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Rows = CursorResult[*tuple[Any, ...]]


class Unavailable(Refusal):
    """The database could not do its work, through no fault of the command."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The bot's database {cause}, so that was not done. Try again, and if this goes on "
            "tell whoever runs the bot."
        )
        self.cause = cause


class Reader:
    """A connection, for queries."""

    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def read(self, statement: Executable, values: Values = None) -> Rows:
        return await self.connection.execute(statement, values)


class Writer(Reader):
    """One transaction.

    SQLite has one writer at a time, so there it begins only at the first write: a long round,
    worked out between the reads and the writes, holds up no other server.
    """

    def __init__(
        self, connection: AsyncConnection, turn: asyncio.Lock | None, held: AsyncExitStack
    ) -> None:
        super().__init__(connection)
        self._turn = turn
        self._held = held
        self._begun = False
        self._server: tuple[int, int | None] | None = None

    async def write(self, statement: Executable, values: Values = None) -> Rows:
        await self.begin()
        return await self.connection.execute(statement, values)

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        return sqlite.insert(table) if self._turn else postgresql.insert(table)

    async def lock(self, guild: int) -> None:
        """Keep other processes off this server's data or, on SQLite, notice if they touch it."""
        if self._turn is None:
            await self.read(select(func.pg_advisory_xact_lock(guild)))
        writes = await self.read(select(servers.c.writes).where(servers.c.id == guild))
        self._server = (guild, writes.scalar())

    async def begin(self) -> None:
        if self._begun:
            return
        self._begun = True
        if self._turn:
            await self._held.enter_async_context(self._turn)
            await self.connection.exec_driver_sql("BEGIN IMMEDIATE")
        if self._server:
            await self._count_write(*self._server)

    async def _count_write(self, guild: int, seen: int | None) -> None:
        statement: Executable
        if seen is None:
            statement = self.upsert(servers).values(id=guild, writes=1).on_conflict_do_nothing()
        else:
            unchanged = (servers.c.id == guild) & (servers.c.writes == seen)
            statement = servers.update().where(unchanged).values(writes=seen + 1)
        if not (await self.write(statement)).rowcount:
            raise Unavailable(_BUSY)


class Database:
    """The store at one URL."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = sqlite_file(self.url)
        self.engine = _sqlite_engine(self.url) if self.file else _postgres_engine(self.url)
        self._turn = asyncio.Lock() if self.file else None
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def label(self) -> str:
        """Where it is, without any password."""
        if self.file:
            return str(self.file)
        return f"{self.url.database} on {self.url.host or 'this machine'}"

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Reader]:
        async with self._connected() as connection:
            yield Reader(connection)

    @asynccontextmanager
    async def frozen(self) -> AsyncIterator[Reader]:
        """Reads that all see the store as it was at one moment."""
        async with self._connected() as connection:
            start = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            await connection.exec_driver_sql(start)
            yield Reader(connection)

    @asynccontextmanager
    async def writing(self, guild: int | None = None) -> AsyncIterator[Writer]:
        """A transaction. Given a server, it is the only one at work on that server's game."""
        async with AsyncExitStack() as held:
            if guild is not None:
                await held.enter_async_context(self._server_locks.setdefault(guild, asyncio.Lock()))
            connection = await held.enter_async_context(self._connected())
            writer = Writer(connection, self._turn, held)
            try:
                if guild is not None:
                    await writer.lock(guild)
                yield writer
                await connection.commit()
            except BaseException:
                await connection.rollback()  # before the next writer's turn
                raise

    async def use_wal(self) -> None:
        """The file keeps this mode. A backup that is only being read is never put in it."""
        async with self._connected() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    async def close(self) -> None:
        await self.engine.dispose()

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[AsyncConnection]:
        with explained():
            async with self.engine.connect() as connection:
                yield connection


@contextmanager
def explained() -> Iterator[None]:
    """Turns the database's own troubles into a refusal. A fault of the bot's passes through."""
    try:
        yield
    except Exception as error:
        cause = _cause_of(error)
        if cause is None:
            raise
        raise Unavailable(cause) from error


def parse_url(url: str) -> URL:
    try:
        return make_url(url)
    except (exc.ArgumentError, ValueError):
        raise Refusal(
            "The database's URL cannot be read. Write it like postgresql://user:password@host/wego."
        ) from None


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite":
        return None
    if url.database in (None, "", ":memory:"):
        raise Refusal("An SQLite database needs a file. Give its path.")
    return Path(str(url.database))


def _cause_of(error: Exception) -> str | None:
    if isinstance(error, exc.TimeoutError):
        return "is too busy"
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None) or ""
    for starts, cause in _CAUSES.items():
        if code.startswith(starts):
            return cause
    if isinstance(original, OSError) or getattr(error, "connection_invalidated", False):
        return "cannot be reached"
    return None


def _sqlite_engine(url: URL) -> AsyncEngine:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        pool_size=_POOL_SIZE,
        connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: URL) -> AsyncEngine:
    settings = {"lock_timeout": f"{LOCK_WAIT_SECONDS}s", "application_name": "wego"}
    try:
        return create_async_engine(
            url,
            hide_parameters=True,
            pool_size=_POOL_SIZE,
            pool_pre_ping=True,
            connect_args={"server_settings": settings, "timeout": LOCK_WAIT_SECONDS},
        )
    except ModuleNotFoundError:
        raise Refusal("PostgreSQL needs its driver. Install wego-bot[postgres].") from None
