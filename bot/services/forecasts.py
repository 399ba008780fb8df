"""Forecasts, played one at a time by worker processes so that the bot stays responsive."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass

from bot.workers import Workers
from rules.forecast import Tally, forecaster, summary
from rules.model import Fight
from rules.refusals import Refusal

MOST_QUEUED = 5
MOST_FIGHTS = 2000
WORK_SECONDS = 60  # of processor time for one forecast; it then reports on what it has played
_CREATURES_IN_A_BATCH = 250
_GROWTH = 3  # in the fights played between figures, so that each has a visibly smaller margin


@dataclass(frozen=True)
class Progress:
    asked: int
    played: int = 0
    ahead: int = 0  # forecasts before it in the queue
    figures: Sequence[str] = ()  # from the fights played so far


Show = Callable[[Progress], Awaitable[None]]


class Forecasts:
    def __init__(self, workers: int | None = None) -> None:
        self._members: list[int] = []
        self._turn = asyncio.Lock()
        self._workers = Workers(workers)

    async def run(self, member: int, fight: Fight, fights: int, seed: int, show: Show) -> Progress:
        self._admit(member, fights)
        try:
            await show(Progress(fights, ahead=len(self._members) - 1))
            async with self._turn:
                return await self._play(fight, fights, seed, show)
        except BrokenExecutor:
            raise Refusal(
                "The forecast was cut short, perhaps for lack of memory. Try again."
            ) from None
        finally:
            self._members.remove(member)

    def close(self) -> None:
        self._workers.close()

    def _admit(self, member: int, fights: int) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refusal(f"A forecast plays from 1 to {MOST_FIGHTS:,} fights, not {fights:,}.")
        if member in self._members:
            raise Refusal("Your last forecast is still running. Wait for it to finish.")
        if len(self._members) >= MOST_QUEUED:
            raise Refusal(f"The queue is full, at {MOST_QUEUED} forecasts. Try again in a minute.")
        self._members.append(member)

    async def _play(self, fight: Fight, fights: int, seed: int, show: Show) -> Progress:
        size = max(1, _CREATURES_IN_A_BATCH // max(1, len(fight.creatures)))
        batches = [(min(size, fights - first), seed + first) for first in range(0, fights, size)]
        total, worked, shown = Tally(), 0.0, 0
        with self._workers.sharing(forecaster(fight), batches) as results:
            for result in results:  # In order, so that no figure depends on the number of cores.
                if total.fights and total.fights >= _GROWTH * shown:
                    shown = total.fights
                    await show(Progress(fights, shown, figures=summary(total)))
                tally, seconds = await asyncio.wrap_future(result)
                total, worked = total + tally, worked + seconds
                if worked >= WORK_SECONDS:
                    break
        return Progress(fights, total.fights, figures=summary(total))
