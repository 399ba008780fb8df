"""Telling a fight's GMs by DM of a trouble that they can settle, once in a while."""

import logging
import secrets
from collections.abc import Hashable
from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.delivery import wording
from bot.delivery.sending import Barred, Sender, Undelivered
from bot.host import Host
from bot.services import Campaign, Seat
from bot.store.damage import Damaged
from bot.store.encounters import Encounter
from bot.ui.messages import Message

log = logging.getLogger(__name__)

_BETWEEN_ALERTS = timedelta(hours=6)
_TROUBLES_REMEMBERED = 20_000


class Alerts:
    def __init__(self, sender: Sender, host: Host) -> None:
        self._sender = sender
        self._host = host
        self._next: LRUCache[Hashable, datetime] = LRUCache(_TROUBLES_REMEMBERED)

    async def of_damage(self, damage: Damaged, campaign: Campaign, encounter: Encounter) -> bool:
        """False if it must be tried again."""
        trouble = encounter.id, damage.thing
        if not self._is_due(trouble):
            return True
        log.warning("Fight %d (%s): %s", encounter.id, damage.cause, damage)
        return await self._send(trouble, campaign, wording.damaged(encounter.channel, damage))

    async def cannot_post(self, seat: Seat) -> None:
        if not seat.fight.ended and self._is_due(seat.id):
            await self._send(seat.id, seat.campaign, wording.cannot_post(seat))

    def _is_due(self, trouble: Hashable) -> bool:
        now = self._host.now()
        return self._next.get(trouble, now) <= now

    async def _send(self, trouble: Hashable, campaign: Campaign, message: Message) -> bool:
        self._next[trouble] = self._host.now() + _BETWEEN_ALERTS
        for gm in sorted(campaign.gms - campaign.without_dms):
            try:
                await self._sender.send_dm(gm, message, secrets.token_hex(8))
            except Barred:
                continue
            except Undelivered:  # The trouble's next showing brings another try.
                self._next.pop(trouble, None)
        return trouble in self._next
