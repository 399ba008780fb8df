"""The running bot: its start, its memory, and a fight that goes on for a very long time."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import rules.kernels
from benchmarks.harness import Budget
from benchmarks.processes import resident_megabytes
from tests.support.loopback.game import ENDLESS_HP, Game
from tests.support.loopback.stand_in import StandIn, until
from tests.support.table import CheckedTable

ROUNDS = 500
#: Pairs of rounds compared, taking turns so that noise falls on both fights alike.
PAIRS = 15
_BEGIN = f"""
    gm: /fight start
    HERO: /character create name:HERO class:fighter level:3 hp:{ENDLESS_HP}
    HERO: /join
    gm: /fight add monster:goblin count:2 hp:{ENDLESS_HP}
"""
_ROUND = """
    HERO (dm): /declare action:longsword target:"Goblin 1"
    gm: /declare who:goblins action:scimitar target:HERO
    gm: /resolve
"""


async def _start_and_play(folder: Path) -> tuple[float, float]:
    async with StandIn(folder) as stand_in:
        starts = []
        for _ in range(3):
            began = time.perf_counter()
            bot = await stand_in.start_bot()
            starts.append(time.perf_counter() - began)
            await bot.stop()
        bot = await stand_in.start_bot()
        game = await Game(
            stand_in, stand_in.places[0], players=4, goblins=8, preset="arena"
        ).begin()
        for _ in range(5):
            await game.play_round()
        await until(game.is_up_to_date)
        return min(starts), resident_megabytes(bot.child.pid)


async def _late_round_over_early(folder: Path) -> float:
    async with CheckedTable(seed=1, files=folder) as table:

        async def play(hero: str, script: str) -> float:
            began = time.process_time()
            await table.play(f"    channel {hero}" + script.replace("HERO", hero))
            return time.process_time() - began

        await play("Old", _BEGIN)
        for _ in range(ROUNDS - 1):
            await play("Old", _ROUND)
        ratios = []
        for pair in range(PAIRS):
            await play(f"New{pair}", _BEGIN + _ROUND * 4)
            ratios.append(await play("Old", _ROUND) / await play(f"New{pair}", _ROUND))
        return statistics.median(ratios)


def rows() -> Iterator[Budget]:
    rules.kernels.warm_up()
    with tempfile.TemporaryDirectory(prefix="wego-bench-") as name:
        folder = Path(name)
        started = cache(lambda: asyncio.run(_start_and_play(folder)))
        yield Budget("Start to ready, kernels cached", lambda: started()[0], 5)
        yield Budget("Resident memory after five rounds on a map", lambda: started()[1], 350, "MB")
        yield Budget(
            "CPU time of a fight's 500th round, over its 5th",
            lambda: asyncio.run(_late_round_over_early(folder)),
            1.1,
            "×",
        )
