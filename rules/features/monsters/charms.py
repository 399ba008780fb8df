"""What a monster's charm makes its victim do, what breaks it, and possession."""

from rules.features.monsters.holds import Engulfed, end
from rules.features.monsters.riders import Inuring
from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import end_casting, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import push
from rules.mechanics.records import IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.shapeshifting import revert, transform
from rules.mechanics.states import is_dead
from rules.mechanics.status import feet_left
from rules.model import Blame, Creature, Effect, Source, evolve


@script("ends with its source")
class Bound(Feature):
    """What it is tied to, or its casting, ends if its source dies or has the condition `detail`."""

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        for bond in (e for e in me.effects if (e.name, e.source) == (self.name, other.id)):
            if is_dead(other) or has(other, bond.detail):
                end_casting(scene, bond.casting or 0)
                end(scene, me, bond)


@script("wavering")
class Wavering(Feature):
    """Damage gives it another save against what it is tied to. `detail` is a Blame."""

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        culprit = scene.creatures.get(harm.source or 0)
        for charm in (effect for effect in me.effects if effect.name == self.name):
            charmer = scene.creatures.get(charm.source or 0)
            excused = {
                Blame.ITS_SIDE: not (culprit and charmer and culprit.side == charmer.side),
                Blame.OTHERS: harm.source == charm.source,
            }
            if charm.save and not excused.get(Blame(charm.detail)):
                test = rolls.save(
                    scene, me, charm.save.ability, charm.save.dc, None, [charm.tied_to]
                )
                if rolls.succeeds(scene, test, f"against being {charm.tied_to}"):
                    end(scene, me, charm)


@script("lured")
class Lured(Feature):
    def round_start(self, scene: Scene, me: Creature) -> None:
        lure = me.effect(self.name)
        if singer := lure and scene.creatures.get(lure.source or 0):
            feet = min(feet_left(me), geometry.distance(scene, me, singer) - geometry.ENGAGED)
            if feet > 0:
                push(scene, me.id, singer, -feet)


@script("possess")
class Possess(Inuring):
    """The possessor fights with its host's weapons, and the host's body goes where it does."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.effect("possessed") and target.hp > 0:
            me, body = scene[use.actor].sheet, target.sheet
            weapons = tuple(a for a in body.actions if a.source is Source.WEAPON and not a.uses)
            host = evolve(
                me, actions=weapons, speed=body.speed, flies=body.flies, speeds=body.speeds
            )
            transform(scene, use.actor, host, own_hp=False)
            impose(scene, use.actor, Effect("possessing", subjects=(target.id,)))


@script("possessed")
class Possessed(Engulfed):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if effect.source in scene.creatures:
            remove_effects(scene, effect.source or 0, "possessing")


@script("possessing")
class Possessing(Feature):
    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.source not in (None, me.id) and effect.name != "turned"

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        hold = me.effect(self.name)
        if has(me, "turned") or (hold and other.id in hold.subjects and other.hp <= 0):
            remove_effects(scene, me.id, self.name)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        revert(scene, me.id)
        for host in scene.in_order(effect.subjects):
            remove_effects(scene, host, "possessed")
