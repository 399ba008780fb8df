"""Lair actions, which cost their creature nothing, and come once in a round."""

from rules.mechanics.effects import impose
from rules.mechanics.scene import Scene
from rules.model import Action, Creature, Effect, Tag

_USED = "lair action"  # in `Turn.once`; and an effect, whose `detail` is the last one


def why_not(creature: Creature, action: Action) -> str:
    if not creature.lair:
        return f"{creature.name} is not in its lair. The GM can change that with /fight set lair:."
    if _USED in creature.turn.once:
        return f"{creature.name} has only one lair action in a round."
    has_others = any(Tag.LAIR in a.tags and a.name != action.name for a in creature.sheet.actions)
    if has_others and any((e.name, e.detail) == (_USED, action.name) for e in creature.effects):
        return f"{creature.name} cannot use {action.name} two rounds in a row."
    return ""


def note(scene: Scene, creature_id: int, action: Action) -> None:
    scene.first_time(creature_id, _USED)
    impose(scene, creature_id, Effect(_USED, lasts=2, detail=action.name))
