"""What the spells' entries share: the caster's choices, and a spell's doings after it is cast."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.content.spell_actions import spell_action
from rules.content.spellbook import RECIPES
from rules.content.spellbook.recipe import TRUESIGHT
from rules.mechanics import rolls
from rules.mechanics.catalogue import has
from rules.mechanics.effects import end_casting, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.payloads import deliver
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import (
    Ability,
    Action,
    Casting,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Payload,
    Source,
    Spellcasting,
)

SPELLS = {name.lower(): name for name in RECIPES}


class KnowsSpell(Feature):
    """The entry "knows <spell>", which offers that spell's choices."""

    @property
    def spell(self) -> str:
        return SPELLS[self.name.removeprefix("knows ")]

    def goes_with(self, action: Action) -> bool:
        return action.name == self.spell


def chosen(use: Use, usual: str = "") -> str:
    """The order's word among the spell's choices, or else the default."""
    choices = RECIPES[use.action.name].choices
    named = (word for word in use.using if word in choices)
    return next(named, usual or next(iter(choices), ""))


def as_chosen(action: Action, word: str) -> Action:
    """The spell with a choice made: of its damage type, its condition, or its effect's detail."""
    choices = RECIPES[action.name].choices
    if not choices:
        return action

    def made(payload: Payload) -> Payload:
        damage = (replace(d, type=word) if d.type in choices else d for d in payload.damage)
        effects = (
            replace(e, name=word) if e.name in choices else replace(e, detail=word)
            for e in payload.effects
        )
        return replace(payload, damage=tuple(damage), effects=tuple(effects))

    return replace(action, payloads=tuple(map(made, action.payloads)))


def magic_of(caster: Creature, spell: str) -> tuple[Spellcasting, int]:
    """Where it has the spell from, and its modifier. It may have lost the spell since casting."""
    sheet = caster.true_form or caster.sheet
    bare = Spellcasting(Ability.CHA, 8 + sheet.proficiency, sheet.proficiency, 1, 0)
    magic = next((magic for magic in sheet.spellcasting if spell in magic.spells), bare)
    return magic, sheet.modifier(magic.ability)


def use_of(scene: Scene, casting: Casting, *targets: int) -> Use:
    """The spell at work again. If its caster has left the fight, its victim rolls the dice."""
    caster = scene.creatures.get(casting.caster) or scene[targets[0]]
    magic, modifier = magic_of(caster, casting.spell)
    magic = replace(magic, dc=casting.dc)
    action = spell_action(casting.spell, magic, modifier, casting.level)
    if marker := caster.effect(casting.spell.lower()):
        action = as_chosen(action, marker.detail)
    return Use(caster.id, action, targets, spellcasting=magic, casting=casting.id)


def casting_behind(scene: Scene, me: Creature, name: str) -> Casting | None:
    """The casting that holds its effect of this name."""
    effect = me.effect(name)
    return scene.castings.get(effect.casting or 0) if effect else None


def strongest(me: Creature, name: str) -> int:
    """The same spell twice does not add up."""
    return max((effect.amount for effect in me.effects if effect.name == name), default=0)


def details(me: Creature, name: str) -> set[str]:
    return {effect.detail for effect in me.effects if effect.name == name}


def release(scene: Scene, me: Creature, name: str) -> None:
    """End for this one creature the spell that gave it an effect."""
    if effect := me.effect(name):
        parts = (name, effect.tied_to)
        remove_effects(scene, me.id, lambda e: e.casting == effect.casting and e.name in parts)


def use_up(scene: Scene, me: Creature, name: str) -> None:
    """End, without a word, a spell that was good for one use."""
    casting = casting_behind(scene, me, name)
    remove_effects(scene, me.id, name, quietly=True)
    if casting and not any(e.casting == casting.id for c in scene for e in c.effects):
        end_casting(scene, casting.id, quietly=True)


def saves_again(scene: Scene, me: Creature, name: str, ability: Ability, edge: str = "") -> bool:
    """Another save against the spell behind an effect, with advantage if `edge` says why."""
    casting, effect = casting_behind(scene, me, name), me.effect(name)
    if casting is None or effect is None:
        return True
    use = use_of(scene, casting, me.id)
    test = rolls.save(scene, me, ability, casting.dc, use, [name, effect.tied_to or name])
    test.advantages += [edge] if edge else []
    return rolls.succeeds(scene, test, f"against {casting.spell}")


def add_d4(scene: Scene, me: Creature, test: D20Test, name: str, sign: int = 1) -> None:
    test.parts.append((sign * rolls.roll(scene, me, "1d4", name).value, name))


def hindrance(me: Creature, to_speed: Modifier) -> Modifier:
    return Modifier() if has(me, "freedom of movement") else to_speed


def sees_truly(me: Creature) -> bool:
    return TRUESIGHT in details(me, "true sight")


def without_save(use: Use) -> None:
    payloads = tuple(replace(payload, save=None) for payload in use.action.payloads)
    use.action = replace(use.action, payloads=payloads)


class Lasting(Feature):
    """A spell that goes on working, through an effect of its own name on its caster."""

    shown = False
    again: ClassVar[Cost | None] = None  # what the caster spends to use it in a later round

    @property
    def spell(self) -> str:
        return SPELLS[self.name]

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        marker = me.effect(self.name)
        if self.again and marker and marker.casting is not None:
            magic, modifier = magic_of(me, self.spell)
            cast = spell_action(self.spell, magic, modifier, marker.amount)
            free = replace(cast, source=Source.FEATURE, level=0, concentration=False)
            yield self.follow_up(replace(free, cost=self.again), magic)

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return action

    def perform(self, scene: Scene, use: Use) -> None:
        if use.is_spell:
            marker = Effect(self.name, use.actor, casting=use.casting, amount=use.action.level)
            impose(scene, use.actor, replace(marker, detail=chosen(use)))
            self.begin(scene, use)
        elif casting := casting_behind(scene, scene[use.actor], self.name):
            use.casting, use.spellcasting = casting.id, magic_of(scene[use.actor], self.spell)[0]
            use.action = replace(use.action, source=Source.SPELL, level=casting.level)
            self.resume(scene, use, casting)

    def begin(self, scene: Scene, use: Use) -> None:
        deliver(scene, use)

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        use.action = as_chosen(use.action, chosen(use))
        deliver(scene, use)
