"""A creature that is made to walk. Unlike a push, that takes its own movement, and provokes."""

from rules.content.activities import FLEES
from rules.grid import Flee, Reach, Space
from rules.mechanics import geometry, opportunity
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import arrived, make_way, set_engaged
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import Creature, Kind, PathMark, evolve
from rules.terms import Wall


@script(FLEES)
class Flees(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.id != use.actor:
            march(scene, target, scene[use.actor], feet_left(target), away=True)


def march(
    scene: Scene, me: Creature, other: Creature, feet: int, away: bool, unopposed: bool = False
) -> None:
    """One that is `unopposed` provokes no one, and goes even if it is incapacitated."""
    if not feet or not (unopposed or is_able(me)):
        return
    scene.change_turn(me.id, feet=me.turn.feet + feet)
    if me.space is None or other.space is None:
        _change_melee(scene, me, other, away, unopposed)
        return
    goal = Flee([other.space]) if away else Reach(other.space, geometry.ENGAGED, needs_sight=False)
    path = [me.space]
    for stride in scene.crowd.route(me.id, goal, budget=feet, crawling=has(me, "prone")).strides:
        ahead = Space(stride.x, stride.y, me.space.side)
        if not (unopposed or _gets_clear(scene, scene[me.id], evolve(scene[me.id], space=ahead))):
            break
        path.append(ahead)
        make_way(scene, scene.change(me.id, space=ahead))
        arrived(scene, me.id)
    if len(path) > 1:
        mark = PathMark(tuple(space[:2] for space in path), me.space.side, me.side)
        scene.tell(Kind.MOVE, f"{me.name} is driven to {path[-1].name}.", me.id, mark=mark)


def _change_melee(scene: Scene, me: Creature, other: Creature, away: bool, unopposed: bool) -> None:
    if not away and (other.id in me.engaged or geometry.is_parted(scene, me, other, *Wall)):
        return
    beside = frozenset(() if away else [other.id])
    if unopposed or _gets_clear(scene, me, me):
        set_engaged(scene, me.id, beside)
        where = "away from" if away else "to"
        scene.tell(Kind.MOVE, f"{me.name} is driven {where} {other.name}.", me.id, other.id)
        arrived(scene, me.id)


def _gets_clear(scene: Scene, me: Creature, moved: Creature) -> bool:
    """Those whose reach it is leaving may strike. True if it can still go on."""
    for enemy in () if me.sheet.backless else opportunity.watchers(scene, me):
        if is_able(scene[me.id]) and (
            not me.space or not opportunity.has_in_reach(scene, enemy, moved)
        ):
            opportunity.take_opportunity(scene, enemy.id, me.id, "is leaving its reach")
    return is_able(scene[me.id]) and speed(scene[me.id]) > 0
