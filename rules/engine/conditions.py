"""Conditions put on or taken off by hand."""

import re

from rules.mechanics.dying import DOWN, exhaust, kill, set_hp, stabilise
from rules.mechanics.effects import add_effect, concentration, end_concentration, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, is_dying, is_shown
from rules.model import Actor, Creature, Effect
from rules.model.commands import ChangeCondition
from rules.names import fold, listed, pick
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.resolution.ruling_forms import MOST_ROUNDS, read_condition

_MOST_AT_ONCE = 20
_MOST_HELD = 100  # by one creature


def change_condition(scene: Scene, actor: Actor, command: ChangeCondition) -> None:
    adding = [name for name in command.add.split(",") if name.strip()]
    removing = [name for name in command.remove.split(",") if name.strip()]
    if not adding and not removing:
        raise Refusal("Give a condition to add: or to remove:.")
    if (count := len(adding) + len(removing)) > _MOST_AT_ONCE:
        raise Refusal(f"That lists {count} conditions. Use at most {_MOST_AT_ONCE} at a time.")
    if command.rounds is not None and not 1 <= command.rounds <= MOST_ROUNDS:
        raise Refusal(f"The rounds must be from 1 to {MOST_ROUNDS:,}.")
    creatures = naming.find_each(scene, actor, command.target)
    for typed in removing:
        _remove_condition(scene, creatures, typed)
    if adding and all(is_dead(scene[creature.id]) for creature in creatures):
        raise Refusal(f"{creatures[0].name} is dead, and can take no condition.")
    for creature in creatures:
        for typed in adding:
            _add_condition(scene, scene[creature.id], typed, command.rounds)


def _add_condition(scene: Scene, creature: Creature, typed: str, rounds: int | None) -> None:
    level = re.fullmatch(r"exhaust\w*\s*([1-6])?", typed.strip(), re.IGNORECASE)
    if level is not None:
        tired = creature.effect("exhaustion")
        exhaust(
            scene, creature.id, int(level[1]) - (tired.amount if tired else 0) if level[1] else 1
        )
    elif fold(typed) == "dead":
        kill(scene, creature.id)
    elif fold(typed) == "stable":
        if not is_dying(creature):
            raise Refusal(f"{creature.name} is not dying.")
        stabilise(scene, creature.id)
    elif len(creature.effects) >= _MOST_HELD:
        raise Refusal(f"{creature.name} has {_MOST_HELD} conditions, the limit. Remove some first.")
    else:
        add_effect(scene, creature.id, Effect(read_condition(typed), lasts=rounds))


def _remove_condition(scene: Scene, creatures: list[Creature], typed: str) -> None:
    held = {e.name for c in creatures for e in scene[c.id].effects if is_shown(scene, e.name)}
    if any(concentration(scene, creature.id) for creature in creatures):
        held.add("concentrating")
    if not held:
        raise Refusal(f"{listed((c.name for c in creatures), most=4)} has no condition to remove.")
    choices = {name: name for name in sorted(held)}
    name = pick(typed.lower().replace("paralysed", "paralyzed"), choices, "condition on it")
    for creature in (scene[creature.id] for creature in creatures):
        if name == "concentrating":
            end_concentration(scene, creature.id)
        elif name == "dead" and is_dead(creature):
            set_hp(scene, creature.id, 1)
        elif any(effect.name == name and effect.detail == DOWN for effect in creature.effects):
            raise Refusal(f"{creature.name} is {name} for want of hit points. Heal it with /hp.")
        else:
            remove_effects(scene, creature.id, name)
