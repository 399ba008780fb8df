"""The spirits of Conjure Celestial and Conjure Elemental, which are areas and not creatures."""

from collections.abc import Sequence
from dataclasses import replace

from rules.content.activities import payload_of
from rules.mechanics import payloads
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import as_chosen, cast_by
from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Casting, Creature
from rules.primitives.areas import Zone


@script("pillar of light")
class PillarOfLight(Zone):
    """It sears enemies, and heals friends."""

    def begin(self, scene: Scene, use: Use) -> None:
        super().begin(scene, use)
        for friend in [c for c in scene if c.side == scene[use.actor].side]:
            if casting := scene.castings.get(use.casting or 0):
                self.in_area(scene, casting, friend)

    def affects(self, scene: Scene, casting: Casting, creature: Creature) -> bool:
        return is_in_area(casting, creature)

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        searing, healing = use.action.payloads
        friends = [key for key in targets if scene[key].side == scene[use.actor].side]
        payloads.land(scene, use, [searing], [key for key in targets if key not in friends])
        payloads.land(scene, use, [healing], [k for k in friends if scene[k].hp < max_hp(scene[k])])


@script("grasping spirit")
class GraspingSpirit(Zone):
    """It holds one creature at a time, who tries to get free as each round starts."""

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        grip = ("restrained", use.casting)
        held = [c.id for c in scene for e in c.effects if (e.name, e.casting) == grip]
        if not held:
            self.strike(scene, use, [creature.id])
        elif creature.id in held:
            basis = cast_by(scene[use.actor], use.action.name, use.action.level)
            crush = replace(payload_of(self.zone.later[0], basis), script=SlipsFree.name)
            element = use.action.payloads[0].damage[0].type
            use.action = as_chosen(replace(use.action, payloads=(crush,)), element)
            self.strike(scene, use, [creature.id])


@script("slips free")
class SlipsFree(Feature):
    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if test.success:
            remove_effects(scene, test.creature, lambda effect: effect.casting == use.casting)
