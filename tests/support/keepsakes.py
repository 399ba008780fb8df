"""Writes the stores and scripts by which later releases are held to this one."""

import json
import re
import shutil
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.settings import database_url
from bot.store import admin, codec, encounters
from bot.store.encounters import Encounter
from bot.ui import controls
from rules import engine
from rules.dice import Dice
from rules.model import Actor
from rules.model.commands import PassTime
from rules.refusals import Refusal
from rules.terms import Edition
from tests.support import services
from tests.support.table import CheckedTable

RELEASED = Path(__file__).parents[1] / "store" / "released"
SCENES = RELEASED / "scenes"
A_WEEK = PassTime(7 * 24 * 3600)
# Only these fix every die. What the others come to depends on the order in which dice are rolled.
_RIGGED = ("demo", "tour")
_BROUGHT_ON_TOUR = ("porch.txt", "eli.json")


@asynccontextmanager
async def _store(file):
    with tempfile.TemporaryDirectory() as folder:
        url = database_url(Path(folder, "wego.db"))
        yield url
        file.unlink(missing_ok=True)
        await admin.backup(url, file)


def _keep(file, value):
    file.write_text(json.dumps(value, separators=(",", ":")).replace('{"id"', '\n{"id"') + "\n")


async def write_paused(folder):
    *lines, last = (SCENES / "paused.wego").read_text().splitlines()
    async with _store(folder / "paused.sqlite") as url:
        async with CheckedTable(database=url, seed=1, folder=SCENES) as table:
            await table.play("\n".join(lines))
            table.server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
            await table.play(last)
        _keep(folder / "paused.json", await admin.export(url))


async def write_catalogue(folder, fights):
    async with _store(folder / "catalogue.sqlite") as url, services.opened(url) as game:
        campaigns = {}
        for channel, edition in enumerate(Edition, len(fights) + 1):
            gm = services.by(services.GM, channel, interaction=None)
            campaigns[edition] = (await game.campaigns.create(gm, f"Specimens of {edition}")).id
            await game.campaigns.set_edition(gm, edition)
        async with game.database.writing() as db:
            for channel, fight in enumerate(fights, 1):
                campaign = campaigns[fight.rules.edition]
                new = Encounter(0, campaign, channel, fight, channel, codec.pack_fight(fight))
                await encounters.add(db, new, None, game.host.now())
        found = (await game.export())["encounters"]
    kept = (
        {"id": each["id"], "creatures": numbers(each), "fleeting": fleeting(fight)}
        for each, fight in zip(found, fights, strict=True)
    )
    _keep(folder / "catalogue.json", list(kept))


def numbers(encounter):
    fields = ("name", "square", "hp", "max_hp", "ac", "conditions")
    return [[creature[field] for field in fields] for creature in encounter["creatures"]]


def fleeting(fight):
    """The effects that are gone in a week, as pairs of a creature's ID and a name."""
    with suppress(Refusal):  # a round is under way
        later, _ = engine.apply(fight, Actor(1, gm=True), A_WEEK, Dice(1))
        return sorted(effects_in(fight) - effects_in(later))
    return []


def effects_in(fight):
    return {
        (creature.id, effect.name) for creature in fight.creatures for effect in creature.effects
    }


async def write_scripts(folder, root):
    """The demo, the manual's scripts and the tour, each with what it should come to."""
    shutil.copy(root / "bot" / "console" / "demo.wego", folder)
    for name in ("tour.wego", *_BROUGHT_ON_TOUR):
        shutil.copy(SCENES / name, folder)
    for page in (root / "README.md", *(root / "docs").glob("*.md")):
        for n, script in enumerate(re.findall(r"```wego\n(.*?)```", page.read_text(), re.S), 1):
            (folder / f"{page.stem.lower()}-{n}.wego").write_text(script)
    results = {}
    for script in sorted(folder.glob("*.wego")):
        async with CheckedTable(seed=1, folder=folder) as table:
            results[script.name] = await replayed(table, script)
    async with CheckedTable() as table:
        (folder / "interface.txt").write_text("\n".join(interface(table)) + "\n")
    (folder / "scripts.json").write_text(json.dumps(results, indent=1) + "\n")


async def replayed(table, script):
    """Play a script, and sum up the store at each `export` and at the end."""
    lines = script.read_text().splitlines()
    out = await table.play("\n".join([*lines, "export"]), refusals=True)
    assert [m for m in out.refusals if not lines[m.line - 1].endswith("# refused")] == []
    return [_summary(export, script.stem in _RIGGED) for export in out.exports]


def interface(table):
    """Every command's options, and the routes that buttons already in Discord may lead to."""
    found = [f"route {route}" for route in controls._handlers]
    for command in table.client.tree.walk_commands():
        name = f"/{command.qualified_name}"
        found.append(name)
        for option in getattr(command, "parameters", ()):
            named = f"{name} {option.display_name}:"
            found += [named, *(f"{named}{choice.name}" for choice in option.choices)]
            if not option.required:
                found.append(f"{named} is optional")
    return sorted(found)


def _summary(export, rigged):
    def line(record, fields):
        return json.dumps([record[field] for field in fields])

    sheet = ("name", "class", "max_hp", *(("xp_exact", "spent") if rigged else ()))
    fields = ("name", "side", "max_hp", *(("hp", "square", "conditions") if rigged else ()))
    return [
        *(line(each, sheet) for each in export["characters"]),
        *(line(each, ("name", "round", "ended")) for each in export["encounters"]),
        *(line(each, fields) for fight in export["encounters"] for each in fight["creatures"]),
    ]
