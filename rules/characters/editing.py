"""Making and changing a build, from a command's options as they were typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.characters.build import Attack, Build, Points, SpellGrant
from rules.characters.checking import check_prerequisites, checked
from rules.characters.describing import feat_title
from rules.characters.hero import carried, hero_of
from rules.characters.own import without
from rules.characters.reading import (
    check_level,
    read_armour,
    read_classes,
    read_feats,
    read_list,
    read_species,
    read_spells,
    with_subclasses,
)
from rules.characters.sheet import sheet_of
from rules.characters.species import size_of
from rules.characters.spellcasting import taught_spells
from rules.characters.weapons import mastered
from rules.content import read_scores
from rules.model import Ability, HouseRules, Recharge, Resource, Rule, Size
from rules.names import fold, pick
from rules.packs import Ruleset
from rules.packs.own import entries_in
from rules.refusals import Refusal

T = TypeVar("T")

_POOLS: dict[str, Points] = {"dmg": "dmg", "formula": "formula"}


@dataclass(frozen=True, kw_only=True)
class Options:
    """None is an option not given. `default`, or 0 for HP and AC, drops an override."""

    name: str | None = None
    classes: str | None = None
    level: int | None = None
    subclass: str | None = None
    scores: str | None = None
    hp: int | None = None
    ac: int | None = None
    speed: int | None = None
    size: str | None = None
    armor: str | None = None
    shield: bool | None = None
    weapons: str | None = None
    feats: str | None = None
    points: str | None = None
    skills: str | None = None
    tools: str | None = None
    expertise: str | None = None
    saves: str | None = None
    resistances: str | None = None
    species: str | None = None
    masteries: str | None = None


def create(options: Options, rules: HouseRules) -> Build:
    classes, concurrent = read_classes(options.classes or "", options.level, rules.ruleset)
    if concurrent and not rules.on(Rule.CONCURRENT_MULTICLASSING):
        raise Refusal(
            "Concurrent multiclassing (C2) is switched off in this campaign. "
            "Multiclass the ordinary way, such as fighter 5/wizard 6."
        )
    # There is no override yet for a 0 to drop, so `checked` is left to judge it.
    build = checked(Build(options.name or "", classes, concurrent, hp=options.hp), rules.ruleset)
    build = overridden(replace(build, points=None), options, rules.ruleset)
    check_prerequisites(build, rules.ruleset)
    if options.masteries is not None:
        _check_masteries(build, rules)
    return build


def edit(build: Build, options: Options, rules: HouseRules) -> Build:
    if options.classes is not None:
        build = grown(
            build, _with_classes(build, options.classes, options.level, rules.ruleset), rules
        )
    elif options.level is not None:
        build = grown(build, _at_level(build, options.level), rules)
    build = overridden(build, options, rules.ruleset)
    if options.classes is not None or options.scores is not None:
        check_prerequisites(build, rules.ruleset)
    if options.masteries is not None:
        _check_masteries(build, rules)
    return build


def _check_masteries(build: Build, rules: HouseRules) -> None:
    hero, named = hero_of(build, rules), build.masteries or ()
    most = sum(hero.numbers(b.masteries.count for b in hero.benefits if b.masteries))
    if named and not most:
        raise Refusal(
            f"{build.name} has no Weapon Mastery. Under the 2024 rules, a barbarian, fighter, "
            "paladin, ranger or rogue has it."
        )
    if len(named) > most:
        raise Refusal(f"{build.name} masters {most} kinds of weapon, and that lists {len(named)}.")
    if unfit := [name for name in named if name not in mastered(hero)]:
        raise Refusal(
            f"{build.name} cannot master the {unfit[0]}. It takes a weapon with a mastery property "
            "and proficiency in it, and for a barbarian a melee weapon."
        )


def grown(before: Build, after: Build, rules: HouseRules) -> Build:
    """Across a change of level, overridden HP and speed move as far as the usual ones do."""
    if after.level == before.level:
        return after
    old, new = (sheet_of(replace(b, hp=None, speed=None), rules) for b in (before, after))
    hp = after.hp and max(1, after.hp + new.max_hp - old.max_hp)
    return replace(after, hp=hp, speed=after.speed and max(0, after.speed + new.walk - old.walk))


def overridden(build: Build, options: Options, ruleset: Ruleset) -> Build:
    """The build with every option applied but its classes and level."""
    if options.subclass is not None:
        build = replace(build, classes=with_subclasses(build.classes, options.subclass, ruleset))
    if options.species is not None:
        species = read_species(options.species, build.species, ruleset)
        keeps_size = build.size != size_of(build.species, ruleset)  # it was chosen
        size = build.size if keeps_size else size_of(species, ruleset)
        build = replace(build, species=species, size=size)
    if options.armor is not None:
        armor, shield = _option(options.armor, None, read_armour) or (None, None)
        build = replace(build, armor=armor, shield=shield)
    changed = replace(
        build,
        name=build.name if options.name is None else options.name,
        points=_points(build, options.points),
        scores=_option(options.scores, build.scores, read_scores),
        hp=build.hp if options.hp is None else options.hp or None,
        ac=build.ac if options.ac is None else options.ac or None,
        speed=build.speed if options.speed is None else options.speed,
        size=build.size if options.size is None else _read_size(options.size, build, ruleset),
        shield=build.shield if options.shield is None else options.shield,
        weapons=_option(options.weapons, build.weapons, _read_weapons),
        masteries=_option(options.masteries, build.masteries, _read_weapons),
        feats=_option(
            options.feats, build.feats, lambda text: read_feats(text, build.feats, ruleset)
        )
        or (),
        skills=_option(options.skills, build.skills, _read_names),
        tools=_option(options.tools, build.tools, _read_names),
        expertise=_option(options.expertise, build.expertise, _read_names),
        saves=_option(options.saves, build.saves, _read_saves),
        resistances=_option(options.resistances, build.resistances, _read_names) or (),
    )
    return checked(changed, ruleset)


def add_attack(
    build: Build, name: str, bonus: int, damage: str, feet: int, ruleset: Ruleset
) -> Build:
    others = (attack for attack in build.attacks if fold(attack.name) != fold(name))
    return checked(replace(build, attacks=(*others, Attack(name, bonus, damage, feet))), ruleset)


def add_spell(build: Build, names: str, ruleset: Ruleset) -> Build:
    """A spell that it could cast only for free can from now on be paid for too."""
    added = read_spells(names, build.spells, ruleset.with_own(build.own))
    free_only = {g.spell for g in build.grants} - {g.spell for g in build.grants if not g.free}
    grants = (*build.grants, *(SpellGrant(name) for name in added if name in free_only))
    return checked(replace(build, spells=(*build.spells, *added), grants=grants), ruleset)


def add_counter(build: Build, name: str, most: int, recharge: str, ruleset: Ruleset) -> Build:
    when = pick(recharge, {each.value: each for each in Recharge}, "recharge")
    others = (counter for counter in build.counters if fold(counter.name) != fold(name))
    return checked(replace(build, counters=(*others, Resource(name, most, when))), ruleset)


def forget(build: Build, name: str, rules: HouseRules) -> Build:
    """The build without a saved roll, or else an attack, counter, weapon, spell or feat."""
    sources = sheet_of(build, rules).spellcasting
    spells = tuple(spell for source in sources for spell in source.spells)
    attacks = [attack.name for attack in build.attacks]
    counters = [counter.name for counter in build.counters]
    rolls = [roll.name for roll in build.rolls]
    names = [*rolls, *attacks, *counters, *carried(build, rules.ruleset), *spells, *build.feats]
    own = {entry.name: entry for entry in entries_in(build.own) if entry.kind == "feature"}
    names += own
    titles = {feat_title(feat, rules.ruleset): feat for feat in build.feats}
    named = {each: each for each in names}
    named |= {title: feat for title, feat in titles.items() if fold(title) != fold(feat)}
    gone = pick(name, named, "attack, weapon, spell, feat or counter")
    if gone in rolls:
        return replace(build, rolls=tuple(each for each in build.rolls if each.name != gone))
    if gone in attacks:
        return replace(build, attacks=tuple(each for each in build.attacks if each.name != gone))
    if gone in counters:
        # Left without its counter, a free casting would have no limit.
        grants = tuple(each for each in build.grants if not (each.free and each.spell == gone))
        kept = tuple(each for each in build.counters if each.name != gone)
        return replace(build, counters=kept, grants=grants)
    if gone in own:
        return without(build, own[gone])
    if gone in build.feats:
        return replace(build, feats=_without(build.feats, gone))
    if gone not in spells:
        return replace(build, weapons=_without(carried(build, rules.ruleset), gone))
    if gone in build.spells:
        return checked(replace(build, spells=_without(build.spells, gone)), rules.ruleset)
    taught = {grant.spell for grant in taught_spells(hero_of(build, rules))}
    if gone in taught:
        raise Refusal(f"{gone} comes with one of {build.name}'s features, and goes only with that.")
    known = tuple(name for name in spells if name in build.spells or name not in taught)
    return replace(build, spells=_without(known, gone), usual_spells=False)


def _with_classes(build: Build, text: str, level: int | None, ruleset: Ruleset) -> Build:
    keeps_level = level is None and not re.search(r"\d", text)
    classes, concurrent = read_classes(text, build.level if keeps_level else level, ruleset)
    if concurrent != build.concurrent or (concurrent and len(classes) != len(build.classes)):
        raise Refusal(
            "Concurrent multiclassing is chosen at creation, for good. "
            "Create a new character instead."
        )
    before = {held.name: held.subclass for held in build.classes}
    kept = (replace(held, subclass=held.subclass or before.get(held.name, "")) for held in classes)
    return replace(build, classes=tuple(kept))


def _at_level(build: Build, level: int) -> Build:
    check_level(level)
    if len(build.classes) == 1 or build.concurrent:
        return replace(build, classes=tuple(replace(held, level=level) for held in build.classes))
    if level != build.level:
        raise Refusal(
            f"{build.name} has several classes. Give each its level, such as fighter 5/wizard 6."
        )
    return build


def _points(build: Build, typed: str | None) -> Points | None:
    if typed is None:
        return build.points
    chosen = pick(typed, _POOLS, "spell point pool")
    if build.points not in (None, chosen):
        raise Refusal(
            f"{build.name} has the {build.points} pool of spell points, and that choice is "
            "for good. Only a new character can choose again."
        )
    return chosen


def _option(typed: str | None, old: T | None, read: Callable[[str], T]) -> T | None:
    if typed is None:
        return old
    return None if fold(typed) == "default" else read(typed)


def _read_names(text: str) -> tuple[str, ...]:
    return tuple(read_list(text))


def _read_weapons(text: str) -> tuple[str, ...]:
    return _read_names(
        re.sub(r"(?i)\bcrossbow, *(light|heavy|hand)\b(?! *\w)", r"\1 crossbow", text)
    )


def _read_saves(text: str) -> tuple[Ability, ...]:
    abilities = {ability.value: ability for ability in Ability}
    return tuple(pick(word, abilities, "ability") for word in read_list(",".join(text.split())))


def _read_size(text: str, build: Build, ruleset: Ruleset) -> Size:
    usual = size_of(build.species, ruleset)
    return pick(text, {size.label: size for size in Size} | {"default": usual}, "size")


def _without(names: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(name for name in names if name != gone)
