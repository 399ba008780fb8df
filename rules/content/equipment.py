"""The SRDs' weapons and armour."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from rules.content.records import Record, records, revised_records
from rules.model import Armor
from rules.names import pick
from rules.terms import Edition

_DEALS = {"Trident": "piercing"}  # its record differs from the SRD


@dataclass(frozen=True)
class Weapon:
    name: str
    martial: bool
    dice: str  # "" for a net
    damage_type: str
    two_handed_dice: str  # "" unless it is versatile
    reach: int  # 0 for a ranged weapon
    range: int  # 0 unless it is shot or thrown
    long_range: int
    properties: frozenset[str]  # the SRD's in lower case, and "monk"
    mastery: str = ""  # in lower case


@dataclass(frozen=True)
class Armour:
    name: str
    kind: Armor
    base: int
    max_dexterity: int | None  # None: no limit. Heavy armour ignores a penalty too.
    strength: int  # below this score, the wearer is 10 feet slower
    noisy: bool  # disadvantage on Stealth


def weapon(name: str, edition: Edition = Edition.E2014) -> Weapon:
    """A weapon by name, as `Light Crossbow` or as `Crossbow, light`."""
    return pick(_uninverted(name), weapons(edition), "weapon")


def kept_weapon(name: str, edition: Edition) -> Weapon:
    """As `weapon`, but a musket does not vanish with a change of edition."""
    every = (weapons(each).get(name) for each in (edition, *Edition))
    return next(filter(None, every), None) or weapon(name, edition)


def armour(name: str) -> Armour:
    """A suit of armour by name. A shield is not one."""
    return pick(_short(name), armours(), "armour")


def weapons(edition: Edition = Edition.E2014) -> Mapping[str, Weapon]:
    return _revised_weapons() if edition is Edition.E2024 else _weapons()


@cache
def _revised_weapons() -> Mapping[str, Weapon]:
    revised = {name: _revised_weapon(item) for name, item in revised_records("weapons").items()}
    return {**_weapons(), **revised}


@cache
def _weapons() -> Mapping[str, Weapon]:
    found = (_weapon(item) for item in records("equipment") if "weapon_category" in item)
    return {item.name: item for item in found}


@cache
def armours() -> Mapping[str, Armour]:
    suits = (x for x in records("equipment") if x.get("armor_category", "Shield") != "Shield")
    return {suit.name: suit for suit in map(_armour, suits)}


def _short(name: str) -> str:
    return re.sub(r"(?i) armou?r$", "", name.strip())


def _uninverted(name: str) -> str:
    return " ".join(reversed(name.split(", "))).title()


def _weapon(item: Record) -> Weapon:
    properties = frozenset(entry["index"] for entry in item["properties"])
    melee = item["weapon_range"] == "Melee"
    distances = item.get("throw_range", {}) if melee else item["range"]
    damage = item.get("damage")
    return Weapon(
        name=_uninverted(item["name"]),
        martial=item["weapon_category"] == "Martial",
        dice=damage["damage_dice"] if damage else "",
        damage_type=_DEALS.get(item["name"], damage["damage_type"]["index"] if damage else ""),
        two_handed_dice=item.get("two_handed_damage", {}).get("damage_dice", ""),
        # The records give every melee weapon a range of 5, even a glaive.
        reach=(10 if "reach" in properties else 5) if melee else 0,
        range=distances.get("normal", 0),
        long_range=distances.get("long", 0),
        properties=properties,
    )


def _revised_weapon(item: Record) -> Weapon:
    printed = " ".join(item["properties"])
    properties = {each.split()[0].lower() for each in item["properties"]}
    melee, martial = item["kind"] == "Melee", item["category"] == "Martial"
    if melee and (not martial or "light" in properties):
        properties.add("monk")
    feet = re.search(r"Range (\d+)/(\d+)", printed)
    both_hands = re.search(r"Versatile \((\w+)\)", printed)
    return Weapon(
        name=item["name"],
        martial=martial,
        dice=item["damage_dice"],
        damage_type=item["damage_type"].lower(),
        two_handed_dice=both_hands[1] if both_hands else "",
        reach=(10 if "reach" in properties else 5) if melee else 0,
        range=int(feet[1]) if feet else 0,
        long_range=int(feet[2]) if feet else 0,
        properties=frozenset(properties),
        mastery=item["mastery"].lower(),
    )


def _armour(item: Record) -> Armour:
    protection = item["armor_class"]
    return Armour(
        name=_short(item["name"]),
        kind=Armor(item["armor_category"].lower()),
        base=protection["base"],
        max_dexterity=protection.get("max_bonus") if protection["dex_bonus"] else 0,
        strength=item["str_minimum"],
        noisy=item["stealth_disadvantage"],
    )
