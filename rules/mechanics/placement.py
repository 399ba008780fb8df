"""Creatures arriving, leaving and being moved, other than by their own steps."""

from collections.abc import Iterable

from rules.grid import Point, Space
from rules.mechanics import shares
from rules.mechanics.catalogue import CATALOGUE
from rules.mechanics.effects import end_concentration, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, max_hp
from rules.model import MAX_CREATURES, Casting, Creature, Kind, PathMark, Sheet, evolve
from rules.names import MAX_NAME, fold, listed
from rules.refusals import Refusal


def enter(scene: Scene, creature: Creature, near: Point | None = None) -> Creature:
    """Add a creature, on the free ground nearest to a square if there is a map."""
    if len(scene.creatures) >= MAX_CREATURES:
        raise Refusal(f"A fight holds at most {MAX_CREATURES} creatures. Remove some first.")
    if scene.grid is not None:
        space = scene.crowd.free_spot(Space(*(near or (0, 0)), creature.sheet.size.squares))
        if space is None:
            raise Refusal(f"The map has no room left for {creature.name}.")
        creature = evolve(creature, space=space)
    scene.add(creature)
    return creature


def new_names(scene: Scene, stem: str, count: int) -> list[str]:
    """Names that no one in the fight has: numbered, unless it is the only one of its kind."""
    stem = stem[: MAX_NAME - 4]
    taken = {fold(c.name) for c in (*scene, *scene.fight.departed)}
    if count == 1 and not {fold(stem), fold(f"{stem} 1")} & taken:
        return [stem]
    number, names = int(fold(stem) in taken), list[str]()
    while len(names) < count:
        number += 1
        if fold(f"{stem} {number}") not in taken:
            names.append(f"{stem} {number}")
    return names


def summon(
    scene: Scene,
    caster: Creature,
    sheet: Sheet,
    count: int,
    casting: int | None,
    at: Point | None = None,
) -> list[Creature]:
    """Creatures of the caster's player, as many as there is room for. They act next round."""
    near = at or (caster.space[:2] if caster.space else None)
    arrived = []
    for name in new_names(scene, sheet.name, count):
        creature = Creature(scene.new_id(), name, sheet, caster.side, sheet.max_hp, caster.owner)
        turn = evolve(creature.turn, action=True, declared=True)
        try:
            arrived.append(enter(scene, evolve(creature, summoned_by=casting, turn=turn), near))
        except Refusal as no_room:
            scene.tell(Kind.NOTE, str(no_room), caster.id)
            break
    if seen := [creature for creature in arrived if scene.knowledge.is_public(creature)] or arrived:
        names = listed((f"{c.name} ({c.space.name})" if c.space else c.name for c in seen), most=10)
        scene.tell(Kind.SPELL, f"{names} appear{'s' * (len(seen) == 1)}.", *(c.id for c in seen))
    return arrived


def depart(scene: Scene, creature_id: int) -> None:
    """Take a creature out of the fight, and everything that hangs on it."""
    end_concentration(scene, creature_id)
    set_engaged(scene, creature_id, ())
    for other in scene:
        remove_effects(scene, other.id, lambda e: e.source == creature_id and _is_a_hold(e.name))
    leaving = evolve(scene[creature_id], order=None, readied=None)
    scene.discard(creature_id)
    if leaving.character is None:
        scene.set(ledger=shares.entered(scene.fight.ledger, leaving))
    else:
        scene.set(departed=(*scene.fight.departed, leaving))
    scene.set(met={side: met - {creature_id} for side, met in scene.fight.met.items()})
    for other in scene:
        if any(effect.source == creature_id for effect in other.effects):
            orphaned = [
                evolve(e, source=None) if e.source == creature_id else e for e in other.effects
            ]
            scene.change(other.id, effects=tuple(orphaned))


def _is_a_hold(name: str) -> bool:
    return name in ("grappled", "charmed", "frightened")


def set_engaged(scene: Scene, creature_id: int, others: Iterable[int]) -> None:
    """Without a map: make exactly these the creatures that it is next to."""
    before, after = scene[creature_id].engaged, frozenset(others) - {creature_id}
    for other in before - after:
        scene.change(other, engaged=scene[other].engaged - {creature_id})
    for other in after - before:
        scene.change(other, engaged=scene[other].engaged | {creature_id})
    scene.change(creature_id, engaged=after)


def arrived(scene: Scene, creature_id: int) -> None:
    """Let areas and onlookers answer a creature's change of place."""
    if scene.castings:
        feel_areas(scene, creature_id)
    for witness, feature in scene.witnesses("witness_move"):
        feature.witness_move(scene, witness, scene[creature_id])


def feel_areas(scene: Scene, creature_id: int) -> None:
    for casting in list(scene.castings.values()):
        script = (casting.squares or casting.subjects) and CATALOGUE.get(casting.spell.lower())
        if (
            script
            and casting.id in scene.castings
            and is_in_area(casting, scene[creature_id])
            and scene.first_time(creature_id, f"area {casting.id}")
        ):
            script.in_area(scene, casting, scene[creature_id])


def is_in_area(casting: Casting, creature: Creature) -> bool:
    if is_dead(creature):
        return False
    if creature.space is None:
        return creature.id in casting.subjects
    return overlaps(creature.space, casting.squares)


def overlaps(space: Space, squares: frozenset[Point]) -> bool:
    x, y, side = space
    if side == 1:
        return (x, y) in squares
    return any((x + dx, y + dy) in squares for dx in range(side) for dy in range(side))


def is_free(scene: Scene, creature: Creature, space: Space) -> bool:
    grid = scene.grid
    return grid is not None and grid.fits(space) and set(scene.crowd.at(space)) <= {creature.id}


def settle(scene: Scene, creature_id: int, near: Point | None = None) -> bool:
    """Stand it on the nearest ground that its present size fits. False if there is none."""
    creature = scene[creature_id]
    if creature.space is None:
        return True
    scene.change(creature_id, space=None)
    space = scene.crowd.free_spot(Space(*(near or creature.space[:2]), creature.sheet.size.squares))
    scene.change(creature_id, space=space or creature.space)
    return space is not None


def teleport(scene: Scene, creature_id: int, square: Point | None) -> None:
    """To the free ground nearest a square or, without a map, out of every melee."""
    creature = scene[creature_id]
    if creature.space is None:
        set_engaged(scene, creature_id, ())
        scene.tell(Kind.MOVE, f"{creature.name} teleports clear.", creature_id)
    else:
        scene.tell(Kind.MOVE, f"{creature.name} vanishes.", creature_id)
        settle(scene, creature_id, square)
        space = scene[creature_id].space or creature.space
        scene.tell(Kind.MOVE, f"{creature.name} appears at {space.name}.", creature_id)
    arrived(scene, creature_id)


def push(scene: Scene, creature_id: int, source: Creature, feet: int) -> None:
    """Straight away from the source (or toward it, for negative feet) until something stops it."""
    creature = scene[creature_id]
    if is_dead(creature):
        return
    if creature.space is None or source.space is None:
        set_engaged(scene, creature_id, () if feet > 0 else {*creature.engaged, source.id})
        verb = "pushed back" if feet > 0 else "pulled in"
        scene.tell(Kind.MOVE, f"{creature.name} is {verb}.", creature_id)
    else:
        path = _slide(scene, creature, creature.space, source.space, feet)
        moved = f"is moved to {path[-1].name}" if len(path) > 1 else "has nowhere to be pushed"
        mark = PathMark(tuple(space[:2] for space in path), creature.space.side, creature.side)
        scene.tell(Kind.MOVE, f"{creature.name} {moved}.", creature_id, mark=mark)
        scene.change(creature_id, space=path[-1])
    arrived(scene, creature_id)


def _slide(scene: Scene, creature: Creature, start: Space, source: Space, feet: int) -> list[Space]:
    across = 2 * (start.x - source.x) + start.side - source.side
    down = 2 * (start.y - source.y) + start.side - source.side
    longer = max(abs(across), abs(down), 1) * (1 if feet > 0 else -1)
    path = [start]
    for step in range(1, abs(feet) // 5 + 1):
        x, y = start.x + round(across * step / longer), start.y + round(down * step / longer)
        last, ahead = path[-1], Space(x, y, start.side)
        corners = (last._replace(x=x), last._replace(y=y))
        if not is_free(scene, creature, ahead) or not all(map(scene.crowd.grid.fits, corners)):
            break
        path.append(ahead)
    return path


def reshape(scene: Scene, creature_id: int, sheet: Sheet) -> bool:
    """Give it a sheet, and room for that size. False if there is none: it keeps its old space."""
    before = scene[creature_id].sheet
    scene.change(creature_id, sheet=sheet)
    return sheet.size.squares == before.size.squares or settle(scene, creature_id)


def transform(scene: Scene, creature_id: int, shape: Sheet) -> None:
    """Give it another creature's sheet and hit points until `revert`."""
    revert(scene, creature_id)
    creature = scene[creature_id]
    scene.change(creature_id, true_form=creature.sheet, true_hp=creature.hp)
    reshape(scene, creature_id, shape)
    scene.change(creature_id, hp=max_hp(scene[creature_id]))


def revert(scene: Scene, creature_id: int) -> None:
    """Give it back its own sheet, and end any effect that implies "shaped"."""
    creature = scene[creature_id]
    if creature.true_form is not None:
        scene.change(creature_id, hp=creature.true_hp, true_form=None)
        reshape(scene, creature_id, creature.true_form)
        scene.tell(Kind.NOTE, f"{creature.name} returns to its own shape.", creature_id)
        remove_effects(scene, creature_id, lambda e: _is_a_shape(e.name), quietly=True)


def _is_a_shape(name: str) -> bool:
    return name in CATALOGUE and "shaped" in CATALOGUE[name].implies
