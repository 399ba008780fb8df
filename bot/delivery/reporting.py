"""Keeping one report of a round in the channel, as the round goes on or is taken back."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from bot.delivery.ledger import Ledger
from bot.delivery.sending import NeedsRepost, Sender
from bot.store import outbox, reports
from bot.store.encounters import Encounter
from bot.store.outbox import Letter
from bot.store.reports import Posted
from bot.store.transactions import Writer
from bot.ui.messages import Message

# An edit alerts nobody. After this long, the report is posted afresh where it will be seen.
FRESH_FOR = timedelta(minutes=5)


@dataclass
class Report:
    """Each page is recorded before the next, so that a retry carries on where this stopped."""

    sender: Sender
    ledger: Ledger
    encounter: Encounter
    letter: Letter
    posted: Posted

    async def show(self, pages: Sequence[Message], now: datetime) -> None:
        """With no pages, the report is taken down."""
        if now - self.posted.at > FRESH_FOR or not self.posted.pages:
            self._start_again(now)
        try:
            await self._put_up(pages, self.letter.nonce)
        except NeedsRepost:  # a page is gone, and posting it alone would put it out of order
            self._start_again(now)
            await self._put_up(pages, f"{self.letter.nonce}r")
        kept = self.posted.pages[: len(pages)]
        # A retried send can be answered with the very message that was to be replaced.
        for message in sorted({*self.posted.outdated, *self.posted.pages} - set(kept)):
            await self.sender.delete(self.encounter.channel, message)
        self.posted = replace(self.posted, pages=kept, outdated=())
        self._note(len(pages))

    def _start_again(self, now: datetime) -> None:
        self.posted = Posted(now, outdated=self.posted.outdated + self.posted.pages)

    async def _put_up(self, pages: Sequence[Message], nonce: str) -> None:
        channel = self.encounter.channel
        for number in range(min(self.letter.parts_sent, len(self.posted.pages)), len(pages)):
            page, up, picture = pages[number], self.posted.pages, _picture(number, pages[number])
            if number < len(up):
                same = bool(page.uploads) and picture == self.posted.picture
                await self.sender.edit(channel, up[number], replace(page, keeps_uploads=same))
            else:
                up += (await self.sender.send(channel, page, f"{nonce}-{number}"),)
            last = number + 1 == len(pages)
            self.posted = replace(
                self.posted, pages=up, picture=picture if last else self.posted.picture
            )
            if not last:
                self._note(number + 1)
                await self.ledger.save(self.encounter.id)

    def _note(self, done: int) -> None:
        self.ledger.note(self.encounter.id, partial(self._save, posted=self.posted, done=done))

    async def _save(self, db: Writer, posted: Posted, done: int) -> None:
        assert self.letter.round is not None
        await reports.save(db, self.encounter.id, self.letter.round, posted)
        await outbox.note_progress(db, self.letter, done)


def _picture(number: int, page: Message) -> str:
    data = b"".join(upload.data for upload in page.uploads)
    return f"{number}:{hashlib.blake2b(data, digest_size=12).hexdigest()}"
