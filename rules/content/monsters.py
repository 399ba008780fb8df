"""The SRDs' monsters by name, and SRD 5.1's records as stat blocks."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from rules.content.blocks import StatBlock
from rules.content.corrections import NOT_IN_THIS_FORM, RENAMED, TINY_II, corrected
from rules.content.encounters import Listing
from rules.content.monster_sheets import sheet_from
from rules.content.prose.shapes import CHANGE_SHAPE
from rules.content.prose.words import size_named
from rules.content.records import Record, index, record, records
from rules.content.revised_monsters import revised_block, revised_kinds
from rules.content.scores import ability_named, checked_scores
from rules.model import Ability, Action, Aim, Forms, Sheet, Size, Source, Trait
from rules.names import fold, pick
from rules.terms import Edition

_USUAL_FORMS = ("Hybrid Form", "Vampire Form")
_PEACEABLE = (
    *("Camel", "Draft Horse", "Elephant", "Mastiff", "Mule", "Pony", "Riding Horse", "Warhorse"),
    *("Elk", "Giant Elk", "Giant Goat", "Giant Owl", "Acolyte", "Noble"),
)
_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"))


def monster_names(edition: Edition = Edition.E2014) -> list[str]:
    return list(_shelf(edition))


def monster(name: str, edition: Edition = Edition.E2014) -> Sheet:
    source, key = _found(name, edition)
    return _revised_sheet(key) if source is Edition.E2024 else _sheet(key)


def monster_block(name: str, edition: Edition = Edition.E2014) -> StatBlock:
    source, key = _found(name, edition)
    return revised_block(key) if source is Edition.E2024 else _block(key)


@cache
def monster_listings(edition: Edition = Edition.E2014) -> tuple[Listing, ...]:
    """Without reading their stat blocks."""
    found = {}
    for raw in records("monsters"):
        name = _typeable(raw["name"])
        found[name] = Listing(name, raw["challenge_rating"], raw["type"], _is_likely_foe(name, raw))
    if edition is Edition.E2024:
        foes = {_successor(name) for name, each in found.items() if each.is_likely_foe}
        found = {name: each for name, each in found.items() if name in _shelf(edition)}
        for name, (kind, cr) in revised_kinds().items():
            found[name] = Listing(name, cr, kind, name in foes)
    return tuple(found.values())


def _is_likely_foe(name: str, raw: Record) -> bool:
    """It is at home on land, and a party would have cause to fight it."""
    speed = {way: int(str(raw["speed"].get(way, 0)).split()[0]) for way in ("walk", "swim", "fly")}
    on_land = speed["walk"] and speed["swim"] < 2 * max(speed["walk"], speed["fly"])
    is_good = raw["alignment"].endswith(" good")
    return bool(on_land) and not (is_good or name in _PEACEABLE or name.endswith("Form)"))


def challenge_ratings(types: tuple[str, ...], edition: Edition = Edition.E2014) -> dict[str, float]:
    return {each.name: each.cr for each in monster_listings(edition) if each.type in types}


def former_names(edition: Edition) -> Mapping[str, str]:
    """What the edition calls the monsters that it renamed, by their names in 2014."""
    return RENAMED if edition is Edition.E2024 else {}


def _found(name: str, edition: Edition) -> tuple[Edition, str]:
    known = _folded(edition)
    # The books' names, such as Werewolf, stand for the form in which the creature fights.
    forms = (fold(f"{name} {form}") for form in _USUAL_FORMS)
    singulars = (re.sub(f"{plural}$", singular, fold(name)) for plural, singular in _ENDINGS)
    exact = next((known[word] for word in (*forms, *singulars) if word in known), None)
    return exact or pick(name, _shelf(edition), "monster")


@cache
def _shelf(edition: Edition) -> dict[str, tuple[Edition, str]]:
    """By name, the SRD that has each monster and its key there. What 5.2 lacks is 5.1's."""
    old = {name: (Edition.E2014, key) for name, key in _keys().items()}
    if edition is Edition.E2014:
        return old
    new = {name: (edition, name) for name in revised_kinds()}
    kept = {name: at for name, at in old.items() if not _successor(name)}
    return dict(sorted((kept | new).items()))


@cache
def _folded(edition: Edition) -> dict[str, tuple[Edition, str]]:
    shelf = _shelf(edition)
    renamed = {name: shelf[_successor(name)] for name in _keys() if name not in shelf}
    return {fold(name): at for name, at in (renamed | shelf).items()}


def _successor(name: str) -> str:
    """SRD 5.2's name for a monster of 5.1, if it has one. It has one block for all forms."""
    kind = name.partition(" (")[0] if name.endswith("Form)") else RENAMED.get(name, name)
    return kind if kind in revised_kinds() else ""


@cache
def _revised_sheet(name: str) -> Sheet:
    return sheet_from(revised_block(name))


@cache
def _keys() -> dict[str, str]:
    return {_typeable(name): key for name, key in index("monsters").items()}


def _typeable(name: str) -> str:
    """`Werewolf (Wolf Form)`, since a comma would make a list of the name."""
    kind, comma, form = name.partition(", ")
    return f"{kind} ({form})" if comma else name


@cache
def _sheet(key: str) -> Sheet:
    sheet = sheet_from(_block(key))
    kind = sheet.name.partition(" (")[0]
    others = [name for name in _keys() if name.startswith(f"{kind} (") and name.endswith("Form)")]
    if not others:
        return sheet
    # A shapechanger has a record for each form, and goes from one to another.
    forms = Forms(named=tuple(name for name in others if name != sheet.name))
    change = Action("Change Shape", Source.FEATURE, aim=Aim.SELF, forms=forms, script=CHANGE_SHAPE)
    return replace(
        sheet,
        actions=(*sheet.actions, change),
        features=(*sheet.features, CHANGE_SHAPE, "shapechanger"),
    )


def _block(key: str) -> StatBlock:
    raw = record("monsters", key)
    # Of several ACs, those that need a spell or a condition are not the usual one.
    armour = [ac for ac in raw["armor_class"] if ac["type"] not in ("spell", "condition")][-1]
    bonuses = {each["proficiency"]["name"]: each["value"] for each in raw["proficiencies"]}
    return StatBlock(
        name=_typeable(raw["name"]),
        scores=checked_scores([raw[ability.lower()] for ability in Ability]),
        hp=raw["hit_points"],
        ac=armour["value"],
        cr=float(raw["challenge_rating"]),
        size=Size.TINY_II if key in TINY_II else size_named(raw["size"]),
        type=raw["type"],
        armour=", ".join(item["name"].lower() for item in armour.get("armor", ())),
        speed=_listing(raw["speed"]).removeprefix("walk "),
        saves={ability_named(k): v for k, v in _under("Saving Throw: ", bonuses).items()},
        skills=_under("Skill: ", bonuses),
        resistances="; ".join(raw["damage_resistances"]),
        immunities="; ".join(raw["damage_immunities"]),
        vulnerabilities="; ".join(raw["damage_vulnerabilities"]),
        condition_immunities=", ".join(each["index"] for each in raw["condition_immunities"]),
        senses=_listing(raw["senses"]),
        traits=_entries(raw, "special_abilities"),
        actions=_entries(raw, "actions"),
        reactions=_entries(raw, "reactions"),
        legendary_actions=_entries(raw, "legendary_actions"),
    )


def _under(prefix: str, bonuses: dict[str, int]) -> dict[str, int]:
    return {k.removeprefix(prefix): v for k, v in bonuses.items() if k.startswith(prefix)}


def _listing(values: Record) -> str:
    return ", ".join(k if v is True else f"{k.replace('_', ' ')} {v}" for k, v in values.items())


def _entries(raw: Record, section: str) -> tuple[Trait, ...]:
    return tuple(
        Trait(
            corrected(raw["index"], entry["name"], entry["name"] + _usage(entry.get("usage"))),
            corrected(raw["index"], entry["name"], entry["desc"]),
        )
        for entry in raw.get(section, ())
        if (raw["index"], entry["name"]) not in NOT_IN_THIS_FORM
    )


def _usage(usage: Record | None) -> str:
    match usage:
        case {"min_value": 6}:
            return " (Recharge 6)"
        case {"min_value": lowest}:
            return f" (Recharge {lowest}-6)"
        case {"times": times}:
            return f" ({times}/Day)"
        case {"rest_types": _}:
            return " (Recharges after a Short or Long Rest)"
    return ""
