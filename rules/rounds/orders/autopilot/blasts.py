"""Aiming an area so that it catches enemies and no friend."""

from collections.abc import Iterator, Mapping

from rules.grid import Point, Shape, Space, distance
from rules.mechanics import areas, geometry
from rules.mechanics.areas import overlaps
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
        named = _named(at, tactic.lead, enemies)
        worth = sum(gains[enemy.id] for enemy in named)
        return (worth, Aimed(tactic.action, named)) if worth > to_beat else None
    best = None
    for hope, centre in _centres(at, tactic, enemies, gains):
        for square in _squares(at, tactic.lead, centre) if hope > to_beat else ():
            use = Use(at.me.id, tactic.lead, () if square else (centre.id,), square)
            squares = areas.footprint(at.scene, use)[1]
            if not any(_is_in(friend, squares) for friend in _endangered(at, tactic)):
                worth = sum(gains[enemy.id] for enemy in enemies if _is_in(enemy, squares))
                if worth > to_beat:
                    to_beat, best = worth, (worth, Aimed(tactic.action, (centre,), square))
                break
    return best


def _named(at: Position, action: Action, enemies: list[Creature]) -> tuple[Creature, ...]:
    """Without a map: those in its own melee, or those with no friend beside them."""
    assert action.area is not None
    friends = {friend.id for friend in at.outlook.friends if friend.id != at.me.id}
    if action.range:
        friends.add(at.me.id)
    elif action.area.size < geometry.APART:
        enemies = [enemy for enemy in enemies if enemy.id in at.me.engaged]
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


def _squares(at: Position, action: Action, centre: Creature) -> Iterator[Point | None]:
    """On the creature itself (None), and then behind it, so as to catch it with the near edge."""
    yield None
    here, there, grid = at.me.space, centre.space, at.scene.grid
    if not (action.range and action.area and here and there and grid):
        return
    steps = action.area.size // (10 if action.area.shape is Shape.CUBE else 5) - 1
    dx, dy = there.x - here.x, there.y - here.y
    length = max(1, abs(complex(dx, dy)))
    spot = Space(there.x + round(steps * dx / length), there.y + round(steps * dy / length))
    feet = distance(here, spot, at.scene.rules.alternating_diagonals)
    if steps > 0 and grid.fits(spot) and feet <= action.range and grid.sees(here, spot):
        yield spot.x, spot.y


def _endangered(at: Position, tactic: Tactic) -> Iterator[Creature]:
    if Tag.SELECTIVE not in tactic.lead.tags:
        yield from (friend for friend in at.outlook.friends if any(tactic.harm(friend)))


def _is_in(creature: Creature, squares: frozenset[Point]) -> bool:
    return creature.space is not None and overlaps(creature.space, squares)
