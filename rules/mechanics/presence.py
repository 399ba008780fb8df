"""Creatures entering a fight, and leaving it."""

from rules.grid import Point, Space
from rules.mechanics import shares
from rules.mechanics.effects import end_concentration, remove_effects
from rules.mechanics.placement import set_engaged
from rules.mechanics.scene import Scene
from rules.model import MAX_CREATURES, Creature, Kind, Sheet, evolve
from rules.names import MAX_NAME, fold, listed
from rules.refusals import Refusal

_END_WITH_THEIR_SOURCE = ("grappled", "charmed", "frightened")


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
        remove_effects(
            scene, other.id, lambda e: e.source == creature_id and e.name in _END_WITH_THEIR_SOURCE
        )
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
