"""Who perceives whom, and what cannot be done for want of that."""

from enum import Enum, auto

from rules.grid import Space
from rules.grid.light import Light, within
from rules.mechanics import geometry
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.model import Action, Aim, Creature, Source, Tag

GLOOM = 5  # what disadvantage costs a passive score


class Sense(Enum):
    ANY = auto()  # W8: enough for the bot to count on. One that is unseen is heard from next to it.
    SIGHT = auto()
    HEARING = auto()  # at any distance: whatever asks has a range of its own
    TRUE_SIGHT = auto()  # or blindsight: no illusion about the other would take it in


def perceives(scene: Scene, a: Creature, b: Creature, by: Sense = Sense.ANY) -> bool:
    """The one answer, through walls, hiding, blindness, invisibility, darkness, fog and silence."""
    if by is Sense.HEARING:
        return not (has(a, "deafened") or has(b, "silenced"))
    if by is Sense.TRUE_SIGHT:
        return geometry.distance(scene, a, b) <= _true_sight(scene, a)
    if a.id == b.id:
        return True
    hiding = b.effect("hidden") if b.effects else None
    if (hiding and a.id not in hiding.subjects) or not geometry.has_line(scene, a, b):
        return False
    if _makes_out(scene, a, b):
        return True
    if by is not Sense.ANY or hiding:
        return False
    feet = geometry.distance(scene, a, b)
    heard = feet <= geometry.ENGAGED and perceives(scene, a, b, Sense.HEARING)
    return heard or scene.lights.feels(a, b, feet)


def _makes_out(scene: Scene, a: Creature, b: Creature) -> bool:
    """With a clear line to it."""
    invisible = has(b, "invisible") and not (has(b, "lit") or has(a, "sees invisible"))
    if has(a, "blinded"):
        return geometry.distance(scene, a, b) <= a.sheet.blindsight
    if invisible and geometry.distance(scene, a, b) > _true_sight(scene, a):
        return False
    return not scene.lights.matter or scene.lights.show(a, b, geometry.distance(scene, a, b))


def _true_sight(scene: Scene, creature: Creature) -> int:
    return max(creature.sheet.blindsight, scene.lights.of(creature).senses.truesight)


def gloom(scene: Scene, watcher: Creature, other: Creature) -> int:
    """What poor light takes from the watcher's Perception, in looking for the other."""
    if scene.fight.lighting.is_bright:
        return 0
    level = scene.lights.as_seen(watcher, other, geometry.distance(scene, watcher, other))
    return GLOOM * (level < Light.BRIGHT)


def is_unaware(creature: Creature) -> bool:
    return has(creature, "unconscious") or has(creature, "petrified")


def is_sightless(creature: Creature) -> bool:
    return is_unaware(creature) or (has(creature, "blinded") and not creature.sheet.blindsight)


def needs_sight(action: Action) -> bool:
    """It is aimed at a creature or a place that its user can see."""
    if Tag.NEEDS_SIGHT not in action.tags or Tag.UNSEEN in action.tags:
        return False
    wielded = action.source is not Source.SPELL and action.script  # its spell is cast already
    return not (wielded or action.aim is Aim.SELF or action.source is Source.WEAPON)


def is_veiled(scene: Scene, user: Creature, target: Creature) -> bool:
    """Blindness, invisibility, darkness or fog is in the way, as against walls or hiding."""
    in_line = not is_hidden(target) and geometry.has_line(scene, user, target)
    return in_line and not perceives(scene, user, target, Sense.SIGHT)


def why_blind(scene: Scene, user: Creature, action: Action, targets: list[Creature]) -> str:
    """Why it cannot aim the action, if that is for want of sight."""
    if not needs_sight(action):
        return ""
    if action.area or not targets:
        return "it cannot see" if is_sightless(user) else ""
    unseen = all(is_veiled(scene, user, target) for target in targets)
    return "it cannot see its target" if unseen else ""


def is_obscured(scene: Scene, user: Creature, action: Action, square: Space) -> bool:
    """It must see the place, as for Misty Step, and darkness or fog is in the way."""
    grid = scene.grid
    if action.area or grid is None or not (scene.lights.matter and needs_sight(action)):
        return False
    return scene.lights.seen_by([user]).level(within(grid, square, 0)) is Light.DARK


def sense_lacking(scene: Scene, user: Creature, action: Action, target: Creature) -> str:
    """The target's want of which, "see" or "hear", spares it the action."""
    if target.id == user.id:
        return ""
    if Tag.MUST_BE_HEARD in action.tags and not perceives(scene, target, user, Sense.HEARING):
        return "hear"
    blind = has(target, "blinded") or is_unaware(target)
    return "see" if blind and Tag.MUST_BE_SEEN in action.tags else ""
