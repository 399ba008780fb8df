"""`python -m benchmarks.books [FILE...]`: importing whole books, and playing with them all.

Each file is imported into one campaign, as `/homebrew import` does it. With none, the books are
the SRD's monsters and spells under other names, in Open5e's form.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any

from bot import interpreter
from bot.cli.serving import favour_the_loop
from bot.importers import homebrew as importer
from bot.ui import homebrew
from rules import kernels
from rules.content import encounters
from rules.content.records import Record, records
from rules.model.commands import SetCreature
from rules.packs import built_in, pack_from
from tests.support import open5e, services
from tests.support.services import GM, by

MONSTERS, SPELLS = 600, 500
_TICK = 0.001
_ROUNDS = 5
_numbers = count()


def monster_book(mark: str) -> bytes:
    def fields(raw: Record) -> Record:
        sections = ("special_abilities", "actions", "reactions", "legendary_actions")
        kept = ("size", "type", "hit_points", "challenge_rating", *open5e.ABILITIES, *sections)
        return {key: raw.get(key) for key in kept} | {"armor_class": raw["armor_class"][0]["value"]}

    return _book("api.monster", map(fields, records("monsters")), MONSTERS, mark, "monsters")


def spell_book(mark: str) -> bytes:
    def fields(raw: Record) -> Record:
        kept = ("level", "casting_time", "range", "duration", "concentration", "ritual")
        prose = {key: "\n".join(raw.get(key, ())) for key in ("desc", "higher_level")}
        return {key: raw[key] for key in kept} | prose

    return _book("api.spell", map(fields, records("spells")), SPELLS, mark, "spells")


def _book(model: str, fields: Iterator[Record], size: int, mark: str, kind: str) -> bytes:
    named = islice(cycle(zip(records(kind), fields, strict=True)), size)
    data: bytes = open5e.book(
        open5e.row(model, str(number), **each, name=f"{mark}{number} {raw['name']}")
        for number, (raw, each) in enumerate(named)
    )
    return data


async def _timed(job: Callable[[], Awaitable[object]]) -> tuple[float, float, float]:
    """Seconds by the clock and of the processor, and the event loop's longest stall."""
    began, used, stall = time.perf_counter(), time.process_time(), 0.0
    task = asyncio.ensure_future(job())
    while not task.done():
        before = time.perf_counter()
        await asyncio.wait([task], timeout=_TICK * 20)
        stall = max(stall, time.perf_counter() - before - _TICK * 20)
    task.result()
    return time.perf_counter() - began, time.process_time() - used, stall


async def _import(game: Any, data: bytes, said: list[str]) -> None:
    ruleset = await game.homebrew.ruleset(by(GM))
    found = await asyncio.to_thread(importer.read, data, "book.zip", ruleset)
    taught = await game.homebrew.add(by(GM), found.pack, found.monsters)
    report = await asyncio.to_thread(homebrew.imported, taught, found.monsters, found.remarks)
    said.append(report.text.partition("\n")[0])


async def _chores(game: Any) -> dict[str, float]:
    """The median of each, in seconds of the processor."""

    async def search() -> None:
        encounters.search("undead cr 1-3", await game.bestiary.listings(by(GM)))

    async def add_an_entry() -> None:
        await game.homebrew.add(by(GM), pack_from({"feature": {f"knack {next(_numbers)}": {}}}))

    jobs = {
        "A round of three commands": game.exchange_blows,
        "A search of the monsters": search,
        "Finding a monster by name": lambda: game.bestiary.monster(by(GM), "goblin"),
        "Adding one entry": add_an_entry,
    }
    await game.fights.play(by(GM), SetCreature("all", max_hp=900, hp=900))
    times = {name: [(await _timed(job))[1] for _ in range(_ROUNDS)] for name, job in jobs.items()}
    return {name: sorted(each)[_ROUNDS // 2] for name, each in times.items()}


async def _trial(books: dict[str, bytes], store: Path) -> None:
    async with services.opened(f"sqlite+aiosqlite:///{store}") as game:
        await game.ambush()
        before = await _chores(game)
        print(f"| File | Reply | Took | Processor | Longest stall |\n{'|---' * 5}|")
        for name, data in books.items():
            said: list[str] = []
            took, used, stall = await _timed(partial(_import, game, data, said))
            print(f"| {name} | {said[0]} | {took:.1f} s | {used:.1f} s | {1000 * stall:.0f} ms |")
        print(f"\n| Processor time for | With no books | With them all |\n{'|---' * 3}|")
        for name, after in (await _chores(game)).items():
            print(f"| {name} | {1000 * before[name]:,.0f} ms | {1000 * after:,.0f} ms |")


def main() -> None:
    books = {path.name: path.read_bytes() for path in map(Path, sys.argv[1:])} or {
        f"{make.__name__} {mark}": make(mark)
        for mark in "AB"
        for make in (monster_book, spell_book)
    }
    kernels.warm_up()
    built_in()
    interpreter.tune()
    favour_the_loop()
    with tempfile.TemporaryDirectory(prefix="wego-books-") as folder:
        asyncio.run(_trial(books, Path(folder) / "wego.db"))


if __name__ == "__main__":
    main()
