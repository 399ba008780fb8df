"""A sheet changing in mid-fight: by its player's edit, or by the GM's word, which outranks it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules.mechanics import presence, shapeshifting
from rules.mechanics.dying import set_hp
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import armor_class, max_hp, speed
from rules.model import Actor, Creature, FixedNumbers, Kind, Sheet, Size, evolve, values_of
from rules.model.commands import UpdateSheet
from rules.names import fold, listed
from rules.refusals import Refusal

_LABELS = {
    "level": "level",
    "max_hp": "maximum HP",
    "ac": "AC",
    "speed": "speed",
    "scores": "scores",
    "size": "size",
}


def as_saved(creature: Creature) -> Sheet:
    """A character's sheet as its player has it."""
    return creature.saved_sheet or creature.true_form or creature.sheet


def with_fixed(sheet: Sheet, fixed: FixedNumbers) -> Sheet:
    numbers = {name: value for name, value in values_of(fixed).items() if value is not None}
    return replace(sheet, **numbers) if numbers else sheet


def update_sheet(scene: Scene, actor: Actor, command: UpdateSheet) -> None:
    """During a wave it waits, or an edit could turn aside a blow that is already rolled."""
    for creature in scene:
        if creature.character != command.character or as_saved(creature) == command.sheet:
            continue
        _note_what_is_fixed(scene, creature, command.sheet)
        if fold(creature.name) != fold(command.sheet.name):
            presence.free_name(scene, command.sheet.name)
        scene.add(evolve(scene[creature.id], name=command.sheet.name))
        scene.change(creature.id, saved_sheet=command.sheet, sheet_version=scene.new_id())
        if scene.fight.agenda is None:
            _take_up(scene, scene[creature.id], announce=not command.refitted)
            if command.refitted:
                _tell_numbers(scene, creature, scene[creature.id])
        elif not command.refitted:
            text = f"{command.sheet.name}'s new sheet counts once the GM has finished this wave."
            scene.whisper(Kind.NOTICE, text, controller(creature))


def _tell_numbers(scene: Scene, before: Creature, now: Creature) -> None:
    measures: dict[str, Callable[[Creature], int]] = {
        "AC": partial(armor_class, rules=scene.rules),
        "speed": speed,
        "maximum HP": max_hp,
    }
    numbers = [
        f"{name} is now {measure(now)} (from {measure(before)})"
        for name, measure in measures.items()
        if measure(now) != measure(before)
    ]
    if numbers:
        scene.tell(Kind.NOTE, f"{now.name}'s {listed(numbers)}.", now.id)


def catch_up(scene: Scene, announce: bool = True) -> None:
    """Put into play the edits that were waiting for a wave to end."""
    for creature in scene:
        if creature.saved_sheet is None or scene.fight.agenda is not None:
            continue
        before = scene.checkpoint()
        try:
            _take_up(scene, creature, announce)
        except Refusal as no_room:  # which is no reason to refuse what ended the wave
            scene.roll_back(before)
            scene.whisper(Kind.NOTICE, f"{no_room} It keeps its size until you set another.")
            fixed = replace(creature.fixed, size=creature.sheet.size)
            _take_up(scene, scene.change(creature.id, fixed=fixed), announce)


def fix_numbers(scene: Scene, creature: Creature, changes: Mapping[str, Any]) -> None:
    """The GM's word, on its own sheet and on any shape that it is in now."""
    own = creature.true_form or creature.sheet
    if "speed" in changes and creature.character is None and any(own.speeds):
        feet = changes["speed"]
        changes = {**changes, "speeds": own.speeds._replace(walk=feet, fly=feet * own.flies)}
    if creature.character is not None:
        saved = as_saved(creature)
        # Setting a number back to the sheet's own hands it back to the player.
        fixed = {name: None if v == getattr(saved, name) else v for name, v in changes.items()}
        scene.change(creature.id, saved_sheet=saved, fixed=replace(creature.fixed, **fixed))
    give_own_sheet(scene, creature.id, replace(own, **changes))
    if creature.true_form is not None:
        _give_present_sheet(scene, creature.id, replace(creature.sheet, **changes))


def _take_up(scene: Scene, creature: Creature, announce: bool) -> None:
    saved, old = as_saved(creature), creature.true_form or creature.sheet
    new = with_fixed(saved, creature.fixed)
    scene.change(creature.id, saved_sheet=None if new == saved else saved)
    if new == old:
        return
    give_own_sheet(scene, creature.id, new)
    _keep_wounds(scene, creature, new.max_hp - old.max_hp)
    if announce and scene.fight.begun:
        numbers = [
            f"{_LABELS[name]} {_shown(old, name)} → {_shown(new, name)}"
            for name in _differing(old, new)
        ]
        what = listed(numbers) or "its name, attacks, spells or features"
        scene.whisper(Kind.NOTICE, f"{new.name}'s sheet has changed: {what}.")


def _keep_wounds(scene: Scene, before: Creature, gained: int) -> None:
    """Lowering the maximum below the wounds, and raising it again, must heal nothing."""
    field = "true_hp" if before.true_form and before.true_hp else "hp"
    if getattr(before, field) > 0:
        felt = min(before.spare_wounds, max(0, gained))
        due = getattr(before, field) + gained - felt
        hp = max(1, min(due, getattr(scene[before.id], field)))
        spare = before.spare_wounds - felt + max(0, 1 - due)
        scene.change(before.id, **{field: hp}, spare_wounds=spare)


def give_own_sheet(scene: Scene, creature_id: int, sheet: Sheet) -> None:
    creature = scene[creature_id]
    if creature.true_form is None:
        _give_present_sheet(scene, creature_id, sheet)
    elif not creature.true_hp:  # its shape has no hit points of its own
        scene.change(creature_id, true_form=sheet)
        _give_present_sheet(scene, creature_id, replace(creature.sheet, max_hp=sheet.max_hp))
    else:
        hp = max(1, creature.true_hp + sheet.max_hp - creature.true_form.max_hp)
        scene.change(creature_id, true_form=sheet, true_hp=hp)


def _give_present_sheet(scene: Scene, creature_id: int, sheet: Sheet) -> None:
    """Its wounds stay as they are, but no edit fells it or wakes it."""
    creature = scene[creature_id]
    if not shapeshifting.reshape(scene, creature_id, sheet):
        raise Refusal(f"The map has no room for {creature.name} at that size.")
    if creature.hp > 0:
        hp = max(1, creature.hp + sheet.max_hp - creature.sheet.max_hp)
        scene.change(creature_id, hp=min(hp, max_hp(scene[creature_id])))
    elif not is_dead(creature) and creature.hp <= -sheet.max_hp:
        set_hp(scene, creature_id, creature.hp)


def _note_what_is_fixed(scene: Scene, creature: Creature, sheet: Sheet) -> None:
    played, edited = with_fixed(sheet, creature.fixed), _differing(as_saved(creature), sheet)
    if held := [name for name in _differing(played, sheet) if name in edited]:
        numbers = listed(f"{_LABELS[name]} {_shown(played, name)}" for name in held)
        text = f"Until this fight ends, {sheet.name} keeps what the GM set: {numbers}."
        scene.whisper(Kind.NOTICE, text, controller(creature))


def _differing(a: Sheet, b: Sheet) -> list[str]:
    return [name for name in _LABELS if getattr(a, name) != getattr(b, name)]


def _shown(sheet: Sheet, name: str) -> str:
    value = getattr(sheet, name)
    if isinstance(value, Size):
        return value.label
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
