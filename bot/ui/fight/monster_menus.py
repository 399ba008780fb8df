"""Adding monsters with no typing: some that suit the party, and all of them by rating and type."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.ui.controls import address
from bot.ui.fight.panel_menus import paged
from bot.ui.messages import Button, Item, Menu, Message
from bot.ui.routes import Route
from bot.ui.stat_blocks import speeds_line
from bot.ui.text import bold, escape
from rules import content
from rules.content.encounters import Group, Listing
from rules.content.prose.words import CREATURE_TYPES
from rules.model import Sheet
from rules.names import listed, quoted

ANY = "any"
_COUNTS = (1, 2, 3, 4)  # a phone's row holds no more
_COLOUR = discord.Colour.dark_red()
# A menu holds 25, so the highest ratings share their lines.
_BANDS = {
    **{content.cr_label(cr): (cr, cr) for cr in (0, 1 / 8, 1 / 4, 1 / 2, *range(1, 17))},
    **{f"{low}–{high}": (low, high) for low, high in ((17, 18), (19, 20), (21, 23), (24, 30))},
}


class Sieve(NamedTuple):
    """What the two menus are set to."""

    band: str = ANY
    type: str = ANY

    def passes(self, monster: Listing) -> bool:
        low, high = _BANDS.get(self.band, (monster.cr, monster.cr))
        return low <= monster.cr <= high and (self.type == ANY or monster.is_a(self.type))


def browser(
    fight: int, monsters: Sequence[Listing], suited: Sequence[Group], sieve: Sieve, page: int = 0
) -> Message:
    found = sorted(filter(sieve.passes, monsters), key=lambda each: each.name.casefold())
    lines = [
        "Take a ready group, or find a monster by its challenge rating (CR) and type."
        if suited
        else "Find a monster by its challenge rating (CR) and type."
    ]
    if not found:
        lines.append("**No monster has both that rating and that type.**")
    groups = [
        Item(
            f"{group.size} × {group.monster.name}",
            f"{group.size} {group.monster.name}",
            f"{group.monster.facts} · {group.xp:,} XP in all",
        )
        for group in suited
    ]
    bands = {ANY: "Any CR"} | {band: f"CR {band}" for band in _BANDS}
    types = {ANY: "Any type"} | {each: each.capitalize() for each in CREATURE_TYPES}
    here = (fight, *sieve)
    return Message(
        embeds=[discord.Embed(title="Add monsters", description="\n".join(lines), colour=_COLOUR)],
        rows=[
            Menu("An easy fight for this party…", address(Route.SUITED, fight), groups),
            Menu("CR", address(Route.SIEVE, *here, "band"), _ticked(bands, sieve.band)),
            Menu("Type", address(Route.SIEVE, *here, "type"), _ticked(types, sieve.type)),
            _monsters(found, address(Route.MONSTER, *here, page), page),
            _ways_out(fight),
        ],
    )


def results(fight: int, typed: str, found: Sequence[Listing], page: int = 0) -> Message:
    text = f"{len(found):,} found." if found else f"No monster fits {escape(quoted(typed))}."
    embed = discord.Embed(title="Add monsters", description=text, colour=_COLOUR)
    return Message(
        embeds=[embed.set_footer(text=typed)],
        rows=[
            _monsters(found, address(Route.FOUND, fight, page), page),
            [Button("Browse", address(Route.MONSTERS, fight, *Sieve())), *_ways_out(fight)],
        ],
    )


def how_many(fight: int, name: str, sheet: Sheet, sieve: Sieve) -> Message:
    """The footer holds the name for the next tap."""
    lines = [
        f"{sheet.size.label} {escape(sheet.type)} · CR {content.cr_label(sheet.cr)} · "
        f"{content.xp_for(sheet.cr):,} XP each",
        f"{bold(f'{sheet.max_hp} HP')} · {bold(f'AC {sheet.ac}')} · {speeds_line(sheet, 'ft')}",
        escape(listed(dict.fromkeys(action.name for action in sheet.actions), most=6)),
    ]
    embed = discord.Embed(title=escape(name), description="\n".join(lines), colour=_COLOUR)
    return Message(
        embeds=[embed.set_footer(text=name)],
        rows=[
            [
                Button(f"Add {n}", address(Route.ADD, fight, n), ButtonStyle.primary)
                for n in _COUNTS
            ],
            [
                Button("More, or hidden…", address(Route.ADD_FORM, fight)),
                Button("Back", address(Route.MONSTERS, fight, *sieve)),
            ],
        ],
    )


def _monsters(found: Sequence[Listing], to: str, page: int) -> Menu:
    items = [Item(each.name, each.name, each.facts) for each in found]
    return Menu(f"Choose a monster ({len(found):,})…", to, paged(items, page))


def _ticked(labels: dict[str, str], chosen: str) -> list[Item]:
    return [Item(label, value, chosen=value == chosen) for value, label in labels.items()]


def _ways_out(fight: int) -> list[Button]:
    return [
        Button("Search…", address(Route.SEARCH, fight)),
        Button("Back", address(Route.GM, fight)),
    ]
