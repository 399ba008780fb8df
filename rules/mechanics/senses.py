"""What a creature cannot do, or have done to it, for want of sight or hearing."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_hidden
from rules.model import Action, Aim, Creature, Source, Tag


def is_unaware(creature: Creature) -> bool:
    return has(creature, "unconscious") or has(creature, "petrified")


def is_sightless(creature: Creature) -> bool:
    return is_unaware(creature) or (has(creature, "blinded") and not creature.sheet.blindsight)


def hears(listener: Creature, other: Creature) -> bool:
    return not (has(listener, "deafened") or has(other, "silenced"))


def sees_truly(creature: Creature) -> bool:
    return any((e.name, e.detail) == ("true sight", "truesight") for e in creature.effects)


def is_fooled(scene: Scene, viewer: Creature, other: Creature) -> bool:
    """Whether an illusion about the other would take it in."""
    beyond = geometry.distance(scene, viewer, other) > viewer.sheet.blindsight
    return beyond and not sees_truly(viewer)


def needs_sight(action: Action) -> bool:
    """It is aimed at a creature or a place that its user can see."""
    if action.aim is Aim.SELF or action.source is Source.WEAPON or Tag.UNSEEN in action.tags:
        return False
    wielded = action.source is not Source.SPELL and action.script  # its spell is cast already
    return not wielded and Tag.NEEDS_SIGHT in action.tags


def is_veiled(scene: Scene, user: Creature, target: Creature) -> bool:
    """Blindness or invisibility is in the way. Walls and hiding are a matter of reaching it."""
    in_line = not is_hidden(target) and geometry.has_line(scene, user, target)
    return in_line and not geometry.sees(scene, user, target)


def why_blind(scene: Scene, user: Creature, action: Action, targets: list[Creature]) -> str:
    """Why it cannot aim the action, if that is for want of sight."""
    if not needs_sight(action):
        return ""
    if action.area or not targets:
        return "it cannot see" if is_sightless(user) else ""
    unseen = all(is_veiled(scene, user, target) for target in targets)
    return "it cannot see its target" if unseen else ""


def sense_lacking(user: Creature, action: Action, target: Creature) -> str:
    """The target's want of which, "see" or "hear", spares it the action."""
    if target.id == user.id:
        return ""
    if Tag.MUST_BE_HEARD in action.tags and not hears(target, user):
        return "hear"
    blind = has(target, "blinded") or is_unaware(target)
    return "see" if blind and Tag.MUST_BE_SEEN in action.tags else ""
