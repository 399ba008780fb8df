"""Where a newcomer may stand."""

from rules.grid import Point, Space
from rules.mechanics import heights
from rules.mechanics.placement import can_walk, side_entrance, way_in
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import PARTY, Actor, Creature, Sheet
from rules.refusals import Refusal
from rules.rounds import naming


def for_character(scene: Scene, actor: Actor, sheet: Sheet, at: str) -> Point | None:
    if not at.strip():
        return usual(scene, PARTY)
    if not actor.gm:
        _require_a_way(scene, Space(*naming.find_square(scene, at), sheet.size.squares))
    return standing_room(scene, actor, at, sheet.size.squares, None)[:2]


def for_monster(
    scene: Scene, actor: Actor, sheet: Sheet, side: str, at: str, alone: bool
) -> Point | None:
    """Its own square, or the one that its group gathers round."""
    if not at.strip():
        return usual(scene, side)
    if alone:
        return standing_room(scene, actor, at, sheet.size.squares, None)[:2]
    square = naming.find_square(scene, at)
    if not scene.crowd.grid.fits(Space(*square)):
        raise Refusal(f"{Space(*square).name} is a wall. Choose an open square.")
    return square


def standing_room(scene: Scene, actor: Actor, typed: str, size: int, who: int | None) -> Space:
    """The space at a square, refused if it is in a wall or, as far as the member knows, taken."""
    space = Space(*naming.find_square(scene, typed), size)
    if not scene.crowd.grid.fits(space):
        raise Refusal(f"{space.name} {_too_tight(size)}. Choose an open square.")
    there = set(scene.crowd.at(space)) - {who}
    if taken := [
        c for c in scene.knowledge.known_to(actor) if c.id in there and _blocks(scene, c, who)
    ]:
        raise Refusal(f"{taken[0].name} is standing at {space.name}. Choose a free square.")
    return space


def _blocks(scene: Scene, other: Creature, who: int | None) -> bool:
    return (
        heights.is_in_the_way(other, scene[who])
        if who in scene.creatures and who
        else not other.height
    )


def _require_a_way(scene: Scene, space: Space) -> None:
    """Rock and a sealed room get the same words, so that refusals cannot map what is unseen."""
    grid = scene.crowd.grid
    starts = _party_squares(scene) or [way_in(scene)[:2]]
    if not (grid.fits(space) and any(can_walk(grid, start, space[:2]) for start in starts)):
        raise Refusal(
            f"{space.name} {_too_tight(space.side)}, or the party cannot walk there without "
            "opening a door. Choose another square, or join without at: and ask the GM to put "
            "you there with /map place."
        )


def _too_tight(size: int) -> str:
    return "is a wall" if size == 1 else f"has no room for a creature {size} squares wide"


def usual(scene: Scene, side: str) -> Point | None:
    if scene.grid is None:
        return None
    friends = _party_squares(scene) if side == PARTY else []
    return friends[0] if friends else side_entrance(scene, side)


def _party_squares(scene: Scene) -> list[Point]:
    return [c.space[:2] for c in scene.knowledge.eyes(PARTY) if c.space and not is_dead(c)]
