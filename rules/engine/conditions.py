"""Conditions put on or taken off by hand."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from rules.mechanics.condition_names import PLAIN, read_condition, shown_as
from rules.mechanics.dying import DOWN, exhaust, kill, set_hp, stabilise
from rules.mechanics.effects import add_effect, concentration, end_concentration, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_dying, is_shown
from rules.model import Actor, Creature, Effect, Kind
from rules.model.commands import ChangeCondition
from rules.names import fold, listed, pick
from rules.packs import Passive
from rules.packs.checking import parts_of
from rules.packs.modifiers import CHOSEN
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.resolution.ruling_forms import MOST_ROUNDS

_MOST_AT_ONCE = 20
_FROM_ITS_GIVER = {"amount", "spell level", "spellcasting", CHOSEN}
_ABOUT_ITS_GIVER = {"choice", "chosen_ability", "source", "source_side"}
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
    given = {effect.name for each in creatures for effect in scene[each.id].effects}
    for name in sorted(given - {effect.name for each in creatures for effect in each.effects}):
        if name not in PLAIN and _leans_on_its_giver(scene.ruleset.passives.get(name)):
            text = (
                f"Part of {shown_as(scene, name)} needs a caster, a level or a choice, and has "
                "none when it is given by hand. To state its numbers yourself, add effect:."
            )
            scene.whisper(Kind.WARNING, text, actor.audience)


def _leans_on_its_giver(condition: Passive | None) -> bool:
    for _, part in parts_of(condition):
        said = {word for word in _words_in(part.stated.values()) if isinstance(word, str)}
        if said & _FROM_ITS_GIVER or part.stated.keys() & _ABOUT_ITS_GIVER:
            return True
    return False


def _words_in(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        yield from value if isinstance(value, tuple) else (value,)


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
        name = read_condition(typed, scene.ruleset)
        add_effect(scene, creature.id, Effect(name, lasts=rounds))


def _remove_condition(scene: Scene, creatures: list[Creature], typed: str) -> None:
    held: dict[str, list[str]] = {}
    for name in sorted({effect.name for each in creatures for effect in scene[each.id].effects}):
        if is_shown(scene, name):
            held.setdefault(shown_as(scene, name).lower(), []).append(name)
    if any(concentration(scene, creature.id) for creature in creatures):
        held["concentrating"] = ["concentrating"]
    if not held:
        raise Refusal(f"{listed((c.name for c in creatures), most=4)} has no condition to remove.")
    typed = typed.strip().lower().replace("paralysed", "paralyzed")
    by_key = typed not in held and any(typed in names for names in held.values())
    names = [typed] if by_key else pick(typed, held, "condition on it")
    for creature, name in product([scene[each.id] for each in creatures], names):
        if name == "concentrating":
            end_concentration(scene, creature.id)
        elif name == "dead" and is_dead(creature):
            set_hp(scene, creature.id, 1)
        elif any(effect.name == name and effect.detail == DOWN for effect in creature.effects):
            raise Refusal(f"{creature.name} is {name} for want of hit points. Heal it with /hp.")
        else:
            remove_effects(scene, creature.id, name)
