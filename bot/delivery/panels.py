"""One player's order panels: sending a new one, and keeping the others true or taking them away."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.delivery.ledger import Ledger
from bot.delivery.sending import Barred, NeedsRepost, NotYet, Sender
from bot.priority import Priority
from bot.services import Seat
from bot.services.panels import Panels
from bot.store import panels
from bot.store.panels import Shown
from bot.ui.fight import showing
from bot.ui.messages import Message


@dataclass
class PlayersPanels:
    where: Panels
    priority: Priority
    sender: Sender
    ledger: Ledger
    seat: Seat
    backdrop: bytes | None

    @property
    def _key(self) -> tuple[int, int]:
        return self.seat.id, self.seat.actor.member

    async def waves_told(self, number: int) -> int:
        """How many waves of a round the last panel brought news of."""
        sent = await self.where.by_dm(*self._key)
        return sent[1].news_waves if sent and sent[1].news_round == number else 0

    async def give_way_to(self, message: int, panel: Message, news_of: int | None) -> None:
        """A new one has been sent by DM, with the news of that round."""
        older, fight = await self.where.by_dm(*self._key), self.seat.fight
        shown = showing.shown_by(self.seat, panel)
        if news_of == fight.round:  # so it is at a last call
            shown = replace(shown, news_round=fight.round, news_waves=fight.wave - 1)
        self._keep(message, shown)
        if older and older[0] != message:
            await self._disarm(older[0])
        if opened := self.where.opened.pop(self._key, None):
            await showing.try_edit(opened, content=None, view=None)

    async def refresh(self, *, can_wait: bool = False) -> None:
        """Discord hears only of what its reader would see change, so no secret shows as an edit."""
        await self._refresh_opened()
        sent = await self.where.by_dm(*self._key) if self.seat.dms else None
        if sent is None or sent[1].revision >= self.seat.revision:
            return
        (message, shown), member = sent, self.seat.actor.member
        if can_wait and (until := self.sender.untidy_until(member, message)):
            raise NotYet(until)
        fresh = await self._again(shown)
        if fresh is not None:
            with suppress(Barred, NeedsRepost):
                if fresh[1].looks != shown.looks:
                    await self.sender.edit_dm(member, message, fresh[0])
                    self._keep(message, shown.redrawn_as(fresh[1]))
                return
        await self.retire_dm()

    async def retire_dm(self) -> None:
        if sent := await self.where.by_dm(*self._key):
            await self._disarm(sent[0])
            self.ledger.note(self.seat.id, lambda db: panels.forget(db, *self._key))
            await self.ledger.save(self.seat.id)

    async def _disarm(self, message: int) -> None:
        """One that keeps its controls comes up to date at its first tap."""
        member = self.seat.actor.member
        if self.seat.fight.ended or not self.sender.untidy_until(member, message):
            await self.sender.disarm_dm(member, message)

    async def _refresh_opened(self) -> None:
        opened = self.where.opened.get(self._key)
        if opened is None or opened.shown.revision >= self.seat.revision:
            return
        fresh = await self._again(opened.shown)
        if fresh is not None and fresh[1].looks == opened.shown.looks:
            return
        edited = await showing.try_edit(opened, **(fresh[0].to_edit() if fresh else {"view": None}))
        if fresh and edited:
            opened.shown = fresh[1]
        elif self.where.opened.get(self._key) is opened:
            del self.where.opened[self._key]

    async def _again(self, shown: Shown) -> tuple[Message, Shown] | None:
        return await self.priority.in_a_lull(showing.again, self.seat, shown, self.backdrop)

    def _keep(self, message: int, shown: Shown) -> None:
        self.ledger.note(self.seat.id, lambda db: panels.keep(db, *self._key, message, shown))
