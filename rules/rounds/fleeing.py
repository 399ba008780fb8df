"""W8: who is running away, and who has got away."""

from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.states import is_defeated
from rules.mechanics.status import is_able
from rules.model import Creature, Effect, Heading, Kind
from rules.rounds import naming

FLEEING = "fleeing"


def mark(scene: Scene, creature: Creature, flees: bool) -> None:
    """It is fleeing from the order that says so, until one that says otherwise."""
    if not flees:
        remove_effects(scene, creature.id, FLEEING)
    elif not creature.effect(FLEEING):
        add_effect(scene, creature.id, Effect(FLEEING))


def has_got_away(scene: Scene, creature: Creature) -> bool:
    """To the map's edge or out of all sight or, with no map, clear of its pursuers."""
    if not (creature.effect(FLEEING) and is_able(creature)):
        return False
    enemies = [c for c in scene if c.side != creature.side and not is_defeated(c)]
    if scene.grid is None or creature.space is None:
        return creature.engaged.isdisjoint(enemy.id for enemy in enemies)
    x, y, side = creature.space
    at_edge = 0 in (x, y) or x + side == scene.grid.width or y + side == scene.grid.height
    return at_edge or not any(perceives(scene, enemy, creature, Sense.SIGHT) for enemy in enemies)


def offer_rout(scene: Scene) -> None:
    """Tell the GM of those who have got away in this wave."""
    gone = [c for c in scene if c.effects and _has_just_fled(scene, c) and has_got_away(scene, c)]
    if gone:
        verb = "has" if len(gone) == 1 else "have"
        scene.whisper(Kind.NOTE, f"{naming.roll_call(gone)} {verb} got away.")


def _has_just_fled(scene: Scene, creature: Creature) -> bool:
    order = creature.turn.order
    fled = order is not None and order.move is not None and order.move.heading is Heading.FLEE
    return fled and order is not None and order.wave == scene.fight.wave
