"""Taking another size or another creature's shape, and coming back."""

from rules.mechanics.catalogue import Holder, entry
from rules.mechanics.effects import remove_effects
from rules.mechanics.placement import settle
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Action, Creature, Kind, Sheet, evolve


def reshape(scene: Scene, creature_id: int, sheet: Sheet) -> bool:
    """Give it a sheet, and room for that size. False if there is none: it keeps its old space."""
    before = scene[creature_id].sheet
    scene.change(creature_id, sheet=sheet)
    return sheet.size.squares == before.size.squares or settle(scene, creature_id)


def transform(scene: Scene, creature_id: int, shape: Sheet, own_hp: bool = True) -> None:
    """Give it another sheet until `revert`, and with `own_hp` that sheet's hit points."""
    revert(scene, creature_id, quietly=not own_hp)
    creature = scene[creature_id]
    scene.change(creature_id, true_form=creature.sheet, true_hp=creature.hp * own_hp)
    reshape(scene, creature_id, shape)
    if own_hp:
        scene.change(creature_id, hp=max_hp(scene[creature_id]))


def revert(scene: Scene, creature_id: int, quietly: bool = False) -> None:
    """Give it back its own sheet, and end any effect that implies "shaped"."""
    creature = scene[creature_id]
    if creature.true_form is not None:
        scene.change(creature_id, hp=creature.true_hp or creature.hp, true_form=None)
        reshape(scene, creature_id, creature.true_form)
        if not quietly:
            scene.tell(Kind.NOTE, f"{creature.name} returns to its own shape.", creature_id)
        remove_effects(scene, creature_id, lambda e: is_a_shape(scene, e.name), quietly=True)


def foreseen(creature: Creature, action: Action, using: tuple[str, ...]) -> Creature:
    """The creature in the shape that the action would leave it in."""
    form = entry(creature, action.script).form(creature, using) if action.script else None
    if form is None:
        return creature
    return evolve(creature, sheet=form, true_form=creature.true_form or creature.sheet)


def is_a_shape(holder: Holder, name: str) -> bool:
    return "shaped" in entry(holder, name).implies
