"""Getting on and off a mount, each of which takes half of the rider's own speed."""

from rules.mechanics import riding
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, speed
from rules.model import Creature, Kind
from rules.refusals import Prevented

_DONE = "mounted or dismounted"  # in `Turn.once`


@script("mount")
class Mount(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if use.targets in ((), (me.id,)) and not me.saddle:
            raise Prevented(f"{me.name} has nothing to ride. A mount is a larger friend: name one.")
        if why := riding.why_not(me, scene[(*use.targets, me.id)[0]]):
            raise Prevented(why)
        if has(me, "prone"):
            raise Prevented(f"{me.name} is prone, and must stand before it can mount.")
        _vet_cost(me, "mount")

    def perform(self, scene: Scene, use: Use) -> None:
        me, mount = _pay(scene, scene[use.actor]), scene[use.targets[0]]
        scene.tell(Kind.MOVE, f"{me.name} mounts {mount.name}.", me.id, mount.id, actor=me.id)
        riding.seat(scene, me.id, mount)


@script("dismount")
class Dismount(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if not (me.saddle or me.riding):
            raise Prevented(f"{me.name} is not riding anything.")
        _vet_cost(me, "dismount")

    def doubt(self, scene: Scene, use: Use) -> str:
        me = scene[use.actor]
        return f"{me.name} is {me.height} feet up, and may fall." if me.height else ""

    def perform(self, scene: Scene, use: Use) -> None:
        riding.get_off(scene, _pay(scene, scene[use.actor]))
        me = scene[use.actor]
        where = f" at {me.space.name}" if me.space else ""
        scene.tell(Kind.MOVE, f"{me.name} dismounts{where}.", me.id, actor=me.id)


def _vet_cost(me: Creature, verb: str) -> None:
    walker = riding.on_foot(me)
    if _DONE in me.turn.once:
        raise Prevented(f"{me.name} can mount or dismount only once in a round.")
    if not 0 < speed(walker) // 2 <= feet_left(walker):
        raise Prevented(f"{me.name} has too little movement to {verb}, which takes half its speed.")


def _pay(scene: Scene, me: Creature) -> Creature:
    scene.first_time(me.id, _DONE)
    return scene.change_turn(me.id, feet=me.turn.feet + speed(riding.on_foot(me)) // 2)
