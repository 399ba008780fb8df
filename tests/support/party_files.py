"""Five level 4 characters from outside the SRD, as D&D Beyond and Foundry would save them."""

from tests.support.character_files import (
    beyond,
    beyond_class,
    beyond_weapon,
    carried,
    defined,
    foundry,
    grant,
    item,
    stats,
)

ALMOST_LEVEL_5 = 6300
_KEEN = "Your people miss little. You have proficiency in the Perception skill."
_RIME = (
    "One creature must succeed on a Constitution saving throw or take 2d6 cold damage, and its "
    "speed is reduced by 10 feet until the start of your next turn."
)
_STING = "When you hit with this weapon, the target takes an extra 1d4 poison damage."


def _from_beyond(name, species, held, scores, hit_points, *, traits=(), spells=(), **changes):
    race = {"fullName": species, "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}}}
    granted = [grant("proficiency", "martial-weapons"), grant("proficiency", "perception")]
    return beyond(
        name=name,
        race=race | {"racialTraits": [*traits]},
        classes=[beyond_class(held[0], 4, held[1])],
        stats=stats(*scores),
        baseHitPoints=hit_points,
        currentXp=ALMOST_LEVEL_5,
        modifiers={"class": granted},
        classSpells=[{"spells": [*spells]}],
        feats=[],
        options={},
        actions={},
        **changes,
    )


def _from_foundry(name, species, held, scores, die, *items):
    raw = foundry(name=name)
    dice = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": "avg", "4": "avg"}}
    key = held[0].lower()
    raw["items"] = [
        item("class", held[0], identifier=key, levels=4, hitDice=die, advancement=[dice]),
        item("subclass", held[1], classIdentifier=key),
        item("race", species, movement={"walk": 30}),
        *items,
    ]
    system = raw["system"]
    system["details"] = {"originalClass": held[0], "xp": {"value": ALMOST_LEVEL_5}}
    system["traits"] = {"size": "med", "weaponProf": {"value": ["sim", "mar"]}}
    for ability, score in zip(system["abilities"].values(), scores, strict=True):
        ability["value"] = score
    return raw


def _blade(name, base, kind, *properties, **system):
    return item(
        "weapon",
        name,
        equipped=True,
        type={"value": "martialM", "baseItem": base},
        damage={"base": {"number": 1, "denomination": 8, "types": [kind]}},
        properties=[*properties],
        **system,
    )


def _armour(name, weight, ac):
    return item("equipment", name, equipped=True, type={"value": weight}, armor={"value": ac})


PARTY = {
    "ana": _from_beyond(
        "Brann",
        "Goliath",
        ("Barbarian", "Path of the Zealot"),
        (18, 14, 16, 8, 10, 10),
        33,
        inventory=[beyond_weapon("Greataxe", "Greataxe", "1d12", "Heavy", "Two-Handed")],
    ),
    "bo": _from_beyond(
        "Ilse",
        "Eladrin",
        ("Cleric", "Grave Domain"),
        (10, 14, 14, 10, 18, 10),
        23,
        traits=[defined("Keen Senses", description=_KEEN)],
        spells=map(defined, ("Toll the Dead", "Healing Word", "Cure Wounds")),
        inventory=[],
        currencies={"gp": 10},
    ),
    "cy": _from_beyond(
        "Tam",
        "Fire Genasi",
        ("Warlock", "The Hexblade"),
        (8, 14, 14, 10, 12, 18),
        23,
        spells=[
            defined("Eldritch Blast"),
            defined("Rime Grip", level=1, description=_RIME, range={"rangeValue": 60}),
        ],
        inventory=[carried("Potion of Healing", magic=True)],
    ),
    "di": _from_foundry(
        "Pip",
        "Tabaxi",
        ("Rogue", "Swashbuckler"),
        (8, 18, 14, 12, 10, 14),
        "d8",
        _armour("Leather Armor", "light", 11),
        _blade("Wasp", "rapier", "piercing", "fin", "mgc", description={"value": _STING}),
    ),
    "ed": _from_foundry(
        "Oda",
        "Aasimar",
        ("Paladin", "Oath of Vengeance"),
        (18, 10, 14, 8, 10, 16),
        "d10",
        _armour("Chain Mail", "heavy", 16),
        _blade("Longsword", "longsword", "slashing"),
    ),
}
