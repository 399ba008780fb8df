"""Where each player's order panels are: the latest DM, and the latest that they opened."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cachetools import TTLCache

from bot.services.gateway import Gateway
from bot.store import panels
from bot.store.panels import Shown

_TOKEN_LIFE = 14 * 60  # seconds, of the 15 minutes for which Discord lets a reply be edited
_MOST_OPEN = 10_000


@dataclass
class Opened:
    edit: Callable[..., Awaitable[object]]
    shown: Shown


class Panels:
    def __init__(self, gateway: Gateway) -> None:
        self._database = gateway.database
        #: By fight and member. Only a reply's token can edit it, and that is never stored.
        self.opened: TTLCache[tuple[int, int], Opened] = TTLCache(
            _MOST_OPEN, _TOKEN_LIFE, lambda: gateway.host.now().timestamp()
        )

    async def by_dm(self, fight: int, member: int) -> tuple[int, Shown] | None:
        async with self._database.reading() as db:
            return await panels.of(db, fight, member)

    async def note_tap(self, fight: int, member: int, message: int, shown: Shown) -> bool:
        """False if that message is not the DM that the bot sent."""
        sent = await self.by_dm(fight, member)
        if sent is None or sent[0] != message:
            return False
        async with self._database.writing() as db:
            await panels.keep(db, fight, member, message, sent[1].redrawn_as(shown))
        return True
