"""Armour class and attacks, from a D&D Beyond file's inventory."""

from collections.abc import Iterator

from bot.importers.characters.beyond_file import Character, CustomAction, Item, ItemKind
from bot.importers.characters.beyond_modifiers import ABILITIES, Modifiers, typed_over
from bot.importers.characters.found import Found, FoundArmour, FoundWeapon
from rules.model import DAMAGE_TYPES, Ability, Armor, Damage
from rules.names import fold

_ARMOUR_KINDS = {1: Armor.LIGHT, 2: Armor.MEDIUM, 3: Armor.HEAVY}
_SHIELD = 4
_DEXTERITY = 2
_DAMAGE_TYPES = (
    *("", "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire"),
    *("lightning", "thunder", "poison", "psychic", "radiant", "force"),
)
# What a customisation's typeId means.
_AC_OVERRIDE, _AC_MAGIC, _AC_OTHER, _AC_BASE = 1, 2, 3, 4
_DAMAGE_BONUS, _TO_HIT_BONUS, _TO_HIT_OVERRIDE, _PACT_WEAPON, _HEX_WEAPON = 10, 12, 13, 28, 29


def read_armour(file: Character, modifiers: Modifiers, found: Found) -> None:
    worn = [item.definition for item in file.inventory if item.equipped]
    shields = [item.armor_class for item in worn if item.armor_type_id == _SHIELD]
    suits = [item for item in worn if item.armor_type_id in _ARMOUR_KINDS]
    if suits:
        best = max(suits, key=lambda suit: _armoured(suit, modifiers))
        found.armour = FoundArmour(
            best.base_armor_name or best.name, _ARMOUR_KINDS[best.armor_type_id]
        )
        base = _armoured(best, modifiers)
    else:
        base = _unarmoured(modifiers, shield=bool(shields))
    found.shield = bool(shields)
    typed_bonuses = sum(typed_over(file, kind) or 0 for kind in (_AC_MAGIC, _AC_OTHER))
    found.ac = typed_over(file, _AC_OVERRIDE) or (
        (typed_over(file, _AC_BASE) or base)
        + max(shields, default=0)
        + modifiers.bonus("armor-class")
        + typed_bonuses
    )


def _armoured(suit: ItemKind, modifiers: Modifiers) -> int:
    dexterity = modifiers.ability_modifier(_DEXTERITY)
    raised_limits = [m.value for m in modifiers.of("set", "ac-max-dex-armored-modifier")]
    allowed = {
        Armor.LIGHT: dexterity,
        Armor.MEDIUM: min(dexterity, max([2, *raised_limits])),
        Armor.HEAVY: 0,
    }[_ARMOUR_KINDS[suit.armor_type_id]]
    return suit.armor_class + allowed + _total(modifiers, "armored-armor-class")


def _unarmoured(modifiers: Modifiers, shield: bool) -> int:
    dexterity = modifiers.ability_modifier(_DEXTERITY)
    if modifiers.of("ignore", "unarmored-dex-ac-bonus"):
        dexterity = 0
    ways = [10 + dexterity, *(m.value for m in modifiers.of("set", "minimum-base-armor"))]
    for defence in modifiers.of("set", "unarmored-armor-class"):
        held = modifiers.granting_class(defence)
        if not (shield and held and fold(held.name) == "monk"):
            ways.append(10 + dexterity + modifiers.worth(defence))
    return max(ways) + (0 if shield else _total(modifiers, "unarmored-armor-class"))


def _total(modifiers: Modifiers, subject: str) -> int:
    """A bonus whose restriction only repeats what its subject says."""
    return sum(map(modifiers.worth, modifiers.of("bonus", subject)))


def read_weapons(file: Character, modifiers: Modifiers) -> Iterator[FoundWeapon]:
    trained = set(map(fold, modifiers.subjects("proficiency")))
    for item in sorted(file.inventory, key=lambda item: not item.equipped):
        if item.definition.filter_type == "Weapon":
            yield _weapon(item, file, trained)
    for action in file.custom_actions:
        if action.stat_id and not action.save_stat_id and action.dice_count:
            yield _custom_attack(action, ABILITIES[action.stat_id])


def _weapon(item: Item, file: Character, trained: set[str]) -> FoundWeapon:
    kind = item.definition
    properties = frozenset(entry.name.lower() for entry in kind.properties)
    flies = kind.attack_type == 2 or "thrown" in properties
    magic = sum(m.value for m in item.powers if (m.type, m.sub_type) == ("bonus", "magic"))
    bonus = magic + (typed_over(file, _DAMAGE_BONUS, item.id) or 0)
    extra = [Damage(str(bonus))] if bonus else []
    extra += [
        Damage(m.dice.dice_string or str(m.value), m.sub_type)
        for m in item.powers
        if m.type == "damage" and m.sub_type in DAMAGE_TYPES and not m.restriction.strip()
    ]
    category = "martialweapons" if kind.category_id == 2 else "simpleweapons"
    pact = bool(typed_over(file, _PACT_WEAPON, item.id))
    return FoundWeapon(
        name=kind.name,
        kind=kind.type,
        dice=kind.damage.dice_string or str(kind.fixed_damage or ""),
        damage_type=kind.damage_type.lower(),
        ranged=kind.attack_type == 2,
        range=kind.range if flies else 0,
        long_range=kind.long_range if flies else 0,
        properties=properties,
        proficient=pact or not trained.isdisjoint({category, fold(kind.type)}),
        ability=Ability.CHA if typed_over(file, _HEX_WEAPON, item.id) else None,
        to_hit=magic + (typed_over(file, _TO_HIT_BONUS, item.id) or 0),
        fixed_to_hit=typed_over(file, _TO_HIT_OVERRIDE, item.id),
        extra_damage=tuple(extra),
        magical=kind.magic or pact,
    )


def _custom_attack(action: CustomAction, ability: Ability) -> FoundWeapon:
    bonus = action.fixed_value + action.damage_bonus
    ranged = action.range > 10
    return FoundWeapon(
        name=action.name,
        dice=f"{action.dice_count}d{action.dice_type}",
        damage_type=dict(enumerate(_DAMAGE_TYPES)).get(action.damage_type_id, ""),
        ranged=ranged,
        range=action.range if ranged else 0,
        long_range=action.long_range if ranged else 0,
        properties=frozenset({"reach"} if action.range == 10 else ()),
        proficient=action.is_proficient,
        ability=ability,
        to_hit=action.to_hit_bonus,
        extra_damage=(Damage(str(bonus)),) if bonus else (),
    )
