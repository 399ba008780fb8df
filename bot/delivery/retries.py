"""One pass over one fight's letters, and what is done when one of them fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from cachetools import LRUCache

from bot import pacing
from bot.client import Wego
from bot.delivery.alerts import Alerts
from bot.delivery.chores import Chores
from bot.delivery.handlers import Handlers
from bot.delivery.lanes import BOARDS, PANELS, Batch, Lane, in_lanes, may_wait
from bot.delivery.ledger import Ledger
from bot.delivery.sending import ChannelGone, NotYet, Sender, TryLater, Undelivered
from bot.delivery.tokens import Tokens
from bot.store import campaigns, encounters, outbox
from bot.store.claims import Claims
from bot.store.damage import LETTER, Damaged
from bot.store.encounters import Wreck
from bot.store.outbox import Letter
from bot.store.troubles import Unavailable

log = logging.getLogger(__name__)

#: Lanes go in turn for this long, so that a report comes before its panels. Then none waits.
HEAD_START = timedelta(seconds=1)
BOARD_PAUSE = timedelta(seconds=2)
LONGEST_BACKOFF = timedelta(minutes=5)
MOST_ATTEMPTS = 300  # about a day
_WHILE_CLAIMED = timedelta(seconds=0.5)
_BOARDS_RECORD_WAITS = 0.5  # seconds
_FIGHTS_REMEMBERED = 10_000


Sending = asyncio.Task[datetime | None]
#: Takes over work that outlasts its pass, and ends with when the fight next needs one.
Follow = Callable[[int, Awaitable[datetime | None]], None]


@dataclass
class _Pass:
    handlers: Handlers
    #: By the event loop's clock. There is none on the local table, whose order must never vary.
    waits_until: float | None
    left_running: list[Sending] = field(default_factory=list)
    sent_panels: bool = False

    async def sees_out(self, sending: Sending) -> bool:
        now = asyncio.get_running_loop().time()
        await asyncio.wait([sending], timeout=self.waits_until and self.waits_until - now)
        return sending.done()


class Attempts:
    def __init__(self, bot: Wego, chores: Chores, tokens: Tokens, follow: Follow) -> None:
        self._chores = chores
        self._follow = follow
        self._sending: dict[int, set[Lane]] = {}
        self._bot = bot
        self._host = bot.host
        self._services = bot.services
        self._database = bot.services.database
        self._sender = Sender(bot, chores, tokens)
        self._ledger = Ledger(self._database)
        self._claims = Claims(self._database)
        self._next_board: LRUCache[int, datetime] = LRUCache(_FIGHTS_REMEMBERED)
        self._alerts = Alerts(self._sender, self._host)

    async def deliver(self, fight: int) -> datetime | None:
        """Send all that is due, and say when more will be. A slow send is left running."""
        async with AsyncExitStack() as claim:
            if not await claim.enter_async_context(self._claims.on(fight)):
                return self._host.now() + _WHILE_CLAIMED
            # Noted first: a lane that comes free during the load has letters that are already sent.
            taken = set(self._sending.get(fight, ()))
            await self._ledger.save(fight)
            # In this order, the fight is at least as new as any letter about it.
            async with self._database.reading() as db:
                letters = await outbox.waiting(db, fight)
            lanes = {lane: each for lane, each in in_lanes(letters).items() if lane not in taken}
            due = min((self._due(fight, batches[0]) for batches in lanes.values()), default=None)
            if due is None or due > self._host.now():
                return due
            handlers = await self._load(fight, letters)
            if handlers is None:
                return None
            until = asyncio.get_running_loop().time() + HEAD_START.total_seconds()
            this = _Pass(handlers, until if self._host.throttled else None)
            try:
                waits = [await self._work_through(*lane, this) for lane in lanes.items()]
                if self._host.throttled and self._database.file and not this.sent_panels:
                    self._follow(fight, self._save_soon(fight))
                else:
                    await self._ledger.save(fight)
            finally:
                if this.left_running:
                    self._follow(fight, self._keep(claim.pop_all(), fight, this.left_running))
            return min(filter(None, waits), default=None)

    async def close(self) -> None:
        await self._claims.close()

    async def _keep(self, claim: AsyncExitStack, fight: int, sends: list[Sending]) -> None:
        """No other process may take the fight yet. This one may: its claims nest."""
        async with claim:
            await asyncio.wait(sends)
            await self._ledger.save(fight)

    async def _save_soon(self, fight: int) -> None:
        """A board that is edited twice does no harm, so its record can wait to share a commit."""
        if self._ledger.has_unsaved(fight):
            await asyncio.sleep(_BOARDS_RECORD_WAITS)
            await self._ledger.save(fight)

    def _due(self, fight: int, batch: Batch) -> datetime:
        due = batch[0].due
        return max(due, self._next_board.get(fight, due)) if batch[0].errand in BOARDS else due

    async def _load(self, fight: int, letters: list[Letter]) -> Handlers | None:
        async with self._database.reading() as db:
            encounter, backdrop, damage = None, None, None
            try:
                encounter = await encounters.by_id(db, fight)
                if encounter and encounter.fight.grid:
                    backdrop = await encounters.backdrop(db, fight)
            except Damaged as trouble:
                damage = trouble
            about = damage.remains if isinstance(damage, Wreck) else encounter
            campaign = about and await campaigns.by_id(db, about.campaign)
        if about and campaign and damage:
            await self._alerts.of_damage(damage, campaign, about)
        if isinstance(damage, Wreck) and not damage.running and not damage.newer:
            self._ledger.note(fight, partial(outbox.remove, letters=letters))
            await self._ledger.save(fight)
        if not (encounter and campaign):  # A running fight's letters wait for the GM to settle it.
            return None
        return Handlers(
            self._services,
            self._bot.priority,
            self._sender,
            self._ledger,
            campaign,
            encounter,
            backdrop,
        )

    async def _work_through(self, lane: Lane, batches: list[Batch], this: _Pass) -> datetime | None:
        fight = this.handlers.encounter.id
        for batch in batches:
            if (due := self._due(fight, batch)) > self._host.now():
                return due
            this.sent_panels |= batch[0].errand in PANELS
            self._sending.setdefault(fight, set()).add(lane)
            sending = self._chores.start(self._send(lane, batch, this.handlers))
            if not await this.sees_out(sending):
                this.left_running.append(sending)
                self._follow(fight, self._at_once_after(sending))
                return None
            if retry_at := sending.result():
                return retry_at
        return None

    async def _at_once_after(self, sending: Sending) -> datetime:
        """The rest of its lane goes in a new pass, which shows the fight as it is by then."""
        await sending
        return self._host.now()

    async def _send(self, lane: Lane, batch: Batch, handlers: Handlers) -> datetime | None:
        fight = handlers.encounter.id
        pacing.may_wait.set(may_wait(batch))
        try:
            retry_at = await self._attempt(batch, handlers)
            if batch[0].errand in BOARDS and self._host.throttled:
                self._next_board[fight] = self._host.now() + BOARD_PAUSE
            if retry_at:
                self._ledger.note(fight, partial(outbox.put_off, letter=batch[0], until=retry_at))
            else:
                self._ledger.note(fight, partial(outbox.remove, letters=batch))
            # What the table would see twice is crossed off at once, and the rest with its pass.
            if batch[0].errand not in (*BOARDS, *PANELS):
                await self._ledger.save(fight)
            return retry_at
        finally:
            self._sending[fight].remove(lane)
            if not self._sending[fight]:
                del self._sending[fight]

    async def _attempt(self, batch: Batch, handlers: Handlers) -> datetime | None:
        """When to try again, if at all."""
        letter, fight = batch[0], handlers.encounter.id
        try:
            await handlers.run(batch)
        except NotYet as wait:
            return wait.until
        except TryLater as failure:
            log.warning("Fight %d's %s was not sent (%s).", fight, letter.errand, failure)
            return self._retry_of(letter)
        except ChannelGone:
            # Its server must be in sight: the local table, given a real store, knows no channel.
            if guild := self._bot.get_guild(handlers.campaign.guild):
                await self._services.fights.abandon(guild.id, handlers.encounter.channel)
        except Undelivered as failure:
            log.warning("Fight %d's %s is not allowed (%s).", fight, letter.errand, failure)
            await self._alerts.cannot_post(handlers.seat())
        except Unavailable:
            raise
        except Damaged as damage:
            lost = Damaged(damage.cause, LETTER, newer=damage.newer)
            if not await self._alerts.of_damage(lost, handlers.campaign, handlers.encounter):
                return self._retry_of(letter)
        except Exception:  # it would fail again, and hold up all that follows it
            log.exception("Fight %d's %s failed, and has been dropped.", fight, letter.errand)
        return None

    def _retry_of(self, letter: Letter) -> datetime | None:
        if letter.attempts >= MOST_ATTEMPTS:
            return None
        backoff = min(2.0**letter.attempts, LONGEST_BACKOFF.total_seconds())
        return self._host.now() + timedelta(seconds=backoff)
