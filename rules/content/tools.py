"""The SRD's tools, and the ability that each usually calls for."""

from collections.abc import Mapping
from functools import cache

from rules.content.records import records
from rules.model import Ability
from rules.names import clean, pick
from rules.refusals import Unknown

# The records count these as gear, or leave them out.
_OTHERS = (
    "Disguise Kit", "Forgery Kit", "Herbalism Kit", "Poisoner's Kit", "Land Vehicles",
    "Water Vehicles",
)  # fmt: skip
# The SRD ties no tool to an ability. These are by a tool's first word, and the rest are Dexterity.
_ABILITIES = {
    Ability.STR: "Carpenter's Mason's Smith's",
    Ability.INT: "Alchemist's Brewer's Herbalism Jeweler's Poisoner's",
    Ability.WIS: "Cartographer's Cook's Dice Navigator's Painter's Playing",
    Ability.CHA: "Bagpipes Disguise Drum Dulcimer Flute Horn Lute Lyre Pan Shawm Viol",
}


@cache
def tools() -> Mapping[str, Ability]:
    listed = (item["name"] for item in records("equipment") if "tool_category" in item)
    names = sorted(" ".join(map(str.capitalize, name.split())) for name in (*listed, *_OTHERS))
    by_word = {word: ability for ability, words in _ABILITIES.items() for word in words.split()}
    return {name: by_word.get(name.split()[0], Ability.DEX) for name in names}


def tool_name(typed: str) -> str:
    """As the SRD has it or, for any other tool, as it was typed."""
    try:
        return pick(typed, {name: name for name in tools()}, "tool")
    except Unknown:
        return clean(typed, "tool's name")
