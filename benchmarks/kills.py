"""`python -m benchmarks.kills`: SIGKILL `wego run` at random moments, and check the record.

It uses PostgreSQL when run as `python -m tests.support.postgres python -m benchmarks.kills`.
"""

import asyncio
import os
import tempfile
from contextlib import nullcontext
from pathlib import Path

import typer

import rules.kernels
from tests.support import postgres
from tests.support.loopback.kills import kill_repeatedly
from tests.support.loopback.stand_in import QuickStandIn

FIGHTS, CAMPAIGNS = 4, 2


async def _trial(folder: Path, kills: int, seed: int) -> None:
    store = postgres.empty_database() if postgres.VARIABLE in os.environ else nullcontext()
    discord = QuickStandIn(folder, servers=1 + CAMPAIGNS, channels=FIGHTS)
    async with store as url, discord as stand_in:
        tally = await kill_repeatedly(stand_in, kills, seed, url)
    print(
        f"{tally.kills} kills in play on {'PostgreSQL' if url else 'SQLite'}, over "
        f"{tally.commands:,} commands in {FIGHTS} fights and {CAMPAIGNS} campaigns, which took "
        f"{tally.campaign_steps:,} steps. Every change that was told was kept, once; "
        f"{tally.untold} more were committed but not yet told. Each of {tally.rounds} rounds was "
        f"resolved once and reported once."
    )


def main(kills: int = 200, seed: int = 1) -> None:
    """Stops with a traceback at the first loss, double resolution or missing report."""
    rules.kernels.warm_up()
    with tempfile.TemporaryDirectory(prefix="wego-kills-") as folder:
        asyncio.run(_trial(Path(folder), kills, seed))


if __name__ == "__main__":
    typer.run(main)
