"""What someone sees who has never used the bot: its hello, and the making of a first character."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import discord
from discord import ButtonStyle

from bot.ui import guide, typed
from bot.ui.controls import address, ticked
from bot.ui.fight.panel_menus import paged
from bot.ui.messages import MOST_OPTIONS, Button, Item, Menu, Message
from bot.ui.routes import Route
from bot.ui.text import escape
from rules import characters
from rules.characters.species import species_names
from rules.packs import Ruleset

_MOST_LEVELS = 20
_ROLES = {
    "artificer": "Magical tools and gadgets",
    "barbarian": "Rages, hits hard and is hard to kill",
    "bard": "Inspires friends and confounds foes",
    "cleric": "Heals and protects, in armour",
    "druid": "Nature's magic, and the shapes of beasts",
    "fighter": "Weapons and armour. The simplest to play",
    "monk": "Fast, with a flurry of blows",
    "paladin": "A holy warrior who smites and heals",
    "ranger": "A hunter with a bow and a little magic",
    "rogue": "Strikes from hiding, where it hurts",
    "sorcerer": "Inborn magic, bent to your will",
    "warlock": "Eldritch blasts, and a few strong spells",
    "wizard": "The widest choice of spells",
}
# The first page of a menu is for those that most people look for.
_USUAL_SPECIES = (
    *("Human", "Elf", "High Elf", "Wood Elf", "Drow", "Half-Elf", "Dwarf", "Hill Dwarf"),
    *("Mountain Dwarf", "Halfling", "Lightfoot Halfling", "Stout Halfling", "Gnome"),
    *("Rock Gnome", "Forest Gnome", "Half-Orc", "Orc", "Tiefling", "Dragonborn", "Goliath"),
    *("Aasimar", "Goblin", "Tabaxi", "Warforged"),
)
_HELLO = """\
**Hello! I run D&D fights with no turn order.** Everyone gives a secret order, and the round \
plays out all at once.

**GM:** press **Start a fight**, and pick a map and some monsters. Whoever starts the first one \
becomes the GM.
**Players:** press **Join** when the fight appears. You can make a character there, or bring one.
-# To play in another channel, type a slash there and choose “fight start”."""


def hello() -> Message:
    how = Button("How it works", address(guide.TURN_PAGE, "start"))
    return Message(_HELLO, rows=[[start_button("Start a fight"), how]])


def start_button(label: str) -> Button:
    return Button(label, address(Route.START), ButtonStyle.success)


@dataclass(frozen=True)
class Recruit:
    """A character being made. Its screen holds all of it, so nothing is stored until it joins."""

    name: str
    level: str
    calling: str = ""  # its class
    species: str = ""

    @classmethod
    def on(cls, message: discord.Message | None) -> Self:
        menus = ticked(message)
        return cls(typed.footer_of(message), **{to[3]: value for to, value in menus.items()})


def maker(fight: int, recruit: Recruit, ruleset: Ruleset, page: int = 0) -> Message:
    def menu(placeholder: str, part: str, items: Sequence[Item]) -> Menu:
        return Menu(placeholder, address(Route.HERO, fight, part, page), items)

    classes = [
        Item(name.capitalize(), name, _ROLES.get(name, ""), name == recruit.calling)
        for name in characters.CLASS_NAMES
    ]
    levels = [
        Item(f"Level {n}", str(n), chosen=str(n) == recruit.level)
        for n in range(1, _MOST_LEVELS + 1)
    ]
    offered = sorted(species_names(ruleset), key=lambda name: (name not in _USUAL_SPECIES, name))
    species = [Item(name, name, chosen=name == recruit.species) for name in offered]
    # A choice is kept only by being shown.
    page = next((n // (MOST_OPTIONS - 1) for n, each in enumerate(species) if each.chosen), page)
    embed = discord.Embed(
        title=f"Who is {escape(recruit.name)}?",
        description="Pick a class, and the scores, gear and spells come with it. All of it can be "
        "changed later.\nOr import a character from D&D Beyond or Foundry.",
        colour=discord.Colour.teal(),
    )
    enter = address(Route.ENTER, fight)
    return Message(
        embeds=[embed.set_footer(text=recruit.name)],
        rows=[
            menu("Class", "calling", classes),
            menu("Level", "level", levels),
            menu("Species (optional)", "species", paged(species, page)),
            [Button("Enter the fight", enter, ButtonStyle.success, disabled=not recruit.calling)],
            [
                Button("Rename…", address(Route.RENAME, fight)),
                Button("Import a file…", address(Route.IMPORT, fight)),
            ],
        ],
    )
