"""Dispel Magic."""

from rules.features.spells.counterspell import overcomes
from rules.grid import Space
from rules.mechanics.areas import is_in_area, overlaps
from rules.mechanics.castings import is_instant
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Casting, Kind
from rules.refusals import Refusal


@script("dispel magic")
class DispelMagic(Feature):
    """If enemies have spells on the target, it ends those and spares the rest."""

    def vet(self, scene: Scene, use: Use) -> None:
        if not use.targets and use.square is None:
            raise Refusal("Dispel Magic needs a target: a creature, or a square of a spell's area.")

    def perform(self, scene: Scene, use: Use) -> None:
        found = spells_on(scene, use)
        if not found:
            scene.tell(Kind.MISS, "Dispel Magic finds no spell to end.", use.actor)
        for casting in found:
            if not scene.ruleset.spell(casting.spell).dispellable:
                scene.tell(Kind.MISS, f"{casting.spell} cannot be dispelled.", use.actor)
            elif overcomes(scene, use, casting.spell, casting.level):
                lift(scene, use, casting)


def spells_on(scene: Scene, use: Use) -> list[Casting]:
    """Those on its target: the enemies', if there are any."""
    found = [c for c in scene.castings.values() if _is_on(scene, use, c)]
    side = scene[use.actor].side
    hostile = [c for c in found if c.caster not in scene.creatures or scene[c.caster].side != side]
    return hostile or found


def _is_on(scene: Scene, use: Use, casting: Casting) -> bool:
    if is_instant(scene, casting):
        return False
    if use.square is not None:
        return overlaps(Space(*use.square), casting.squares)
    return any(
        is_in_area(casting, target)
        or casting.id in (target.summoned_by, *(effect.casting for effect in target.effects))
        for target in (scene[key] for key in use.targets)
    )


def lift(scene: Scene, use: Use, casting: Casting) -> None:
    """Take it off the target alone, if it holds others too."""
    holders = {c.id for c in scene if any(effect.casting == casting.id for effect in c.effects)}
    whole = casting.squares or casting.subjects or scene.ruleset.spell(casting.spell).marks
    if whole or holders <= set(use.targets):
        end_casting(scene, casting.id)
        return
    for key in use.targets:
        remove_effects(scene, key, lambda effect: effect.casting == casting.id)
