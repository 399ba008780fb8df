"""Working out a whole sheet from a build."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce

from rules.characters.build import Build
from rules.characters.hero import Hero, hero_of
from rules.characters.kits import kit_of
from rules.characters.own import for_play
from rules.characters.progression import attacks_of, record_of
from rules.characters.spellcasting import pools_of, spellcasting_of
from rules.characters.weapons import weapon_attacks
from rules.content.scores import checked_scores
from rules.model import (
    SKILLS,
    Ability,
    Armor,
    Defence,
    HouseRules,
    Inventory,
    Senses,
    Sheet,
    Speeds,
)
from rules.model.inventory import EMPTY
from rules.names import fold
from rules.packs.benefits import Benefit, Kit
from rules.packs.own import joined
from rules.packs.values import ABILITIES

BASE_SPEED = 30


@lru_cache(maxsize=1024)
def sheet_of(build: Build, rules: HouseRules, inventory: Inventory = EMPTY) -> Sheet:
    hero, bare = hero_of(build, rules, inventory), hero_of(build, rules)

    def number(given: int | None, usual: Callable[[Hero], int]) -> int:
        """One that was given moves as far as the inventory moves the usual one."""
        return usual(hero) if given is None else given + usual(hero) - usual(bare)

    resources = {fold(each.name): each for each in (*pools_of(hero), *hero.build.counters)}
    benefits = hero.benefits
    resisted = (*build.resistances, *(kind for each in benefits for kind in each.resistances))
    ignored = (*build.immunities, *(kind for each in benefits for kind in each.immunities))
    noisy = ("noisy armor",) if hero.armour and hero.armour.noisy else ()
    attacks = weapon_attacks(hero)
    masteries = dict.fromkeys(f"{each.mastery.name} mastery" for each in attacks if each.mastery)
    speeds = _speeds(hero, max(0, number(build.speed, _speed)))
    return Sheet(
        name=build.name,
        scores=checked_scores(list(hero.scores.values())),
        max_hp=max(1, number(build.hp, _usual_hp)),
        ac=number(build.ac, _armour_class),
        speed=max(speeds.walk, speeds.fly),
        speeds=speeds if any(speeds[1:]) else Speeds(),
        size=build.size,
        armor=hero.armour.kind if hero.armour else Armor.NONE,
        shield=hero.shield,
        level=build.level,
        proficiency=hero.proficiency,
        classes=build.classes,
        hit_dice=_hit_dice(build),
        saves=_saves(hero),
        skills=_skills(hero),
        resistances=tuple(map(Defence, dict.fromkeys(resisted))),
        immunities=tuple(map(Defence, dict.fromkeys(ignored))),
        condition_immunities=tuple(name for each in benefits for name in each.condition_immunities),
        blindsight=max((each.blindsight for each in benefits), default=0),
        senses=Senses(_darkvision(benefits)),
        flies=speeds.fly > 0,
        actions=tuple(attacks),
        attacks=attacks_of(build, rules.ruleset),
        spellcasting=spellcasting_of(hero),
        resources=tuple(resources.values()),
        features=(*hero.features, *masteries, *noisy),
        own=reduce(joined, inventory.layers, for_play(build.own)),
        kit=tuple(each.name for each in hero.kit),
    )


def _usual_hp(hero: Hero) -> int:
    """The whole of the first Hit Die, and the fixed value of each later one."""
    first, *later = _hit_dice(hero.build)
    gains = [first, *(sides // 2 + 1 for sides in later)]
    rolled = sum(max(1, gain + hero.modifier(Ability.CON)) for gain in gains)
    return max(1, rolled + sum(hero.numbers(each.hp for each in hero.benefits)))


def _hit_dice(build: Build) -> tuple[int, ...]:
    if build.concurrent:
        return (max(record_of(held.name).hit_die for held in build.classes),) * build.level
    return tuple(record_of(held.name).hit_die for held in build.classes for _ in range(held.level))


def _armour_class(hero: Hero) -> int:
    dexterity = hero.modifier(Ability.DEX)
    more = 2 * hero.shield + sum(hero.numbers(each.ac for each in hero.benefits))
    more += sum(each.bonus for each in hero.gear if each.armour or each.shield)
    if suit := hero.armour:
        if suit.max_dexterity is not None:
            dexterity = 0 if suit.kind is Armor.HEAVY else min(dexterity, suit.max_dexterity)
        return suit.base + dexterity + more
    return 10 + dexterity + more + max([0, *hero.numbers(b.unarmored for b in hero.benefits)])


def _speed(hero: Hero) -> int:
    burdened = hero.armour and hero.armour.strength > hero.scores[Ability.STR]
    burdened = burdened and not any(each.unburdened for each in hero.benefits)
    more = sum(hero.numbers(each.speed for each in hero.benefits))
    return max(0, BASE_SPEED + more - (10 if burdened else 0))


def _speeds(hero: Hero, walk: int) -> Speeds:
    """Whatever makes it walk faster adds to a speed that a feature states."""
    benefits, given = hero.benefits, hero.build.speeds
    more = sum(max(0, feet) for feet in hero.numbers(each.speed for each in benefits))

    def best(ways: Iterable[tuple[bool, int]]) -> int:
        return max((max(walk * same, feet and feet + more) for same, feet in ways), default=0)

    return given._replace(
        walk=walk,
        fly=max(given.fly, best((each.flies, each.fly) for each in benefits)),
        swim=max(given.swim, best((each.swims, each.swim) for each in benefits)),
        climb=max(given.climb, best((each.climbs, each.climb) for each in benefits)),
    )


def _saves(hero: Hero) -> dict[Ability, int]:
    bonus = hero.build.save_bonus
    untrained = dict.fromkeys(Ability, bonus) if bonus else {}
    return untrained | dict.fromkeys(_trained_saves(hero), hero.proficiency + bonus)


def _trained_saves(hero: Hero) -> list[Ability]:
    chosen = hero.build.saves
    held = record_of(hero.build.classes[0].name).saves if chosen is None else chosen
    taught = {ABILITIES[name] for benefit in hero.benefits for name in benefit.saves}
    return [ability for ability in Ability if ability in held or ability in taught]


def _skills(hero: Hero) -> dict[str, int]:
    build = hero.build
    kits = [(held.level, kit_of(held.name, hero.rules.ruleset)) for held in build.classes]
    trained = _usual_skills([kit for _, kit in kits]) if build.skills is None else build.skills
    expert = build.expertise
    if expert is None:
        gains = (
            level >= at for level, kit in kits for at in 2 * kit.expertise + kit.lone_expertise
        )
        expert = trained[: sum(gains)]
    trained += tuple(s for s in SKILLS if any(s.lower() in b.skills for b in hero.benefits))
    expert += tuple(s for s in SKILLS if any(s.lower() in b.expertise for b in hero.benefits))
    usual_tools = tuple(name for _, kit in kits for name in kit.tools)
    trained += usual_tools if build.tools is None else build.tools
    return dict.fromkeys(trained, hero.proficiency) | dict.fromkeys(expert, 2 * hero.proficiency)


def _usual_skills(kits: list[Kit]) -> tuple[str, ...]:
    skills = kits[0].skills
    for kit in kits[1:]:
        if kit.teaches_a_skill:
            skills += tuple(name for name in kit.skills if name not in skills)[:1]
    return skills


def _darkvision(benefits: Sequence[Benefit]) -> int:
    """What would lengthen it gives its own `darkvision` to one who has none."""
    natural = max((each.darkvision for each in benefits if not each.or_farther), default=0)
    for each in benefits:
        if each.or_farther:
            natural = natural + each.or_farther if natural else each.darkvision
    return natural
