"""The GM changing a creature."""

import re
from typing import Any

from rules.content import read_cr
from rules.engine.roster import side_named
from rules.engine.sheet_changes import fix_numbers
from rules.mechanics import flight, geometry, placement, riding, shapeshifting
from rules.mechanics.dying import set_hp
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.heights import MAX_HEIGHT
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import max_hp
from rules.model import MAX_HP, Actor, Creature, Effect, Footing, Kind, Size, evolve
from rules.model.commands import SetCreature, Surprise
from rules.names import clean, fold, listed, pick
from rules.refusals import Refusal
from rules.rounds import naming, steering, waking
from rules.rounds.standing import AMBUSHED

_LIMITS = {
    "max_hp": (1, MAX_HP),
    "ac": (0, 100),
    "speed": (0, 1000),
    "initiative": (-100, 100),
    "height": (0, MAX_HEIGHT),
}
_ON_SHEET = ("max_hp", "ac", "speed", "scores", "backless")
_ON_CREATURE = ("owner", "riding", "aboard", "important", "lair")
_SIZES = {size.label: size for size in Size}


def set_creature(scene: Scene, actor: Actor, command: SetCreature) -> None:
    blank = vars(SetCreature(command.who, stamp=command.stamp))
    given = {name: value for name, value in vars(command).items() if value is not blank[name]}
    if not given:
        raise Refusal("Say what to change, such as hp:, ac:, side: or hidden:.")
    for name, (least, most) in _LIMITS.items():
        if name in given and not least <= given[name] <= most:
            raise Refusal(f"The {name.replace('_', ' ')} must be from {least} to {most:,}.")
    creatures = naming.find_each(scene, actor, command.who)
    if command.name is not None and len(creatures) > 1:
        raise Refusal("Only one creature can be renamed at a time.")
    for creature in creatures:
        _set_sheet(scene, creature, command, given)
        _set_standing(scene, actor, scene[creature.id], command, given)
        if command.awake is not None:
            (waking.wake if command.awake else waking.lull)(scene, [scene[creature.id]])
        if command.fire_ready:
            steering.fire_ready(scene, scene[creature.id])
    names = listed((creature.name for creature in creatures), most=8)
    changed = listed(_spoken(name, value) for name, value in given.items())
    scene.whisper(Kind.REPLY, f"Set for {names}: {changed}.", actor.audience)


def _spoken(name: str, value: object) -> str:
    label = re.sub(r"\b(hp|ac|cr)\b", lambda short: short[0].upper(), name.replace("_", " "))
    if isinstance(value, bool) or name == "owner":
        return label if value else f"not {label}"
    return f"{label} {' '.join(map(str, value)) if isinstance(value, tuple) else value}"


def _set_sheet(
    scene: Scene, creature: Creature, command: SetCreature, given: dict[str, Any]
) -> None:
    changes = {name: given[name] for name in _ON_SHEET if name in given}
    if command.size is not None:
        changes["size"] = pick(command.size.replace("2", "II"), _SIZES, "size")
    if command.cr is not None:
        changes["cr"] = read_cr(str(command.cr))
    if command.hp is not None and command.hp > max_hp(creature) and creature.character is None:
        changes.setdefault("max_hp", min(command.hp, MAX_HP))
    if changes:
        fix_numbers(scene, creature, changes)


def _set_standing(
    scene: Scene, actor: Actor, creature: Creature, command: SetCreature, given: dict[str, Any]
) -> None:
    key = creature.id
    if command.owner is not None and creature.character is not None:
        raise Refusal(f"{creature.name} is a character, and stays with its player.")
    scene.change(key, **{name: given[name] for name in _ON_CREATURE if name in given})
    if command.name is not None:
        _rename(scene, scene[key], clean(command.name))
    if command.side is not None:
        scene.change(
            key, side=side_named(command.side), past_sides=creature.past_sides | {creature.side}
        )
    if command.initiative is not None:
        scene.change_turn(key, initiative=command.initiative)
    if command.hidden:
        impose(scene, key, Effect("hidden"))
    elif command.hidden is not None:
        remove_effects(scene, key, "hidden")
    if command.engaged is not None:
        _engage(scene, actor, creature, command.engaged)
    if command.riding is not None:
        _set_riding(scene, scene[key], command.riding)
    if command.height is not None:
        _set_height(scene, flight.carrier(scene, scene[key]), command.height)
    if command.hp is not None:
        set_exact_hp(scene, scene[key], command.hp)


def _set_riding(scene: Scene, creature: Creature, rides: bool) -> None:
    """With no mount beside it, the flag is only for S8."""
    if creature.saddle and not rides:
        riding.get_off(scene, creature)
    for mount in riding.mounts_for(scene, creature) if rides else ():
        its_own = (
            creature.space is None and mount.owner is not None and mount.owner == creature.owner
        )
        if its_own or geometry.distance(scene, creature, mount) <= geometry.ENGAGED:
            scene.tell(Kind.MOVE, f"{creature.name} rides {mount.name}.", creature.id, mount.id)
            riding.seat(scene, creature.id, mount)
            return


def _set_height(scene: Scene, creature: Creature, feet: int) -> None:
    """One that cannot fly is taken to be standing on something."""
    if feet % 5:
        raise Refusal("A height is a multiple of 5 feet.")
    aloft = evolve(creature, height=feet, footing=Footing.AIR)
    footing = Footing.AIR if flight.stays_up(scene, aloft) else Footing.LEDGE
    scene.change(creature.id, height=feet, footing=footing if feet else Footing.GROUND)
    if not is_dead(creature):
        placement.settle(scene, creature.id)
        placement.arrived(scene, creature.id)


def set_exact_hp(scene: Scene, creature: Creature, hp: int) -> None:
    most = max_hp(creature)
    if not -most <= hp <= most:
        raise Refusal(f"{creature.name}'s hit points can be from {-most} to {most}.")
    scene.change(creature.id, spare_wounds=0)
    if creature.true_form is not None and creature.true_hp and hp <= 0:
        shapeshifting.revert(scene, creature.id)
    elif hp != creature.hp:
        set_hp(scene, creature.id, hp)


def _rename(scene: Scene, creature: Creature, name: str) -> None:
    if creature.character is not None:
        raise Refusal(f"{creature.name} is a character. Rename it with /character edit.")
    if any(fold(other.name) == fold(name) and other.id != creature.id for other in scene):
        raise Refusal(f"This fight already has a creature called {name}.")
    scene.add(evolve(creature, name=name))


def _engage(scene: Scene, actor: Actor, creature: Creature, typed: str) -> None:
    if scene.grid is not None:
        raise Refusal("On a map, who is next to whom follows from the squares. Use /map place.")
    others = [] if fold(typed) in ("none", "") else naming.find_each(scene, actor, typed)
    alive = [other.id for other in others if not is_dead(other) and not is_dead(creature)]
    placement.set_engaged(scene, creature.id, alive)


def surprise(scene: Scene, actor: Actor, command: Surprise) -> None:
    """W6."""
    if scene.fight.exploration:
        raise Refusal("Surprise is for a round. Choose it on the GM panel as you start one.")
    if scene.fight.wave > 1 or scene.fight.agenda is not None:
        raise Refusal("This round is under way. Set surprise before a round's first /resolve.")
    creatures = naming.find_each(scene, actor, command.who)
    unwary = command.state == "unwary"
    for creature in creatures:
        take_by_surprise(scene, creature.id, unwary)
    names = listed((creature.name for creature in creatures), most=8)
    effect = "no action, movement or reaction" if unwary else "declaring after the ambush lands"
    scene.whisper(Kind.REPLY, f"{names}: {command.state} in this round, {effect}.", actor.audience)


def take_by_surprise(scene: Scene, creature_id: int, unwary: bool) -> None:
    if not is_dead(scene[creature_id]):
        end_surprise(scene, creature_id)
        impose(scene, creature_id, Effect("unwary" if unwary else AMBUSHED, lasts=1))


def end_surprise(scene: Scene, creature_id: int) -> None:
    remove_effects(scene, creature_id, lambda e: e.name in ("unwary", AMBUSHED), quietly=True)
