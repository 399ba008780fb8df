"""The creatures that each summoning spell can bring."""

from dataclasses import dataclass
from functools import cache

from rules.content.records import records
from rules.names import fold


@dataclass(frozen=True)
class Conjuration:
    """A spell that calls creatures of some types, up to a challenge rating."""

    types: tuple[str, ...]
    usual: str
    cr: float
    more_cr: float = 0  # for each level above its own
    multiples: tuple[int, ...] | None = None  # it calls a pack, which grows at these levels


CONJURATIONS = {
    "Conjure Animals": Conjuration(("beast",), "Wolf", 2, multiples=(5, 7, 9)),
    "Conjure Celestial": Conjuration(("celestial",), "Couatl", 4, more_cr=0.5),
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
    "Giant Insect": {
        "Giant Wasp": 5,
        "Giant Centipede": 10,
        "Giant Spider": 3,
        "Giant Scorpion": 1,
    },
}


def creature_named(typed: str, types: tuple[str, ...]) -> str | None:
    """The creature of these types that a word names, in the singular or the plural."""
    wanted = fold(typed).replace("wolves", "wolf")
    return next((kind for kind in creatures_of(types) if wanted in _forms(fold(kind))), None)


def _forms(word: str) -> tuple[str, ...]:
    return word, f"{word}s", f"{word}es"


@cache
def creatures_of(types: tuple[str, ...]) -> dict[str, float]:
    """The challenge ratings of the SRD's creatures of these types, by lower-case name."""
    fitting = (raw for raw in records("monsters") if raw["type"] in types)
    return {raw["name"].lower(): raw["challenge_rating"] for raw in fitting}
