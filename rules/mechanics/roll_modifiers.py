"""Putting modifiers on a roll, so that the story names each."""

from collections.abc import Iterable

from rules.mechanics import rolls
from rules.mechanics.catalogue import Holder, entry
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Action, Damage, Edge, Payload, Rolled, RollModifier

_WRESTLING = ("grapple", "shove")  # a contest's check stands for the attack roll


def bears_on(holder: Holder, modifier: RollModifier, action: Action) -> bool:
    """Whether the action makes a roll of the modifier's kind."""
    attacks = action.attack_bonus is not None
    if modifier.on is Rolled.DAMAGE:
        later = bool(action.script) and entry(holder, action.script).harms_later
        return attacks or (not later and any(payload.damage for payload in action.payloads))
    if modifier.on is Rolled.ATTACK:
        wrestles = action.script in _WRESTLING and not holder.ruleset.policies.wrestles_by_save
        return attacks or wrestles
    return bool(action.script) and entry(holder, action.script).makes_check(action)


def modified(scene: Scene, test: D20Test, use: Use) -> D20Test:
    """The use's own attack roll or check, with its modifiers."""
    on = Rolled.ATTACK if test.kind == "attack" or use.action.is_strike else Rolled.CHECK
    for modifier in (each for each in use.modifiers if each.on is on):
        if modifier.edge is None:
            bonus = rolls.roll(scene, scene[test.creature], _dice(modifier), _name(modifier))
            test.parts.append((bonus.value, ""))
            test.notes.append(_name(modifier))
        elif modifier.edge is Edge.ADVANTAGE:
            test.advantages.append(modifier.source)
        else:
            test.disadvantages.append(modifier.source)
    return test


def extra_damage(modifiers: Iterable[RollModifier]) -> list[tuple[Damage, str]]:
    return [
        (Damage(_dice(modifier), modifier.damage_type), _name(modifier))
        for modifier in modifiers
        if modifier.on is Rolled.DAMAGE
    ]


def added_to(payload: Payload, use: Use) -> list[tuple[Damage, str]]:
    """With no attack roll, extra damage joins the first that the action deals."""
    if not use.modifiers or use.action.attack_bonus is not None:
        return []
    damaging = [each for each in use.action.payloads if each.damage]
    return [] if payload in damaging[1:] else extra_damage(use.modifiers)


def _dice(modifier: RollModifier) -> str:
    return modifier.dice.removeprefix("+")


def _name(modifier: RollModifier) -> str:
    return f"{modifier.source} {modifier.words}"
