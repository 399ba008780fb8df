"""Letting one process at a time deliver a fight's letters."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.troubles import explained


class Claims:
    """PostgreSQL's session locks, which a process that dies gives up at once.

    They all sit on one connection, so that a slow send ties up none of the pool. An SQLite store
    has one process, and needs none.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def on(self, encounter: int) -> AsyncIterator[bool]:
        """False if another process has it."""
        if self._database.file:
            yield True
            return
        key = -encounter  # servers are locked by their IDs, which are positive
        held = await self._ask(func.pg_try_advisory_lock(key))
        try:
            yield held
        finally:
            if held:
                await self._ask(func.pg_advisory_unlock(key))

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.invalidate()  # back in the pool, it would keep its locks
            await connection.close()

    async def _ask(self, question: ColumnElement[bool]) -> bool:
        async with self._turn:
            try:
                with explained():
                    if self._connection is None:
                        self._connection = await self._database.engine.connect()
                        await self._connection.execution_options(isolation_level="AUTOCOMMIT")
                    return bool(await self._connection.scalar(select(question)))
            except BaseException:
                await self.close()
                raise
