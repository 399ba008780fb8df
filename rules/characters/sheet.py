"""Working out a whole sheet from a build."""

from functools import lru_cache

from rules.characters.build import Build
from rules.characters.hero import Hero, hero_of, scores_of
from rules.characters.kits import kit_of
from rules.characters.progression import attacks_of, record_of
from rules.characters.spellcasting import pools_of, spellcasting_of
from rules.characters.weapons import weapon_attacks
from rules.model import Ability, Armor, Defence, HouseRules, Sheet
from rules.names import fold

BASE_SPEED = 30
_EXPERTISE_LEVELS = {"rogue": (1, 6), "bard": (3, 10)}  # two skills at each
_SKILLED_SECOND_CLASSES = ("bard", "ranger", "rogue")  # each teaches a newcomer one skill


@lru_cache(maxsize=1024)
def sheet_of(build: Build, rules: HouseRules) -> Sheet:
    hero = hero_of(build, rules)
    resources = {fold(each.name): each for each in (*pools_of(hero), *build.counters)}
    pure = hero.has("purity of body")
    noisy = ("noisy armor",) if hero.armour and hero.armour.noisy else ()
    return Sheet(
        name=build.name,
        scores=scores_of(build),
        max_hp=_usual_hp(hero) if build.hp is None else build.hp,
        ac=_armour_class(hero) if build.ac is None else build.ac,
        speed=_speed(hero) if build.speed is None else build.speed,
        size=build.size,
        armor=hero.armour.kind if hero.armour else Armor.NONE,
        shield=hero.shield,
        level=build.level,
        proficiency=hero.proficiency,
        classes=build.classes,
        hit_dice=_hit_dice(build),
        saves=_saves(hero),
        skills=_skills(hero),
        resistances=tuple(Defence(kind) for kind in build.resistances),
        immunities=tuple(Defence(kind) for kind in (*build.immunities, *["poison"] * pure)),
        condition_immunities=("poisoned",) * pure,
        blindsight=30 if hero.has("feral senses") else 10 if hero.has("blindsense") else 0,
        actions=tuple(weapon_attacks(hero)),
        attacks=attacks_of(build),
        spellcasting=spellcasting_of(hero),
        resources=tuple(resources.values()),
        features=(*hero.features, *noisy),
    )


def _usual_hp(hero: Hero) -> int:
    """The whole of the first Hit Die, and the fixed value of each later one."""
    first, *later = _hit_dice(hero.build)
    each_level = hero.modifier(Ability.CON) + (2 if hero.has("tough") else 0)
    gains = [first, *(sides // 2 + 1 for sides in later)]
    draconic = hero.level_in("sorcerer") if hero.has("draconic resilience") else 0
    return sum(max(1, gain + each_level) for gain in gains) + draconic


def _hit_dice(build: Build) -> tuple[int, ...]:
    if build.concurrent:
        return (max(record_of(held.name).hit_die for held in build.classes),) * build.level
    return tuple(record_of(held.name).hit_die for held in build.classes for _ in range(held.level))


def _armour_class(hero: Hero) -> int:
    dexterity = hero.modifier(Ability.DEX)
    other_hand = 2 if hero.shield else 0
    if hero.has("dual wielder") and not hero.shield:
        other_hand = 1
    if suit := hero.armour:
        if suit.max_dexterity is not None:
            dexterity = 0 if suit.kind is Armor.HEAVY else min(dexterity, suit.max_dexterity)
        return suit.base + dexterity + other_hand + hero.has("defense")
    natural = [0]
    if hero.level_in("barbarian"):
        natural.append(hero.modifier(Ability.CON))
    if hero.level_in("monk") and not hero.shield:
        natural.append(hero.modifier(Ability.WIS))
    if hero.has("draconic resilience"):
        natural.append(3)
    return 10 + dexterity + max(natural) + other_hand


def _speed(hero: Hero) -> int:
    suit = hero.armour
    speed = BASE_SPEED + (10 if hero.has("mobile") else 0)
    if suit and suit.strength > hero.scores[Ability.STR]:
        speed -= 10
    if hero.has("fast movement") and not (suit and suit.kind is Armor.HEAVY):
        speed += 10
    if hero.has("unarmored movement") and not suit and not hero.shield:
        speed += 10 + 5 * ((hero.level_in("monk") - 2) // 4)
    return speed


def _saves(hero: Hero) -> dict[Ability, int]:
    bonus = hero.build.save_bonus
    untrained = dict.fromkeys(Ability, bonus) if bonus else {}
    return untrained | dict.fromkeys(_trained_saves(hero), hero.proficiency + bonus)


def _trained_saves(hero: Hero) -> list[Ability]:
    chosen = hero.build.saves
    held = record_of(hero.build.classes[0].name).saves if chosen is None else chosen
    return [
        ability
        for ability in Ability
        if ability in held
        or hero.has("diamond soul")
        or hero.has(f"resilient ({ability.lower()})")
        or (ability is Ability.WIS and hero.has("slippery mind"))
    ]


def _skills(hero: Hero) -> dict[str, int]:
    build = hero.build
    trained = _usual_skills(build) if build.skills is None else build.skills
    expert = build.expertise
    if expert is None:
        gains = (
            held.level >= level
            for held in build.classes
            for level in _EXPERTISE_LEVELS.get(held.name, ())
        )
        expert = trained[: 2 * sum(gains)]
    return dict.fromkeys(trained, hero.proficiency) | dict.fromkeys(expert, 2 * hero.proficiency)


def _usual_skills(build: Build) -> tuple[str, ...]:
    skills = kit_of(build.classes[0].name).skills
    for held in build.classes[1:]:
        if held.name in _SKILLED_SECOND_CLASSES:
            skills += tuple(name for name in kit_of(held.name).skills if name not in skills)[:1]
    return skills
