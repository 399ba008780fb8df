"""A creature's numbers and state at this moment, with every effect counted."""

from rules.mechanics.catalogue import CATALOGUE, has, hooked, profile
from rules.model import CONDITIONS, Ability, Armor, Creature, HouseRules, Only

SRD_CONDITIONS = tuple(sorted((*CONDITIONS, "exhaustion")))
HELPLESS_DEXTERITY = -5  # S12: the modifier of a score of 0
_MEDIUM_ARMOR_CAP = 2
_BEATEN = frozenset({"dead", "surrendered"})
_UNABLE = frozenset({"dead", "incapacitated", "unwary"})


def is_dead(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("dead") is not None


def is_able(creature: Creature) -> bool:
    """W: alive, not incapacitated and not unwary."""
    return not creature.effects or _UNABLE.isdisjoint(profile(creature).names)


def is_defeated(creature: Creature) -> bool:
    """Down, dead or surrendered."""
    if creature.hp <= 0:
        return True
    return bool(creature.effects) and not _BEATEN.isdisjoint(profile(creature).names)


def is_hidden(creature: Creature) -> bool:
    return bool(creature.effects) and creature.effect("hidden") is not None


def charmers(creature: Creature) -> set[int | None]:
    return {effect.source for effect in creature.effects if effect.name == "charmed"}


def is_dying(creature: Creature) -> bool:
    return creature.hp <= 0 and not is_dead(creature) and not has(creature, "stable")


def can_react(creature: Creature) -> bool:
    return not creature.turn.reaction and is_able(creature) and not has(creature, "no reactions")


def armor_class(creature: Creature, rules: HouseRules) -> int:
    sheet = creature.sheet
    ac = sheet.ac
    if has(creature, "incapacitated") and sheet.armor is not Armor.HEAVY and rules.on("S12"):
        counted = sheet.modifier(Ability.DEX)
        if sheet.armor is Armor.MEDIUM:
            counted = min(counted, _MEDIUM_ARMOR_CAP)
        ac += HELPLESS_DEXTERITY - counted
    for feature in hooked(creature, "armor_class"):
        ac = feature.armor_class(creature, ac)
    return ac


def speed(creature: Creature) -> int:
    feet, held = creature.sheet.speed, profile(creature)
    if "immobile" in held.names:
        return 0
    for feature in held.hooks["speed"]:
        feet = feature.speed(creature, feet)
    for feature in held.hooks["speed_factor"]:
        feet = int(feet * feature.speed_factor(creature))
    return feet if feet > 0 else 0


def feet_left(creature: Creature) -> int:
    turn = creature.turn
    feet = speed(creature) * (1 + turn.dashes + turn.backward_dashes) - turn.feet
    return feet if feet > 0 else 0


def max_hp(creature: Creature) -> int:
    hp = creature.sheet.max_hp
    for feature in hooked(creature, "max_hp"):
        hp = feature.max_hp(creature, hp)
    return max(0, hp)


def attack_count(creature: Creature) -> int:
    attacks = creature.sheet.attacks
    for feature in hooked(creature, "attack_count"):
        attacks = feature.attack_count(creature, attacks)
    return attacks


def is_shown(effect_name: str) -> bool:
    return effect_name not in CATALOGUE or CATALOGUE[effect_name].shown


def qualifies(target: Creature, only: Only | None, user_id: int) -> bool:
    """Whether it is the kind of creature that an action or a payload can affect."""
    if only is None:
        return True
    sheet = target.sheet
    if sheet.size > only.largest or sheet.type in only.except_types:
        return False
    if only.types and sheet.type not in only.types:
        return False
    holds = {effect.name for effect in target.effects if effect.source == user_id}
    return not only.having or any(
        name in holds if only.held and name in ("grappled", "charmed") else has(target, name)
        for name in only.having
    )
