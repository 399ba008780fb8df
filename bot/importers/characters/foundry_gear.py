"""Armour class and attacks, from a Foundry actor's items."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.found import (
    ATTACKS,
    FIELDS,
    FORMULAS,
    MOST_DAMAGE_PARTS,
    MOST_WEAPONS,
    Found,
    FoundArmour,
    FoundWeapon,
)
from bot.importers.characters.foundry_file import (
    ABILITIES,
    Activity,
    Actor,
    DamagePart,
    Item,
    ItemData,
)
from bot.importers.characters.foundry_workings import Entry, Workings, feet
from bot.importers.characters.matching import feature_key, unbracketed, weapon_key
from bot.importers.characters.shapes import leaves, unread
from rules.characters.weapons import UNARMED_STRIKE
from rules.model import Ability, Armor, Damage, modifier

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
    "ver": "versatile",
    "sil": "silvered",
    "ada": "adamantine",
}
# Those of a weapon's unread fields that bear on no roll of ours.
_HARMLESS = re.compile(
    r"(description|source|price|weight|quantity|identified|unidentified|container|crew|crewed|hp"
    r"|activation|duration|target|uses|consume|ammunition|chatFlavor|cover|mastery|speed|armor"
    r"|damage\.value|save\.scaling|type|attributes|summons|enchantment)(\..*)?"
    r"|.*\._deprecated"
)
# What an activity can change about its weapon's rolls, beyond what is read.
_ODD_ROLLS = re.compile(
    r"activities\.[^.]+\.(attack\.(?!ability|bonus|flat|type).*|damage\.critical\.bonus"
    r"|range\.override)"
)
# A feature's dice, which players add to a weapon by hand.
_SCALED = re.compile(r"@scale\.[\w-]+\.([\w-]+?)(-damage)?(?![\w-])")


def read_armour(actor: Actor, workings: Workings, found: Found) -> None:
    worn = [item for item in actor.items_of("equipment") if item.system.equipped]
    suit = next((item for item in worn if item.system.category in _SUITS), None)
    shield = next((item for item in worn if item.system.category == "shield"), None)
    dexterity = modifier(found.scores[Ability.DEX])
    if suit:
        data = suit.system
        noisy = "stealthDisadvantage" in data.properties if data.properties else data.noisy
        found.armour = FoundArmour(data.base_item or suit.name, _SUITS[data.category], noisy)
        if found.armour.kind is Armor.HEAVY:
            dexterity = 0
        elif data.most_dexterity is not None:
            dexterity = min(dexterity, data.most_dexterity)
    found.shield = shield is not None
    totals = workings.entries("attributes.ac.value")  # the oldest files have nothing else
    saved = int(workings.applied(entry for entry in totals if not entry.source))
    changes = [entry for entry in totals if entry.source]
    flat = workings.total("attributes.ac.flat") or saved
    way, custom = (workings.word(f"attributes.ac.{field}") for field in ("calc", "formula"))
    bonus, least = (workings.total(f"attributes.ac.{field}") for field in ("bonus", "min"))
    if flat and way in ("flat", ""):
        found.ac = int(workings.applied(changes, flat))
        return
    cover = suit or next((item for item in worn if item.system.category == "natural"), None)
    armour = _protection(cover, workings) if cover else 10
    parts = {"armor": armour, "base": armour, "dex": dexterity, "flat": flat}
    workings.references |= {f"attributes.ac.{name}": part for name, part in parts.items()}
    formula = custom if way == "custom" else _AC_FORMULAS.get(way, way)
    base = workings.number(formula, "AC") or armour + dexterity
    carried = _protection(shield, workings) if shield else 0
    found.ac = int(workings.applied(changes, max(least, base + carried + bonus)))
    if saved not in (0, found.ac):
        found.doubt(f"AC works out at {found.ac}, but the file also holds a total of {saved}")


def _protection(item: Item, workings: Workings) -> int:
    return workings.number(item.system.armour_class, item.name) + _magic(item, workings)


def _magic(item: Item, workings: Workings) -> int:
    return 0 if item.is_dormant else workings.number(item.system.magical_bonus, item.name)


def read_weapons(actor: Actor, workings: Workings, found: Found) -> None:
    named = workings.words("traits.weaponProf.value") + workings.words("traits.weaponProf.custom")
    found.masteries = workings.words("traits.weaponProf.mastery.value")
    training = set(map(weapon_key, named))
    melee, ranged = _bonuses("mwak", workings), _bonuses("rwak", workings)
    weapons = sorted(actor.items_of("weapon"), key=lambda item: not item.system.equipped)
    found.note(ATTACKS, *(item.name for item in weapons[MOST_WEAPONS:]))
    for item in weapons[:MOST_WEAPONS]:
        attacks = [each for each in item.system.activities if each.type == "attack"]
        weapon = _weapon(item, next(iter(attacks), Activity()), training, workings)
        to_hit, damage = ranged if weapon.ranged else melee
        extra = (*weapon.extra_damage, *damage)
        found.weapons.append(replace(weapon, to_hit=weapon.to_hit + to_hit, extra_damage=extra))
        _note_the_rest(item, attacks[:1], found)


def _note_the_rest(item: Item, read: list[Activity], found: Found) -> None:
    for other in item.system.activities:
        # An unarmed strike's saves are the grapple and the shove, which everyone has.
        shove = other.type == "save" and item.name == UNARMED_STRIKE
        if item.is_magic and other.type != "attack":
            continue  # it is its entry's
        if other not in read and (other.parts or (other.type in ("attack", "save") and not shove)):
            found.note(ATTACKS, f"{item.name} ({other.name or other.type})")
    keys = [key for key in unread(ItemData, item.raw_system) if not _HARMLESS.fullmatch(key)]
    keys += [odd[1] for key in leaves(item.raw_system) if (odd := _ODD_ROLLS.fullmatch(key))]
    found.note(FIELDS, *(f"{item.name} ({key.replace('.', ' ')})" for key in keys))


def _bonuses(kind: str, workings: Workings) -> tuple[int, list[Damage]]:
    """What the actor adds to the attack and damage rolls of every melee, or ranged, weapon."""
    to_hit, damage = (workings.entries(f"bonuses.{kind}.{roll}") for roll in ("attack", "damage"))
    if kind == "rwak":
        to_hit = workings.without("Archery", ["2"], to_hit)
    else:
        damage = workings.without("Dueling", ["2"], damage)
        damage = workings.without("Improved Divine Smite", ["1d8[radiant]", "1d8"], damage)
    parts = []
    for entry in damage:
        if (more := _damage(str(entry.value), "", workings)) is None:
            workings.found.note(FORMULAS, f"{entry.source or 'Weapon damage'} ({entry.value})")
        parts += more or []
    return int(workings.applied(to_hit)), parts


def _weapon(item: Item, attack: Activity, training: set[str], workings: Workings) -> FoundWeapon:
    data = item.system
    ranged = data.category.endswith("R") or (not data.category and data.action_type == "rwak")
    flies = ranged or "thr" in data.properties
    bonus = [Entry(attack.bonus or data.attack_bonus)]
    if ranged and "mgc" not in data.properties and "+" not in item.name:
        bonus = workings.without("Archery", ["2"], bonus)
    to_hit, magic = workings.number(bonus[0].value, item.name), _magic(item, workings)
    parts = _weapon_damage(item, attack, workings)
    first, *others = [part for part in parts if part.dice != formulas.MODIFIER] or [Damage("")]
    properties = {_PROPERTIES[key] for key in data.properties if key in _PROPERTIES}
    if feet(workings.number(data.reach, item.name), data.units) >= 10:
        properties.add("reach")
    weapon = FoundWeapon(
        name=item.name,
        kind=data.base_item,
        dice=first.dice,
        two_handed_dice=_two_handed_dice(data),
        damage_type=first.type,
        ranged=ranged,
        range=feet(workings.value(data.range) or 0, data.units) if flies else 0,
        long_range=feet(workings.value(data.long_range) or 0, data.units) if flies else 0,
        properties=frozenset(properties),
        proficient=_is_proficient(item, training),
        modifiers=sum(part.dice == formulas.MODIFIER for part in parts),
        to_hit=to_hit + magic,
        fixed_to_hit=to_hit if attack.flat or data.flat else None,
        extra_damage=(*([Damage(str(magic))] if magic else []), *others),
        magical=bool(magic) or "mgc" in data.properties,
    )
    return _with_ability(weapon, attack.ability or data.ability, workings)


def _two_handed_dice(data: ItemData) -> str:
    written = data.versatile if isinstance(data.versatile, str) else _formula(data.versatile)[0]
    return dice[0] if (dice := re.match(r"\d+d\d+", written)) else ""


def _is_proficient(item: Item, training: set[str]) -> bool | None:
    data = item.system
    if data.proficient is not None:
        return data.proficient >= 1
    names = (data.category[:3], data.base_item, unbracketed(item.name))
    return data.category == "natural" or not training.isdisjoint(map(weapon_key, names)) or None


def _with_ability(weapon: FoundWeapon, key: str, workings: Workings) -> FoundWeapon:
    if key == "none":
        strength = modifier(workings.found.scores[Ability.STR])
        return replace(weapon, ability=Ability.STR, to_hit=weapon.to_hit - strength, modifiers=0)
    named = workings.word("attributes.spellcasting") if key == "spellcasting" else key
    if key and named not in ABILITIES:
        workings.found.note(FIELDS, f"{weapon.name} (attacks with {key})")
    return replace(weapon, ability=ABILITIES.get(named))


def _weapon_damage(item: Item, attack: Activity, workings: Workings) -> list[Damage]:
    """Nothing, if any part of it cannot be worked out."""
    parts = []
    for count, (formula, kind) in enumerate(_formulas(item, attack)):
        if count > MOST_DAMAGE_PARTS or (more := _damage(formula, kind, workings)) is None:
            return []
        parts += more
    return parts


def _formulas(item: Item, attack: Activity) -> Iterator[tuple[str, str]]:
    """Old files list formulas. New ones have a base, to which the ability's modifier is added."""
    data = item.system
    if data.base is None and not attack.parts:
        for formula, kind, *_ in ([*part, "", ""] for part in data.parts):
            yield formula or "", kind or ""
    elif data.base and attack.includes_base:
        formula, kind = _formula(data.base)
        rolled = re.search(r"d\d|@scale", formula) and not re.search(r"@mod\b", formula)
        yield (f"{formula} + {formulas.MODIFIER}" if rolled else formula), kind
    yield from (_formula(part) for part in attack.parts if not (part.base and data.base))


def _formula(part: DamagePart) -> tuple[str, str]:
    dice = f"{part.number or 1}d{part.denomination}" if part.denomination else ""
    formula = part.formula if part.is_custom else f"{dice} + {part.bonus}"
    return formula, next(iter(part.types), "")


def _damage(formula: str, kind: str, workings: Workings) -> list[Damage] | None:
    if len(formula) > formulas.LONGEST:
        return None
    kept = []
    for term in formulas.terms(formula):
        scaled = _SCALED.search(term)
        if scaled and scaled[1] != "martial-arts" and feature_key(scaled[1]) in workings.played:
            feature = scaled[1].replace("-", " ").title()
            workings.found.doubt(f"{feature} is left out of weapons' damage: the bot adds it")
        else:
            kept.append(term)
    return formulas.damage(" + ".join(kept), kind, workings.references)
