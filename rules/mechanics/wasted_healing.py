"""Healing that would be spent for nothing."""

from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Aim, Creature, Payload
from rules.names import listed


def why_wasted(scene: Scene, use: Use) -> str:
    """Only of players' creatures, since a monster's wounds are the GM's secret."""
    action = use.action
    if action.script or not action.payloads or (action.area and not use.targets):
        return ""
    keys = use.targets or ((use.actor,) if action.aim is not Aim.ENEMY else ())
    targets = [scene[key] for key in dict.fromkeys(keys)]
    idle = (_is_idle(payload, target) for target in targets for payload in action.payloads)
    if not targets or not all(idle):
        return ""
    names, verb = listed((each.name for each in targets), most=4), "are" if targets[1:] else "is"
    return f"{names} {verb} unhurt, so {action.called} would heal nothing."


def _is_idle(payload: Payload, target: Creature) -> bool:
    bare = Payload(healing=payload.healing, only=payload.only, cures=payload.cures)
    only_heals = bool(payload.healing) and payload == bare
    unhurt = target.player is not None and target.hp >= max_hp(target)
    return only_heals and unhurt and not any(map(target.effect, payload.cures))
