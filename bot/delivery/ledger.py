"""Recording what has been sent, even when the store cannot take the record at once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from itertools import chain
from weakref import WeakValueDictionary

from bot.store.database import Database
from bot.store.transactions import Writer

Entry = Callable[[Writer], Awaitable[None]]


class Ledger:
    """On a full disk, a report that was posted but not crossed off would be posted for ever."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, list[Entry]] = {}
        self._turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    def note(self, encounter: int, entry: Entry) -> None:
        self._unsaved.setdefault(encounter, []).append(entry)

    def has_unsaved(self, encounter: int) -> bool:
        return encounter in self._unsaved

    async def save(self, encounter: int) -> None:
        """Nothing more may be sent for a fight until this has succeeded."""
        # SQLite has one writer. So that commands find no crowd before it, fights share a commit.
        shared = self._database.file is not None
        if encounter in self._unsaved:
            async with self._turns.setdefault(None if shared else encounter, asyncio.Lock()):
                if encounter in self._unsaved:  # It may have gone with another fight's.
                    await self._commit(self._unsaved if shared else [encounter])

    async def _commit(self, encounters: Iterable[int]) -> None:
        taken = {encounter: self._unsaved[encounter].copy() for encounter in encounters}
        async with self._database.writing() as db:
            for entry in chain.from_iterable(taken.values()):
                await entry(db)
        for encounter, entries in taken.items():
            if noted_since := self._unsaved.pop(encounter)[len(entries) :]:
                self._unsaved[encounter] = noted_since
