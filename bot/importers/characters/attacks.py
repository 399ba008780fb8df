"""Turning the weapons found in a file into a build's weapons and attacks."""

import re
from dataclasses import replace

from bot.importers.characters.found import Found, FoundWeapon
from rules import content
from rules.characters import Attack, Build, checked, sheet_of
from rules.characters.checking import MAX_ENTRIES
from rules.characters.weapons import UNARMED_STRIKE
from rules.model import DAMAGE_TYPES, Ability, HouseRules, Sheet, Tag
from rules.names import MAX_NAME, fold
from rules.refusals import Refusal

# Foundry's way of listing a weapon once for each use. One of ours serves for all of them.
_USE = re.compile(r" \((melee|thrown|ranged|off[- ]?hand)\)$", re.IGNORECASE)


def armed(build: Build, found: Found) -> Build:
    """A plain SRD weapon is left to the rules, so that it keeps up as the character advances."""
    every_weapon = sheet_of(replace(build, weapons=tuple(content.weapons())), HouseRules())
    usual = {action.name: action.attack_bonus or 0 for action in every_weapon.actions}
    weapons: dict[str, None] = {}
    attacks: dict[str, Attack] = {}
    for weapon in found.weapons:
        attack = _attack(weapon, every_weapon)
        plain = _plain_twin(weapon)
        if plain and usual[plain] >= attack.bonus:
            weapons[plain] = None
        elif fold(attack.name) in attacks or _is_bare_fist(weapon):
            continue
        elif len(attacks) < MAX_ENTRIES and weapon.dice and _is_sound(attack, build):
            attacks[fold(attack.name)] = attack
        else:
            found.left_out["Attacks"].append(weapon.name)
    return replace(build, weapons=tuple(weapons), attacks=tuple(attacks.values()))


def _is_bare_fist(weapon: FoundWeapon) -> bool:
    return fold(weapon.name) == fold(UNARMED_STRIKE) and "d" not in weapon.dice


def _is_sound(attack: Attack, build: Build) -> bool:
    try:
        checked(Build(build.name, build.classes, attacks=(attack,)))
    except Refusal:
        return False
    return True


def _plain_twin(weapon: FoundWeapon) -> str:
    """The name of the SRD's weapon that this one is in every way, if there is one."""
    words = sorted(re.findall(r"\w+", _USE.sub("", weapon.name).lower()))
    special = weapon.magical or weapon.to_hit or weapon.extra_damage or weapon.ability
    if special or weapon.fixed_to_hit is not None:
        return ""
    twins = (
        name
        for name, twin in content.weapons().items()
        if sorted(name.lower().split()) == words and twin.dice == weapon.dice
    )
    return next(twins, "")


def _attack(weapon: FoundWeapon, sheet: Sheet) -> Attack:
    ability = weapon.ability or _usual_ability(weapon, sheet)
    to_hit = sheet.modifier(ability) + sheet.proficiency * weapon.proficient + weapon.to_hit
    if weapon.ranged and "archery" in sheet.features:
        to_hit += 2
    tags = {tag for tag in Tag if tag in weapon.properties}
    tags |= {Tag.STRENGTH} if ability is Ability.STR else set()
    tags |= {Tag.MAGICAL} if weapon.magical else set()
    return Attack(
        name=weapon.name[:MAX_NAME],
        bonus=to_hit if weapon.fixed_to_hit is None else weapon.fixed_to_hit,
        damage=_damage(weapon, sheet.modifier(ability), sheet),
        range=weapon.range or (5 if weapon.ranged else 0),
        long_range=weapon.long_range,
        reach=10 if "reach" in weapon.properties else 0,
        type=weapon.damage_type if weapon.damage_type in DAMAGE_TYPES else "",
        tags=frozenset(tags | ({Tag.MONK} if _is_monks(weapon, sheet) else set())),
    )


def _is_monks(weapon: FoundWeapon, sheet: Sheet) -> bool:
    kinds = {fold(name) for name, kind in content.weapons().items() if "monk" in kind.properties}
    suitable = not {*kinds, fold(UNARMED_STRIKE)}.isdisjoint(map(fold, (weapon.kind, weapon.name)))
    return suitable and "martial arts" in sheet.features


def _usual_ability(weapon: FoundWeapon, sheet: Sheet) -> Ability:
    if "finesse" in weapon.properties or _is_monks(weapon, sheet):
        return max((Ability.STR, Ability.DEX), key=sheet.modifier)
    return Ability.DEX if weapon.ranged else Ability.STR


def _damage(weapon: FoundWeapon, modifier: int, sheet: Sheet) -> str:
    dice, flat = weapon.dice, modifier * weapon.adds_modifier
    two_handed = "two-handed" in weapon.properties
    if not weapon.ranged and two_handed and "great weapon fighting" in sheet.features:
        dice = re.sub(r"^\d+d\d+\b", r"\g<0>ro<3", dice)
    elif not (weapon.ranged or two_handed) and weapon.adds_modifier and "dueling" in sheet.features:
        flat += 2
    others = ""
    for extra in weapon.extra_damage:
        if extra.type in DAMAGE_TYPES and extra.type != weapon.damage_type:
            others += f"+{extra.dice}[{extra.type}]"
        elif re.fullmatch(r"-?[0-9]+", extra.dice):
            flat += int(extra.dice)
        else:
            dice += f"+{extra.dice}"
    # A label on a plain number reaches back to the dice before it, unless those have their own.
    label = f"[{weapon.damage_type}]" if others and weapon.damage_type in DAMAGE_TYPES else ""
    return dice + (f"{flat:+}" if flat else "") + label + others
