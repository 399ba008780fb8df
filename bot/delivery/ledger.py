"""Recording what has been sent, even when the store cannot take the record at once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from bot.store.database import Database
from bot.store.transactions import Writer

Entry = Callable[[Writer], Awaitable[None]]


class Ledger:
    """On a full disk, a report that was posted but not crossed off would be posted for ever."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, list[Entry]] = {}
        # SQLite has one writer, and a member's command should find no crowd of these before it.
        self._turn = asyncio.Lock() if database.file else nullcontext()

    def note(self, encounter: int, entry: Entry) -> None:
        self._unsaved.setdefault(encounter, []).append(entry)

    async def save(self, encounter: int) -> None:
        """Nothing more may be sent for a fight until this has succeeded."""
        if entries := self._unsaved.get(encounter):
            async with self._turn, self._database.writing() as db:
                for entry in entries:
                    await entry(db)
            del self._unsaved[encounter]
