"""This checkout beside the first release. Each target is a ratio, so any machine can check it."""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import TypeVar

from benchmarks import load
from benchmarks.harness import Beside
from benchmarks.processes import resident_megabytes
from benchmarks.rows.fights import CLASSES, SIDE, ranks
from tests.support import first_release
from tests.support.loopback.game import Game
from tests.support.loopback.limits import Limits
from tests.support.loopback.stand_in import PATIENCE, StandIn, environment, until

T = TypeVar("T")
Figures = dict[str, float]

TURNS = 3  # that the two take, so that a slow spell of the machine does not fall on only one
FORECAST = FIGHTS = 1000
RATES, SECONDS = (35, 50, 70, 100, 125, 150, 175, 200), 15
_ROUNDS = """
import json, rules.kernels
from benchmarks.rows.fights import best_times, first_round
rules.kernels.warm_up()
small, large = best_times(first_round(6, 20), first_round(60, 200))
print(json.dumps({"small": small, "large": large}))
"""


def _rounds(tree: Path) -> Figures:
    how = environment(**first_release.running(tree))
    figures: Figures = json.loads(
        subprocess.check_output([sys.executable, "-c", _ROUNDS], cwd=tree, env=how)
    )
    return figures


async def _start(stand_in: StandIn, tree: Path) -> Figures:
    """Two tables on a map play five rounds after a restart. Ours have an edition each."""
    bot, games = await stand_in.start_bot(**first_release.running(tree)), []
    for place in stand_in.places:
        game = Game(stand_in, place, players=4, goblins=8, preset="arena")
        await stand_in.do(game.gm, place, "campaign new", name="Benchmark")
        if games and tree == first_release.CHECKOUT:
            await stand_in.do(game.gm, place, "campaign settings", edition="2024")
        games.append(await game.begin())
    await bot.stop()
    began = time.perf_counter()
    bot = await stand_in.start_bot(**first_release.running(tree))
    ready = time.perf_counter() - began
    for game in games:
        await game.step()
    answered = time.perf_counter() - began
    for game in games * 5:
        await game.play_round()
    await until(lambda: all(game.is_up_to_date() for game in games))
    return {"ready": ready, "answered": answered, "memory": resident_megabytes(bot.child.pid)}


async def _forecast(stand_in: StandIn, tree: Path) -> Figures:
    """Level 3 characters and orcs, with 40 feet of open ground between them."""
    await stand_in.start_bot(**first_release.running(tree))
    gm, place, do = stand_in.new_member(), stand_in.places[0], stand_in.do
    ground = stand_in.attach("field.txt", "\n".join(["." * SIDE] * SIDE).encode())
    await do(gm, place, "fight start", map=ground)
    for calling, at in zip(CLASSES, ranks(4, 10, -1, SIDE), strict=False):
        member = stand_in.new_member()
        await do(member, place, "character create", name=calling, level=3, **{"class": calling})
        await do(member, place, "join", at=at)
    for at in ranks(6, 18, 1, SIDE):
        await do(gm, place, "fight add", monster="orc", at=at)

    async def timed() -> list[float]:
        asked = await stand_in.send(gm, place, "fight forecast", fights=FORECAST)

        async def time_to(words: str) -> float:
            await until(lambda: asked.original and words in asked.original.text, PATIENCE)
            return time.perf_counter() - asked.sent

        return [await time_to("Victory for"), await time_to(f"From {FORECAST:,} fights")]

    figures = await timed()
    # The first release has no warm worker, so it is asked only once.
    figures += await timed() if tree == first_release.CHECKOUT else figures
    return dict(zip(("cold first", "cold", "warm first", "warm"), figures, strict=True))


async def _loads(folder: Path) -> list[list[load.Load]]:
    """The first release sets the fights up and bears what it can. Then this one takes them over."""
    found, games = [], None
    async with StandIn(folder, servers=FIGHTS, channels=1, limits=Limits.NONE) as stand_in:
        for tree in (first_release.unpacked(), first_release.CHECKOUT):
            bot = await stand_in.start_bot(**first_release.running(tree))
            games = games or await load.set_up(stand_in)
            await load.measure(bot, games, RATES[1], FIGHTS / RATES[1])  # Each is now in memory.
            borne: list[load.Load] = []
            for rate in RATES:
                borne.append(await load.measure(bot, games, rate, SECONDS))
                print(borne[-1], file=sys.stderr)
                if not borne[-1].met:
                    break
            found.append(borne)
            await bot.stop()
    return found[::-1]


def _through_discord(measure: Callable[[StandIn, Path], Awaitable[T]]) -> Callable[[Path], T]:
    async def run(tree: Path) -> T:
        with tempfile.TemporaryDirectory(prefix="wego-bench-") as folder:
            async with StandIn(Path(folder), servers=2, channels=1, limits=Limits.NONE) as stand_in:
                return await measure(stand_in, tree)

    return lambda tree: asyncio.run(run(tree))


def _in_turn(measure: Callable[[Path], Figures]) -> dict[str, tuple[float, float]]:
    """The least of each figure: ours, and the first release's."""
    trees = (first_release.CHECKOUT, first_release.unpacked())
    ours, theirs = zip(*([measure(tree) for tree in trees] for _ in range(TURNS)), strict=True)
    return {key: (min(f[key] for f in ours), min(f[key] for f in theirs)) for key in ours[0]}


def rows() -> Iterator[Beside]:
    found = _in_turn(_rounds)
    yield Beside("One round of 6 characters and 20 orcs on 30×30", *found["small"], ratio=1)
    growths = (large / small for large, small in zip(found["large"], found["small"], strict=True))
    yield Beside("Ten times the creatures, jammed on the same map", *growths, most=20, unit="×")
    yield Beside("That jammed round", *found["large"], ratio=1)

    found = _in_turn(_through_discord(_forecast))
    yield Beside("A forecast's first figure, from warm workers", *found["warm first"], most=2)
    yield Beside("… and from cold ones", *found["cold first"], ratio=1)
    yield Beside(f"A forecast of {FORECAST:,} fights, warm", *found["warm"], ratio=1 / 3)
    yield Beside("… and cold", *found["cold"], ratio=1)

    found = _in_turn(_through_discord(_start))
    yield Beside("Start to ready, with both editions in use", *found["ready"], ratio=1.2)
    yield Beside("… and to an answer at a table of each", *found["answered"], ratio=1.2)
    yield Beside("Resident memory after five rounds at each", *found["memory"], 1.2, unit="MB")

    with tempfile.TemporaryDirectory(prefix="wego-bench-") as folder:
        both = asyncio.run(_loads(Path(folder)))
    cpu = (borne[0].cpu for borne in both)
    yield Beside("CPU time of a command, with all that it sends", *cpu, ratio=1 / 2)
    most = (max((each.rate for each in borne if each.met), default=0) for borne in both)
    yield Beside(f"Load, {FIGHTS:,} fights, 99% within 250 ms", *most, least=100, unit="a second")
