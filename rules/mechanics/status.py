"""A creature's numbers and state at this moment, with every effect counted."""

import math

from rules.mechanics.catalogue import Holder, entry, has, hooked, profile
from rules.mechanics.modifiers import Modifier, folded
from rules.mechanics.states import is_dead
from rules.model import CONDITIONS, Ability, Armor, Creature, Footing, HouseRules, Only, Rule

SRD_CONDITIONS = tuple(sorted((*CONDITIONS, "exhaustion")))
CHANGED_SIDES = "changed sides"  # in `Turn.once`
HELPLESS_DEXTERITY = -5  # S12: the modifier of a score of 0
_MEDIUM_ARMOR_CAP = 2
_MOST_ATTACKS = 20


def is_able(creature: Creature) -> bool:
    """W: alive, not incapacitated and not unwary."""
    return not creature.effects or profile(creature).able


def charmers(creature: Creature) -> set[int | None]:
    return {effect.source for effect in creature.effects if effect.name == "charmed"}


def is_dying(creature: Creature) -> bool:
    return creature.hp <= 0 and not is_dead(creature) and not has(creature, "stable")


def can_react(creature: Creature) -> bool:
    return not creature.turn.reaction and is_able(creature) and not has(creature, "no reactions")


def armor_class(creature: Creature, rules: HouseRules) -> int:
    sheet, held = creature.sheet, profile(creature)
    features = held.hooks["armor_class"]
    if held.able and not features:
        return sheet.ac
    modifiers = [each.armor_class(creature) for each in features]
    if (
        "incapacitated" in held.names
        and sheet.armor is not Armor.HEAVY
        and rules.on(Rule.HELPLESS_DEXTERITY)
    ):
        counted = sheet.modifier(Ability.DEX)
        if sheet.armor is Armor.MEDIUM:
            counted = min(counted, _MEDIUM_ARMOR_CAP)
        modifiers.append(Modifier(add=HELPLESS_DEXTERITY - counted))
    return folded(sheet.ac, modifiers) if modifiers else sheet.ac


def speed(creature: Creature) -> int:
    if creature.saddle:
        return creature.saddle.speed
    feet = (
        creature.sheet.speed
        if creature.footing is Footing.GROUND
        else _speed_off_the_ground(creature)
    )
    held = profile(creature)
    if held.own_pace:
        return feet
    if "immobile" in held.names:
        return 0
    return folded(feet, [each.speed(creature) for each in held.hooks["speed"]])


def _speed_off_the_ground(creature: Creature) -> int:
    usual, speeds = creature.sheet.speed, creature.sheet.speeds
    match creature.footing:
        case Footing.AIR if 0 < speeds.fly < speeds.walk:
            return speeds.fly
        case Footing.WATER:
            return max(speeds.swim, usual * creature.sheet.flies) or usual
        case Footing.WALL:
            return speeds.climb or usual
    return usual


def feet_left(creature: Creature, pace: int | None = None) -> int:
    """`pace` is its speed, if that is known already."""
    if creature.saddle:
        return creature.saddle.feet_left
    turn = creature.turn
    feet = (speed(creature) if pace is None else pace) * (
        1 + turn.dashes + turn.backward_dashes
    ) - turn.feet
    return feet if feet > 0 else 0


def max_hp(creature: Creature) -> int:
    """At least 1, even for one that `is_drained_away`."""
    hp = _folded_max_hp(creature)
    return hp if hp > 0 else 1


def is_drained_away(creature: Creature) -> bool:
    return not _folded_max_hp(creature)


def _folded_max_hp(creature: Creature) -> int:
    hp, features = creature.sheet.max_hp, hooked(creature, "max_hp")
    return folded(hp, (each.max_hp(creature) for each in features)) if features else hp


def attack_count(creature: Creature) -> int:
    count = creature.sheet.attacks
    if features := hooked(creature, "attack_count"):
        count = folded(count, [each.attack_count(creature) for each in features])
    return count if 1 <= count <= _MOST_ATTACKS else min(max(1, count), _MOST_ATTACKS)


def is_shown(holder: Holder, effect_name: str) -> bool:
    return entry(holder, effect_name).shown


def qualifies(target: Creature, only: Only | None, user_id: int) -> bool:
    """Whether it is the kind of creature that an action or a payload can affect."""
    if only is None:
        return True
    sheet = target.sheet
    if not only.smallest <= sheet.size <= only.largest or sheet.type in only.except_types:
        return False
    if only.most_hp is not None and target.hp > only.most_hp:
        return False
    if only.least_hp is not None and target.hp < only.least_hp:
        return False
    if only.types and sheet.type not in only.types:
        return False
    if only.wounded not in (None, target.hp < max_hp(target)):
        return False
    holds = {effect.name for effect in target.effects if effect.source == user_id}
    return not only.having or any(
        name in holds if only.held and name in ("grappled", "charmed") else has(target, name)
        for name in only.having
    )


def is_proof(target: Creature, only: Only | None) -> bool:
    """Whether a payload that was rightly aimed at it can do nothing to it after all."""
    if only is None:
        return False
    sheet, (least, most) = target.sheet, only.intelligence or (0, math.inf)
    immunities = (*sheet.condition_immunities, *(d.type for d in sheet.immunities if not d.unless))
    return only.not_immune in immunities or not least <= sheet.score(Ability.INT) <= most


def can_stand(creature: Creature) -> bool:
    # What only counts as prone stays down for as long as its cause lasts.
    return bool(creature.effect("prone")) and 0 < speed(creature) // 2 <= feet_left(creature)
