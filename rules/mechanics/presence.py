"""Creatures entering a fight, and leaving it."""

from collections.abc import Container

from rules.grid import Point, Space
from rules.mechanics import shares
from rules.mechanics.effects import end_concentration, remove_effects
from rules.mechanics.placement import is_secret, make_way, room_for, set_engaged
from rules.mechanics.scene import Scene
from rules.model import MAX_CREATURES, Creature, Kind, Sheet, evolve
from rules.names import MAX_NAME, fold, listed
from rules.refusals import Refusal

END_WITH_THEIR_SOURCE = ("grappled", "charmed", "frightened", "engulfed", "latched", "possessed")


def enter(scene: Scene, creature: Creature, near: Point | None, by_gm: bool = False) -> Creature:
    """Add a creature, as near to a square as there is room. Once all are in, call `make_way`."""
    # Secrets are not counted, or the refusal would tell how many there are.
    crowded = len(scene.creatures) >= MAX_CREATURES
    if crowded and sum(not is_secret(scene, other, creature) for other in scene) >= MAX_CREATURES:
        raise Refusal(f"A fight holds at most {MAX_CREATURES} creatures. Remove some first.")
    if scene.grid is not None:
        space = room_for(scene, creature, near or (0, 0), by_gm)
        if space is None:
            raise Refusal(f"The map has no room left for {creature.name}.")
        creature = evolve(creature, space=space)
    scene.add(creature)
    return scene[creature.id]  # which now has the fight's ruleset


def new_names(scene: Scene, stem: str, count: int, ignoring: Container[int] = ()) -> list[str]:
    """Names that no one in the fight has: numbered, unless it is the only one of its kind."""
    stem = stem[: MAX_NAME - 4]
    taken = {fold(c.name) for c in (*scene, *scene.fight.departed) if c.id not in ignoring}
    if count == 1 and not {fold(stem), fold(f"{stem} 1")} & taken:
        return [stem]
    number, names = int(fold(stem) in taken), list[str]()
    while len(names) < count:
        number += 1
        if fold(f"{stem} {number}") not in taken:
            names.append(f"{stem} {number}")
    return names


def claim_names(scene: Scene, claimant: Creature, stem: str, count: int) -> list[str]:
    """New names with no gap to betray a secret monster: one that has such a name gives it up."""
    secret = {c.id for c in scene if c.character is None and is_secret(scene, c, claimant)}
    names = new_names(scene, stem, count, ignoring=secret)
    claimed = set(map(fold, names))
    for other in [c for c in scene if fold(c.name) in claimed]:
        spare = new_names(scene, stem, count + 1)
        _rename(scene, other, next(name for name in spare if fold(name) not in claimed))
    return names


def free_name(scene: Scene, name: str) -> None:
    """A character keeps its name, so a monster that has it is numbered instead."""
    for other in [creature for creature in scene if fold(creature.name) == fold(name)]:
        if other.character is not None:
            raise Refusal(f"This fight already has a character called {other.name}.")
        known = scene.knowledge.is_public(other)
        names = claim_names(scene, other, other.name, 1) if known else new_names(scene, name, 1)
        _rename(scene, other, names[0])


def _rename(scene: Scene, creature: Creature, name: str) -> None:
    scene.add(evolve(creature, name=name))
    scene.whisper(Kind.NOTICE, f"{creature.name} is now {name}, because a newcomer has its name.")


def summon(
    scene: Scene,
    caster: Creature,
    sheet: Sheet,
    count: int,
    casting: int | None,
    at: Point | None = None,
) -> list[Creature]:
    """Creatures of the caster's player, as many as there is room for. They act next round."""
    near = caster.space[:2] if caster.space else None
    if at and scene.crowd.grid.fits(Space(*at)):  # from inside a door, they might go either way
        near = at
    arrived = []
    for name in claim_names(scene, caster, sheet.name, count):
        creature = Creature(scene.new_id(), name, sheet, caster.side, sheet.max_hp, caster.owner)
        turn = evolve(creature.turn, action=True, declared=True)
        try:
            arrived.append(enter(scene, evolve(creature, summoned_by=casting, turn=turn), near))
        except Refusal as no_room:
            scene.tell(Kind.NOTE, str(no_room), caster.id)
            break
    for creature in arrived:
        make_way(scene, creature)
    if seen := [creature for creature in arrived if scene.knowledge.is_public(creature)] or arrived:
        names = listed((f"{c.name} ({c.space.name})" if c.space else c.name for c in seen), most=10)
        scene.tell(Kind.SPELL, f"{names} appear{'s' * (len(seen) == 1)}.", *(c.id for c in seen))
    return arrived


def depart(scene: Scene, creature_id: int, routed: bool = False) -> None:
    """Take a creature out of the fight, and everything that hangs on it."""
    end_concentration(scene, creature_id)
    set_engaged(scene, creature_id, ())
    for other in scene:
        remove_effects(
            scene, other.id, lambda e: e.source == creature_id and e.name in END_WITH_THEIR_SOURCE
        )
    leaving = scene[creature_id]
    scene.discard(creature_id)
    if leaving.character is None:
        scene.set(ledger=shares.entered(scene.fight.ledger, leaving, routed))
    else:
        ledger = evolve(scene.fight.ledger, settled=scene.fight.ledger.settled - {creature_id})
        scene.set(departed=(*scene.fight.departed, leaving), ledger=ledger)
    scene.set(met={side: met - {creature_id} for side, met in scene.fight.met.items()})
    for other in scene:
        if any(effect.source == creature_id for effect in other.effects):
            orphaned = [
                evolve(e, source=None) if e.source == creature_id else e for e in other.effects
            ]
            scene.change(other.id, effects=tuple(orphaned))
