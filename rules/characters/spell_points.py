"""S4: what a caster has to spend, and what a spell costs."""

from collections.abc import Mapping

from rules.characters.build import MAX_LEVEL, Points
from rules.content import class_record
from rules.model import (
    PACT_POINTS,
    SPELL_POINTS,
    HouseRules,
    Recharge,
    Resource,
    Rule,
    Sheet,
    Spellcasting,
)
from rules.refusals import Refusal

PACT_SLOTS = "Pact slots"
COSTS = (0, 2, 3, 5, 6, 7, 9, 10, 11, 13)  # by spell level
HIGHEST_SPELL = 9
HIGHEST_REPEATABLE = 5

_DMG_POOL = (0, 4, 6, 14, 17, 27, 32, 38, 44, 57, 64, 73, 73, 83, 83, 94, 94, 107, 114, 123, 133)

Spent = Mapping[str, int]


def pool_size(caster_level: int, points: Points = "dmg") -> int:
    if points == "formula":
        return round(4 * float(caster_level ** (1 + caster_level / 100)))
    return _DMG_POOL[min(caster_level, MAX_LEVEL)]


def highest_level(caster_level: int) -> int:
    return min(HIGHEST_SPELL, (caster_level + 1) // 2)


def pact_level(warlock_level: int) -> int:
    return min(HIGHEST_REPEATABLE, highest_level(warlock_level))


def pools(caster_level: int, rules: HouseRules, points: Points = "dmg") -> tuple[Resource, ...]:
    """Spell points and the one casting of each level from 6 up; or, without S4, slots."""
    if caster_level < 1:
        return ()
    if not rules.on(Rule.SPELL_POINTS):
        slots = class_record("wizard").levels[min(caster_level, MAX_LEVEL) - 1].slots
        return tuple(Resource(_slots(level), most) for level, most in enumerate(slots, 1) if most)
    once = (Resource(_once(level), 1) for level in _great_levels(caster_level))
    return (Resource(SPELL_POINTS, pool_size(caster_level, points)), *once)


def pact_pools(warlock_level: int, rules: HouseRules) -> tuple[Resource, ...]:
    slots = sum(class_record("warlock").levels[warlock_level - 1].slots[:HIGHEST_REPEATABLE])
    worth = slots * COSTS[pact_level(warlock_level)]
    name, most = (PACT_POINTS, worth) if rules.on(Rule.SPELL_POINTS) else (PACT_SLOTS, slots)
    arcana = (Resource(_arcanum(level), 1) for level in _great_levels(warlock_level))
    return (Resource(name, most, Recharge.SHORT_REST), *arcana)


def slot_worth(level: int, rules: HouseRules) -> tuple[str, int]:
    """The Resource, and the amount of it, that stands for one slot of a level."""
    return (SPELL_POINTS, COSTS[level]) if rules.on(Rule.SPELL_POINTS) else (_slots(level), 1)


def spell_points_left(sheet: Sheet, spent: Spent) -> int:
    held = (pool for pool in sheet.resources if pool.name in (SPELL_POINTS, PACT_POINTS))
    return sum(max(0, pool.most - spent.get(pool.name, 0)) for pool in held)


def level_cast(
    sheet: Sheet,
    spent: Spent,
    spellcasting: Spellcasting,
    spell_level: int,
    asked: int | None,
    rules: HouseRules,
) -> int:
    """The level that a spell goes off at: with slots, the lowest one that is left to pay for it."""
    level = max(spell_level, asked or 0, spellcasting.cast_at) if spell_level else 0
    if rules.on(Rule.SPELL_POINTS) or not level or not spellcasting.pool:
        return level
    left = _left(sheet, spent, spellcasting, rules)
    levels = [slot for slot in range(level, HIGHEST_SPELL + 1) if left.get(_slots(slot), 0) > 0]
    pact = pact_level(sheet.level_in("warlock"))
    if pact >= level and left.get(PACT_SLOTS, 0) > 0:
        levels.append(pact)
    return (
        level if asked and any(_slots(level) == name for name in left) else min(levels or [level])
    )


def bill(
    sheet: Sheet,
    spent: Spent,
    spellcasting: Spellcasting,
    spell_name: str,
    level: int,
    rules: HouseRules,
) -> Spent:
    """What a casting adds to `Creature.spent`. Refused if nothing can pay for it."""
    left = _left(sheet, spent, spellcasting, rules)
    if not spellcasting.pool:
        if left.get(spell_name, 1) < 1:
            raise Refusal(f"{sheet.name} has no use of {spell_name} left. It returns with a rest.")
        # A stat block may give its innate spells any level, so there the GM says which.
        if sheet.level and level > (own := spellcasting.cast_at or _lowest(spell_name, rules)):
            raise Refusal(
                f"{sheet.name} casts {spell_name} for free, and only at level {own}. "
                "Leave the level out."
            )
        return {spell_name: 1} if spell_name in left else {}
    if not level:
        return {}
    ways = _ways_to_pay(sheet, spellcasting, spell_name, level, rules)
    ways = [way for way in ways if all(name in left for name in way)]
    if not ways:
        raise _too_high(sheet, spellcasting, spell_name, level)
    for way in ways:
        if all(left[name] >= amount for name, amount in way.items()):
            return way
    raise _too_dear(sheet, left, ways[0], spell_name, level)


def spends_a_slot(price: Spent) -> bool:
    """Or points in its place. A Mystic Arcanum is neither."""
    return bool(price.keys() - map(_arcanum, range(HIGHEST_SPELL + 1)))


def _ways_to_pay(
    sheet: Sheet, spellcasting: Spellcasting, spell_name: str, level: int, rules: HouseRules
) -> list[dict[str, int]]:
    """Either pool can pay for either class's spell, but the spell's own is tried first."""
    ordinary, pact = [], []
    sources = (spellcasting, *sheet.spellcasting)
    if any(each.pool == SPELL_POINTS and each.highest_level >= level for each in sources):
        once = (
            {_once(level): 1} if rules.on(Rule.SPELL_POINTS) and level > HIGHEST_REPEATABLE else {}
        )
        ordinary.append(once | dict([slot_worth(level, rules)]))
    if level <= pact_level(sheet.level_in("warlock")):
        pact.append({PACT_POINTS: COSTS[level]} if rules.on(Rule.SPELL_POINTS) else {PACT_SLOTS: 1})
    if spellcasting.pool != PACT_POINTS:
        return ordinary + pact
    if level > HIGHEST_REPEATABLE and _lowest(spell_name, rules) == level:
        pact.append({_arcanum(level): 1})
    return pact + ordinary


def _left(
    sheet: Sheet, spent: Spent, spellcasting: Spellcasting, rules: HouseRules
) -> dict[str, int]:
    # A stat block is read before the campaign's rules are known, so its pool is worked out here.
    implied = () if sheet.level else pools(spellcasting.caster_level, rules)
    return {pool.name: pool.most - spent.get(pool.name, 0) for pool in (*implied, *sheet.resources)}


def _too_high(sheet: Sheet, spellcasting: Spellcasting, spell_name: str, level: int) -> Refusal:
    highest = spellcasting.highest_level
    if not highest:
        return Refusal(
            f"{sheet.name} has no spell points or slots to pay for {spell_name}. "
            "If it comes from a feat or an item, add a counter with the spell's name."
        )
    if level <= highest:  # Mystic Arcanum casts only a spell of its own level
        highest = HIGHEST_REPEATABLE
    return Refusal(
        f"{spell_name} at level {level} is too high for {sheet.name}, whose highest spell level "
        f"is {highest}. Choose a lower level or another spell."
    )


def _too_dear(sheet: Sheet, left: Spent, way: Spent, spell_name: str, level: int) -> Refusal:
    name = next(name for name, amount in way.items() if left[name] < amount)
    if name in (SPELL_POINTS, PACT_POINTS):
        cause = (
            f"{spell_name} at level {level} costs {way[name]} spell points, "
            f"and {sheet.name} has {max(0, left[name])} left."
        )
    elif name in (_once(level), _arcanum(level)):
        cause = f"{sheet.name} has already cast a level {level} spell, which is once per long rest."
    else:
        cause = f"{sheet.name} has no {name.lower()} left for {spell_name}."
    return Refusal(f"{cause} Choose another level or spell, or rest.")


def _great_levels(caster_level: int) -> range:
    return range(HIGHEST_REPEATABLE + 1, highest_level(caster_level) + 1)


def _slots(level: int) -> str:
    return f"Level {level} slots"


def _once(level: int) -> str:
    return f"Level {level} spell"


def _arcanum(level: int) -> str:
    return f"Level {level} arcanum"


def _lowest(name: str, rules: HouseRules) -> int:
    """A feature such as Divine Smite is paid for as a spell is, and starts at level 1."""
    spell = rules.ruleset.find_spell(name)
    return spell.lowest if spell else 1
