"""Aiming an area so that it catches enemies and no friend."""

from collections.abc import Mapping

from rules.grid import Shape
from rules.mechanics import area_aim, geometry
from rules.mechanics.records import Use
from rules.model import Action, Creature, Tag
from rules.rounds.orders.autopilot.kits import Tactic
from rules.rounds.orders.autopilot.plans import Aimed
from rules.rounds.orders.autopilot.position import Position

_AIMS_TRIED = 3
_MOST_NAMED = 6
# Without a map, an area is taken to catch one creature for each so many feet of its size.
_FEET_EACH = {Shape.SPHERE: 5, Shape.CYLINDER: 5, Shape.CUBE: 5, Shape.CONE: 10, Shape.LINE: 30}


def extent(action: Action) -> int:
    """The farthest that it could catch anyone."""
    return action.range + (action.area.size if action.area else 0)


def best_aim(
    at: Position, tactic: Tactic, gains: Mapping[int, float], to_beat: float
) -> tuple[float, Aimed] | None:
    """`gains` is what catching each enemy is worth. None unless some aim beats `to_beat`."""
    if sum(gains.values()) <= to_beat:
        return None
    enemies = [enemy for enemy in at.enemies if gains.get(enemy.id)]
    if at.me.space is None:
        named = named_by(at.me, at.outlook.friends, tactic.lead, enemies)
        worth = sum(gains[enemy.id] for enemy in named)
        return (worth, Aimed(tactic.action, named)) if worth > to_beat else None
    centres = [centre for hope, centre in _centres(at, tactic, enemies, gains) if hope > to_beat]
    if not centres:
        return None
    unharmed = frozenset(f.id for f in at.outlook.friends if not any(tactic.harm(f)))
    best, use = None, Use(at.me.id, tactic.lead)
    for spot in area_aim.spots(at.scene, use, enemies, centres, unharmed, _AIMS_TRIED):
        if (worth := sum(gains[enemy.id] for enemy in spot.caught)) > to_beat:
            to_beat, best = worth, (worth, Aimed(tactic.action, (spot.centre,), spot.square))
        if len(spot.caught) == len(enemies):
            break
    return best


def named_by(
    me: Creature, side: list[Creature], action: Action, enemies: list[Creature]
) -> tuple[Creature, ...]:
    """Without a map: those in its own melee, or those with no friend beside them."""
    assert action.area is not None
    friends = {friend.id for friend in side if friend.id != me.id}
    if action.range:
        friends.add(me.id)
    elif action.area.size < geometry.APART:
        enemies = [enemy for enemy in enemies if enemy.id in me.engaged]
    if Tag.SELECTIVE not in action.tags:
        enemies = [enemy for enemy in enemies if friends.isdisjoint(enemy.engaged)]
    room = -(-action.area.size // _FEET_EACH[action.area.shape])
    return tuple(enemies[: min(room, _MOST_NAMED)])


def _centres(
    at: Position, tactic: Tactic, enemies: list[Creature], gains: Mapping[int, float]
) -> list[tuple[float, Creature]]:
    """The enemies in the thick of it, each with the most that aiming at it could gain."""
    action = tactic.lead
    assert action.area is not None
    lined = [e for e in at.marks if gains.get(e.id) and at.feet[e.id] <= tactic.farthest]
    if geometry.is_burst(action):
        return [(sum(gains.values()), enemy) for enemy in lined[:1]]
    size, scene = action.area.size, at.scene
    hopes = [
        (sum(gains[e.id] for e in enemies if geometry.distance(scene, centre, e) <= size), centre)
        for centre in lined
    ]
    return sorted(hopes, key=lambda hope: -hope[0])[:_AIMS_TRIED]
