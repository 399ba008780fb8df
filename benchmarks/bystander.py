"""`python -m benchmarks.bystander`: one server's replies, while another does its worst."""

import asyncio
import io
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import typer
from PIL import Image

from benchmarks.books import monster_book, spell_book
from bot import lengths
from bot.services import limits
from bot.store.encounters import ENDED_KEPT
from rules.grid import Grid
from rules.grid.tiles import MAX_SIDE
from rules.model import MAX_CREATURES, Draft
from rules.model.commands import Declare, End, Resolve
from tests.support import services
from tests.support.loopback.limits import Limits
from tests.support.loopback.stand_in import PATIENCE, Place, StandIn, answer, dm_of, until

LIMIT = 0.25
_PAUSE = 0.05  # between a bystander's answer and the next one's command
_BYSTANDERS = 20  # who take turns, to stay within their rate limits
_GMS = 40  # one for each deed, likewise
_PARTY = 6
_BURST = 20
_LIGATURE = "\ufdfa"
# The first fight is the bystanders'.
_UNSENT = "SELECT 1 FROM outbox WHERE encounter > 1 AND kind NOT IN ('tick', 'echo')"

Deed = Callable[[], Awaitable[object]]


@dataclass
class World:
    stand_in: StandIn
    quiet: Place  # on a server of its own
    battle: Place
    camp: Place
    bystanders: list[int]
    gms: list[int]
    party: list[int]
    veteran: int  # has played in every fight that the campaign keeps

    @property
    def store(self) -> Path:
        folder: Path = self.stand_in.folder
        return folder / "data" / "wego.db"

    def in_store(self, statement: str) -> Any:
        with closing(sqlite3.connect(self.store)) as store, store:
            return store.execute(statement).fetchone()


async def _fill_store(world: World, fights: int) -> None:
    """Through the services and before the bot starts, which no rate limit slows."""
    world.store.parent.mkdir()
    gm, guild = world.gms[0], world.battle.guild

    def by(member: int, channel: int = world.battle.channel) -> Any:
        return services.by(member, channel, guild)

    async with services.opened(f"sqlite+aiosqlite:///{world.store}") as game:
        quiet = world.quiet.channel, world.quiet.guild
        await game.fights.start(services.by(gm, *quiet), "Quiet")
        for number, member in enumerate(world.bystanders):
            await game.hero(member, f"Bystander {number}", *quiet)
            await game.fights.join(services.by(member, *quiet))
        await game.hero(world.veteran, "Veteran", world.battle.channel, guild)
        for _ in range(min(fights, ENDED_KEPT)):
            await game.fights.start(by(gm), "Long ago")
            await game.fights.join(by(world.veteran))
            await game.fights.play(by(gm), Declare(Draft("dodge"), "Veteran"), Resolve(), End())
        for channel in range(1, fights):
            await game.fights.start(by(gm, channel), "Elsewhere")
        field = Grid.parse("\n".join(["." * MAX_SIDE] * MAX_SIDE))
        await game.fights.start(by(gm), "Battle", field, {"party": (40, 50), "foes": (55, 50)})
        for number, member in enumerate(world.party):
            await game.hero(member, f"Hero {number}", world.battle.channel, guild, "wizard", 20)
            await game.fights.join(by(member))
        await game.campaigns.create(by(gm, world.camp.channel), "Crowded")
        for number in range(limits.CHARACTERS.most):
            await game.hero(gm, f"Camper {number}", world.camp.channel, guild, "wizard", 20)
        for other in world.gms[1:]:
            await game.campaigns.add_gm(by(gm), other)
            await game.campaigns.add_gm(by(gm, world.camp.channel), other)
    world.in_store("DELETE FROM outbox")


def _picture() -> bytes:
    file = io.BytesIO()
    Image.radial_gradient("L").resize((5000, 5000)).convert("RGB").save(file, "JPEG")
    return file.getvalue()


def _deeds(world: World) -> Iterator[tuple[str, Deed]]:
    stand_in, battle, gms, hero = world.stand_in, world.battle, iter(world.gms), world.party[0]

    def does(name: str, place: Place = battle, /, **options: object) -> Deed:
        return partial(stand_in.do, next(gms), place, name, **options)

    def bursts(send: Any, member: int, place: Place, name: str, /, **options: object) -> Deed:
        async def burst() -> None:
            for exchange in [await send(member, place, name, **options) for _ in range(_BURST)]:
                await answer(exchange)

        return burst

    async def write_at_length() -> None:
        before = len(stand_in.messages(dm := dm_of(hero)))
        await stand_in.whisper(hero, ("fire bolt at goblin 7 and " * 99)[: lengths.MESSAGE])
        await until(lambda: len(stand_in.messages(dm)) > before)

    async def erase() -> None:
        asked = await stand_in.send(world.veteran, battle, "privacy", action="delete")
        await answer(asked)
        done = await stand_in.press(world.veteran, battle, asked.original, "Delete everything")
        await until(done.answer.done, PATIENCE)

    horde = MAX_CREATURES - _PARTY
    everyone = ",".join(f"Goblin {number}" for number in range(1, horde + 1))
    blocks = ",".join(["A1:CV100"] * 3)
    send, typing = stand_in.send, stand_in.start_typing
    yield "Nothing", partial(asyncio.sleep, 3)
    yield (
        f"{_BURST} `/rules` at once, with 5,900 ligatures",
        bursts(send, hero, battle, "rules", topic=_LIGATURE * 5900),
    )
    yield (
        f"{_BURST} `/lookup` at once, at the limit",
        bursts(send, hero, battle, "lookup", name=_LIGATURE * (lengths.TEXT // 18)),
    )
    yield (
        "`/odds` of `1000d20kh500`",
        partial(stand_in.ask, hero, battle, "odds", dice="1000d20kh500"),
    )
    for kind, book in (("600 monsters", monster_book("A")), ("500 spells", spell_book("A"))):
        file = stand_in.attach("book.zip", book)
        yield f"`/homebrew import` of {kind}", does("homebrew import", file=file)
    yield f"`/fight add` of {horde}", does("fight add", monster="goblin", count=horde)
    yield "`/map picture` of 25 Mpx", does("map picture", file=stand_in.attach("p.jpg", _picture()))
    yield "`/map wall` of 30,000 squares", does("map wall", at=blocks, kind=".")
    yield f"`/fight set` for a list of {horde}", does("fight set", who=everyone, max_hp=900)
    yield "`/observe who:all`", does("observe", penalty=40, who="all")
    yield (
        f"{_BURST} autocompletes at once, in that fight",
        bursts(typing, hero, battle, "declare", action="fire bolt", target="gob"),
    )
    yield f"{_BURST} `/fight status` at once", bursts(send, world.party[1], battle, "fight status")
    yield "A DM at the limit", write_at_length
    yield "`/declare` for all", does("declare", who="all", action="attack", target="any")
    yield "`/resolve`", does("resolve", anyway=True)
    yield "`/fight log`", does("fight log")
    yield "`/undo`", does("undo")
    yield "`/hp target:all`", does("hp", target="all", change="-1d6")
    yield "`/xp award` to 300", does("xp award", world.camp, amount=1)
    yield "`/rest` for 300", does("rest", world.camp, kind="long")
    yield (
        f"{_BURST} autocompletes at once, among 300 characters",
        bursts(typing, next(gms), world.camp, "hp", target="cam"),
    )
    yield "`/campaign settings`, with every fight running", does("campaign settings", off="S7")
    yield (
        "`/privacy` export of every past fight",
        partial(stand_in.do, world.veteran, battle, "privacy", action="export"),
    )
    yield "`/privacy` deletion from every past fight", erase


async def _waits_during(world: World, deed: Deed, turns: Iterator[int]) -> list[float]:
    """Of commands that each write to the store, until the deed's last message has gone out."""

    async def in_full() -> None:
        await deed()
        while world.in_store(_UNSENT):  # noqa: ASYNC110
            await asyncio.sleep(0.2)

    doing, waits = asyncio.create_task(in_full()), []
    while not doing.done():
        member = world.bystanders[next(turns) % _BYSTANDERS]
        exchange = await world.stand_in.send(member, world.quiet, "declare", action="dodge")
        assert "Dodge" in await answer(exchange)
        waits.append(exchange.answered_in)
        await asyncio.sleep(_PAUSE)
    doing.result()
    return waits


async def _trial(folder: Path, fights: int) -> bool:
    async with StandIn(folder, servers=2, channels=2, limits=Limits.NONE) as stand_in:
        groups = ([stand_in.new_member() for _ in range(n)] for n in (_BYSTANDERS, _GMS, _PARTY))
        (quiet, _, battle, camp), (bystanders, gms, party) = stand_in.places, groups
        world = World(stand_in, quiet, battle, camp, bystanders, gms, party, stand_in.new_member())
        await _fill_store(world, fights)
        deeds, turns, met = list(_deeds(world)), count(), True
        await stand_in.start_bot()
        await _waits_during(world, partial(asyncio.sleep, 1), turns)  # to load what is loaded late
        print(f"| Meanwhile | Took | Replies | Median | Worst | Met |\n{'| --- ' * 6}|")
        for name, deed in deeds:
            began = time.perf_counter()
            waits = await _waits_during(world, deed, turns)
            met &= (quick := max(waits) < LIMIT)
            print(
                f"| {name} | {time.perf_counter() - began:.1f} s | {len(waits)} |"
                f" {1000 * statistics.median(waits):.0f} ms | {1000 * max(waits):,.0f} ms |"
                f" {'yes' if quick else 'NO'} |",
                flush=True,
            )
    return met


def main(fights: int = limits.FIGHTS.most) -> None:
    """With so many fights running, and as many past ones as are kept. Exits with 1 on a miss."""
    with tempfile.TemporaryDirectory(prefix="wego-bystander-") as folder:
        met = asyncio.run(_trial(Path(folder), fights))
    raise typer.Exit(not met)


if __name__ == "__main__":
    typer.run(main)
