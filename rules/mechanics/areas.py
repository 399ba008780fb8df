"""Where an area falls, and whom it catches."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from rules.grid import Grid, Origin, Point, Shape, Space, distance
from rules.mechanics import geometry, heights, volumes
from rules.mechanics.catalogue import entry
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_within
from rules.mechanics.status import qualifies
from rules.model import Action, Aim, Area, Casting, Creature, Tag

AROUND = "around"  # a wall's choice: it encloses its target
_ENCLOSURE = Area(Shape.CUBE, 25)
_AIMS_WEIGHED = 12


def footprint(scene: Scene, use: Use) -> tuple[Origin | None, frozenset[Point]]:
    """The origin and squares of the use's area if it went off now. Nothing, without a map."""
    grid, area, here = scene.sealed, use.action.area, scene[use.actor].space
    if grid is None or area is None or here is None:
        return None, frozenset()
    aimed = Space(*use.square) if use.square else None
    if aimed is None and use.targets:
        aimed = scene[use.targets[0]].space
    if use.action.range and area.shape is Shape.LINE:
        if AROUND in use.using and AROUND in use.action.choices:
            return _laid(grid, _ENCLOSURE, here, aimed or here, thrown=True)
        return _wall(grid, here, aimed or here, area.size, "lengthwise" in use.using)
    if scene.layered and volumes.is_slanted(scene, use):
        return None, volumes.splash(grid, area, scene[use.actor], volumes.aim_of(scene, use))
    return _laid(grid, area, here, aimed or here, bool(use.action.range))


@lru_cache(maxsize=256)  # each aim is weighed when it is planned, contested, and goes off
def _laid(
    grid: Grid, area: Area, caster: Space, aimed: Space, thrown: bool
) -> tuple[Origin, frozenset[Point]]:
    if thrown:
        return grid.area_at(aimed, area.shape, area.size, caster, area.width)
    return grid.area_from(caster, area.shape, area.size, aimed, area.width)


def _wall(
    grid: Grid, caster: Space, middle: Space, feet: int, lengthwise: bool
) -> tuple[None, frozenset[Point]]:
    """A row of squares through a point and across the caster's view, as far as the map's walls."""
    faces_along_x = abs(middle.x - caster.x) >= abs(middle.y - caster.y)
    dx, dy = (1, 0) if faces_along_x == lengthwise else (0, 1)
    length = feet // 5
    squares = set()
    for steps in (range(length // 2 + 1), range(-1, -((length + 1) // 2), -1)):
        for step in steps:
            square = Space(middle.x + step * dx, middle.y + step * dy)
            stopped = not grid.fits(square) or grid.crosses(Space(middle.x, middle.y), square)
            if stopped or overlaps(caster, frozenset({square[:2]})):
                break
            squares.add(square[:2])
    return None, frozenset(squares)


def caught(scene: Scene, use: Use, squares: frozenset[Point]) -> list[Creature]:
    """Whoever is in those squares or, without a map, the targets named."""
    actor, action = scene[use.actor], use.action
    if actor.space is None:
        inside = [scene[key] for key in use.targets]
        if scene.layered and (band := volumes.band(scene, use)):
            inside = [c for c in inside if heights.is_in_band(c, band)]
        if action.aim is Aim.ALLY and geometry.is_burst(action) and inside == [actor]:
            near = geometry.near(scene, actor, geometry.farthest(action))
            inside += [c for c in near if c.side == actor.side]
    else:
        inside = covered(scene, use, squares, scene)
        if Tag.SELECTIVE in action.tags:
            friendly = action.aim is Aim.ALLY
            inside = [c for c in inside if (c.side == actor.side) == friendly]
        if action.aim is Aim.ALLY and not action.range:
            inside.append(actor)
    return [c for c in inside if not is_dead(c) and qualifies(c, action.only, actor.id)]


def covered(
    scene: Scene, use: Use, squares: frozenset[Point], among: Iterable[Creature]
) -> list[Creature]:
    """On a map: those who are in the use's area, which has these squares."""
    grid, area = scene.sealed, use.action.area
    if not (scene.layered and grid and area):
        return [c for c in among if c.space is not None and overlaps(c.space, squares)]
    user, band, aim = scene[use.actor], volumes.band(scene, use), volumes.aim_of(scene, use)
    jet, slanted = volumes.is_jet(use), volumes.is_slanted(scene, use)

    def is_inside(other: Creature) -> bool:
        if other.space is None or (other.id == user.id and not use.action.range):
            return False
        if slanted or (jet and heights.rise(user, other)):
            return volumes.jet_reaches(grid, area, user, aim, other)
        # A burst leaves out its user's own squares, but not whoever is above or below them.
        stacked = (
            geometry.is_burst(use.action)
            and heights.rise(user, other)
            and user.space
            and not distance(user.space, other.space)
        )
        return bool(
            (stacked or overlaps(other.space, squares)) and band and heights.is_in_band(other, band)
        )

    return list(filter(is_inside, among))


def best_aim(scene: Scene, creature: Creature, action: Action, pool: list[Creature]) -> Creature:
    """Of a group, the one to centre an area on: it catches most of them, and fewest friends."""
    wanted = {other.id for other in pool}

    def worth(target: Creature) -> int:
        use = Use(creature.id, action, (target.id,))
        inside = caught(scene, use, footprint(scene, use)[1])
        friends = sum(other.side == creature.side for other in inside)
        return sum(other.id in wanted for other in inside) - (action.aim is Aim.ENEMY) * 2 * friends

    return max(pool[:_AIMS_WEIGHED], key=worth)


def friends_caught(scene: Scene, use: Use) -> list[Creature]:
    """Those whom its first aim would catch: as things stand, at the targets that are in reach."""
    caster = scene[use.actor]
    if caster.space is not None and use.targets and use.square is None:
        targets = (scene[key] for key in use.targets if key in scene.creatures)
        known = [c for c in targets if scene.knowledge.side_knows(caster.side, c)]
        reached = [c for c in known if geometry.can_reach(scene, caster, use.action, c)]
        if not reached:
            return []
        use = replace(use, targets=(best_aim(scene, caster, use.action, reached).id,))
    return [c for c in caught(scene, use, footprint(scene, use)[1]) if c.side == caster.side]


def feel_areas(scene: Scene, creature_id: int, opening: bool = False) -> None:
    """As it moves or, if `opening`, as the round starts. Either way it cannot enter them again."""
    for casting in list(scene.castings.values()):
        laid = casting.is_spell and (casting.squares or casting.subjects)
        script = laid and entry(scene, scene.ruleset.spell(casting.spell).performer)
        if (
            script
            and casting.id in scene.castings
            and is_in_area(casting, scene[creature_id])
            and scene.first_time(creature_id, _felt(casting))
            and not (opening and _waits_for_the_end(scene, casting))
        ):
            script.in_area(scene, casting, scene[creature_id])


def _waits_for_the_end(scene: Scene, casting: Casting) -> bool:
    zone = scene.ruleset.spell(casting.spell).zone
    return zone is not None and zone.at_end


def is_due(casting: Casting, creature: Creature) -> bool:
    """It is in the area, and has yet to feel that in this round."""
    return _felt(casting) not in creature.turn.once and is_in_area(casting, creature)


def _felt(casting: Casting) -> str:
    return f"area {casting.id}"


def is_in_area(casting: Casting, creature: Creature) -> bool:
    return not is_dead(creature) and is_within(casting, creature)


def overlaps(space: Space, squares: frozenset[Point]) -> bool:
    x, y, side = space
    if side == 1:
        return (x, y) in squares
    return any((x + dx, y + dy) in squares for dx in range(side) for dy in range(side))
