"""Who can leave the ground, and what keeps them up."""

from rules.grid import Space
from rules.grid.space import FEET_PER_SQUARE
from rules.mechanics import geometry, heights
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import speed
from rules.model import Action, Creature, Footing, evolve

LEVITATING = "levitating"
LIFT = 20  # feet in a round, by Levitate
PERCHES = (Footing.WALL, Footing.LEDGE)
_HOLDS = ("grappled", "swallowed", "engulfed", "latched")


def carrier(scene: Scene, creature: Creature) -> Creature:
    """Whose legs or wings move it: its mount's, or its own."""
    return scene.creatures.get(creature.saddle.mount, creature) if creature.saddle else creature


def flies(creature: Creature) -> bool:
    """By its own wings or magic, whatever it rides."""
    return creature.sheet.flies or has(creature, "flying")


def can_fly(scene: Scene, creature: Creature) -> bool:
    return flies(carrier(scene, creature))


def gives_flight(creature: Creature, action: Action) -> bool:
    given = {effect.name for payload in action.payloads for effect in payload.effects}
    entries = filter(None, map(creature.ruleset.passives.get, given))
    return "flying" in given or any("flying" in entry.implies for entry in entries)


def hovers(creature: Creature) -> bool:
    """By nature, or by magic such as the Fly spell's own condition."""
    return (
        creature.sheet.speeds.hover or has(creature, "hovering") or bool(creature.effect("flying"))
    )


def climbs_freely(creature: Creature) -> bool:
    return bool(creature.sheet.speeds.climb) or has(creature, "climbing")


def has_handhold(scene: Scene, creature: Creature, at: Space | None = None) -> bool:
    """A wall or a tree is beside it, or whatever another is perched on. With no map, it may be."""
    grid, here = scene.grid, at or creature.space
    if grid is None or here is None or creature.footing is Footing.LEDGE:
        return True
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        beside = Space(here.x + dx, here.y + dy, here.side)
        if grid.contains(beside) and not grid.can_step(here, beside):
            return True
    near = (scene[key] for key in scene.crowd.near(here, FEET_PER_SQUARE))
    return any(other.footing is Footing.LEDGE for other in near)


def is_beyond(scene: Scene, creature: Creature, other: Creature, reach: int) -> bool:
    """The other is too far above or below, wherever this one goes."""
    if creature.height == other.height or heights.rise(creature, other) <= reach:
        return False
    if has(creature, LEVITATING):
        return True
    reachable = can_fly(scene, creature) or other.height < creature.height
    return not (reachable or (other.footing in PERCHES and not creature.saddle))


def stays_up(scene: Scene, creature: Creature) -> bool:
    """Of one that is off the ground, and rides nothing."""
    if creature.footing is Footing.LEDGE:
        return True
    if is_dead(creature):
        return False
    if has(creature, LEVITATING) or _is_held_up(scene, creature):
        return True
    stopped = has(creature, "prone") or has(creature, "incapacitated")
    if creature.footing is Footing.WALL:
        return not stopped
    if not can_fly(scene, creature):
        return False
    # W6: one that is unwary has no move to spend, but still beats its wings.
    wary = evolve(creature, effects=tuple(e for e in creature.effects if e.name != "unwary"))
    return hovers(creature) or (not stopped and speed(wary) > 0)


def _is_held_up(scene: Scene, creature: Creature) -> bool:
    """By one that is near, and either tall enough or up there by its own means."""
    for effect in creature.effects:
        holder = scene.creatures.get(effect.source or 0) if effect.name in _HOLDS else None
        if holder and geometry.distance(scene, holder, creature) <= geometry.ENGAGED:
            mutual = any(e.name in _HOLDS for e in holder.effects)
            if holder.height and not mutual and stays_up(scene, holder):
                return True
    return False
