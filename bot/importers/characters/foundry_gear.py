"""Armour class and attacks, from a Foundry actor's items."""

import re

from bot.importers.characters.found import Found, FoundArmour, FoundWeapon
from bot.importers.characters.foundry_effects import Workings
from bot.importers.characters.foundry_file import Activity, Actor, DamagePart, Item
from rules.model import Ability, Armor, Damage

ABILITIES = {ability[:3].lower(): ability for ability in Ability}
_SUITS = {"light": Armor.LIGHT, "medium": Armor.MEDIUM, "heavy": Armor.HEAVY}
_AC_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "natural": "@attributes.ac.flat",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_PROPERTIES = {
    "fin": "finesse",
    "hvy": "heavy",
    "lgt": "light",
    "rch": "reach",
    "thr": "thrown",
    "two": "two-handed",
}
_MODIFIER = re.compile(r"\+?\s*@mod\b")


def read_armour(actor: Actor, workings: Workings, found: Found) -> None:
    worn = [item for item in actor.items if item.type == "equipment" and item.system.equipped]
    suit = next((item for item in worn if item.system.category in _SUITS), None)
    shield = next((item for item in worn if item.system.category == "shield"), None)
    dexterity = workings.references["abilities.dex.mod"]
    if suit:
        found.armour = FoundArmour(suit.system.base_item or suit.name, _SUITS[suit.system.category])
        if found.armour.kind is Armor.HEAVY:
            dexterity = 0
        elif suit.system.most_dexterity is not None:
            dexterity = min(dexterity, suit.system.most_dexterity)
    found.shield = shield is not None
    flat = workings.changed("attributes.ac.flat", actor.system.ac_flat)
    way = [actor.system.ac_way, *workings.words("attributes.ac.calc")][-1]
    if flat and way in ("flat", ""):  # the oldest files have only a total
        found.ac = flat
        return
    armour = _protection(suit, workings) if suit else 10
    parts = {"armor": armour, "base": armour, "dex": dexterity, "flat": flat}
    workings.references |= {f"attributes.ac.{name}": part for name, part in parts.items()}
    custom = [actor.system.ac_formula, *workings.words("attributes.ac.formula")][-1]
    formula = custom if way == "custom" else _AC_FORMULAS.get(way, "")
    base = workings.number(formula) or armour + dexterity
    carried = _protection(shield, workings) if shield else 0
    found.ac = base + carried + workings.changed("attributes.ac.bonus", 0)


def _protection(item: Item, workings: Workings) -> int:
    return item.system.armour_class + _magic(item, workings)


def _magic(item: Item, workings: Workings) -> int:
    return 0 if item.is_dormant else workings.number(item.system.magical_bonus)


def read_weapon(item: Item, training: set[str], workings: Workings) -> FoundWeapon:
    data = item.system
    attack = next((a for a in data.activities if a.type == "attack"), Activity())
    magic = _magic(item, workings)
    to_hit = workings.number(attack.bonus or data.attack_bonus)
    first, *others = _damage(item, attack) or [Damage("")]
    ranged = data.category.endswith("R")
    flies = ranged or "thr" in data.properties
    trained = data.category == "natural" or not training.isdisjoint(
        {data.category[:3], data.base_item}
    )
    return FoundWeapon(
        name=item.name,
        kind=data.base_item,
        dice=workings.expanded(_MODIFIER.sub("", first.dice)),
        damage_type=first.type,
        ranged=ranged,
        range=workings.number(data.range) if flies else 0,
        long_range=workings.number(data.long_range) if flies else 0,
        properties=frozenset(_PROPERTIES[key] for key in data.properties if key in _PROPERTIES),
        proficient=trained if data.proficient is None else data.proficient >= 1,
        ability=ABILITIES.get(attack.ability or data.ability),
        adds_modifier=bool(_MODIFIER.search(first.dice)),
        to_hit=to_hit + magic,
        fixed_to_hit=to_hit if attack.flat or data.flat else None,
        extra_damage=(
            *([Damage(str(magic))] if magic else []),
            *(Damage(workings.expanded(part.dice), part.type) for part in others),
        ),
        magical=bool(magic) or "mgc" in data.properties,
    )


def _damage(item: Item, attack: Activity) -> list[Damage]:
    """Old files list formulas. New ones have a base, to which the ability's modifier is added."""
    if item.system.base is None:
        pairs = ([*part, "", ""] for part in item.system.parts)
        return [Damage(formula, kind or "") for formula, kind, *_ in pairs if formula]
    base, *others = map(_part, (item.system.base, *attack.parts))
    if "d" in base.dice and not _MODIFIER.search(base.dice):
        base = Damage(f"{base.dice} + @mod", base.type)
    return [part for part in (base, *others) if part.dice]


def _part(part: DamagePart) -> Damage:
    dice = f"{part.number or 1}d{part.denomination}" if part.denomination else ""
    built = " + ".join(filter(None, (dice, part.bonus.lstrip("+ "))))
    return Damage(part.formula if part.is_custom else built, next(iter(part.types), ""))
