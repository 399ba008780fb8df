"""Small characters in the shapes that D&D Beyond and Foundry save."""

import json

from bot.importers.characters import read_character
from rules.characters import sheet_of
from rules.model import HouseRules


def arrival(raw):
    return read_character(json.dumps(raw).encode())


def sheet(raw):
    came = arrival(raw)
    return sheet_of(came.build, HouseRules(), came.vitals.inventory)


def told(raw):
    """All that the reply says did not arrive, or is in doubt."""
    came = arrival(raw)
    return "; ".join([*came.doubts, *(name for names in came.left_out.values() for name in names)])


def attack(raw, name):
    """Its bonus and its damage, as `(7, "1d8+4 slashing")`."""
    action = {each.name: each for each in sheet(raw).actions}[name]
    damage = (f"{part.dice} {part.type}" for part in action.payloads[0].damage)
    return action.attack_bonus, " + ".join(damage)


def grant(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "isGranted": False, **more}


def defined(name, **more):
    return {"definition": {"name": name, **more}}


def carried(name, *, id_=1, equipped=True, attuned=False, **definition):
    return {"id": id_, "equipped": equipped, "isAttuned": attuned, **defined(name, **definition)}


def beyond_class(name, level, subclass=None, first=True, features=()):
    return {
        **defined(name),
        "level": level,
        "isStartingClass": first,
        "subclassDefinition": subclass and {"name": subclass},
        "classFeatures": [defined(title, id=id_, requiredLevel=at) for id_, title, at in features],
    }


def beyond_weapon(name, kind, dice, *properties, **more):
    return carried(
        name,
        **{
            "type": kind,
            "filterType": "Weapon",
            "damage": {"diceString": dice},
            "damageType": "Slashing",
            "attackType": 1,
            "categoryId": 2,
            "range": 5,
            "properties": [{"name": each} for each in properties],
        }
        | more,
    )


def stats(*values):
    return [{"id": id_, "name": None, "value": value} for id_, value in enumerate(values, 1)]


def beyond(**changes):
    """Zoë, a Battle Master 5: scores 17 14 14 10 12 8, 44 HP, AC 19."""
    return {
        "name": "Zoë O’Hara",
        "stats": stats(15, 14, 14, 10, 12, 8),
        "bonusStats": stats(*[None] * 6),
        "overrideStats": stats(*[None] * 6),
        "baseHitPoints": 34,
        "overrideHitPoints": None,
        "currentXp": 0,
        "race": {
            "sizeId": 4,
            "weightSpeeds": {"normal": {"walk": 30}},
            "racialTraits": [defined("Darkvision"), defined("Age")],
        },
        "classes": [beyond_class("Fighter", 5, "Battle Master")],
        "modifiers": {
            "race": [grant("bonus", "strength-score", 2), grant("resistance", "fire")],
            "class": [
                grant("proficiency", "martial-weapons"),
                grant("proficiency", "strength-saving-throws"),
                grant("proficiency", "constitution-saving-throws"),
                grant("proficiency", "athletics"),
                grant("bonus", "armored-armor-class", 1),
            ],
            "background": [grant("expertise", "sleight-of-hand")],
            "item": [grant("bonus", "armor-class", 3)],
            "feat": None,
        },
        "inventory": [
            carried("Chain Mail", armorClass=16, armorTypeId=3, baseArmorName="Chain Mail"),
            carried("Shield", armorClass=2, armorTypeId=4),
            beyond_weapon("Longsword", "Longsword", "1d8", "Versatile"),
        ],
        "feats": [defined("Sentinel"), defined("Chef")],
        "options": {"class": [defined("Defense"), defined("Trip Attack")], "feat": None},
        "spells": {"race": [], "item": None},
        "actions": {
            "race": [{"name": "Ember Breath", "limitedUse": {"maxUses": 1, "resetType": 1}}]
        },
        "classSpells": [],
        "characterValues": [],
    } | changes


def item(kind, name, *effects, **system):
    return {"_id": name[:16], "type": kind, "name": name, "system": system, "effects": [*effects]}


def effect(key, value, mode=2, **more):
    changes = [{"key": f"system.{key}", "value": value, "mode": mode}]
    return {"name": "Effect", "transfer": True, "disabled": False, "changes": changes, **more}


def foundry(*items, attributes=None, **changes):
    """Pip, a Thief 3: scores 8 16 14 12 10 13, 26 HP, AC 14."""
    scores = zip(("str", "dex", "con", "int", "wis", "cha"), (8, 16, 14, 12, 10, 13), strict=True)
    hit_points = {"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 7}}
    return {
        "name": "Pip",
        "type": "character",
        "system": {
            "abilities": {
                k: {"value": n, "proficient": int(k in ("dex", "int"))} for k, n in scores
            },
            "attributes": {
                "hp": {"value": 26, "max": None, "bonuses": {"level": "", "overall": ""}},
                "ac": {"flat": None, "calc": "default"},
                "movement": {"walk": None},
            }
            | (attributes or {}),
            "details": {"level": 1, "originalClass": "Rogue", "xp": {"value": 1000}},
            "skills": {"ste": {"value": 2}, "prc": {"value": 1}, "per": {"value": 0}},
            "traits": {"size": "sm", "weaponProf": {"value": ["sim", "rapier"]}},
        },
        "items": [
            item(
                "class",
                "Rogue",
                identifier="rogue",
                levels=3,
                hitDice="d8",
                advancement=[hit_points],
            ),
            item("subclass", "Thief", classIdentifier="rogue"),
            item("race", "Halfling", movement={"walk": 25}),
            item(
                "equipment", "Leather", equipped=True, type={"value": "light"}, armor={"value": 11}
            ),
            *items,
        ],
        "effects": [],
    } | changes
