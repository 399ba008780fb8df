"""The numbers in a spell's record, with its faults put right."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from rules.content.records import Record, index, record
from rules.content.scores import ability_named
from rules.grid import Shape
from rules.model import Ability, Area

Ladder = Mapping[int, str]  # dice, by the level cast or, for a cantrip, by the caster's level
Dice = tuple[str, Ladder]  # of one damage type


@dataclass(frozen=True)
class Numbers:
    attack: bool = False
    save: Ability | None = None
    half: bool = False
    area: Area | None = None
    damage: tuple[Dice, ...] = ()
    healing: Ladder | None = None


def _rising(kind: str, level: int, dice: int, sides: int, more: int = 1, plus: str = "") -> Dice:
    return kind, {at: f"{dice + more * (at - level)}d{sides}{plus}" for at in range(level, 10)}


_STR, _DEX, _CON, _INT, _WIS, _CHA = Ability
_SPHERE, _CYLINDER, _CUBE, _LINE = Shape.SPHERE, Shape.CYLINDER, Shape.CUBE, Shape.LINE

# Where a record is wrong, or lacks what the spell's text states.
CORRECTIONS: dict[str, dict[str, Any]] = {
    "Arcane Hand": {"attack": True, "damage": (_rising("force", 5, 4, 8, more=2),)},
    "Call Lightning": {"save": _DEX, "half": True},
    "Color Spray": {"damage": (_rising("", 1, 6, 10, more=2),)},
    "Conjure Elemental": {"area": None},
    "Contagion": {"save": None},
    "Control Water": {"area": Area(_CYLINDER, 25)},  # its whirlpool
    "Disintegrate": {"area": None, "damage": (_rising("force", 6, 10, 6, 3, "+40"),)},
    "Earthquake": {"save": _DEX},
    "Eldritch Blast": {"damage": (("force", {1: "1d10"}),)},
    "Faithful Hound": {"area": Area(_CUBE, 15)},
    "Fire Shield": {"area": None},
    "Fire Storm": {"area": Area(_CUBE, 30)},  # nine of its ten 10-foot cubes, as one block
    "Flame Blade": {"attack": True},
    "Flame Strike": {
        "area": Area(_CYLINDER, 10),
        "damage": (("fire", {5: "4d6"}), _rising("radiant", 5, 4, 6)),
    },
    "Flaming Sphere": {"save": _DEX, "half": True, "area": Area(_CUBE, 15)},
    "Forbiddance": {"area": Area(_CUBE, 200), "damage": (("radiant", {6: "5d10"}),)},
    "Freezing Sphere": {"damage": (_rising("cold", 6, 10, 6),)},
    "Glyph of Warding": {
        "save": _DEX,
        "half": True,
        "area": Area(_CUBE, 5),
        "damage": (_rising("fire", 3, 5, 8),),
    },
    "Guardian of Faith": {"area": Area(_CUBE, 30)},  # all within 10 feet of a Large space
    "Gust of Wind": {"area": Area(_LINE, 60, 10)},
    "Heat Metal": {"save": None},  # armour cannot be dropped
    "Hellish Rebuke": {"damage": (_rising("fire", 1, 2, 10),)},
    "Hypnotic Pattern": {"area": Area(_CUBE, 30)},
    "Ice Storm": {"damage": (_rising("bludgeoning", 4, 2, 8), ("cold", {4: "4d6"}))},
    "Mass Cure Wounds": {"area": None},  # it picks six creatures
    "Meteor Swarm": {"damage": (("fire", {9: "20d6"}), ("bludgeoning", {9: "20d6"}))},
    "Phantasmal Killer": {"damage": (_rising("psychic", 4, 4, 10),)},
    "Prismatic Spray": {"half": True},
    "Prismatic Wall": {"save": _DEX, "half": True, "damage": (("", {9: "10d6"}),)},
    "Ray of Enfeeblement": {"save": None},
    "Scorching Ray": {"attack": True},
    "Sleep": {"damage": (_rising("", 1, 5, 8, more=2),)},
    "Sleet Storm": {"save": _DEX},
    "Spike Growth": {"damage": (("piercing", {2: "2d4"}),)},
    "Spirit Guardians": {
        "save": _WIS,
        "half": True,
        "area": Area(_SPHERE, 15),
        "damage": (_rising("radiant", 3, 3, 8),),
    },
    "Symbol": {"save": _CON, "half": True, "damage": (("necrotic", {7: "10d10"}),)},
    "Wall of Fire": {"damage": (_rising("fire", 4, 5, 8),)},
    "Wall of Ice": {"area": Area(_LINE, 100)},
    "Web": {"save": _DEX},
    "Weird": {"damage": (("psychic", {9: "4d10"}),)},
}


@cache
def numbers(name: str) -> Numbers:
    key = index("spells").get(name)
    return replace(as_recorded(record("spells", key) if key else {}), **CORRECTIONS.get(name, {}))


def as_recorded(raw: Record) -> Numbers:
    save, area, damage = raw.get("dc"), raw.get("area_of_effect"), raw.get("damage", {})
    dice = damage.get("damage_at_slot_level") or damage.get("damage_at_character_level")
    healing = raw.get("heal_at_slot_level")
    return Numbers(
        attack="attack_type" in raw,
        save=ability_named(save["dc_type"]["index"]) if save else None,
        half=save is not None and save["dc_success"] == "half",
        area=Area(Shape(area["type"]), area["size"]) if area else None,
        damage=((damage.get("damage_type", {}).get("index", ""), _ladder(dice)),) if dice else (),
        healing=_ladder(healing) if healing else None,
    )


def dice_at(ladder: Ladder, level: int, modifier: int) -> str:
    dice = ladder[max((rung for rung in ladder if rung <= level), default=min(ladder))]
    return dice.replace("+MOD", f"{modifier:+}" if modifier else "")


def _ladder(raw: Mapping[str, str]) -> Ladder:
    return {int(level): dice.replace(" ", "") for level, dice in raw.items()}
