"""Turning the weapons found in a file into a build's weapons and attacks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.importers.characters.found import ATTACKS, MOST_DAMAGE_PARTS, Found, FoundWeapon
from bot.importers.characters.matching import srd_weapon, unbracketed
from rules import content
from rules.characters import Attack, Build, checked, sheet_of
from rules.characters.checking import MAX_ENTRIES
from rules.characters.hero import hero_of, holding
from rules.characters.progression import benefits_of
from rules.characters.weapons import UNARMED_STRIKE, Knack, is_trained, knack, mastered
from rules.content.amounts import basis_of
from rules.model import DAMAGE_TYPES, Ability, HouseRules, Sheet, Tag
from rules.names import MAX_NAME, fold
from rules.packs import built_in
from rules.refusals import Refusal
from rules.terms import Edition

# Foundry's way of listing a weapon once for each use. One of ours serves for all of them.
_USE = re.compile(r" \((melee|thrown|ranged|off[- ]?hand)\)$", re.IGNORECASE)


def armed(build: Build, found: Found, rules: HouseRules) -> Build:
    """A plain SRD weapon is left to the rules, so that it keeps up as the character advances."""
    edition = rules.edition
    sheet = sheet_of(replace(build, weapons=tuple(content.weapons(edition))), rules)
    weapons: dict[str, None] = {}
    attacks: dict[str, Attack] = {}
    for weapon in (_completed(each, build, sheet, edition) for each in found.weapons):
        if len(weapon.extra_damage) > MOST_DAMAGE_PARTS:
            found.note(ATTACKS, weapon.name)
            continue
        if plain := _plain_twin(weapon, sheet, edition):
            weapons[plain] = None
            continue
        for grip in _grips(weapon, sheet):
            attack = _attack(grip, sheet)
            if fold(attack.name) in attacks:
                if attacks[fold(attack.name)] != attack:
                    found.note(ATTACKS, f"a second {weapon.name}")
            elif len(attacks) < MAX_ENTRIES and grip.dice and _is_sound(attack, build):
                attacks[fold(attack.name)] = attack
            else:
                found.note(ATTACKS, grip.name)
    weapons.pop(UNARMED_STRIKE, None)
    found.note(ATTACKS, *(f"a second {name}" for name in weapons if fold(name) in attacks))
    build = replace(build, weapons=tuple(weapons), attacks=tuple(attacks.values()))
    return _with_masteries(build, found, rules)


def _with_masteries(build: Build, found: Found, rules: HouseRules) -> Build:
    """Those that the rules do not allow it are named as left out."""
    kinds = {name: srd_weapon(name, rules.edition) for name in found.masteries[:MAX_ENTRIES]}
    named = tuple(dict.fromkeys(kind.name for kind in kinds.values() if kind))
    build = replace(build, masteries=named or None)
    held = mastered(hero_of(build, rules)) if kinds else []
    lost = (
        kind.name if kind else n for n, kind in kinds.items() if not kind or kind.name not in held
    )
    found.note(ATTACKS, *(f"mastery of the {name}" for name in lost))
    return build


def _kind(weapon: FoundWeapon) -> content.Weapon | None:
    return srd_weapon(weapon.kind) or srd_weapon(unbracketed(weapon.name))


def _is_fist(weapon: FoundWeapon) -> bool:
    return fold(unbracketed(weapon.name)) == fold(UNARMED_STRIKE)


def _completed(weapon: FoundWeapon, build: Build, sheet: Sheet, edition: Edition) -> FoundWeapon:
    """With what a file may leave to the classes: proficiency, and a monk's die."""
    kind = _kind(weapon)
    if weapon.ranged and kind and kind.reach:  # old Foundry files call a thrown weapon ranged
        weapon = replace(weapon, ranged=False, properties=weapon.properties | {"thrown"})
    if weapon.proficient is None:
        trained = _is_fist(weapon) or bool(kind and is_trained(build, kind, edition))
        weapon = replace(weapon, proficient=trained)
    if _is_monks(weapon, sheet) and (die := re.fullmatch(r"1(?:d(\d{1,3}))?", weapon.dice)):
        sides = max(int(die[1] or 0), _knack(weapon, sheet).die)
        weapon = replace(weapon, dice=f"1d{sides}")
    return weapon


def _grips(weapon: FoundWeapon, sheet: Sheet) -> Iterator[FoundWeapon]:
    yield weapon
    kind = _kind(weapon)
    versatile = "versatile" in weapon.properties and not sheet.shield
    if versatile and weapon.dice and (kind is None or weapon.dice != kind.two_handed_dice):
        suffix, usual = " (two hands)", kind.two_handed_dice if kind else ""
        yield replace(
            weapon,
            name=weapon.name[: MAX_NAME - len(suffix)] + suffix,
            kind=kind.name if kind else "",
            dice=weapon.two_handed_dice or (usual if kind and weapon.dice == kind.dice else ""),
            range=0,
            long_range=0,
            properties=weapon.properties - {"thrown"} | {"two-handed"},
        )


def _is_sound(attack: Attack, build: Build) -> bool:
    try:
        checked(Build(build.name, build.classes, attacks=(attack,)), built_in())
    except Refusal:
        return False
    return True


def _plain_twin(weapon: FoundWeapon, sheet: Sheet, edition: Edition) -> str:
    """The weapon of this one's name that the rules work out, if it comes to the same numbers."""
    name = _USE.sub("", weapon.name)
    kind = srd_weapon(name, edition)
    name = kind.name if kind else name
    ours = next((action for action in sheet.actions if fold(action.name) == fold(name)), None)
    if ours is None or weapon.magical or weapon.properties & {Tag.SILVERED, Tag.ADAMANTINE}:
        return ""
    theirs = _attack(replace(weapon, modifiers=1) if _USE.search(weapon.name) else weapon, sheet)
    alike = (
        theirs.bonus == ours.attack_bonus
        and theirs.range in (0, ours.range)
        and all(
            theirs.damage == part.dice and theirs.type in ("", part.type)
            for part in ours.payloads[0].damage
        )
    )
    return ours.name if alike else ""


def _attack(weapon: FoundWeapon, sheet: Sheet) -> Attack:
    ability = weapon.ability or _usual_ability(weapon, sheet)
    to_hit = sheet.modifier(ability) + sheet.proficiency * bool(weapon.proficient) + weapon.to_hit
    to_hit += _knack(weapon, sheet).to_hit
    fist = _is_fist(weapon)
    tags = {tag for tag in Tag if tag in weapon.properties}
    earned = {
        Tag.STRENGTH: ability is Ability.STR,
        Tag.MAGICAL: weapon.magical or Tag.MAGICAL in _knack(weapon, sheet).tags,
        Tag.MONK: _is_monks(weapon, sheet),
        Tag.UNARMED: fist,
    }
    return Attack(
        name=weapon.name[:MAX_NAME],
        bonus=to_hit if weapon.fixed_to_hit is None else weapon.fixed_to_hit,
        damage=_damage(weapon, sheet.modifier(ability), sheet),
        range=weapon.range or (5 if weapon.ranged else 0),
        long_range=weapon.long_range,
        reach=10 if "reach" in weapon.properties else 0,
        type=weapon.damage_type if weapon.damage_type in DAMAGE_TYPES else "",
        tags=frozenset(tags | {tag for tag, has in earned.items() if has}),
    )


def _knack(weapon: FoundWeapon, sheet: Sheet) -> Knack:
    """Of the built-in features alone: what homebrew does is in the file's own numbers."""
    kind, properties = _kind(weapon), set(weapon.properties)
    properties |= {Tag.UNARMED, Tag.MONK} if _is_fist(weapon) else set()
    properties |= kind.properties & {Tag.MONK} if kind else set()
    reached = benefits_of(sheet.features, sheet.classes, sheet.level, built_in())
    benefits = holding(reached, sheet.armor, sheet.shield)
    return knack(benefits, basis_of(sheet), weapon.name, not weapon.ranged, properties)


def _is_monks(weapon: FoundWeapon, sheet: Sheet) -> bool:
    return _knack(weapon, sheet).finesse


def _usual_ability(weapon: FoundWeapon, sheet: Sheet) -> Ability:
    if "finesse" in weapon.properties or _is_monks(weapon, sheet):
        return max((Ability.STR, Ability.DEX), key=sheet.modifier)
    return Ability.DEX if weapon.ranged else Ability.STR


def _damage(weapon: FoundWeapon, modifier: int, sheet: Sheet) -> str:
    dice, flat = weapon.dice, modifier * weapon.modifiers
    gains = _knack(weapon, sheet)
    if gains.reroll:
        dice = re.sub(r"^\d+d\d+\b", rf"\g<0>ro<{gains.reroll + 1}", dice)
    flat += gains.damage if weapon.modifiers else 0
    others = ""
    for extra in weapon.extra_damage:
        if extra.type in DAMAGE_TYPES and extra.type != weapon.damage_type:
            others += f"+{extra.dice}[{extra.type}]"
        elif re.fullmatch(r"-?[0-9]{1,9}", extra.dice):
            flat += int(extra.dice)
        else:
            dice += f"+{extra.dice}"
    if re.fullmatch("[0-9]{1,9}", dice):
        dice, flat = str(max(0, int(dice) + flat)), 0
    # A label on a plain number reaches back to the dice before it, unless those have their own.
    label = f"[{weapon.damage_type}]" if others and weapon.damage_type in DAMAGE_TYPES else ""
    return dice + (f"{flat:+}" if flat else "") + label + others
