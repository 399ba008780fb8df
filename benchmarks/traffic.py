"""`python -m benchmarks.traffic` counts a round's requests towards Discord's global limit.

It plays the real bot as on Discord, but on the simulator's clock, so a minute takes no time. It
imports only the bot, so with another checkout on PYTHONPATH, `python -P` this file counts that one.
"""

import argparse
import asyncio
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.client import Wego
from bot.console.table import Table
from bot.host import Host

PLAYERS = (1, 3, 4, 6)
_NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
_ORDERS = {
    "taps": ['{}: pick "Dodge"'],
    "/declare in the DM": ["{} (dm): /declare action:dodge"],
    "/declare in the channel": ["{}: /declare action:dodge"],
    "plain words": ["{} (dm): dodge"],
    "the Declare button": ['{}: press "Declare"', '{}: pick "Dodge"'],
}
_METHODS = {"POST": "sent", "PATCH": "edited", "DELETE": "deleted", "PUT": "pinned"}


@dataclass(frozen=True)
class Manner:
    """How a table plays a round."""

    orders: str
    together: bool = False  # or else a minute apart
    mapped: bool = False
    dms: bool = True
    fill_in: bool = False  # or else the GM orders two groups by hand
    prompt: bool = False
    last_call: bool = False

    def __str__(self) -> str:
        traits = {
            "together": self.together,
            "on a map": self.mapped,
            "DMs off": not self.dms,
            "Fill in": self.fill_in,
            "with a prompt": self.prompt,
            "with a last call": self.last_call,
        }
        return ", ".join([self.orders, *(name for name, holds in traits.items() if holds)])


MANNERS = (
    *(Manner(orders) for orders in list(_ORDERS)[:4]),
    Manner("the Declare button", dms=False),
    Manner("/declare in the channel", dms=False),
    Manner("/declare in the channel", mapped=True, fill_in=True),
    Manner("/declare in the channel", together=True),
    Manner("plain words", together=True, mapped=True),
    *(Manner(orders, prompt=True) for orders in ("taps", "/declare in the channel")),
    *(Manner(orders, last_call=True) for orders in ("taps", "/declare in the channel")),
)


def bound(players: int) -> int:
    return 2 * players + 4


def on_discord(host: Host, **shards: Any) -> Wego:
    return Wego(replace(host, throttled=True), **shards)


def opening(manner: Manner, players: int) -> Iterator[str]:
    yield "gm: /fight start" + " preset:arena" * manner.mapped
    yield "gm: /fight add monster:ogre hp:900"
    yield "gm: /fight add monster:goblin count:2 hp:900"
    for name in _NAMES[:players]:
        who, shields = name.lower(), manner.prompt and name == "Ana"
        kind = "wizard" if shields else "fighter"
        yield f"{who}: /character create name:{name} class:{kind} level:1 ac:12 hp:900"
        yield from [f"{who}: /character spell name:Shield"] * shields
        yield f"{who}: /join"
        yield from [f'{who}: press "Turn DMs off"'] * (not manner.dms)
    yield "wait 5s"


def a_round(manner: Manner, players: int) -> Iterator[str]:
    """In a round with a prompt or a last call, it is for the first player alone."""
    pause = [] if manner.together else ["wait 1m"]

    def order(name: str, action: str) -> list[str]:
        lines = (each.format(name.lower()) for each in _ORDERS[manner.orders])
        return [*pause, *(re.sub("(?i)dodge", action, line) for line in lines)]

    for name in _NAMES[:players]:
        yield from order(name, "Delay" if manner.last_call and name == "Ana" else "Dodge")
    if manner.fill_in:
        yield from [*pause, 'gm: press "GM panel"', 'gm: press "Fill in"']
    else:
        yield from [*pause, "gm: /declare who:goblins action:dodge"]
        yield from [*pause, "gm: /declare who:ogre action:greatclub target:Ana fallback:dodge"]
    yield from [*pause, *["dice d20 7 7"] * manner.prompt, "gm: /resolve"]
    if manner.prompt:
        yield from [*pause, 'ana: press "Yes"']
    if manner.last_call:
        yield from [*order("Ana", "Dodge"), *pause, "gm: /resolve"]
    yield "wait 5s"


async def count(manner: Manner, players: int) -> Counter[str]:
    """The requests of a fight's second round, by route. An interaction's own are not counted."""
    with TemporaryDirectory(prefix="wego-traffic-") as files:
        async with Table(lambda _: None, seed=1, files=Path(files), client=on_discord) as table:
            await table.play([*opening(manner, players), *a_round(manner, players)])
            log = table.server.backend.http_requests
            log.clear()
            await table.play(a_round(manner, players))
            (fight,) = (await table.export())["encounters"]
            if fight["round"] != 3 or table.errors:
                raise RuntimeError(f"Two rounds were not played with {manner}.")
            here = f"/channels/{table.server.channel.id}/"
    return Counter(
        f"{'channel' if here in each.path else 'DM'} {_METHODS.get(each.method, each.method)}"
        for each in log
        if not each.path.startswith(("/interactions/", "/webhooks/"))
    )


async def _report(only: str, sizes: list[int]) -> bool:
    met = True
    columns = "".join(f" {n} (at most {bound(n)}) |" for n in sizes)
    print(f"| Orders by; players: |{columns} By route, for {sizes[-1]} |")
    print(f"|---|{'--:|' * len(sizes)}---|")
    for manner in (each for each in MANNERS if only in str(each)):
        counts = {players: await count(manner, players) for players in sizes}
        totals = "".join(f" {each.total()} |" for each in counts.values())
        routes = ", ".join(f"{n} {route}" for route, n in sorted(counts[sizes[-1]].items()))
        print(f"| {manner} |{totals} {routes} |", flush=True)
        if not (manner.prompt or manner.last_call):
            met &= all(each.total() <= bound(players) for players, each in counts.items())
    return met


def main() -> None:
    """Exits with 1 if a round that never stops is over the bound."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--only", default="", help="the rows whose names hold these words")
    parser.add_argument("--players", type=int, nargs="+", choices=range(1, 7), default=PLAYERS)
    given = parser.parse_args()
    sys.exit(not asyncio.run(_report(given.only, list(given.players))))


if __name__ == "__main__":
    main()
