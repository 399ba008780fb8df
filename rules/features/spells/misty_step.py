"""Teleporting."""

from rules.grid import Point, Space
from rules.mechanics import geometry
from rules.mechanics.castings import chosen, spell_damage
from rules.mechanics.catalogue import script
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import arrived, is_secret, set_engaged, teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Kind
from rules.refusals import Refusal


@script("misty step")
class MistyStep(Feature):
    """To a square, or to the side of a creature. Without a map and a target, out of melee."""

    teleports = True

    def vet(self, scene: Scene, use: Use) -> None:
        if scene.grid is not None and use.square is None and not set(use.targets) - {use.actor}:
            name = use.action.name
            raise Refusal(f'{name} needs a square. Write it like "{name} to C4".')

    def perform(self, scene: Scene, use: Use) -> None:
        if _is_blocked(scene, use):
            scene.tell(Kind.MISS, "There is no room there, and the spell fails.", use.actor)
        else:
            _carry(scene, use, use.actor)


@script("dimension door")
class DimensionDoor(MistyStep):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        beside = geometry.near(scene, me, geometry.ENGAGED if me.space else geometry.APART)
        friends = [c for c in beside if c.side == me.side and c.sheet.size <= me.sheet.size]
        friends.sort(key=lambda c: (geometry.distance(scene, me, c), c.hp))
        party = [me, *friends[: chosen(use) == "together"]]
        there = scene.crowd.at(Space(*use.square)) if use.square else []
        others = [scene[key] for key in there if scene[key] not in party]
        if _is_blocked(scene, use) or not all(is_secret(scene, other, me) for other in others):
            scene.tell(Kind.MISS, "The place is taken, and the spell fails.", me.id)
            for traveller in party:
                (jolt,) = spell_damage(scene, use)
                hurt(scene, traveller.id, jolt, "Dimension Door")
            return
        for traveller in party:
            _carry(scene, use, traveller.id)


def _is_blocked(scene: Scene, use: Use) -> bool:
    """Aimed into a wall or a door, whose nearest free ground may be on its far side."""
    return use.square is not None and not scene.crowd.grid.fits(Space(*use.square))


def _carry(scene: Scene, use: Use, creature_id: int) -> None:
    named = (scene[key] for key in use.targets if key != use.actor)
    # Landing beside one who is out of sight would be a way to find it.
    others = [other for other in named if not is_secret(scene, other, scene[use.actor])]
    beside: Point | None = next(((c.space.x, c.space.y) for c in others if c.space), None)
    teleport(scene, creature_id, use.square or beside)
    if scene.grid is None:
        set_engaged(scene, creature_id, [other.id for other in others[:1]])
        arrived(scene, creature_id)
