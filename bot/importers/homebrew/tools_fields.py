"""What one 5etools object says outside its prose."""

import re
from collections.abc import Iterator
from typing import Any

from bot.importers.tools_text import as_list, prose
from rules.names import MAX_NAME, quoted
from rules.packs import Entry, Item, Passive, pack_from, pack_of, plain
from rules.packs.outcomes import MAX_AREA
from rules.packs.values import FOREVER, INSTANT, MAX_LIST, MAX_NUMBER
from rules.refusals import Unreadable
from rules.terms import CONDITIONS, DAMAGE_TYPES, MAX_SPELL_LEVEL

Raw = dict[str, Any]

_SCHOOLS = {
    "A": "abjuration",
    "C": "conjuration",
    "D": "divination",
    "E": "enchantment",
    "V": "evocation",
    "I": "illusion",
    "N": "necromancy",
    "T": "transmutation",
}
_COSTS = {"action": "action", "bonus": "bonus action", "reaction": "reaction"}
_UNITS = {
    "turn": (1, "round"),
    "round": (1, "round"),
    "minute": (1, "minute"),
    "hour": (1, "hour"),
    "day": (1, "day"),
    "week": (7, "day"),
    "month": (30, "day"),
    "year": (365, "day"),
}
_FEET_IN = {"feet": 1, "foot": 1, "yards": 3, "yard": 3, "miles": 5280, "mile": 5280}
_SHAPES = {
    **{shape: shape for shape in ("cone", "line", "cube", "sphere", "cylinder")},
    **dict.fromkeys(("radius", "emanation", "hemisphere"), "sphere"),
}
_RECHARGES = {
    "round": "round",
    "restShort": "short rest",
    **dict.fromkeys(("restLong", "dawn", "dusk", "midnight"), "long rest"),
}
#: A tag, what it adds to, and the words by which its entry's text would speak of that.
_BONUSES = {
    "bonusAc": (("ac",), r"\bAC\b|armou?r class"),
    "bonusSavingThrow": (("save",), r"saving throws"),
    "bonusAbilityCheck": (("check",), r"ability checks"),
    "bonusSpellAttack": (("attack",), r"spell attack"),
    "bonusWeapon": (("attack", "damage"), r"bonus to (?:\w+ ){0,3}(?:attack|damage)"),
    "bonusWeaponAttack": (("attack",), r"bonus to (?:\w+ ){0,3}attack"),
    "bonusWeaponDamage": (("damage",), r"bonus to (?:\w+ ){0,3}damage"),
}
_DEFENCES = {
    "resist": ("damage taken", "resistance", DAMAGE_TYPES),
    "immune": ("damage taken", "immunity", DAMAGE_TYPES),
    "vulnerable": ("damage taken", "vulnerability", DAMAGE_TYPES),
    "conditionImmune": ("condition", "immunity", CONDITIONS),
}
#: These bear on play, and the text may not repeat them.
_UNPLAYED = {
    "ability": "changes to ability scores",
    "additionalSpells": "granted spells",
    "attachedSpells": "granted spells",
    "skillProficiencies": "proficiencies",
    "savingThrowProficiencies": "proficiencies",
    "weaponProficiencies": "proficiencies",
    "armorProficiencies": "proficiencies",
    "expertise": "proficiencies",
    "senses": "senses",
    "consumes": "cost in a class's points",
    "modifySpeed": "changes to speed",
    "dmg1": "weapon dice",
    "ac": "base AC",
    "critThreshold": "critical hits",
    "bonusWeaponCritDamage": "critical hits",
    "bonusSpellSaveDc": "bonus to the spell save DC",
    "bonusSpellDamage": "bonus to spells' damage",
    "bonusProficiencyBonus": "bonus to proficiency",
    "bonusSavingThrowConcentration": "bonus to concentration",
}


def _table(value: Any) -> Raw:
    """The object, or the first of a list of them."""
    first = next(iter(as_list(value)), None)
    return first if isinstance(first, dict) else {}


def _number(value: Any) -> int | None:
    digits = prose(value).strip()
    return int(digits) if re.fullmatch(r"[+-]?[0-9]{1,6}", digits) else None


def text_of(raw: Raw) -> str:
    """A reaction's trigger comes first, since a book has it in the heading."""
    parts = [*as_list(raw.get("entries")), *as_list(raw.get("additionalEntries"))]
    parts += as_list(raw.get("entriesHigherLevel"))
    if cue := prose(_table(raw.get("time")).get("condition")).strip(" ."):
        parts.insert(0, f"Casting Time: 1 {_casting_time(raw)}, {cue}.")
    text = "\n".join(filter(None, map(prose, parts)))
    return re.sub(r"\{=(\w{1,40})[^{}]{0,20}\}", lambda m: prose(raw.get(m[1]))[:MAX_NAME], text)


def fields_of(kind: str, raw: Raw) -> tuple[Raw, list[str]]:
    """The fields that need no reading, and the names of any that cannot be played."""
    unplayed = list(dict.fromkeys(what for key, what in _UNPLAYED.items() if raw.get(key)))
    if kind == "spell":
        return _spell_fields(raw, unplayed), unplayed
    fields: Raw = {}
    if kind == "item" and raw.get("reqAttune") not in (None, False, "optional"):
        fields["attunement"] = True
    if kind == "item" and (prose(raw.get("type")).partition("|")[0] in ("P", "SC")):
        fields["consumed"] = True
    return fields, unplayed


def _spell_fields(raw: Raw, unplayed: list[str]) -> Raw:
    level = _number(raw.get("level"))
    if level is None or not 0 <= level <= MAX_SPELL_LEVEL:
        raise Unreadable(f"It needs a level from 0 to {MAX_SPELL_LEVEL}.")
    lists = [*as_list(_table(raw.get("classes")).get("fromClassList")), *as_list(raw.get("groups"))]
    classes = (" ".join(prose(_table(each).get("name")).lower().split()) for each in lists)
    lasting = _table(raw.get("duration"))
    fields = {
        "level": level,
        "school": _SCHOOLS.get(prose(raw.get("school"))),
        "classes": [name for name in dict.fromkeys(classes) if name][:MAX_LIST] or None,
        "time": _casting_time(raw),
        "duration": _duration(lasting),
        "concentration": bool(lasting.get("concentration")) or None,
        "ritual": bool(_table(raw.get("meta")).get("ritual")) or None,
        "verbal": False if "components" in raw and not _table(raw["components"]).get("v") else None,
        **_reach(_table(raw.get("range"))),
    }
    for field, what in (("time", "casting time"), ("duration", "duration"), ("range", "range")):
        if fields.get(field) is None:
            unplayed.append(f"special or missing {what}")
        elif len(as_list(raw[field])) > 1:
            unplayed.append(f"second {what}")
    return {field: value for field, value in fields.items() if value is not None}


def _casting_time(raw: Raw) -> str | None:
    time = _table(raw.get("time"))
    return _COSTS.get(prose(time.get("unit"))) or _length(time.get("number"), time.get("unit"))


def _duration(lasting: Raw) -> str | None:
    length = _table(lasting.get("duration"))
    timeless = {"instant": INSTANT, "permanent": FOREVER}.get(prose(lasting.get("type")))
    return timeless or _length(length.get("amount"), length.get("type"))


def _length(amount: Any, unit: Any) -> str | None:
    each, name = _UNITS.get(prose(unit).removesuffix("s"), (0, ""))
    count = each * (_number(amount) or 0)
    if count >= MAX_NUMBER:
        return FOREVER
    return f"{count} {name}{'s' * (count > 1)}" if count > 0 else None


def _reach(reach: Raw) -> Raw:
    distance = _table(reach.get("distance"))
    unit = prose(distance.get("type"))
    feet = min(_FEET_IN.get(unit, 0) * (_number(distance.get("amount")) or 0), MAX_NUMBER)
    if (shape := _SHAPES.get(prose(reach.get("type")))) and feet > 0:
        return {"range": "self", "area": {"shape": shape, "size": max(5, min(feet, MAX_AREA))}}
    if unit in ("self", "touch"):
        return {"range": unit}
    if unit in ("sight", "unlimited", "plane"):
        return {"range": MAX_NUMBER}
    return {"range": feet} if feet > 0 else {}


def with_tags(entry: Entry, raw: Raw) -> tuple[Entry, list[str]]:
    """With the bonuses, defences and charges that its text is silent on, and any that are odd.

    A tag is for searching: it says "+2 AC" of a bonus that holds only for a round, or not at all.
    So where the text speaks of the same thing, the text decides.
    """
    if not isinstance(entry, Passive):
        return entry, []
    unplayed: list[str] = []
    [fields] = plain(pack_of([entry]))[entry.kind].values()
    if tagged := [*_bonuses(entry, raw, unplayed), *_defences(entry, raw, unplayed)]:
        fields["modifiers"] = [*as_list(fields.get("modifiers")), *tagged]
    if (charges := _number(raw.get("charges"))) and not entry.uses:
        recharge = _RECHARGES.get(prose(raw.get("recharge")), "never")
        fields["uses"] = {"count": charges, "recharge": recharge}
        if raw.get("rechargeAmount") and _number(raw["rechargeAmount"]) != charges:
            unplayed.append("partial recharge (all charges come back)")
    elif raw.get("charges") and not entry.uses:
        unplayed.append("rolled charges")
    [whole] = pack_from({entry.kind: {entry.key: fields}}).entries
    return whole, unplayed


def _bonuses(entry: Passive, raw: Raw, unplayed: list[str]) -> Iterator[Raw]:
    played = {target for modifier in entry.modifiers if modifier.add for target in modifier.on}
    for tag, (targets, words) in _BONUSES.items():
        if not raw.get(tag) or played.intersection(targets) or re.search(words, entry.text, re.I):
            continue
        if bonus := _number(raw[tag]):
            yield {"on": targets, "add": bonus, **_only_with(tag, entry, raw)}
        else:
            unplayed.append(quoted(tag))


def _only_with(tag: str, entry: Passive, raw: Raw) -> Raw:
    if tag == "bonusSpellAttack":
        return {"when": {"spell": True}}
    if not tag.startswith("bonusWeapon"):
        return {}
    base = prose(raw.get("baseItem")).partition("|")[0].strip()[:MAX_NAME]
    return {"when": {"action": [entry.name, base] if base else entry.name}}


def _defences(entry: Passive, raw: Raw, unplayed: list[str]) -> Iterator[Raw]:
    for tag, (target, grant, known) in _DEFENCES.items():
        if not raw.get(tag) or re.search(grant[:5], entry.text, re.I):
            continue
        names = as_list(raw[tag])
        # A potion's lasts for a while, and only its text could say how long.
        if all(name in known for name in names) and not (
            isinstance(entry, Item) and entry.consumed
        ):
            yield {"on": target, "grant": grant, "of": list(dict.fromkeys(names))}
        else:
            unplayed.append(f"unusual {grant}")
