"""Actions that move a monster."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import land
from rules.mechanics.placement import teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp, speed
from rules.model import Action, Aim, Cost, Creature, Order
from rules.refusals import Prevented


@script("monster teleport")
class Teleport(Feature):
    teleports = True

    def perform(self, scene: Scene, use: Use) -> None:
        teleport(scene, use.actor, use.square)
        land(scene, use, use.action.payloads, ())


@script("parting blast", "arriving blast")
class Blast(Feature):
    """A teleport, whose payloads land on all within `reach` of where it leaves or arrives."""

    teleports = True

    def perform(self, scene: Scene, use: Use) -> None:
        left = geometry.near(scene, scene[use.actor], use.action.reach)
        teleport(scene, use.actor, use.square)
        reached = geometry.near(scene, scene[use.actor], use.action.reach)
        caught = left if self.name == "parting blast" else reached
        land(scene, use, use.action.payloads, [other.id for other in caught])


@script("extra move", "extra half move")
class ExtraMove(Feature):
    """More movement for this round, to be spent in a later wave if it is no bonus action."""

    def perform(self, scene: Scene, use: Use) -> None:
        land(scene, use, use.action.payloads, use.targets)
        _grant_feet(scene, use.actor, use.action)
        # Moving is all that it is for, so the round waits (W4).
        if use.action.aim is Aim.SELF and use.action.cost is not Cost.BONUS:
            scene.change_turn(use.actor, keeps_movement=True)


@script("striding attacks")
class StridingAttacks(Feature):
    """An attack that comes with a move has those feet from the start, so as to get within reach."""

    def wave_begins(self, scene: Scene, me: Creature, order: Order) -> None:
        wholes = {deed.group: deed.part_of for deed in order.deeds}.values()
        strides = {a.name: a for a in me.sheet.actions if a.routines and a.script}
        for name in filter(strides.__contains__, wholes):
            _grant_feet(scene, me.id, strides[name])


@script("hurry")
class Hurry(Feature):
    """Its tags do it all."""


def _grant_feet(scene: Scene, creature_id: int, action: Action) -> None:
    """Its speed or half of that, unless the action does nothing but move so many feet."""
    me = scene[creature_id]
    feet = speed(me) if action.script == "extra move" else speed(me) // 2
    if action.range and (action.aim is Aim.SELF or action.routines):
        feet = action.range
    scene.change_turn(me.id, feet=me.turn.feet - feet)


@script("rampage")
class Rampage(Feature):
    """The script of a routine, which is only vetted."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not any(2 * other.hp <= max_hp(other) for other in scene if other.id in use.targets):
            raise Prevented(f"{use.title} follows a blow to a creature that is Bloodied.")
