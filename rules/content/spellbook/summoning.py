"""Recipes for the spells that bring creatures, and the creatures that each can bring."""

from dataclasses import dataclass
from functools import cache

from rules.content.monsters import monster, monster_names
from rules.content.spellbook.recipe import Recipe
from rules.model import Aim


@dataclass(frozen=True)
class Conjuration:
    """A spell that calls creatures of some types, up to a challenge rating."""

    types: tuple[str, ...]
    usual: str
    cr: float
    more_cr: int = 0  # for each level above its own
    multiples: tuple[int, ...] | None = None  # it calls a pack, which grows at these levels


CONJURATIONS = {
    "Conjure Animals": Conjuration(("beast",), "Wolf", 2, multiples=(5, 7, 9)),
    "Conjure Celestial": Conjuration(("celestial",), "Couatl", 4),
    "Conjure Elemental": Conjuration(("elemental",), "Earth Elemental", 5, more_cr=1),
    "Conjure Fey": Conjuration(("fey", "beast"), "Mammoth", 6, more_cr=1),
    "Conjure Minor Elementals": Conjuration(("elemental",), "Steam Mephit", 2, multiples=(6, 8)),
    "Conjure Woodland Beings": Conjuration(("fey",), "Satyr", 2, multiples=(6, 8)),
}

# The creatures that a spell can make, with the default first, and how many at its lowest level.
SERVANTS = {
    "Animate Dead": {"Skeleton": 1, "Zombie": 1},
    "Create Undead": {"Ghoul": 3},
    "Find Familiar": dict.fromkeys(
        ("Owl", "Bat", "Cat", "Crab", "Frog", "Hawk", "Lizard", "Rat", "Raven", "Spider", "Weasel"),
        1,
    ),
    "Find Steed": dict.fromkeys(("Warhorse", "Pony", "Camel", "Elk", "Mastiff"), 1),
    "Giant Insect": {"Giant Wasp": 5, "Giant Centipede": 10, "Giant Spider": 3, "Giant Scorpion": 1},
}
OBJECT_SIZES = ("tiny", "small", "medium", "large", "huge")

SUMMONING = {
    **dict.fromkeys(CONJURATIONS, Recipe(aim=Aim.SQUARE, script=True)),
    **{
        name: Recipe(aim=Aim.SQUARE, script=True, choices=tuple(map(str.lower, kinds)))
        for name, kinds in SERVANTS.items()
    },
    "Animate Objects": Recipe(aim=Aim.SQUARE, script=True, choices=OBJECT_SIZES),
    "Simulacrum": Recipe(script=True),
}


@cache
def creatures_of(types: tuple[str, ...]) -> dict[str, float]:
    """The challenge ratings of the SRD's creatures of these types, by lower-case name."""
    sheets = map(monster, monster_names())
    return {sheet.name.lower(): sheet.cr for sheet in sheets if sheet.type in types}
