"""`python -m benchmarks.load`: many fights on one `wego run`, faster until it falls behind."""

import asyncio
import math
import random
import sqlite3
import statistics
import tempfile
import time
from collections import deque
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.processes import cpu_seconds, resident_megabytes
from bot.store.outbox import PATIENT
from tests.support.loopback.game import Game
from tests.support.loopback.limits import Limits, is_counted
from tests.support.loopback.rest import Exchange
from tests.support.loopback.stand_in import Process, StandIn

P99_LIMIT, WORST_LIMIT = 0.25, 3.0
BACKLOG_LIMIT = 10.0
RATE_STEP = 1.25
_SET_UP_AT_ONCE = 8
_SET_UP_DELAY = 3
_COLUMNS = (
    "Commands/s|Sent|Median|99%|Worst|Outbox empty after|Counted requests/s|429s"
    "|Bot's CPU|CPU a command|Memory|Met"
)
_UNSENT = "SELECT count(*) FROM outbox WHERE kind NOT IN (?, ?)"


async def set_up(stand_in: StandIn) -> deque[Game]:
    """Three players and five monsters each, every other one on a map, at any point of a round."""
    chance, room = random.Random(1), asyncio.Semaphore(_SET_UP_AT_ONCE)

    async def begin(number: int, steps: int) -> Game:
        preset = "arena" if number % 2 else None
        game = Game(stand_in, stand_in.places[number], players=3, goblins=4, preset=preset)
        async with room:
            await game.begin()
            for _ in range(steps):
                await game.step()
        return game

    # While channels are slow, a fight's boards merge into one, which saves drawing the others.
    slow = stand_in.fail("/channels/", delay=_SET_UP_DELAY, times=math.inf)
    numbers = range(len(stand_in.places))
    games = await asyncio.gather(*(begin(n, chance.randrange(7)) for n in numbers))
    stand_in.rest.faults.remove(slow)
    return deque(games)


async def _drive(idle: deque[Game], rate: float, seconds: float) -> list[Exchange]:
    """Commands go out by the clock, however slowly the bot answers."""

    async def step(game: Game) -> Exchange:
        exchange: Exchange = await game.step()
        idle.append(game)
        return exchange

    start, steps = time.perf_counter(), []
    for number in range(round(rate * seconds)):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        if not idle:  # Every fight is waiting for an answer, so the worst is already too slow.
            break
        steps.append(asyncio.create_task(step(idle.popleft())))
    return await asyncio.gather(*steps)


async def _drained(stand_in: StandIn) -> float:
    """The seconds until every report, board and DM has gone out, bar edits that await a lull."""
    start = time.perf_counter()
    with closing(sqlite3.connect(stand_in.folder / "data" / "wego.db")) as store:
        while store.execute(_UNSENT, PATIENT).fetchone()[0]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return time.perf_counter() - start


@dataclass(frozen=True)
class Load:
    """How the bot bore one rate of commands."""

    rate: float
    waits: list[float]  # for each acknowledgement, in order of length
    backlog: float
    requests: float  # a second, of those that count toward Discord's limit
    limited: int
    busy: float
    cpu: float  # for each command, with all that it sent
    memory: float

    @property
    def p99(self) -> float:
        return self.waits[int(len(self.waits) * 0.99)]

    @property
    def met(self) -> bool:
        in_time = self.p99 <= P99_LIMIT and self.waits[-1] <= WORST_LIMIT
        return in_time and self.backlog <= BACKLOG_LIMIT

    def __str__(self) -> str:
        waits = (statistics.median(self.waits), self.p99, self.waits[-1])
        cells = (
            *(f"{self.rate:.0f}", f"{len(self.waits):,}", *(f"{1000 * t:,.0f} ms" for t in waits)),
            *(f"{self.backlog:.1f} s", f"{self.requests:.0f}", f"{self.limited}"),
            *(f"{self.busy:.0%}", f"{1000 * self.cpu:.1f} ms", f"{self.memory:.0f} MB"),
        )
        return f"| {' | '.join(cells)} | {'yes' if self.met else 'NO'} |"


async def measure(bot: Process, games: deque[Game], rate: float, seconds: float) -> Load:
    stand_in, pid = games[0].stand_in, bot.child.pid
    await _drained(stand_in)
    start, cpu = time.perf_counter(), cpu_seconds(pid)
    stand_in.rest.admitted.clear()
    stand_in.rest.limited.clear()
    waits = sorted(exchange.acknowledged_in for exchange in await _drive(games, rate, seconds))
    busy = (cpu_seconds(pid) - cpu) / (time.perf_counter() - start)
    backlog = await _drained(stand_in)
    counted = sum(is_counted(path) for _, path in stand_in.rest.admitted)
    requests, limited = counted / (time.perf_counter() - start), len(stand_in.rest.limited)
    each = (cpu_seconds(pid) - cpu) / len(waits)
    return Load(rate, waits, backlog, requests, limited, busy, each, resident_megabytes(pid))


async def _trial(
    folder: Path, fights: int, rate: float, seconds: float, ceiling: bool, limits: Limits
) -> bool:
    async with StandIn(folder, servers=fights, channels=1, limits=limits) as stand_in:
        bot = await stand_in.start_bot()
        games = await set_up(stand_in)
        print(f"{fights:,} fights. Times are from the gateway event to its acknowledgement.\n")
        print(f"| {_COLUMNS.replace('|', ' | ')} |\n{'| --- ' * (_COLUMNS.count('|') + 1)}|")
        first = load = await measure(bot, games, rate, seconds)
        print(load, flush=True)
        while ceiling and load.met:
            load = await measure(bot, games, load.rate * RATE_STEP, seconds / 2)
            print(load, flush=True)
    return first.met


def main(
    fights: int = 1000,
    rate: float = 100,
    seconds: float = 60,
    ceiling: bool = True,
    limits: bool = False,
) -> None:
    """Exits with 1 if the first rate is not met.

    Without Discord's rate limits it finds the processor's ceiling, and with them the token's.
    """
    kind = Limits.ALL if limits else Limits.NONE
    with tempfile.TemporaryDirectory(prefix="wego-load-") as folder:
        met = asyncio.run(_trial(Path(folder), fights, rate, seconds, ceiling, kind))
    raise typer.Exit(not met)


if __name__ == "__main__":
    typer.run(main)
