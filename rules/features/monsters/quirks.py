"""Keen senses, and the odd strengths and weaknesses of single monsters."""

from rules.content.played_traits import KEEN_SENSES
from rules.features.monsters._stat_block import StatBlockTrait
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import D20Test, IncomingDamage
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Until

_FROZEN_FEET = 20
_STEADFAST_FEET = 30
_LOST_TO = {"sight": "blinded", "hearing": "deafened"}


@script("keen senses")
class KeenSenses(Feature):
    """Whichever sense is keen serves for every Perception check, while it has that sense."""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill != "Perception":
            return
        keen = {word for name in KEEN_SENSES if has(me, name) for word in name.split()}
        lost = {sense for sense, condition in _LOST_TO.items() if has(me, condition)}
        if not keen or keen & ({"sight", "hearing", "smell"} - lost):
            test.advantages.append(self.name)


for _name in KEEN_SENSES:

    @script(_name)
    class KeenSense(Feature):
        implies = (KeenSenses.name,)


@script("steadfast")
class Steadfast(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == "frightened" and any(
            other.side == me.side and geometry.sees(scene, me, other)
            for other in geometry.near(scene, me, _STEADFAST_FEET)
        )


@script("barbed hide")
class BarbedHide(StatBlockTrait):
    def round_start(self, scene: Scene, me: Creature) -> None:
        holders = [effect.source for effect in me.effects if effect.name == "grappled"]
        for holder in scene.in_order(filter(None, holders)):
            if damage := self.damage(scene, me):
                hurt(scene, holder, damage, self.title, me.id)


@script("aversion of fire")
class AversionOfFire(Feature):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.amounts.get("fire"):
            add_effect(scene, me.id, Effect("flinching", lasts=Until.ITS_TURN_ENDS))


@script("flinching")
class Flinching(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind != "save":
            test.disadvantages.append(self.name)


@script("freeze")
class Freeze(Feature):
    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.amounts.get("cold"):
            add_effect(scene, me.id, Effect("freezing", lasts=Until.ITS_TURN_ENDS))


@script("freezing")
class Freezing(Feature):
    def speed(self, me: Creature) -> Modifier:
        return Modifier(add=-_FROZEN_FEET)
