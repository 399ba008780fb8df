"""Small books of our own, in the shapes that Open5e's files and replies have."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SCORES = dict(zip(ABILITIES, (16, 12, 14, 6, 10, 8), strict=True))
CLAW = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) {} damage."
HOWL = (
    "Each creature in a 15-foot cone must make a DC 12 Constitution saving throw, taking 10 (3d6) "
    "thunder damage on a failed save, or half as much damage on a successful one."
)
PACK = (
    "The stalker has advantage on an attack roll against a creature if at least one of the "
    "stalker's allies is within 5 feet of the creature and the ally isn't incapacitated."
)
SWIPE = "The stalker makes one Claw attack."
RESISTS = "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
BURST = (
    "Each creature in a 10-foot-radius sphere centered on a point within range must make a "
    "Dexterity saving throw. A target takes 3d8 {} damage on a failed save, or half as much "
    "damage on a successful one."
)
HIGHER = (
    "When you cast this spell using a spell slot of 3rd level or higher, the damage increases by "
    "1d8 for each slot level above 2nd."
)


def row(model, key, **fields):
    return {"model": model, "pk": key, "fields": fields}


def creature(name="Fen Stalker", *, cr="2.000", kind="monstrosity", deals="slashing", **changes):
    """The records of one creature, in the second version's files."""
    key = f"fen_{name}"
    fields = {f"ability_score_{ability}": score for ability, score in SCORES.items()} | {
        **{"name": name, "size": "large", "type": kind, "challenge_rating": cr},
        **{"armor_class": 14, "armor_detail": "natural armor", "hit_points": 45},
        **{"walk": 30, "swim": 40, "fly": None, "blindsight_range": 10},
        **{"saving_throw_constitution": 4, "saving_throw_wisdom": None, "skill_bonus_stealth": 3},
        "damage_resistances": ["bludgeoning", "cold", "piercing", "slashing"],
        "damage_resistances_display": RESISTS,
        "condition_immunities": ["prone"],
    }
    actions = [
        ("Howl", HOWL, {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5, "order_in_statblock": 1}),
        ("Claw", CLAW.format(deals), {"order_in_statblock": 0, "legendary_action_cost": 1}),
        ("Swipe", SWIPE, {"action_type": "LEGENDARY_ACTION", "legendary_action_cost": 2}),
    ]
    return [
        row("api_v2.creature", key, **fields | changes),
        row("api_v2.creaturetrait", f"{key}_t", parent=key, name="Pack Tactics", desc=PACK),
        *(
            row("api_v2.creatureaction", f"{key}_{title}", parent=key, name=title, desc=d, **rest)
            for title, d, rest in actions
        ),
    ]


def spell(name="Bog Burst", *, deals="acid", **changes):
    fields = {
        **{"name": name, "level": 2, "school": "evocation", "classes": ["srd_wizard"]},
        **{"casting_time": "action", "range": 60, "range_text": "60 feet", "verbal": True},
        **{"duration": "instantaneous", "concentration": False, "ritual": False},
        **{"desc": BURST.format(deals), "higher_level": HIGHER},
    }
    return [row("api_v2.spell", f"fen_{name}", **fields | changes)]


def zipped(files, method=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return data.getvalue()


def book(*groups):
    """A zip with a file for each kind of record."""
    files = {}
    for record in (record for group in groups for record in group):
        files.setdefault(f"fen/{record['model'].partition('.')[2]}.json", []).append(record)
    return zipped(files)
