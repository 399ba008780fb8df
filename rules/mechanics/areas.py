"""Where an area falls, and whom it catches."""

from rules.grid import Point, Space
from rules.mechanics.placement import overlaps
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, qualifies
from rules.model import Aim, Creature, Tag


def footprint(scene: Scene, use: Use) -> tuple[Point | None, frozenset[Point]]:
    """The origin and squares of the use's area if it went off now. Nothing, without a map."""
    grid, area, here = scene.grid, use.action.area, scene[use.actor].space
    if grid is None or area is None or here is None:
        return None, frozenset()
    aimed = Space(*use.square) if use.square else None
    if aimed is None and use.targets:
        aimed = scene[use.targets[0]].space
    if use.action.range:
        return grid.area_at(aimed or here, area.shape, area.size, here, area.width)
    return grid.area_from(here, area.shape, area.size, aimed or here, area.width)


def caught(scene: Scene, use: Use, squares: frozenset[Point]) -> list[Creature]:
    """Whoever is in those squares or, without a map, the targets named."""
    actor, action = scene[use.actor], use.action
    if actor.space is None:
        inside = [scene[key] for key in use.targets]
    else:
        inside = [c for c in scene if c.space is not None and overlaps(c.space, squares)]
        if Tag.SELECTIVE in action.tags:
            friendly = action.aim is Aim.ALLY
            inside = [c for c in inside if (c.side == actor.side) == friendly]
            if friendly and not action.range:
                inside.append(actor)
    return [c for c in inside if not is_dead(c) and qualifies(c, action.only, actor.id)]
