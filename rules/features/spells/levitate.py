"""Levitate, which lifts its target, and lets it down gently."""

from rules.mechanics import falling, flight, placement
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect, Footing, Kind, Order

_LOWEST = 5


@script(flight.LEVITATING)
class Levitating(Feature):
    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        self.round_start(scene, me)

    def round_start(self, scene: Scene, me: Creature) -> None:
        if not me.height:
            _float(scene, me, flight.LIFT)

    def wave_begins(self, scene: Scene, me: Creature, order: Order) -> None:
        """Its own `up` or `down` moves it, if the spell is a friend's."""
        self.round_start(scene, me)
        me, effect = scene[me.id], me.effect(self.name)
        caster = scene.creatures.get(effect.source or me.id) if effect else None
        wanted = order.move.height if order.move and order.trigger is None else None
        friendly = caster and caster.side == me.side
        if wanted is not None and friendly and scene.first_time(me.id, self.name):
            most = flight.LIFT
            _float(scene, me, max(_LOWEST, me.height - most, min(wanted, me.height + most)))

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if me.height and not me.saddle and not flight.stays_up(scene, me):
            scene.tell(Kind.MOVE, f"{me.name} floats gently to the ground.", me.id)
            falling.set_down(scene, me.id)


def _float(scene: Scene, me: Creature, height: int) -> None:
    if me.saddle:
        scene.change(me.saddle.mount, ridden_by=None)
    scene.change(me.id, height=height, footing=Footing.AIR)
    scene.tell(Kind.MOVE, f"{me.name} floats to {height} feet up.", me.id)
    placement.settle(scene, me.id)
    placement.arrived(scene, me.id)
