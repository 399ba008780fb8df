"""A character's weapon attacks."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.characters.build import Attack, Build
from rules.characters.hero import Hero
from rules.characters.progression import record_of
from rules.content import Weapon, amounts, weapons
from rules.content.amounts import Basis
from rules.content.equipment import kept_weapon
from rules.content.items import Gear, known
from rules.dice import bounds
from rules.model import Ability, Action, Cost, Damage, Effect, Mastery, Payload, Tag
from rules.names import fold
from rules.packs.benefits import Benefit
from rules.packs.values import ABILITIES
from rules.terms import Edition

UNARMED_STRIKE = "Unarmed Strike"
OFF_HAND = "Off-hand "

_FIST = Weapon(
    name=UNARMED_STRIKE,
    martial=False,
    dice="1",
    damage_type="bludgeoning",
    two_handed_dice="",
    reach=5,
    range=0,
    long_range=0,
    properties=frozenset({"unarmed", "monk"}),
)
_NET = Payload(effects=(Effect("restrained", escape_dc=10),))
# An unknown melee weapon suits Rage, Sneak Attack, Martial Arts and Great Weapon Master.
_BENEFIT_OF_THE_DOUBT = frozenset({Tag.STRENGTH, Tag.FINESSE, Tag.MONK, Tag.HEAVY})


def weapon_attacks(hero: Hero) -> list[Action]:
    """An added attack takes the place of a weapon of the same name, with all its variants."""
    edition, kinds = hero.rules.ruleset.edition, mastered(hero)

    def skilled(action: Action, item: Weapon | None) -> Action:
        if item is None or item.name not in kinds:
            return action
        return replace(action, mastery=Mastery(item.mastery, _ability(hero, item)))

    added = {
        fold(attack.name): skilled(_final(hero, attack), _weapon_named_in(attack.name, edition))
        for attack in hero.build.attacks
    }
    arms = {each.name: each for each in (*hero.kit, *hero.gear) if fold(each.name) not in added}
    worked = [skilled(each, gear.weapon) for gear in arms.values() for each in _grips(hero, gear)]
    worked.append(_attack(hero, _FIST))
    return [*added.values(), *(action for action in worked if fold(action.name) not in added)]


def mastered(hero: Hero) -> list[str]:
    """The kinds of weapon whose mastery it uses: those that it names, then those that it has."""
    allowances = [benefit.masteries for benefit in hero.benefits if benefit.masteries]
    build, edition = hero.build, hero.rules.ruleset.edition
    if not allowances or build.masteries == ():
        return []
    held = (
        *(kept_weapon(name, edition) for name in build.masteries or ()),
        *(_weapon_named_in(attack.name, edition) for attack in build.attacks),
        *(gear.weapon for gear in hero.gear if gear.bonus or gear.entry),
        *(gear.weapon for gear in (*hero.kit, *hero.gear)),
    )
    left = {item.name: item for item in held if item and item.mastery and _is_skilled(hero, item)}
    kinds: list[str] = []
    for each in sorted(allowances, key=lambda each: each.melee is None):  # the narrowest first
        fitting = [name for name, w in left.items() if each.cover(name, w.reach > 0, w.properties)]
        kinds += [left.pop(name).name for name in fitting[: amounts.number(each.count, hero.basis)]]
    return kinds


def kept_up(before: Hero, after: Hero) -> tuple[Attack, ...]:
    """An added attack that had just the numbers of the +1 weapon so named goes on having them."""
    return tuple(_following(attack, before, after) or attack for attack in after.build.attacks)


def _following(attack: Attack, before: Hero, after: Hero) -> Attack | None:
    gear = known(attack.name, after.rules.ruleset)
    if gear is None or not (gear.weapon and gear.weapon.dice and gear.bonus):
        return None
    was, now = (_attack(hero, gear.weapon, gear.bonus) for hero in (before, after))
    old, new = (action.payloads[0].damage[0].dice for action in (was, now))
    dice, label, rest = attack.damage.partition("[")
    if attack.bonus != was.attack_bonus or dice.replace(" ", "") != old:
        return None
    return replace(attack, bonus=now.attack_bonus or 0, damage=f"{new} {label}{rest}".strip())


class Knack(NamedTuple):
    """What a character's features do for one weapon."""

    to_hit: int
    damage: int
    die: int
    reroll: int
    least: int
    finesse: bool
    tags: frozenset[Tag]
    abilities: tuple[Ability, ...]


def knack(
    benefits: Iterable[Benefit], basis: Basis, name: str, melee: bool, properties: Collection[str]
) -> Knack:
    skills = [b.weapons for b in benefits if b.weapons and b.weapons.cover(name, melee, properties)]
    return Knack(
        sum(amounts.number(each.to_hit, basis) for each in skills if each.to_hit),
        sum(amounts.number(each.damage, basis) for each in skills if each.damage),
        max((amounts.number(each.die, basis) for each in skills if each.die), default=0),
        max((each.reroll for each in skills), default=0),
        max((each.least for each in skills), default=0),
        any(each.finesse for each in skills),
        frozenset(tag for each in skills for tag in each.tags),
        tuple(ABILITIES[each.ability] for each in skills if each.ability),
    )


def _knack(hero: Hero, item: Weapon) -> Knack:
    return knack(hero.benefits, hero.basis, item.name, item.reach > 0, item.properties)


def _grips(hero: Hero, gear: Gear) -> Iterator[Action]:
    if (item := gear.weapon) is None:
        return
    yield _made_with(gear, _attack(hero, item, gear.bonus))
    for shot in (each for each in hero.gear if item.name in each.shot_from):
        action = _made_with(gear, _attack(hero, item, gear.bonus + shot.bonus))
        name, tags = f"{gear.name} ({shot.name})", action.tags | {Tag.MAGICAL}
        yield replace(action, name=name, tags=tags, uses=shot.name)
    if item.two_handed_dice and not hero.shield:
        gripped = replace(item, dice=item.two_handed_dice)
        gripped = replace(gripped, properties=item.properties | {"two-handed"})
        action = _made_with(gear, _attack(hero, gripped, gear.bonus))
        yield replace(action, name=f"{gear.name} (two hands)", range=0, long_range=0)


def _made_with(gear: Gear, action: Action) -> Action:
    tags = action.tags | ({Tag.MAGICAL} if gear.bonus or gear.entry else set())
    return replace(action, name=gear.name, tags=tags, item=gear.entry.key if gear.entry else "")


def _attack(hero: Hero, item: Weapon, bonus: int = 0) -> Action:
    gains, modifier = _knack(hero, item), hero.modifier(_ability(hero, item)) + bonus
    to_hit = modifier + gains.to_hit + hero.proficiency * _is_skilled(hero, item)
    to_damage = modifier + gains.damage
    dice = _dice(item, gains) + (f"{to_damage:+}" if to_damage else "")
    if "d" not in dice and item.dice:
        dice = str(max(0, int(item.dice) + to_damage))
    return Action(
        name=item.name,
        attack_bonus=to_hit,
        reach=item.reach,
        range=item.range,
        long_range=item.long_range,
        payloads=(Payload(damage=(Damage(dice, item.damage_type),)) if item.dice else _NET,),
        tags=_tags(hero, item),
    )


def _dice(item: Weapon, gains: Knack) -> str:
    dice = item.dice
    if dice and gains.die > bounds(dice)[1]:
        dice = f"1d{gains.die}"
    if gains.least and "d" in dice:
        dice += f"mi{gains.least}"
    return f"{dice}ro<{gains.reroll + 1}" if gains.reroll and "d" in dice else dice


def _ability(hero: Hero, item: Weapon) -> Ability:
    gains, usual = _knack(hero, item), [Ability.STR if item.reach else Ability.DEX]
    if "finesse" in item.properties or gains.finesse:
        usual = [Ability.STR, Ability.DEX]
    return max((*usual, *gains.abilities), key=hero.modifier)


def _is_skilled(hero: Hero, item: Weapon) -> bool:
    kinds = ("martial" if item.martial else "simple", item.name.lower())
    taught = any(kind in benefit.trained for benefit in hero.benefits for kind in kinds)
    return taught or is_trained(hero.build, item, hero.rules.ruleset.edition)


def is_trained(build: Build, item: Weapon, edition: Edition = Edition.E2014) -> bool:
    first, *later = (record_of(held.name, edition) for held in build.classes)
    trainings = [first.training]
    trainings += [each.training if build.concurrent else each.multiclass_training for each in later]
    return item.name == UNARMED_STRIKE or any(item.name in each.weapons for each in trainings)


def _tags(hero: Hero, item: Weapon) -> frozenset[Tag]:
    tags = {tag for tag in Tag if tag in item.properties}
    if _ability(hero, item) is Ability.STR:
        tags.add(Tag.STRENGTH)
    return frozenset(tags) | _knack(hero, item).tags


def _final(hero: Hero, attack: Attack) -> Action:
    like = _weapon_named_in(attack.name, hero.rules.ruleset.edition)
    doubted = frozenset() if attack.range else _BENEFIT_OF_THE_DOUBT
    tags = _tags(hero, like) if like else doubted
    if attack.tags is not None:
        tags = attack.tags
    if re.search(r"\+\d", attack.name):
        tags |= {Tag.MAGICAL}
    tags |= {tag for tag in (Tag.SILVERED, Tag.ADAMANTINE) if tag in attack.name.lower()}
    damage_type = attack.type or (like.damage_type if like else "")
    shot = attack.range and Tag.THROWN not in (attack.tags or ())
    usual_reach = 0 if shot else max(5, like.reach if like else 0)
    usual_long = like.long_range if like and like.range == attack.range else attack.range
    return Action(
        name=attack.name,
        attack_bonus=attack.bonus,
        reach=attack.reach or usual_reach,
        range=attack.range,
        long_range=attack.long_range or usual_long,
        payloads=(Payload(damage=(Damage(attack.damage, damage_type),)),),
        tags=tags,
        cost=Cost.BONUS if fold(attack.name).startswith(fold(OFF_HAND)) else Cost.ACTION,
    )


def _weapon_named_in(name: str, edition: Edition) -> Weapon | None:
    """The SRD's weapon behind a name such as `Flame Tongue Greatsword` or `Crossbow, light +1`."""
    words = set(re.findall("[a-z]+", name.lower())) | {fold(name)}
    found = [
        item
        for item in (*weapons(edition).values(), _FIST)
        if fold(item.name) in words or words.issuperset(item.name.lower().split())
    ]
    return max(found, key=lambda item: len(item.name), default=None)
