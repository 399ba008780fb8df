"""Sensible orders for a creature that no one is steering."""

from rules.mechanics import geometry
from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_hidden
from rules.model import Creature, Draft
from rules.refusals import Refusal
from rules.rounds.orders.weapons import best_attack


def suggest(scene: Scene, creature: Creature) -> Draft:
    """Go for the nearest enemy that is still standing, with whatever does it most harm."""
    stand = "stand" if has(creature, "prone") else ""
    enemies = [c for c in scene if c.side != creature.side and c.hp > 0 and not is_hidden(c)]
    if creature.turn.action:
        return Draft(move=stand)
    if not enemies:
        return Draft(action="wait", move=stand)
    target = min(enemies, key=lambda enemy: geometry.distance(scene, creature, enemy))
    try:
        attack = best_attack(scene, creature, (target.id,))
    except Refusal:
        return Draft(action="Dodge", move=stand)
    move = stand or f"toward {target.name}"
    return Draft(action=attack.name, target=target.name, move=move, fallback="any, dash")
