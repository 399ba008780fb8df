"""A fight that goes on for a very long time."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import rules.kernels
from benchmarks.harness import Budget
from tests.support.loopback.game import ENDLESS_HP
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
        yield Budget(
            "CPU time of a fight's 500th round, over its 5th",
            lambda: asyncio.run(_late_round_over_early(folder)),
            1.1,
            "×",
        )
