"""Turning the moments of a command into a film: only what changed, and only what a map needs."""

from collections.abc import Iterator, Mapping

from rules.mechanics.catalogue import profile
from rules.mechanics.light import HEARD, optics
from rules.mechanics.scene import Checkpoint, Scene
from rules.mechanics.status import SRD_CONDITIONS, max_hp
from rules.model import NOBODY, Casting, Creature, Fight, Kind, Pose, Still
from rules.model.film import DORMANT

_STATES = frozenset({*SRD_CONDITIONS, "hidden", HEARD, "dead", "dismissed"}) - {"exhaustion"}


def record(scene: Scene, before: Fight) -> None:
    """Add the film of any steps that were taken. An event's `moment` is an index into it."""
    if scene.moments is not None:
        moments = [*scene.moments, scene.checkpoint()]
        film = tuple(_stills(before, moments)) if before.grid else ()
        scene.whisper(Kind.FILM, "", NOBODY, film=film)


def _stills(before: Fight, moments: list[Checkpoint]) -> Iterator[Still]:
    grid, zones = before.grid, _zones({c.id: c for c in before.castings})
    creatures = {creature.id: creature for creature in before.creatures}
    spaces = {key: creature.space for key, creature in creatures.items()}
    poses = {key: _pose(creature) for key, creature in creatures.items()}
    yield Still(spaces, poses, grid, zones, before.explored, before.lighting)
    for fight, now, castings, *_ in moments:
        spaces, poses = dict.fromkeys(creatures.keys() - now.keys()), {}
        for key, creature in now.items():
            if (was := creatures.get(key)) is creature:
                continue
            if was is None or was.space != creature.space:
                spaces[key] = creature.space
            if was is None or _looks_different(was, creature):
                poses[key] = _pose(creature)
        lasting = _zones(castings)
        new_grid = None if fight.grid is grid else fight.grid
        yield Still(spaces, poses, new_grid, None if lasting == zones else lasting)
        creatures, grid, zones = now, fight.grid, lasting


def _looks_different(was: Creature, now: Creature) -> bool:
    same = was.effects is now.effects and was.sheet is now.sheet and was.inventory is now.inventory
    same = same and was.height == now.height and bool(was.saddle) == bool(now.saddle)
    return not (same and (was.hp, was.side, was.dormant) == (now.hp, now.side, now.dormant))


def _pose(creature: Creature) -> Pose:
    name = creature.name if creature.character is None else ""
    played = creature.player is not None
    states = sorted(_STATES & profile(creature).names) if creature.effects else []
    states += [DORMANT] * creature.dormant
    eyes = creature.sheet.blindsight, *optics(creature)
    seat = creature.height, creature.saddle.mount if creature.saddle else None
    return Pose(
        name, creature.side, creature.hp, max_hp(creature), played, tuple(states), *eyes, *seat
    )


def _zones(castings: Mapping[int, Casting]) -> tuple[Casting, ...]:
    return tuple(
        Casting(
            c.id, c.spell, c.caster, c.level, squares=c.squares,
            heights=c.heights, murk=c.murk, spares_caster=c.spares_caster, glow=c.glow,
        )
        for c in castings.values()
        if c.squares or c.glow
    )  # fmt: skip
