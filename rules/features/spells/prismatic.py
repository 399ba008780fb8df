"""Prismatic Spray and Prismatic Wall, and their seven colours."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features.spells.flesh_to_stone import HARDENING
from rules.mechanics import payloads, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature, Effect, Payload, Save
from rules.primitives.areas import Zone

_RAYS = ("fire", "acid", "lightning", "poison", "cold")
_INDIGO, _TWO_RAYS = 6, 8


@script("prismatic spray")
class PrismaticSpray(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return HARDENING, Fading.name

    def perform(self, scene: Scene, use: Use) -> None:
        (plain,) = use.action.payloads
        for key in use.targets:
            rays = [rolls.roll_openly(scene, scene[use.actor], "1d8", "the ray", key)]
            if rays == [_TWO_RAYS]:
                rays = [
                    rolls.roll_openly(scene, scene[use.actor], "1d7", "the ray", key) for _ in "12"
                ]
            if use.casting in scene.castings:
                payloads.land(scene, use, [_ray(plain, ray) for ray in rays], [key])


@script("prismatic wall")
class PrismaticWall(Zone):
    """An enemy that enters it meets every layer."""

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        if creature.turn.travelled:
            layers = [_ray(use.action.payloads[0], ray) for ray in range(1, _TWO_RAYS)]
            payloads.land(scene, use, layers, [creature.id])


def _ray(plain: Payload, ray: int) -> Payload:
    if ray <= len(_RAYS):
        return replace(plain, damage=(replace(plain.damage[0], type=_RAYS[ray - 1]),))
    if ray == _INDIGO:
        return replace(plain, damage=(), effects=(Effect(HARDENING),))
    again = Save(Ability.WIS, plain.save.dc) if plain.save else None
    return replace(plain, damage=(), effects=(Effect("fading", repeat_save=again),))


@script("fading")
class Fading(Feature):
    """The violet ray: a second failed save sends it to another plane."""

    def after_repeat_save(self, scene: Scene, me: Creature, effect: Effect, test: D20Test) -> None:
        if not test.success:
            remove_effects(scene, me.id, self.name, quietly=True)
            add_effect(scene, me.id, Effect("banished", effect.source))
