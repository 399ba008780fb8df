"""True Strike."""

import re
from dataclasses import replace

from rules.mechanics import geometry, payloads
from rules.mechanics.castings import cast_by, chosen, use_up
from rules.mechanics.catalogue import hooked, script
from rules.mechanics.effects import impose
from rules.mechanics.hooks import Feature
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Cost, Creature, Damage, Effect, Source, Tag, Until
from rules.refusals import Refusal

_FLAT = re.compile(r"[+-]\d+$")


@script("true strike")
class TrueStrike(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        insight = Effect(
            self.name, use.actor, Until.YOUR_TURN_ENDS, casting=use.casting, subjects=use.targets
        )
        impose(scene, use.actor, insight)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        effect = me.effect(self.name)
        just_cast = effect and effect.landed and effect.landed.round == scene.fight.round
        if effect and not just_cast and attack.target in effect.subjects:
            attack.advantages.append(self.title)
            use_up(scene, me, self.name)


@script("knows guided weapon")
class KnowsGuidedWeapon(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        """It reaches as far as the weapons that its caster has."""
        held = _weapons(me) if self.spell.is_called(action.name) else []
        if not held:
            return action
        reach, bow = max(each.reach for each in held), max(held, key=lambda each: each.range)
        return replace(action, reach=reach, range=bow.range, long_range=bow.long_range)


@script("guided weapon")
class GuidedWeapon(Feature):
    """One attack with a weapon, by the spellcasting ability."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not _weapons(me := scene[use.actor]):
            raise Refusal(f"{use.action.name} needs a weapon, and {me.name} has none.")

    def perform(self, scene: Scene, use: Use) -> None:
        for key in use.targets:
            me = scene[use.actor]
            weapon = _guided(me, _best(scene, me, scene[key]), use)
            blow = replace(use, action=weapon, part_of=use.action.name, cause=use.title)
            for feature in hooked(me, "adapt"):
                feature.adapt(scene, scene[use.actor], blow)
            both = (*blow.action.payloads, *use.action.payloads[1:])
            blow.action = replace(blow.action, payloads=both)
            payloads.attack(scene, blow, key)


def _weapons(me: Creature) -> list[Action]:
    held = (a for a in me.sheet.actions if a.source is Source.WEAPON and a.cost is Cost.ACTION)
    return [a for a in held if a.payloads and Tag.UNARMED not in a.tags]


def _best(scene: Scene, me: Creature, target: Creature) -> Action:
    """The hardest-hitting of those that reach in melee, or else of those that shoot so far."""
    feet = geometry.distance(scene, me, target)

    def rank(weapon: Action) -> tuple[bool, bool, bool, float]:
        close = geometry.in_melee_reach(scene, me, weapon, target)
        far = geometry.can_reach(scene, me, weapon, target)
        return (
            close,
            far,
            weapon.range >= feet and not close,
            usual_damage(_with_bonus(weapon, -_own(me, weapon))),
        )

    return max(_weapons(me), key=rank)


def _own(me: Creature, weapon: Action) -> int:
    """The modifier that is in the weapon's numbers already."""
    strength, dexterity = me.sheet.modifier(Ability.STR), me.sheet.modifier(Ability.DEX)
    if Tag.STRENGTH in weapon.tags:
        return strength
    return dexterity if me.sheet.level or not weapon.reach else max(strength, dexterity)


def _guided(me: Creature, weapon: Action, use: Use) -> Action:
    gain = cast_by(me, use.action.name, 0).spellcasting - _own(me, weapon)
    guided = _with_bonus(weapon, gain, "radiant" * (chosen(use) == use.action.choices[0]))
    return replace(guided, tags=weapon.tags - {Tag.STRENGTH})


def _with_bonus(weapon: Action, bonus: int, kind: str = "") -> Action:
    first, *others = weapon.payloads
    damage = list(first.damage)
    for own in first.damage[:1]:
        flat = _FLAT.search(own.dice)
        dice, total = _FLAT.sub("", own.dice), bonus + (int(flat[0]) if flat else 0)
        damage[0] = Damage(f"{dice}{total:+}".removesuffix("+0"), kind or own.type)
    made = (replace(first, damage=tuple(damage)), *others)
    return replace(weapon, attack_bonus=(weapon.attack_bonus or 0) + bonus, payloads=made)
