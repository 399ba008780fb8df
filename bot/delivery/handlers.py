"""Carrying out one kind of letter for one fight."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.delivery import wording
from bot.delivery.lanes import BOARDS, Batch
from bot.delivery.ledger import Ledger
from bot.delivery.panels import PlayersPanels
from bot.delivery.reporting import Report
from bot.delivery.sending import Barred, EditThrottled, NeedsRepost, Sender, TryLater, Undelivered
from bot.priority import Priority, unless_small
from bot.services import Campaign, Seat, Services
from bot.services.advances import STEWARD
from bot.store import codec, encounters, history, outbox, reports
from bot.store.encounters import Encounter
from bot.store.outbox import Errand, Letter
from bot.store.reports import Posted
from bot.ui import posts
from bot.ui.fight import report, screens, story
from bot.ui.messages import Message
from bot.ui.replies import pages
from rules.model import Event
from rules.views import awaited_players


@dataclass
class Handlers:
    """They last for one pass over a fight's letters."""

    services: Services
    priority: Priority
    sender: Sender
    ledger: Ledger
    campaign: Campaign
    encounter: Encounter
    backdrop: bytes | None
    _rounds: dict[tuple[int, int], report.Parts] = field(default_factory=dict)

    def seat(self, member: int | None = None) -> Seat:
        return Seat.at(self.encounter, self.campaign, member or STEWARD.member)

    async def _seat_as_of(self, snapshot: bytes) -> Seat:
        if snapshot == self.encounter.snapshot:
            return self.seat()
        fight = await encounters.fight_in(snapshot, self.encounter.fight.rules.ruleset)
        return replace(self.seat(), fight=fight)

    async def run(self, batch: Batch) -> None:
        letter = batch[0]
        match letter.errand:
            case Errand.STORY:
                await self._story(letter)
            case Errand.REPORT:
                await self._report(letter)
            case Errand.REMINDER:
                await self._reminder(letter)
            case errand if errand in BOARDS:
                await self._board(batch)
            case Errand.PANEL:
                await self._panel(batch)
            case Errand.REFRESH | Errand.ECHO:
                panels = self._panels_of(self.seat(letter.member))
                await panels.refresh(can_wait=letter.errand is Errand.ECHO)
            case Errand.PROMPT:
                await self._prompt(batch)
            case Errand.NOTICE:
                await self._notice(letter)
            case Errand.ALL_DECLARED:
                await self._all_declared(letter)
            case _:
                await self.services.deadlines.meet(self.campaign, self.encounter, letter)

    async def _story(self, letter: Letter) -> None:
        assert letter.snapshot is not None
        then = await self._seat_as_of(letter.snapshot)
        events = await _events_in(letter)
        told = await self.priority.in_a_lull(posts.story, then, events, self.backdrop)
        await self._in_parts(letter, told, partial(self.sender.send, self.encounter.channel))

    async def _report(self, letter: Letter) -> None:
        assert letter.snapshot is not None
        assert letter.round is not None
        fight, number, now = self.encounter.id, letter.round, self.services.gateway.host.now()
        async with self.services.database.reading() as db:
            posted = await reports.posted(db, fight, number)
        parts = await self._round(number, letter.revision)
        then = await self._seat_as_of(letter.snapshot)
        told = await self.priority.in_a_lull(report.report, then, number, parts, self.backdrop)
        shown = Report(self.sender, self.ledger, self.encounter, letter, posted or Posted(now))
        await shown.show(told, now)

    async def _with_news(self, batch: Batch, seat: Seat, dm: Message | None) -> Message | None:
        letter = _with_latest_news(batch)
        if letter.round is None:
            return dm
        told = await self._panels_of(seat).waves_told(letter.round)
        parts = await self._round(letter.round, letter.revision)
        return await asyncio.to_thread(report.with_news, seat, letter.round, parts, dm, told)

    async def _round(self, number: int, revision: int) -> report.Parts:
        """The report and every player's news are made of the same events, which are read once."""
        if (number, revision) not in self._rounds:
            async with self.services.database.reading() as db:
                parts = await history.of_round(db, self.encounter.id, number, revision)
            self._rounds[number, revision] = parts
        return self._rounds[number, revision]

    async def _reminder(self, letter: Letter) -> None:
        if missing := await asyncio.to_thread(awaited_players, self.encounter.fight):
            message = wording.reminder(self.seat(), missing)
            await self.sender.send(self.encounter.channel, message, letter.nonce)

    async def _panel(self, batch: Batch) -> None:
        """With closed DMs there is the board's Declare button, so nothing is said."""
        letter = batch[0]
        seat = self.seat(letter.member)
        panels, panel = self._panels_of(seat), None
        if seat.dms and not seat.fight.ended:
            panel = await self.priority.in_a_lull(posts.panel, seat, self.backdrop)
            if dm := await self._with_news(batch, seat, panel):
                try:
                    sent = await self._in_parts(
                        letter, [dm], partial(self.sender.send_dm, seat.actor.member)
                    )
                except Barred:
                    await panels.retire_dm()
                else:
                    if panel and sent:
                        await panels.give_way_to(sent, panel, _with_latest_news(batch).round)
                        return
        await panels.refresh()

    def _panels_of(self, seat: Seat) -> PlayersPanels:
        where = self.services.panels
        return PlayersPanels(where, self.priority, self.sender, self.ledger, seat, self.backdrop)

    async def _prompt(self, batch: Batch) -> None:
        letter = batch[0]
        seat = self.seat(letter.member)
        prompt = await asyncio.to_thread(screens.pause, seat)
        prompt = prompt and await self._with_news(batch, seat, prompt)
        if prompt and not await self._by_dm(letter, seat, [prompt]):
            await self.sender.send(seat.channel, wording.prompt_waiting(seat), f"{letter.nonce}k")

    async def _notice(self, letter: Letter) -> None:
        seat = self.seat(letter.member)
        # Someone who has stopped being a GM since is no longer among a GM's audience.
        events = seat.visible(await _events_in(letter))
        rows = await asyncio.to_thread(screens.at_contact, seat)
        if events and not await self._by_dm(letter, seat, story.tell(events, rows=rows)):
            knock = wording.notice_waiting(seat, letter.revision)
            await self.sender.send(seat.channel, knock, f"{letter.nonce}k")

    async def _all_declared(self, letter: Letter) -> None:
        """It is no news if the wave has been resolved since."""
        seat = self.seat(letter.member)
        fight = seat.fight
        same_wave = fight.all_declared[:2] == (fight.round, fight.wave)
        if not same_wave or fight.agenda or fight.ended or not seat.actor.gm:
            return
        if not await self._by_dm(letter, seat, [wording.all_declared(seat)]):
            await self.sender.send(seat.channel, wording.gm_awaited(seat), f"{letter.nonce}k")

    async def _by_dm(self, letter: Letter, seat: Seat, messages: Sequence[Message]) -> bool:
        """Whether it went at once. If not, whatever the cause, the channel must point to it."""
        if seat.dms:
            with suppress(Undelivered):
                await self._in_parts(
                    letter, messages, partial(self.sender.send_dm, seat.actor.member)
                )
                return True
        return False

    async def _in_parts(
        self,
        letter: Letter,
        messages: Sequence[Message],
        send: Callable[[Message, str], Awaitable[int]],
    ) -> int | None:
        """The last message that it sends."""
        parts, sent = pages(messages), None
        for number in range(letter.parts_sent, len(parts)):
            sent = await send(parts[number], f"{letter.nonce}-{number}")
            if number + 1 < len(parts):
                progress = partial(outbox.note_progress, letter=letter, parts_sent=number + 1)
                self.ledger.note(self.encounter.id, progress)
                await self.ledger.save(self.encounter.id)
        return sent

    async def _board(self, batch: Batch) -> None:
        encounter = self.encounter
        board = await self.priority.in_a_lull(posts.board, self.seat(), self.backdrop)
        digest = _digest(board)
        afresh = any(letter.errand is Errand.NEW_BOARD for letter in batch)
        if encounter.board and not afresh:
            if digest == encounter.board_digest:
                return
            try:
                await self._edit_board(encounter.board, board, digest)
                return
            except NeedsRepost as failure:
                if encounter.fight.ended and isinstance(failure, EditThrottled):
                    raise TryLater(failure) from None
        if encounter.fight.ended:
            return
        posted = await self.sender.send(encounter.channel, board, batch[0].nonce)
        self._note_board(posted, digest)
        await self.sender.pin(encounter.channel, posted, pinned=True)
        if encounter.board:
            await self.sender.delete(encounter.channel, encounter.board)

    async def _edit_board(self, posted: int, board: Message, digest: str) -> None:
        encounter = self.encounter
        same_picture = digest.partition(":")[2] == encounter.board_digest.partition(":")[2]
        await self.sender.edit(
            encounter.channel, posted, replace(board, keeps_uploads=same_picture)
        )
        self._note_board(posted, digest)
        if encounter.fight.ended:
            await self.sender.pin(encounter.channel, posted, pinned=False)

    def _note_board(self, posted: int, digest: str) -> None:
        fight = self.encounter.id
        self.ledger.note(fight, lambda db: encounters.set_board(db, fight, posted, digest))


def _with_latest_news(batch: Batch) -> Letter:
    alike = (each for each in reversed(batch) if each.errand is batch[0].errand)
    return next((each for each in alike if each.round is not None), batch[0])


async def _events_in(letter: Letter) -> tuple[Event, ...]:
    small = codec.are_small(letter.events)
    return await unless_small(small, partial(codec.unpack_events, letter.events))


def _digest(board: Message) -> str:
    """Its words and its picture, apart, so that an unchanged picture is not uploaded again."""
    words = repr((board.text, [embed.to_dict() for embed in board.embeds], board.rows)).encode()
    picture = b"".join(upload.data for upload in board.uploads)
    return ":".join(hashlib.blake2b(part, digest_size=12).hexdigest() for part in (words, picture))
