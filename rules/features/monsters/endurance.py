"""Traits that keep a monster on its feet."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import kill
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.model import Creature, Effect, Kind

_STEADFAST_FEET = 30


@script("undying")
class Undying(Feature):
    """It goes before Regeneration, which then heals it from 0."""

    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if not has(me, "felled"):
            scene.tell(Kind.DOWN, f"{me.name} falls, but is not dead.", me.id)
            impose(scene, me.id, Effect("felled"))
        return True

    def round_start(self, scene: Scene, me: Creature) -> None:
        if has(me, "felled"):
            scene.change(me.id, hp=0)
            if has(me, "seared") or has(me, "cannot heal"):
                kill(scene, me.id)
            else:
                remove_effects(scene, me.id, "felled", quietly=True)


@script("steadfast")
class Steadfast(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == "frightened" and any(
            other.side == me.side and perceives(scene, me, other, Sense.SIGHT)
            for other in geometry.near(scene, me, _STEADFAST_FEET)
        )
