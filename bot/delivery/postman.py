"""One pass over one fight's letters, and what is done when one of them fails."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from cachetools import LRUCache

from bot.client import Wego
from bot.delivery import wording
from bot.delivery.errands import Errands
from bot.delivery.lanes import BOARDS, Batch, in_lanes
from bot.delivery.ledger import Ledger
from bot.delivery.sending import ChannelGone, Sender, TryLater, Undelivered
from bot.store import campaigns, encounters, outbox
from bot.store.claims import Claims
from bot.store.outbox import Letter
from bot.store.troubles import Unavailable

log = logging.getLogger(__name__)

BOARD_PAUSE = timedelta(seconds=2)
LONGEST_BACKOFF = timedelta(minutes=5)
MOST_ATTEMPTS = 300  # about a day
_WHILE_CLAIMED = timedelta(seconds=0.5)
_BETWEEN_COMPLAINTS = timedelta(hours=6)
_FIGHTS_REMEMBERED = 10_000


class Postman:
    def __init__(self, bot: Wego) -> None:
        self._bot = bot
        self._host = bot.host
        self._services = bot.services
        self._database = bot.services.database
        self._sender = Sender(bot)
        self._ledger = Ledger(self._database)
        self._claims = Claims(self._database)
        self._next_board: LRUCache[int, datetime] = LRUCache(_FIGHTS_REMEMBERED)
        self._next_complaint: LRUCache[int, datetime] = LRUCache(_FIGHTS_REMEMBERED)

    async def deliver(self, fight: int) -> datetime | None:
        """Send all that is due, and say when more will be."""
        async with self._claims.on(fight) as claimed:
            if not claimed:
                return self._host.now() + _WHILE_CLAIMED
            await self._ledger.save(fight)
            letters, errands = await self._load(fight)
            if errands is None:
                return None
            waits = [await self._work_through(lane, errands) for lane in in_lanes(letters)]
            return min(filter(None, waits), default=None)

    async def close(self) -> None:
        await self._claims.close()

    async def _load(self, fight: int) -> tuple[list[Letter], Errands | None]:
        async with self._database.reading() as db:
            # In this order, the fight is at least as new as any letter about it.
            letters = await outbox.waiting(db, fight)
            encounter = await encounters.by_id(db, fight) if letters else None
            campaign = encounter and await campaigns.by_id(db, encounter.campaign)
            if not (encounter and campaign):
                return [], None
            backdrop = await encounters.backdrop(db, fight) if encounter.fight.grid else None
        return letters, Errands(
            self._services,
            self._bot.priority,
            self._sender,
            self._ledger,
            campaign,
            encounter,
            backdrop,
        )

    async def _work_through(self, lane: list[Batch], errands: Errands) -> datetime | None:
        fight = errands.encounter.id
        for batch in lane:
            due = batch[0].due
            is_board = batch[0].errand in BOARDS
            if is_board:
                due = max(due, self._next_board.get(fight, due))
            if due > self._host.now():
                return due
            retry_at = await self._attempt(batch, errands)
            if is_board and self._host.throttled:
                self._next_board[fight] = self._host.now() + BOARD_PAUSE
            if retry_at:
                self._ledger.note(fight, partial(outbox.put_off, letter=batch[0], until=retry_at))
            else:
                self._ledger.note(fight, partial(outbox.remove, letters=batch))
            await self._ledger.save(fight)
            if retry_at:
                return retry_at
        return None

    async def _attempt(self, batch: Batch, errands: Errands) -> datetime | None:
        """When to try again, if at all."""
        letter, fight = batch[0], errands.encounter.id
        try:
            await errands.run(batch)
        except TryLater as failure:
            log.warning("Fight %d's %s was not sent (%s).", fight, letter.errand, failure)
            if letter.attempts < MOST_ATTEMPTS:
                backoff = min(2.0**letter.attempts, LONGEST_BACKOFF.total_seconds())
                return self._host.now() + timedelta(seconds=backoff)
        except ChannelGone:
            # Its server must be in sight: the local table, given a real store, knows no channel.
            if guild := self._bot.get_guild(errands.campaign.guild):
                await self._services.fights.abandon(guild.id, errands.encounter.channel)
        except Undelivered as failure:
            log.warning("Fight %d's %s is not allowed (%s).", fight, letter.errand, failure)
            await self._complain(errands, letter)
        except Unavailable:
            raise
        except Exception:  # it would fail again, and hold up all that follows it
            log.exception("Fight %d's %s failed, and has been dropped.", fight, letter.errand)
        return None

    async def _complain(self, errands: Errands, letter: Letter) -> None:
        fight, now = errands.encounter.id, self._host.now()
        if errands.encounter.fight.ended or now < self._next_complaint.get(fight, now):
            return
        self._next_complaint[fight] = now + _BETWEEN_COMPLAINTS
        for gm in sorted(errands.campaign.gms - errands.campaign.without_dms):
            with suppress(Undelivered):
                message = wording.cannot_post(errands.seat(gm))
                await self._sender.send_dm(gm, message, f"{letter.nonce}c{gm % 10**6}")
