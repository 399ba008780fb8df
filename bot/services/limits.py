"""How fast one member may go, and how much one member or server may store."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.host import Host
from rules.refusals import Refusal

T = TypeVar("T")

MEGABYTE = 2**20
BURST = 60  # commands
PER_SECOND = 2
_HEAD_START = 1.0  # seconds
_MEMBERS_REMEMBERED = 50_000


@dataclass(frozen=True)
class Cap:
    most: int
    refusal: str
    on_the_local_table: bool = False


OWN_CHARACTERS = Cap(25, "A member can keep {:,} characters in a campaign. Delete one first.")
# A camp holds all of them, so this cannot pass the size of a fight.
CHARACTERS = Cap(300, "A campaign can keep {:,} characters. Delete one first.", True)
MONSTERS = Cap(4000, "A campaign's bestiary can keep {:,} monsters. Remove some first.")
CAMPAIGNS = Cap(50, "A server can have {:,} campaigns. Play in one of those.")
FIGHTS = Cap(1000, "A server can run {:,} fights at once. End one with /fight end.")
# The GM's panel lists them all, in two menus.
SAVED_FIGHTS = Cap(50, "A campaign can keep {:,} saved fights. Use /fight delete first.", True)
SAVED_MEGABYTES = Cap(
    200,
    "A server's saved fights can have {:,} MB of pictures. Delete one, or use a smaller picture.",
)
BACKDROP_MEGABYTES = Cap(
    200,
    "A server's running fights can have {:,} MB of pictures. End one, or use a smaller picture.",
)


class Limits:
    def __init__(self, host: Host) -> None:
        self._host = host
        # When each member's allowance will be whole again.
        self._rested_at: LRUCache[int, float] = LRUCache(_MEMBERS_REMEMBERED)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def spend(self, member: int, cost: int = 1) -> None:
        """Take from a member's allowance, or refuse if it has run out."""
        if not self._host.throttled:
            return
        now = self._host.now().timestamp()
        rested_at = max(now, self._rested_at.get(member, now)) + cost / PER_SECOND
        wait = math.ceil(rested_at - now - BURST / PER_SECOND)
        if wait > 0:
            raise Refusal(f"You are sending commands too quickly. Try again in {wait} s.")
        self._rested_at[member] = rested_at

    async def queue(self, member: int) -> None:
        """Wait for the member's last command to end, so that a burst is not worked on all at once.

        One that takes long, such as a forecast, holds up the next for only a moment.
        """
        task = asyncio.current_task()
        if not (self._host.throttled and task):
            return
        queue = self._queues.setdefault(member, asyncio.Lock())
        await queue.acquire()
        loop = asyncio.get_running_loop()
        over = loop.create_future()
        timer = loop.call_later(_HEAD_START, over.cancel)
        task.add_done_callback(lambda _: over.cancel())
        over.add_done_callback(lambda _: timer.cancel())
        over.add_done_callback(lambda _: queue.release())

    async def in_turn(self, member: int, job: Callable[[], T]) -> T:
        """Do a member's slow jobs one at a time, or a burst of them would take every thread."""
        async with self._turns.setdefault(member, asyncio.Lock()):
            return await asyncio.to_thread(job)

    def require(self, cap: Cap, total: float) -> None:
        if total > cap.most and (self._host.throttled or cap.on_the_local_table):
            raise Refusal(cap.refusal.format(cap.most))
