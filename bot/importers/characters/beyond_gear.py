"""Armour class and attacks, from a D&D Beyond file's inventory."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.importers.characters.beyond_file import Character, CustomAction, Item, ItemKind, Modifier
from bot.importers.characters.beyond_modifiers import ABILITIES, Modifiers
from bot.importers.characters.found import (
    ATTACKS,
    MOST_WEAPONS,
    Found,
    FoundArmour,
    FoundWeapon,
)
from bot.importers.characters.matching import weapon_key
from rules.model import DAMAGE_TYPES, Ability, Armor, Damage
from rules.names import fold

_ARMOUR_KINDS = {1: Armor.LIGHT, 2: Armor.MEDIUM, 3: Armor.HEAVY}
_SHIELD = 4
_DEXTERITY = 2
_DAMAGE_TYPES = (
    *("", "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire"),
    *("lightning", "thunder", "poison", "psychic", "radiant", "force"),
)
DAMAGE_IDS = dict(enumerate(_DAMAGE_TYPES))
# What a customisation's typeId means.
_AC_OVERRIDE, _AC_MAGIC, _AC_OTHER, _AC_BASE = 1, 2, 3, 4
_DAMAGE_BONUS, _TO_HIT_BONUS, _TO_HIT_OVERRIDE, _PACT_WEAPON, _HEX_WEAPON = 10, 12, 13, 28, 29
_WEAPON_TRAINING, _PROFICIENT = 33, 3
_ONE_WEAPON, _A_CATEGORY = "1782728300", "660121713"  # what that training is in
_METALS = {20: "silvered", 21: "adamantine"}
_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons", 3: "firearms"}


def read_armour(file: Character, modifiers: Modifiers, found: Found) -> None:
    worn = [item.definition for item in file.inventory if item.equipped]
    shields = [item.armor_class for item in worn if item.armor_type_id == _SHIELD]
    suits = [item for item in worn if item.armor_type_id in _ARMOUR_KINDS]
    # These bonuses' restrictions only repeat what their subjects say.
    armoured = modifiers.bonus("armored-armor-class", restricted=True)
    limit = max([2, *modifiers.worths("set", "ac-max-dex-armored-modifier", restricted=True)])
    base = _unarmoured(modifiers, shield=bool(shields))
    excused = modifiers.take("ignore", "heavy-armor-speed-reduction", restricted=True)
    if suits:
        dexterity = modifiers.ability_modifier(_DEXTERITY)
        best = max(suits, key=lambda suit: _armoured(suit, dexterity, limit))
        found.armour = FoundArmour(
            best.base_armor_name or best.name, _ARMOUR_KINDS[best.armor_type_id]
        )
        base = _armoured(best, dexterity, limit) + armoured
        if best.strength_requirement > found.scores[Ability.STR] and not excused:
            found.speed -= 10
    found.shield = bool(shields)
    bonus = modifiers.bonus("armor-class")
    bonus += sum(modifiers.typed(kind) or 0 for kind in (_AC_MAGIC, _AC_OTHER))
    worked_out = (modifiers.typed(_AC_BASE) or base) + max(shields, default=0) + bonus
    found.ac = modifiers.typed(_AC_OVERRIDE) or worked_out


def _armoured(suit: ItemKind, dexterity: int, limit: int) -> int:
    allowed = {Armor.LIGHT: dexterity, Armor.MEDIUM: min(dexterity, limit), Armor.HEAVY: 0}
    return suit.armor_class + allowed[_ARMOUR_KINDS[suit.armor_type_id]]


def _unarmoured(modifiers: Modifiers, shield: bool) -> int:
    dexterity = modifiers.ability_modifier(_DEXTERITY)
    if modifiers.take("ignore", "unarmored-dex-ac-bonus", restricted=True):
        dexterity = 0
    dexterity = min([dexterity, *modifiers.worths("set", "ac-max-dex-modifier")])
    ways = [10 + dexterity, *modifiers.worths("set", "minimum-base-armor", restricted=True)]
    for defence in modifiers.take("set", "unarmored-armor-class", restricted=True):
        if not (shield and defence.from_class and fold(defence.from_class.name) == "monk"):
            ways.append(10 + dexterity + modifiers.worth(defence.modifier))
    bonus = modifiers.bonus("unarmored-armor-class", restricted=True)
    return max(ways) + (0 if shield else bonus)


def read_weapons(file: Character, modifiers: Modifiers, found: Found) -> Iterator[FoundWeapon]:
    trained = {
        weapon_key(h.modifier.sub_type) for h in modifiers.all if h.modifier.type == "proficiency"
    }
    trained |= {weapon_key(each.name) for each in file.custom_proficiencies}
    to_hit = {
        ranged: modifiers.bonus("weapon-attacks", f"{reach}-attacks", f"{reach}-weapon-attacks")
        for ranged, reach in ((False, "melee"), (True, "ranged"))
    }
    weapons = [item for item in file.inventory if item.definition.filter_type == "Weapon"]
    weapons.sort(key=lambda item: not item.equipped)
    found.note(ATTACKS, *(item.definition.name for item in weapons[MOST_WEAPONS:]))
    for item in weapons[:MOST_WEAPONS]:
        weapon = _weapon(item, modifiers, trained)
        yield replace(weapon, to_hit=weapon.to_hit + to_hit[weapon.ranged])
    for action in file.custom_actions:
        if action.stat_id and not action.save_stat_id and action.dice_count:
            yield _custom_attack(action, ABILITIES[action.stat_id])


def is_weapons_own(power: Modifier) -> bool:
    """Whether a weapon's power is counted in that weapon's attack."""
    extra = power.type == "damage" and power.sub_type in (*DAMAGE_TYPES, "additional")
    magic = (power.type, power.sub_type) == ("bonus", "magic")
    return magic or (extra and not power.restriction.strip() and not power.lasts)


def _weapon(item: Item, modifiers: Modifiers, trained: set[str]) -> FoundWeapon:
    kind = item.definition
    properties = {entry.name.lower() for entry in kind.properties}
    properties |= {metal for key, metal in _METALS.items() if modifiers.typed(key, item.id)}
    flies = kind.attack_type == 2 or "thrown" in properties
    powers = list(filter(is_weapons_own, item.powers))
    magic = sum(m.value for m in powers if m.type == "bonus")
    bonus = magic + (modifiers.typed(_DAMAGE_BONUS, item.id) or 0)
    bonus += sum(modifiers.worths("damage", "-".join(re.findall(r"\w+", kind.type.lower()))))
    extra = [Damage(str(bonus))] if bonus else []
    extra += [
        Damage(m.dice.dice_string or str(modifiers.worth(m)), m.sub_type)
        for m in powers
        if m.type == "damage"
    ]
    pact = bool(modifiers.typed(_PACT_WEAPON, item.id))
    return FoundWeapon(
        name=kind.name,
        kind=kind.type,
        dice=kind.damage.dice_string or str(kind.fixed_damage or ""),
        damage_type=kind.damage_type.lower(),
        ranged=kind.attack_type == 2,
        range=kind.range if flies else 0,
        long_range=kind.long_range if flies else 0,
        properties=frozenset(properties),
        proficient=pact or _is_proficient(item, modifiers, trained),
        ability=Ability.CHA if modifiers.typed(_HEX_WEAPON, item.id) else None,
        to_hit=magic + (modifiers.typed(_TO_HIT_BONUS, item.id) or 0),
        fixed_to_hit=modifiers.typed(_TO_HIT_OVERRIDE, item.id),
        extra_damage=tuple(extra),
        magical=kind.magic or pact,
    )


def _is_proficient(item: Item, modifiers: Modifiers, trained: set[str]) -> bool | None:
    kind = item.definition
    for about, of_kind in ((kind.base_item_id, _ONE_WEAPON), (str(kind.category_id), _A_CATEGORY)):
        if typed := modifiers.typed(_WEAPON_TRAINING, about, of_kind):
            return typed >= _PROFICIENT
    names = (_CATEGORIES.get(kind.category_id, ""), kind.type, kind.name)
    itself = any((m.type, m.sub_type) == ("proficiency", "self") for m in item.powers)
    return itself or not trained.isdisjoint(map(weapon_key, filter(None, names))) or None


def _custom_attack(action: CustomAction, ability: Ability) -> FoundWeapon:
    bonus = action.fixed_value + action.damage_bonus
    ranged = action.range > 10
    return FoundWeapon(
        name=action.name,
        dice=f"{action.dice_count}d{action.dice_type}",
        damage_type=DAMAGE_IDS.get(action.damage_type_id, ""),
        ranged=ranged,
        range=action.range if ranged else 0,
        long_range=action.long_range if ranged else 0,
        properties=frozenset({"reach"} if action.range == 10 else ()),
        proficient=action.is_proficient,
        ability=ability,
        to_hit=action.to_hit_bonus,
        fixed_to_hit=action.fixed_to_hit,
        extra_damage=(Damage(str(bonus)),) if bonus else (),
    )
