"""The one way in to the store: a look at a place, or a locked unit of work on it."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.host import Host
from bot.services.limits import Limits
from bot.services.places import About, Place, place_of, traced
from bot.services.types import Caller, Repeated
from bot.services.work import Work
from bot.store import history
from bot.store.damage import Damaged
from bot.store.database import Database
from bot.store.transactions import Reader
from bot.store.troubles import Unavailable
from rules.refusals import Refusal

log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, host: Host, database: Database) -> None:
        self.host = host
        self.database = database
        self.limits = Limits(host)
        #: Told of each fight that has new letters in the outbox, once they are committed.
        self.listeners: list[Callable[[int], None]] = []

    @asynccontextmanager
    async def look(self, caller: Caller, about: About) -> AsyncIterator[tuple[Reader, Place]]:
        async with self.database.reading() as db:
            if caller.guild is None:
                caller = await traced(db, caller, about)
            place = await place_of(db, caller)
            if place.campaign.damage:
                raise place.campaign.damage
            yield db, place

    @asynccontextmanager
    async def work(
        self, caller: Caller, about: About, who: str = "", *, sets_rules: bool = False
    ) -> AsyncIterator[Work]:
        """A member's command: within their rate limit, and carried out at most once."""
        self.limits.spend(caller.member)
        interaction = caller.interaction
        try:
            if caller.guild is None:
                async with self.database.reading() as db:
                    caller = await traced(db, caller, about, who)
            async with self.locked(caller) as work:
                if work.campaign.damage and not sets_rules:
                    raise work.campaign.damage
                yield work
                if interaction:
                    await history.add_receipt(work.db, interaction, work.now, Repeated())
        except Unavailable as trouble:
            log.warning("A command was refused, because the database %s.", trouble.cause)
            raise
        except Damaged as damage:
            log.warning("A command met damage (%s), which wego doctor can find.", damage.cause)
            raise
        except Refusal:
            # The first delivery may be the very reason why the second was refused.
            async with self.database.reading() as db:
                if interaction and await history.has_receipt(db, interaction):
                    raise Repeated from None
            raise

    @asynccontextmanager
    async def locked(self, caller: Caller) -> AsyncIterator[Work]:
        """Lock, load, and on the way out commit everything or nothing."""
        async with self.database.writing(caller.guild) as db:
            place = await place_of(db, caller)
            work = Work(caller, place.campaign, place.found, db, self.host, self.host.now())
            yield work
        for encounter in work.posted:
            for listener in self.listeners:
                listener(encounter)
