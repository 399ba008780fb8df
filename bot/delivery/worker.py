"""The outbox's worker. Each fight with letters due gets a task, so none waits for another."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from datetime import datetime, timedelta

from bot.client import Wego, is_handler
from bot.delivery.chores import Chores
from bot.delivery.retries import HEAD_START, Attempts
from bot.delivery.timetable import Timetable
from bot.delivery.tokens import Tokens
from bot.store import outbox
from bot.store.troubles import Unavailable

log = logging.getLogger(__name__)

FIGHTS_AT_ONCE = 64
# Other processes may die with letters unsent. An SQLite store has none to watch for. Nor has the
# local table, where waiting a day would take 17,000 sweeps.
SWEEP_SHARED = timedelta(seconds=5)
SWEEP_ALONE = timedelta(hours=1)
_AFTER_STORE_TROUBLE = timedelta(seconds=5)
_AFTER_A_FAULT = timedelta(minutes=5)
_SECONDS_TO_FINISH = 3


class Worker:
    def __init__(self, bot: Wego, tokens: Tokens) -> None:
        self._host = bot.host
        self._gateway = bot.services.gateway
        self._database = bot.services.database
        self._chores = Chores()
        self._attempts = Attempts(bot, self._chores, tokens, self._follow)
        self._timetable = Timetable()
        self._resting: dict[int, datetime] = {}  # fights that failed, and until when
        self._busy: dict[int, list[datetime]] = {}  # with the times asked for meanwhile
        self._stirred = asyncio.Event()
        self._worker: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._worker is None:
            self._gateway.listeners.append(self._after_the_reply)
            self._worker = asyncio.create_task(self._run(), name="wego: delivery")

    async def stop(self) -> None:
        """Send what is due, for a little while. The rest stays in the outbox for the next start."""
        if self._worker:
            self._gateway.listeners.remove(self._after_the_reply)
            self._worker.cancel()
            await asyncio.wait([self._worker])
            log.info("Stopping: sending what is due.")
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_FINISH):
                self._set_off()
                while self._chores.under_way:
                    await asyncio.wait(self._chores.under_way, return_when=asyncio.FIRST_COMPLETED)
                    self._set_off()  # A pass does not see the letters written since it began.
        await self._chores.cancel()
        await self._attempts.close()

    def _after_the_reply(self, fight: int) -> None:
        task = asyncio.current_task()
        if task and is_handler(task):
            task.add_done_callback(lambda _: self._plan(fight, self._host.now()))
            if self._host.throttled:  # The reply itself may be held up.
                self._plan(fight, self._host.now() + HEAD_START)
        else:
            self._plan(fight, self._host.now())

    def _plan(self, fight: int, when: datetime) -> None:
        if fight in self._busy:
            self._busy[fight].append(when)
            return
        when, first = max(when, self._resting.get(fight, when)), self._timetable.first
        self._timetable.add(fight, when)
        if first is None or when <= first:
            self._stirred.set()

    async def _run(self) -> None:
        next_sweep = self._host.now()
        while True:
            if self._host.now() >= next_sweep:
                next_sweep = self._host.now() + await self._sweep()
            self._stirred.clear()
            self._set_off()
            first = self._timetable.first if len(self._busy) < FIGHTS_AT_ONCE else None
            await self._host.idle(self._pause(min(next_sweep, first or next_sweep)))

    async def _sweep(self) -> timedelta:
        """Learn of all that is waiting, whoever wrote it, and say how soon to look again."""
        try:
            async with self._database.reading() as db:
                waiting = await outbox.next_due(db)
        except Unavailable as trouble:
            log.warning("The outbox was not read, because the database %s.", trouble.cause)
            return _AFTER_STORE_TROUBLE
        except Exception:
            log.exception("The outbox could not be read.")
            return _AFTER_A_FAULT
        for fight, when in waiting.items():
            self._plan(fight, when)
        return SWEEP_SHARED if self._host.throttled and not self._database.file else SWEEP_ALONE

    def _set_off(self) -> None:
        now = self._host.now()
        while len(self._busy) < FIGHTS_AT_ONCE and (fight := self._timetable.take(now)) is not None:
            if self._resting.get(fight, now) > now:
                self._timetable.add(fight, self._resting[fight])
                continue
            self._resting.pop(fight, None)
            self._busy[fight] = []
            self._chores.start(self._serve(fight))

    async def _pause(self, until: datetime) -> None:
        # A timer may fire a hair early, and must not then be set again for no time at all.
        seconds = max((until - self._host.now()).total_seconds(), 0.001)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._stirred.wait()

    async def _serve(self, fight: int) -> None:
        try:
            await self._plan_after(fight, self._attempts.deliver(fight))
        finally:
            if len(self._busy) == FIGHTS_AT_ONCE:
                self._stirred.set()
            if asked := self._busy.pop(fight):
                self._plan(fight, min(asked))

    def _follow(self, fight: int, work: Awaitable[datetime | None]) -> None:
        self._chores.start(self._plan_after(fight, work))

    async def _plan_after(self, fight: int, work: Awaitable[datetime | None]) -> None:
        try:
            again = await work
        except Unavailable as trouble:
            log.warning("Fight %d's messages wait, because the database %s.", fight, trouble.cause)
            again = self._resting[fight] = self._host.now() + _AFTER_STORE_TROUBLE
        except Exception:
            log.exception("Fight %d's messages could not be delivered.", fight)
            again = self._resting[fight] = self._host.now() + _AFTER_A_FAULT
        if again:
            self._plan(fight, again)
