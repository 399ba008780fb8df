"""Dimension Door, which takes a friend along, and hurts if there is no room."""

from rules.grid import Space
from rules.mechanics import geometry
from rules.mechanics.castings import chosen, spell_damage
from rules.mechanics.catalogue import script
from rules.mechanics.health import hurt
from rules.mechanics.placement import is_secret
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature, Kind
from rules.primitives.teleporting import Teleporting, carry, is_blocked


@script("dimension door")
class DimensionDoor(Teleporting):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        beside = geometry.near(scene, me, geometry.ENGAGED if me.space else geometry.APART)
        friends = [c for c in beside if c.side == me.side and self.fits(me, c)]
        friends.sort(key=lambda c: (geometry.distance(scene, me, c), c.hp))
        party = [me, *friends[: chosen(use) == "together"]]
        there = scene.crowd.at(Space(*use.square)) if use.square else []
        others = [scene[key] for key in there if scene[key] not in party]
        if is_blocked(scene, use) or not all(is_secret(scene, other, me) for other in others):
            scene.tell(Kind.MISS, "The place is taken, and the spell fails.", me.id)
            for traveller in party:
                (jolt,) = spell_damage(scene, use)
                hurt(scene, traveller.id, jolt, "Dimension Door")
            return
        for traveller in party:
            carry(scene, use, traveller.id)

    def fits(self, me: Creature, friend: Creature) -> bool:
        return friend.sheet.size <= me.sheet.size


@script("revised dimension door")
class RevisedDimensionDoor(DimensionDoor):
    def fits(self, me: Creature, friend: Creature) -> bool:
        return True
