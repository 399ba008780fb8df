"""A character's spells, and the pools that pay for them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.characters.build import Build, SpellGrant
from rules.characters.hero import Hero
from rules.characters.kits import kit_of, usual_spells
from rules.characters.other_edition import elsewhere, kept_spell
from rules.characters.progression import gained_by, record_of
from rules.characters.spell_points import highest_level, pact_pools, pools
from rules.model import PACT_POINTS, SPELL_POINTS, Ability, ClassLevel, Resource, Rule, Spellcasting
from rules.packs import Ruleset, Spell
from rules.packs.benefits import Pick
from rules.packs.values import ABILITIES


def has_spell_points(build: Build, ruleset: Ruleset) -> bool:
    return any(_level_alone(held, ruleset) for held in build.classes)


def retitled(build: Build, ruleset: Ruleset) -> Build:
    """With its spells under their present titles, but for those that a counter is named after."""
    counted = {counter.name for counter in build.counters}
    ruleset = ruleset.with_own(build.own)
    names = (name for name in build.spells if name not in counted)
    known = (name for name in names if ruleset.find_spell(name) or elsewhere(name, ruleset))
    found = {name: kept_spell(name, ruleset) for name in known}
    new = {name: spell.name for name, spell in found.items() if spell.name != name}
    if not new:
        return build
    grants = (replace(each, spell=new.get(each.spell, each.spell)) for each in build.grants)
    spells = dict.fromkeys(new.get(name, name) for name in build.spells)
    return replace(build, spells=tuple(spells), grants=tuple(grants))


def pools_of(hero: Hero) -> list[Resource]:
    """C2: each concurrent class's pool is worked out alone, and then they are added."""
    merged: dict[str, Resource] = {}
    for caster_level in _caster_levels(hero):
        for pool in pools(caster_level, hero.rules, hero.build.points or "dmg"):
            adds_up = pool.name == SPELL_POINTS or not hero.rules.on(Rule.SPELL_POINTS)
            earlier = merged[pool.name].most if adds_up and pool.name in merged else 0
            merged[pool.name] = Resource(pool.name, earlier + pool.most)
    warlock = hero.level_in("warlock")
    free = [(name, benefit.castings) for benefit in hero.benefits for name in benefit.innate]
    free += [(grant.spell, None) for grant in _picked(hero)]
    innate = ((hero.spell(name), max([1, *hero.numbers([times])])) for name, times in free)
    pact = pact_pools(warlock, hero.rules) if warlock else ()
    return [*merged.values(), *pact, *(Resource(s.name, n) for s, n in innate if s.lowest)]


def taught_spells(hero: Hero) -> Iterator[SpellGrant]:
    """Those that come with its features."""
    yield from _picked(hero)
    for benefit in hero.benefits:
        ability = ABILITIES[benefit.ability] if benefit.ability else None
        yield from (SpellGrant(hero.spell(name).name, ability) for name in benefit.spells)
        for name in (*benefit.innate, *benefit.at_will):
            yield SpellGrant(hero.spell(name).name, ability, free=True, level=benefit.cast_at)


def _picked(hero: Hero) -> Iterator[SpellGrant]:
    """A spell that is free already, as a file has it, is the one that was picked."""
    if not any(benefit.picks for benefit in hero.benefits):
        return
    free = {grant.spell for grant in _grants(hero.build) if grant.free}
    classes = {held.name for held in hero.build.classes}
    left = [hero.spell(name) for name in reversed(hero.build.spells)]
    left.sort(key=lambda spell: (spell.name not in free, not classes.isdisjoint(spell.classes)))
    for benefit in hero.benefits:
        ability = ABILITIES[benefit.ability] if benefit.ability else None
        for pick in benefit.picks:
            if spell := next((spell for spell in left if _fits(spell, pick)), None):
                left.remove(spell)
                if spell.name not in free and (spell.lowest or classes.isdisjoint(spell.classes)):
                    yield SpellGrant(spell.name, ability, free=True)


def _fits(spell: Spell, pick: Pick) -> bool:
    listed = not pick.classes or any(name in spell.classes for name in pick.classes)
    schooled = not pick.schools or spell.school in pick.schools
    return spell.lowest == pick.level and listed and schooled


def spellcasting_of(hero: Hero) -> tuple[Spellcasting, ...]:
    build = hero.build
    casters = [
        held
        for held in build.classes
        if held.name == "warlock" or _level_alone(held, hero.rules.ruleset)
    ]
    taught: dict[ClassLevel, list[str]] = {held: [] for held in casters}
    apart: dict[tuple[bool, Ability, int], list[str]] = {}
    wits = max((Ability.INT, Ability.WIS, Ability.CHA), key=hero.modifier)
    gifts = list(taught_spells(hero))
    free = {grant.spell for grant in gifts if grant.free}
    # A feature's spell can be paid for too, but only by one who has something to pay with.
    gifts = [grant for grant in gifts if casters or grant.free or grant.spell not in free]
    for grant in (*_grants(build), *gifts):
        able = [held for held in casters if grant.ability in (None, _ability(held))]
        if able and not grant.free:
            taught[_teacher(hero.spell(grant.spell), able)].append(grant.spell)
        else:
            way = (grant.free, grant.ability or wits, grant.level)
            apart.setdefault(way, []).append(grant.spell)
    classes = [_class_casting(hero, held, spells) for held, spells in taught.items()]
    highest, pool = (classes[0].highest_level, classes[0].pool) if classes else (0, SPELL_POINTS)
    others = (
        _innate(hero, ability, spells, level)
        if is_free
        else _casting(hero, ability, highest, spells, pool)
        for (is_free, ability, level), spells in sorted(apart.items())
    )
    return (*classes, *others)


def _grants(build: Build) -> Iterator[SpellGrant]:
    """Every way to cast each added spell. A counter of its name makes an ordinary one innate."""
    counted = {counter.name for counter in build.counters}
    for name in build.spells:
        grants = [grant for grant in build.grants if grant.spell == name] or [SpellGrant(name)]
        innate = name in counted and not any(grant.free for grant in grants)
        yield from (replace(grant, free=grant.free or innate) for grant in grants)


def _ability(held: ClassLevel) -> Ability:
    return record_of(held.name).casting_ability or Ability.INT


def _innate(hero: Hero, ability: Ability, spells: list[str], level: int) -> Spellcasting:
    highest = max(level, *(hero.spell(name).lowest for name in spells))
    return replace(_casting(hero, ability, highest, spells, ""), cast_at=level)


def _class_casting(hero: Hero, held: ClassLevel, added: list[str]) -> Spellcasting:
    if held.name == "warlock":
        pool, highest, learns = PACT_POINTS, highest_level(held.level), highest_level(held.level)
    else:
        pool, highest = SPELL_POINTS, highest_level(max(_caster_levels(hero)))
        learns = min(highest, highest_level(_level_alone(held, hero.rules.ruleset)))
    usual = usual_spells(held.name, held.subclass, hero.rules.ruleset) * hero.build.usual_spells
    counted = {counter.name for counter in hero.build.counters} & set(hero.build.spells)
    known = [name for name in usual if hero.spell(name).lowest <= learns and name not in counted]
    return _casting(hero, _ability(held), highest, [*known, *added], pool)


def _casting(
    hero: Hero, ability: Ability, highest: int, spells: list[str], pool: str
) -> Spellcasting:
    # An innate spell finds its counter by name, so only one that is paid for follows a new title.
    titles = [hero.spell(name).name for name in spells] if pool else spells
    ordered = sorted(dict.fromkeys(titles), key=lambda name: hero.spell(name).lowest)
    harder = hero.build.spell_dc_bonus + sum(hero.numbers(b.spell_dc for b in hero.benefits))
    truer = hero.build.spell_attack_bonus + sum(hero.numbers(b.spell_attack for b in hero.benefits))
    return Spellcasting(
        ability=ability,
        dc=hero.dc(ability) + harder,
        attack_bonus=hero.proficiency + hero.modifier(ability) + truer,
        caster_level=hero.build.level,
        highest_level=highest,
        spells=tuple(ordered),
        pool=pool,
    )


def _teacher(spell: Spell, casters: list[ClassLevel]) -> ClassLevel:
    return next((held for held in casters if held.name in spell.classes), casters[0])


def _caster_levels(hero: Hero) -> list[int]:
    """One caster level for each pool that is to be added up."""
    classes = hero.build.classes
    alone = [_level_alone(held, hero.rules.ruleset) for held in classes]
    # In the SRD, a character with only one casting class keeps that class's own table.
    keeps_table = not hero.rules.on(Rule.SPELL_POINTS) and sum(map(bool, alone)) == 1
    if hero.build.concurrent or len(classes) == 1 or keeps_table:
        return alone
    ruleset = hero.rules.ruleset
    levels = ((c.level + kit_of(c.name, ruleset).rounds_up, _pace(c, ruleset)) for c in classes)
    return [sum(level // pace for level, pace in levels if pace)]


def _level_alone(held: ClassLevel, ruleset: Ruleset) -> int:
    pace = _pace(held, ruleset)
    started = 0 < pace <= held.level or kit_of(held.name, ruleset).rounds_up
    return -(-held.level // pace) if started else 0


def _pace(held: ClassLevel, ruleset: Ruleset) -> int:
    """The class levels that make one caster level, which is also the level at which it starts.

    But one whose kit `rounds_up` starts at once.
    """
    paces = (b.caster for entry in gained_by(held, ruleset) for b in entry.sheet if b.caster)
    return kit_of(held.name, ruleset).caster or min(paces, default=0)
