"""Distance, lines, cover and flanking between creatures, with a map or without one."""

from collections.abc import Iterable

from rules import grid as squares
from rules.grid import Cover, Shape, Space
from rules.mechanics import heights
from rules.mechanics.catalogue import entry, has
from rules.mechanics.ordinary_actions import MOUNT
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_hidden
from rules.model import Action, Creature, Rule, Tag, evolve
from rules.terms import Wall

# Without a map, what stands in for a distance.
ENGAGED = 5
SAME_MELEE = 10
APART = 30


def distance(scene: Scene, a: Creature, b: Creature) -> int:
    if a.height != b.height:
        across = distance(scene, a, evolve(b, height=a.height))
        return heights.slant(across, heights.rise(a, b), scene.rules.alternating_diagonals)
    if a.space is not None and b.space is not None:
        feet = squares.distance(a.space, b.space, scene.rules.alternating_diagonals)
        if feet == ENGAGED and (grid := scene.fight.grid) and grid.edges:
            # A thin wall keeps neighbours as far apart as a thick one would.
            return 2 * feet if grid.parts(a.space, b.space) else feet
        return feet
    if a.id == b.id:
        return 0
    if b.id in a.engaged:
        return ENGAGED
    return SAME_MELEE if a.side == b.side and a.engaged & b.engaged else APART


def near(scene: Scene, creature: Creature, feet: int, enemies_only: bool = False) -> list[Creature]:
    """The other living creatures within so many feet, in order of name."""
    creatures, found = scene.creatures, []
    if creature.space is not None:
        ids: Iterable[int] = scene.crowd.near(creature.space, feet)
    else:
        ids = creature.engaged if feet <= ENGAGED else creatures
    for key in scene.in_order(ids):
        other = creatures[key]
        if key == creature.id or (enemies_only and other.side == creature.side):
            continue
        if not is_dead(other) and distance(scene, creature, other) <= feet:
            found.append(other)
    return found


def has_line(scene: Scene, a: Creature, b: Creature) -> bool:
    """G2: no wall is wholly in the way."""
    grid = scene.grid
    if grid is None or a.space is None or b.space is None or not scene.rules.on(Rule.SIGHT):
        return not (grid is None and scene.walls and is_parted(scene, a, b, Wall.OPAQUE))
    return scene.sees(a.space, b.space)


def is_parted(scene: Scene, a: Creature, b: Creature, *walls: Wall) -> bool:
    """Without a map: one of these kinds of wall stands between them."""
    return any(
        c.wall in walls and (a.id in c.subjects) != (b.id in c.subjects) for c in scene.walls
    )


def seals_off(scene: Scene, a: Space, b: Space) -> bool:
    """Nothing could pass between two places, and only because of a spell's wall."""
    bare, sealed = scene.fight.grid, scene.sealed
    return bool(scene.walls and bare and sealed and bare.sees(a, b) and not sealed.sees(a, b))


def is_walled_off(scene: Scene, a: Creature, b: Creature) -> bool:
    """A spell's wall would stop an attack or a spell between them."""
    if not scene.walls:
        return False
    if a.space is None or b.space is None:
        return is_parted(scene, a, b, Wall.OPAQUE, Wall.CLEAR)
    return seals_off(scene, a.space, b.space)


def in_melee_reach(scene: Scene, a: Creature, action: Action, b: Creature) -> bool:
    if a.space is None:
        level = a.height == b.height or heights.rise(a, b) <= action.reach
        return action.reach > 0 and (a.id == b.id or b.id in a.engaged) and level
    within = action.reach > 0 and distance(scene, a, b) <= action.reach
    return within and not (scene.walls and is_walled_off(scene, a, b))


def can_reach(scene: Scene, a: Creature, action: Action, b: Creature) -> bool:
    """Whether the action could be aimed at `b` from where `a` stands."""
    if a.id == b.id:
        return True
    if scene.walls and is_walled_off(scene, a, b) and not entry(scene, action.script).teleports:
        return False
    if a.space is None:
        if a.height != b.height and heights.rise(a, b) > farthest(action):
            return False
        at_hand = b.id in a.engaged or action.script == MOUNT.script
        return at_hand or is_dead(b) or not action.reach or action.range > 0
    within = distance(scene, a, b) <= farthest(action)
    return within and (has_line(scene, a, b) or Tag.UNSEEN in action.tags)


def is_burst(action: Action) -> bool:
    """An area that surrounds its user, and so needs no aiming."""
    round_shapes = (Shape.SPHERE, Shape.CYLINDER)
    return action.area is not None and not action.range and action.area.shape in round_shapes


def farthest(action: Action) -> int:
    if action.area and not action.range:
        return action.area.size
    if action.range or action.long_range:
        return max(action.reach, action.range, action.long_range, ENGAGED)
    return action.reach if action.reach > ENGAGED else ENGAGED


def cover(scene: Scene, a: Creature, b: Creature, ranged: bool) -> Cover:
    """G3, as the map shows it."""
    grid = scene.grid
    if grid is None or a.space is None or b.space is None or not scene.rules.on(Rule.COVER):
        return Cover.NONE
    if ranged and not is_dead(a) and not is_dead(b):
        if not scene.layered:
            return scene.crowd.cover(a.id, b.id)
        if not (heights.rise(a, b) or heights.are_paired(a, b)):  # else it is over their heads
            crowd = scene.crowd_for(a)
            crowd.lift(b.saddle.mount if b.saddle else b.id)
            crowd.put(b.id, b.space, team=-1)
            return crowd.cover(a.id, b.id)
    return grid.cover(a.space, b.space)


def flanker(scene: Scene, attacker: Creature, target: Creature) -> Creature | None:
    """G1: the creature with which the attacker flanks the target."""
    if attacker.space is None or target.space is None or not scene.rules.on(Rule.FLANKING):
        return None
    anywhere = scene.rules.flank_from_anywhere
    partners = scene if anywhere else near(scene, target, ENGAGED, enemies_only=True)
    for partner in partners:
        if (
            partner.side != target.side
            and partner.id != attacker.id
            and partner.space is not None
            and squares.flanks(attacker.space, target.space, partner.space)
            and max(heights.rise(attacker, target), heights.rise(partner, target)) <= ENGAGED
            and not (has(partner, "incapacitated") or is_dead(partner) or is_hidden(partner))
        ):
            return partner
    return None


def threats(scene: Scene, creature: Creature) -> list[Creature]:
    """Its enemies within 5 feet that are in a state to trouble it, and not hidden."""
    return [
        other
        for other in near(scene, creature, ENGAGED, enemies_only=True)
        if not has(other, "incapacitated") and not is_hidden(other)
    ]


def feared(scene: Scene, creature: Creature) -> list[Creature]:
    """Those to whom it may not move closer, nearest first."""
    sources = (e.source or 0 for e in creature.effects if e.name in ("frightened", "turned"))
    others = [
        c for c in map(scene.creatures.get, sources) if c and not (is_dead(c) or is_hidden(c))
    ]
    return sorted(others, key=lambda other: distance(scene, creature, other))
