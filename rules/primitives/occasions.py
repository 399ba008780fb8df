"""The moment at which an entry is asked, and whether its `when` and `unless` allow it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from rules.content import amounts
from rules.content.amounts import Basis, basis_of
from rules.mechanics import flight, geometry
from rules.mechanics.castings import cast_by
from rules.mechanics.catalogue import has, profile
from rules.mechanics.records import (
    CONCENTRATION,
    DEATH_SAVE,
    INITIATIVE,
    Attack,
    D20Test,
    IncomingDamage,
    Use,
)
from rules.mechanics.repertoire import left
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.states import is_hidden
from rules.mechanics.status import is_able, max_hp, speed
from rules.model import Ability, Aim, Casting, Creature, Effect, HouseRules, Size, Tag
from rules.names import bare
from rules.packs import Spell
from rules.packs.predicates import Conditional, When, Who
from rules.packs.values import ABILITIES, Scaled

_BY_LABEL = {INITIATIVE: "initiative", CONCENTRATION: "concentration", DEATH_SAVE: "death save"}


@dataclass(slots=True)
class Occasion:
    """`me` has the entry. The rest is whatever is going on, if anything is."""

    me: Creature
    scene: Scene | None = None
    other: Creature | None = None
    use: Use | None = None
    test: D20Test | None = None
    harm: IncomingDamage | None = None
    incoming: Effect | None = None  # a condition on its way
    effect: Effect | None = None  # the one by which `me` has the entry
    rules: HouseRules | None = None  # where there is no scene

    @property
    def attack(self) -> Attack | None:
        return self.test if isinstance(self.test, Attack) else None

    @property
    def target(self) -> Creature | None:
        return self.scene.creatures.get(self.attack.target) if self.scene and self.attack else None

    @property
    def casting(self) -> Casting | None:
        held = self.scene and self.effect and self.scene.castings.get(self.effect.casting or 0)
        return held or None

    @property
    def source(self) -> Creature | None:
        behind = self.scene and self.effect and self.scene.creatures.get(self.effect.source or 0)
        return behind or None

    @property
    def basis(self) -> Basis:
        """Its bearer's numbers. But a condition's magic is that of whoever gave it."""
        basis, effect = basis_of(self.me.sheet), self.effect
        if effect is not None:
            casting, source = self.casting, self.source or self.me
            magic = basis_of(source.sheet)
            if casting and casting.is_spell:
                magic = cast_by(source, casting.spell, casting.level)
            basis = basis._replace(
                spellcasting=magic.spellcasting,
                dc=casting.dc if casting else magic.dc,
                caster_level=magic.caster_level,
                spell_level=casting.level if casting else effect.amount,
                amount=effect.amount,
            )
        elif self.use is not None:
            basis = basis._replace(spell_level=self.use.action.level)
            if mastery := self.use.action.mastery:
                basis = basis._replace(mastery=self.me.sheet.modifier(mastery.ability))
        dealt = self.harm.total if self.harm else self.attack.dealt if self.attack else 0
        return basis._replace(damage=dealt) if dealt else basis

    def number(self, amount: Scaled) -> int:
        if isinstance(amount.dice, int) and len(amount.model_fields_set) == 1 and amount.dice:
            return amount.dice
        return amounts.number(amount, self.basis)


def of_roll(scene: Scene, me: Creature, test: D20Test) -> Occasion:
    """The other creature is whoever is on the far side of the roll from `me`."""
    use = test.use if isinstance(test, Attack) else test.against
    across = test.target if isinstance(test, Attack) else use.actor if use else 0
    if not across:  # a save that is repeated is against whoever gave the effect
        across = next((e.source or 0 for e in me.effects if e.name in test.averts), 0)
    other = scene.creatures.get(across if test.creature == me.id else test.creature)
    return Occasion(me, scene, other, use, test)


def of_harm(scene: Scene, me: Creature, harm: IncomingDamage) -> Occasion:
    source = scene.creatures.get(harm.source or 0)
    return Occasion(me, scene, source, harm.use, harm.attack or harm.save, harm)


def of_use(scene: Scene, me: Creature, use: Use) -> Occasion:
    return Occasion(me, scene, scene.creatures.get(use.targets[0]) if use.targets else None, use)


def rolls_in(test: D20Test) -> tuple[str, ...]:
    """Every name that a pack has for it."""
    return _names_of(test.kind, test.ability, test.skill, _BY_LABEL.get(test.label))


@lru_cache(maxsize=256)
def _names_of(kind: str, ability: Ability | None, skill: str, own: str | None) -> tuple[str, ...]:
    by_ability = ability and f"{kind}.{ability.name.lower()}"
    return tuple(filter(None, (kind, by_ability, skill and f"check.{skill.lower()}", own)))


Test = Callable[[Occasion], bool]


def allowing(name: str, conditional: Conditional) -> Test:
    """Whether it applies. For a condition, that leaves the strongest that does in `effect`."""
    when, unless = (_any_of(part, name) for part in (conditional.when, conditional.unless))

    def holds(now: Occasion) -> bool:
        return (when is None or when(now)) and not (unless is not None and unless(now))

    def allows(now: Occasion) -> bool:
        if now.effect or not now.me.effect(name):
            return holds(now)
        held = (effect for effect in now.me.effects if effect.name == name)
        for effect in sorted(held, key=lambda effect: -effect.amount):
            now.effect = effect
            if holds(now):
                return True
        return False

    return allows


def fitting(who: Who) -> Callable[[Occasion, Creature | None], bool]:
    asked = [(_ABOUT[field], wanted) for field, wanted in who.stated.items() if wanted is not None]

    def fits(now: Occasion, creature: Creature | None) -> bool:
        return creature is not None and all(ask(now, creature, wanted) for ask, wanted in asked)

    return fits


def _any_of(clauses: Sequence[When], name: str) -> Test | None:
    tests = [_clause(clause, name) for clause in clauses]
    if len(tests) > 1:
        return lambda now: any(test(now) for test in tests)
    return tests[0] if tests else None


def _clause(when: When, name: str) -> Test:
    stated = {field: wanted for field, wanted in when.stated.items() if wanted is not None}
    tests: list[Test] = [partial(_asks, _NOW[f], stated[f]) for f in stated if f in _NOW]
    if when.this_item is not None:
        tests.append(lambda now: bool(now.use and now.use.action.item == name) is when.this_item)
    if when.me is not None:
        fits_me = fitting(when.me)
        tests.append(lambda now: fits_me(now, now.me))
    if when.other is not None:
        fits_other = fitting(when.other)
        tests.append(lambda now: fits_other(now, now.other))
    if when.target is not None:
        fits_target = fitting(when.target)
        tests.append(lambda now: fits_target(now, now.target))
    return tests[0] if len(tests) == 1 else lambda now: all(test(now) for test in tests)


def _asks(fact: Callable[[Occasion], Any], wanted: Any, now: Occasion) -> bool:
    return _matches(fact(now), wanted)


def _matches(found: Any, wanted: Any) -> bool:
    """A list is met by any of its members, a flag by its like, and a number by no more."""
    if isinstance(wanted, bool):
        return bool(found) is wanted
    if isinstance(wanted, tuple):
        return not wanted or any(map(wanted.__contains__, found or ()))
    if isinstance(wanted, int):
        return bool(found is not None and found <= wanted)
    return bool(found and wanted in found)


def _is_magical(now: Occasion) -> bool:
    if now.incoming is not None:
        return now.incoming.casting is not None
    blow = now.harm or now.attack or (now.use and now.use.action)
    return bool(blow and Tag.MAGICAL in blow.tags) or bool(now.use and now.use.is_spell)


def _is_spoken(now: Occasion) -> bool:
    spell = _spell(now)
    subtle = now.use and any(word.startswith("subtle") for word in now.use.using)
    return bool(spell and spell.verbal and not subtle)


def takes_strength(now: Occasion) -> bool:
    """A stat block does not say which ability an attack uses, so it takes the better one."""
    if (attack := now.attack) is None:
        return now.test is not None and now.test.ability is Ability.STR
    sheet = now.scene[attack.creature].sheet if now.scene else now.me.sheet
    strong = not sheet.level and sheet.score(Ability.STR) >= sheet.score(Ability.DEX)
    return Tag.STRENGTH in attack.tags or (strong and attack.melee and attack.use.is_weapon)


def _is_melee(now: Occasion) -> bool:
    return now.attack.melee if now.attack else bool(now.use and now.use.action.reach)


def _spell(now: Occasion) -> Spell | None:
    return now.me.ruleset.find_spell(now.use.action.name) if now.use and now.use.is_spell else None


def _damage_types(now: Occasion) -> list[str]:
    if now.harm is not None:
        return [kind for kind, amount in now.harm.amounts.items() if amount]
    payloads = now.use.action.payloads if now.use else ()
    return [damage.type for payload in payloads for damage in payload.damage]


class _RulesOn:
    def __init__(self, now: Occasion) -> None:
        self.rules = now.scene.rules if now.scene else now.rules

    def __contains__(self, rule: Any) -> bool:
        return self.rules is not None and self.rules.on(rule)


_EDGES = {1: "advantage", -1: "disadvantage", 0: "none"}
#: For each field of When, what the moment has to match it with.
_NOW: Mapping[str, Callable[[Occasion], Any]] = {
    "choice": lambda now: now.effect and [now.effect.detail],
    "from_spell": lambda now: now.casting and [now.casting.spell.lower()],
    "rule": _RulesOn,
    "first_round": lambda now: now.scene and now.scene.fight.round == now.scene.fight.first_round,
    "walking": lambda now: (
        now.scene and now.me.turn.travelled and not (now.scene.performer or now.scene.reactor)
    ),
    "action": lambda now: now.use and [now.use.action.name.lower(), now.use.part_of.lower()],
    "chosen_action": lambda now: (
        now.use and now.effect and bare(now.use.action.name) == now.effect.detail
    ),
    "routine": lambda now: now.use and now.use.action.routines,
    "weapon": lambda now: now.use and now.use.is_weapon,
    "ranged_weapon": lambda now: now.use and now.use.action.is_ranged_weapon,
    "spell": lambda now: now.use and now.use.is_spell,
    "cantrip": lambda now: now.use and now.use.is_spell and not now.use.action.level,
    "verbal": _is_spoken,
    "school": lambda now: (spell := _spell(now)) and [spell.school],
    "hostile": lambda now: now.use and now.use.action.aim is Aim.ENEMY,
    "heals": lambda now: (
        now.use
        and any(payload.healing for payload in now.use.action.payloads)
        and {*now.use.targets} - {now.use.actor}
    ),
    "alone": lambda now: now.use and not now.use.action.area and {*now.use.targets} == {now.me.id},
    "single": lambda now: now.use and not now.use.action.area and len({*now.use.targets}) == 1,
    "cost": lambda now: now.use and [now.use.action.cost],
    "tags": lambda now: now.use and now.use.action.tags,
    "using": lambda now: now.use and now.use.using,
    "mastery": lambda now: now.use and now.use.action.mastery and [now.use.action.mastery.name],
    # Before there is an attack, as when a friend thinks of waiting for it, the order's word counts.
    "manner": lambda now: now.attack.manners if now.attack else now.use and now.use.using,
    "reaction": lambda now: now.use and now.use.reaction,
    "opportunity": lambda now: now.use and now.use.opportunity,
    "attack": lambda now: now.attack or (now.use and now.use.action.attack_bonus is not None),
    "melee": _is_melee,
    "hit": lambda now: now.attack and now.attack.success,
    "critical": lambda now: now.attack and now.attack.crit,
    "roll": lambda now: now.test and rolls_in(now.test),
    "edge": lambda now: now.test and [_EDGES[now.test.advantage]],
    "strength": takes_strength,
    "chosen_ability": lambda now: (
        now.test
        and now.effect
        and now.effect.detail in (str(now.test.ability).lower(), now.test.skill.lower() or None)
    ),
    "succeeded": lambda now: now.test and now.test.success,
    "natural": lambda now: (now.test and now.test.natural) or None,
    "passive": lambda now: now.test and now.test.passive,
    "proficient": lambda now: now.test and now.test.skill in now.me.sheet.skills,
    "against": lambda now: now.test and now.test.averts,
    "damage": _damage_types,
    "magical": _is_magical,
    "outright": lambda now: now.harm and now.harm.total >= now.me.hp + max_hp(now.me),
    "falling": lambda now: now.harm and now.harm.falling,
}


def _measure(now: Occasion, creature: Creature, name: str) -> float:
    sheet = creature.sheet
    if name.endswith(" score"):
        return sheet.score(ABILITIES[name[:3]])
    plain = {
        "hp": creature.hp,
        "temp hp": creature.temp_hp,
        "cr": sheet.cr,
        "blindsight": sheet.blindsight,
    }
    if name in plain:
        return plain[name]
    return (now.basis if creature.id == now.me.id else basis_of(sheet)).stat(name)


def _beside_ally(scene: Scene, me: Creature, other: Creature) -> bool:
    # A hidden ally gives no help, so that no bonus betrays it (G3).
    return any(
        ally.side == me.side
        and ally.id != me.id
        and not has(ally, "incapacitated")
        and not is_hidden(ally)
        for ally in geometry.near(scene, other, geometry.ENGAGED)
    )


def _is_within(now: Occasion, other: Creature, feet: int) -> bool:
    """A blow was struck from where it was, though without a map the dead are next to no one."""
    blow = now.attack
    if blow and blow.close and {blow.creature, blow.target} == {now.me.id, other.id}:
        return feet >= geometry.ENGAGED
    return now.scene is not None and geometry.distance(now.scene, now.me, other) <= feet


About = Callable[[Occasion, Creature, Any], bool]


def _its(fact: Callable[[Creature], Any]) -> About:
    return lambda now, creature, wanted: _matches(fact(creature), wanted)


def _between(fact: Callable[[Scene, Creature, Creature], Any]) -> About:
    return lambda now, other, wanted: bool(
        now.scene and _matches(fact(now.scene, now.me, other), wanted)
    )


#: For each field of Who and Other, whether a creature meets it.
_ABOUT: Mapping[str, About] = {
    "has": lambda now, c, names: not profile(c).names.isdisjoint(names),
    "lacks": lambda now, c, names: profile(c).names.isdisjoint(names),
    "type": _its(lambda c: [c.sheet.type]),
    "trait": lambda now, c, names: any(t.name.lower().startswith(names) for t in c.sheet.traits),
    "named": lambda now, c, names: any(name in c.sheet.name.lower() for name in names),
    "flies": _its(flight.flies),
    "light": lambda now, c, levels: (
        (now.scene.lights.on(c).name.lower() if now.scene else "bright") in levels
    ),
    "immune": _its(lambda c: c.sheet.condition_immunities),
    "largest": lambda now, c, size: c.sheet.size <= Size[size.upper()],
    "armor": _its(lambda c: [c.sheet.armor]),
    "shield": _its(lambda c: c.sheet.shield),
    "wounded": _its(lambda c: c.hp < max_hp(c)),
    "bloodied": _its(lambda c: 2 * c.hp <= max_hp(c)),
    "able": _its(is_able),
    "mobile": _its(speed),
    "acted": _its(lambda c: c.turn.action),
    "moved": lambda now, c, feet: c.turn.travelled >= feet,
    "spent": lambda now, c, pools: any(map(c.spent.get, pools)),
    "out_of": lambda now, c, pools: any(now.scene and not left(now.scene, c, p) for p in pools),
    "at_least": lambda now, c, bounds: all(_measure(now, c, n) >= b for n, b in bounds.items()),
    "at_most": lambda now, c, bounds: all(_measure(now, c, n) <= b for n, b in bounds.items()),
    "side": lambda now, c, side: (c.side == now.me.side) == (side == "ally"),
    "is_me": lambda now, c, wanted: (c.id == now.me.id) == wanted,
    "within": _is_within,
    "seen": _between(lambda scene, me, other: perceives(scene, me, other, Sense.SIGHT)),
    "sees_me": _between(lambda scene, me, other: perceives(scene, other, me, Sense.SIGHT)),
    "hears_me": _between(lambda scene, me, other: perceives(scene, other, me, Sense.HEARING)),
    "fooled": _between(lambda scene, me, other: not perceives(scene, other, me, Sense.TRUE_SIGHT)),
    "source": lambda now, c, wanted: bool(now.effect and now.effect.source == c.id) == wanted,
    "source_side": lambda now, c, wanted: bool(now.source and now.source.side == c.side) == wanted,
    "marked": lambda now, c, names: any(
        effect.name in names and effect.source == now.me.id for effect in c.effects
    ),
    "behind": lambda now, c, names: any(
        effect.name in names and effect.source == c.id for effect in now.me.effects
    ),
    "beside_ally": _between(_beside_ally),
}
