"""Forecasts, played one at a time in a worker process so that the bot stays responsive."""

import asyncio
import multiprocessing
import os
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass

from rules.forecast import Tally, forecast, summary
from rules.model import Fight
from rules.refusals import Refusal

MOST_QUEUED = 5
MOST_FIGHTS = 2000
WORK_SECONDS = 60  # of processor time for one forecast; it then reports on what it has played
_CREATURES_IN_A_BATCH = 500


@dataclass(frozen=True)
class Progress:
    asked: int
    played: int = 0
    ahead: int = 0  # forecasts before it in the queue


class Forecasts:
    def __init__(self) -> None:
        self._members: list[int] = []
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None

    async def run(
        self,
        member: int,
        fight: Fight,
        fights: int,
        seed: int,
        show: Callable[[Progress], Awaitable[None]],
    ) -> tuple[Progress, list[str]]:
        """How far it got, and the lines of its result."""
        self._admit(member, fights)
        try:
            await show(Progress(fights, ahead=len(self._members) - 1))
            async with self._turn:
                return await self._play(fight, fights, seed, show)
        except BrokenExecutor:
            self.close()
            raise Refusal(
                "The forecast was cut short, perhaps for lack of memory. Try again."
            ) from None
        finally:
            self._members.remove(member)
            if not self._members:
                self.close()  # An idle worker would hold as much memory as the bot itself.

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _admit(self, member: int, fights: int) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refusal(f"A forecast plays from 1 to {MOST_FIGHTS:,} fights, not {fights:,}.")
        if member in self._members:
            raise Refusal("Your last forecast is still running. Wait for it to finish.")
        if len(self._members) >= MOST_QUEUED:
            raise Refusal(f"The queue is full, at {MOST_QUEUED} forecasts. Try again in a minute.")
        self._members.append(member)

    async def _play(
        self, fight: Fight, fights: int, seed: int, show: Callable[[Progress], Awaitable[None]]
    ) -> tuple[Progress, list[str]]:
        batch = max(1, _CREATURES_IN_A_BATCH // max(1, len(fight.creatures)))
        played = min(batch, fights)
        total, worked = await self._in_worker(fight, played, seed)
        while played < fights and worked < WORK_SECONDS:
            await show(Progress(fights, played))
            count = min(batch, fights - played)
            tally, seconds = await self._in_worker(fight, count, seed + played)
            total, worked, played = total + tally, worked + seconds, played + count
        return Progress(fights, played), summary(total)

    async def _in_worker(self, fight: Fight, count: int, seed: int) -> tuple[Tally, float]:
        # Not a fork, which would copy the bot's threads' locks and its connections.
        context = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(1, context, _follow_parent)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, _timed_forecast, fight, count, seed)


def _timed_forecast(fight: Fight, count: int, seed: int) -> tuple[Tally, float]:
    start = time.process_time()
    return forecast(fight, count, seed), time.process_time() - start


def _follow_parent() -> None:
    """End the worker with the bot, even if that is killed outright."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
