"""`python -m benchmarks.kills`: SIGKILL `wego run` at random moments, and check the record."""

import asyncio
import tempfile
from pathlib import Path

import typer

import rules.kernels
from tests.support.loopback.kills import kill_repeatedly
from tests.support.loopback.stand_in import StandIn


async def _trial(folder: Path, kills: int, seed: int) -> None:
    async with StandIn(folder) as stand_in:
        tally = await kill_repeatedly(stand_in, kills, seed)
    print(
        f"{tally.kills} kills in play, over {tally.commands:,} commands in {len(stand_in.places)} "
        f"fights. Every change that was told was kept; {tally.untold} more were committed but not "
        f"yet told. Each of {tally.rounds} rounds was resolved once and reported once."
    )


def main(kills: int = 200, seed: int = 1) -> None:
    """Stops with a traceback at the first loss, double resolution or missing report."""
    rules.kernels.warm_up()
    with tempfile.TemporaryDirectory(prefix="wego-kills-") as folder:
        asyncio.run(_trial(Path(folder), kills, seed))


if __name__ == "__main__":
    typer.run(main)
