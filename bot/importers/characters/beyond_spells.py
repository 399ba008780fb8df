"""A D&D Beyond spell's fields, as a pack's."""

import re

from bot.importers.characters.beyond_file import Range, Spell, SpellKind, SpellModifier
from bot.importers.characters.found import FoundEntry, Table
from rules.model import DAMAGE_TYPES
from rules.packs.values import ABILITIES

STATS = dict(enumerate(ABILITIES, 1))
COSTS = {1: "action", 3: "bonus action", 4: "reaction"}
_UNITS = {6: "minute", 7: "hour"}
_SHAPES = {"1": "cone", "2": "cube", "3": "sphere", "4": "line", "5": "sphere", "9": "cube"}
_SHAPES |= {"cylinder": "sphere", "emanation": "sphere", "square": "cube"}
_VERBAL, _MORE_DICE = 1, 15


def spell_entry(spell: Spell) -> FoundEntry:
    kind = spell.definition
    when = kind.casting_time_description
    header = (
        f"<p>Casting Time: 1 reaction, {when}</p>" if when and _time(kind) == "reaction" else ""
    )
    known: Table = {
        "level": kind.level,
        "time": _time(kind),
        "duration": _duration(kind),
        "concentration": kind.concentration,
        "verbal": _VERBAL in kind.components,
        "ritual": kind.ritual,
        **({"school": kind.school} if kind.school else {}),
        **_reach(kind.range),
    }
    return FoundEntry("spell", kind.name, header + kind.description, known, _rolls(kind))


def area_of(reach: Range) -> Table:
    shape = _SHAPES.get(reach.aoe_type.lower(), reach.aoe_type.lower())
    usable = shape in _SHAPES.values() and reach.aoe_value >= 5
    return {"area": {"shape": shape, "size": reach.aoe_value}} if usable else {}


def halves(text: str) -> bool:
    return bool(re.search(r"half (?:as much|the|that|of that|damage)", text, re.IGNORECASE))


def _time(kind: SpellKind) -> str:
    way, count = kind.activation.activation_type, kind.activation.activation_time or 1
    return f"{count} {_UNITS[way]}" if way in _UNITS else COSTS.get(way, "action")


def _duration(kind: SpellKind) -> str:
    time = kind.duration
    if time.duration_interval and time.duration_unit:
        return f"{time.duration_interval} {time.duration_unit.lower()}"
    return "forever" if time.duration_type.startswith("Until") else "instant"


def _reach(reach: Range) -> Table:
    """An area is left to the words, as the file gives one for any spell that names a shape."""
    if reach.origin in ("Self", "Touch"):
        return {"range": reach.origin.lower()}
    return {"range": min(reach.range_value, 10_000)} if reach.range_value > 0 else {}


def _rolls(kind: SpellKind) -> Table:
    """Only where the fields can mean one thing: they don't say when a lasting spell hurts."""
    rolled = [each for each in kind.modifiers if each.dice.dice_string]
    hurts = [each for each in rolled if each.type == "damage" and each.sub_type in DAMAGE_TYPES]
    heals = [each for each in rolled if (each.type, each.sub_type) == ("bonus", "hit-points")]
    if _duration(kind) not in ("instant", "1 round") or _time(kind) == "reaction":
        return {}
    if len(heals) == 1 and not hurts:
        return {"healing": _amount(heals[0], kind), **area_of(kind.range)}
    if not hurts or kind.requires_attack_roll == bool(kind.save_dc_ability_id):
        return {}
    if kind.as_part_of_weapon_attack:
        return {}
    fields: Table = {"attack": True}
    if kind.save_dc_ability_id:
        fields = {"save": STATS[kind.save_dc_ability_id], "half": halves(kind.description)}
        fields |= area_of(kind.range)
    if len(hurts) > 2 and len({each.dice for each in hurts}) == 1:
        types = list(dict.fromkeys(each.sub_type for each in hurts))
        return fields | {"damage": _amount(hurts[0], kind) | {"type": types[0]}, "choices": types}
    if len(hurts) > 1 and any(each.restriction for each in hurts):
        return {}
    return fields | {"damage": [_amount(each, kind) | {"type": each.sub_type} for each in hurts]}


def _amount(given: SpellModifier, kind: SpellKind) -> Table:
    amount: Table = {"dice": given.dice.dice_string}
    amount |= {"plus": "spellcasting"} if given.use_primary_stat else {}
    steps = {
        step.level: step.dice.dice_string
        for step in given.steps or kind.steps
        if step.type_id == _MORE_DICE and step.dice.dice_string
    }
    if steps and kind.scale_type == "spellscale":
        every, dice = min(steps.items())
        return amount | {"per_level": dice, "every": max(1, every)}
    by = "level" if kind.scale_type == "characterlevel" else "spell level"
    return amount | ({"table": steps, "by": by} if steps else {})
