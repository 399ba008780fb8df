"""A spell that takes its caster somewhere."""

from rules.grid import Point, Space
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver, land
from rules.mechanics.placement import arrived, is_secret, set_engaged, teleport
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Kind, Payload
from rules.refusals import Refusal

TELEPORT = "teleport"  # the script of an action that `teleports`


class Teleporting(Feature):
    """To a square, or to the side of a creature. Without a map and a target, out of melee."""

    teleports = True

    def vet(self, scene: Scene, use: Use) -> None:
        if scene.grid is not None and use.square is None and not set(use.targets) - {use.actor}:
            name = use.action.name
            raise Refusal(f'{name} needs a square. Write it like "{name} to C4".')

    def perform(self, scene: Scene, use: Use) -> None:
        if is_blocked(scene, use):
            scene.tell(Kind.MISS, "There is no room there, and the spell fails.", use.actor)
            return
        carry(scene, use, use.actor)
        if use.action.payloads:
            deliver(scene, use)
        for payload in () if use.targets or use.action.area else use.action.payloads:
            if not payload.on_user and (payload.ruling or payload.note):  # it had no one to land on
                asked = Payload(ruling=payload.ruling, note=payload.note, on_user=True)
                land(scene, use, [asked], ())


def is_blocked(scene: Scene, use: Use) -> bool:
    """Aimed into a wall or a door, whose nearest free ground may be on its far side."""
    return use.square is not None and not scene.crowd.grid.fits(Space(*use.square))


def carry(scene: Scene, use: Use, creature_id: int) -> None:
    named = (scene[key] for key in use.targets if key != use.actor)
    # Landing beside one who is out of sight would be a way to find it.
    others = [other for other in named if not is_secret(scene, other, scene[use.actor])]
    beside: Point | None = next(((c.space.x, c.space.y) for c in others if c.space), None)
    teleport(scene, creature_id, use.square or beside)
    if scene.grid is None:
        set_engaged(scene, creature_id, [other.id for other in others[:1]])
        arrived(scene, creature_id)
