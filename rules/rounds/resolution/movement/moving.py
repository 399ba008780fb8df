"""What movement has in common, with a map or without: standing up, provoking, and reporting."""

from rules.grid import Space
from rules.mechanics import opportunity
from rules.mechanics.catalogue import hooked
from rules.mechanics.effects import remove_effects
from rules.mechanics.performing import DISENGAGED
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import Creature, Footing, Heading, Kind, Move, PathMark, Rule, evolve
from rules.rounds.resolution.targeting import moves_first
from rules.rounds.resolution.wave import Wave


def stand(wave: Wave, creature: Creature) -> None:
    scene = wave.scene
    scene.change_turn(creature.id, feet=creature.turn.feet + speed(creature) // 2)
    remove_effects(scene, creature.id, "prone", quietly=True)
    scene.tell(Kind.MOVE, f"{creature.name} stands up.", creature.id)
    if intent := wave.intents.get(creature.id):
        stood = intent.move is not None and intent.move.heading is Heading.STAND
        wave.change(creature.id, route=(), move=None if stood else intent.move)


def is_safe(scene: Scene, creature: Creature, move: Move) -> bool:
    """S9: it backs away, or has no back. Without S9, it has disengaged."""
    if scene.rules.on(Rule.NO_DISENGAGE):
        return move.backward or creature.sheet.backless
    return DISENGAGED in creature.turn.once


def provoke(wave: Wave, creature_id: int, enemies: list[Creature]) -> bool:
    """Let those whose reach it is leaving strike. True if it can still go on."""
    scene = wave.scene
    for enemy in enemies:
        creature = scene[creature_id]
        slips = (f.slips_past(scene, creature, enemy) for f in hooked(creature, "slips_past"))
        if is_able(creature) and not any(slips):
            report(wave, creature_id)
            report(wave, enemy.id)
            opportunity.take_opportunity(scene, enemy.id, creature_id, "is leaving its reach")
    return is_able(scene[creature_id]) and feet_left(scene[creature_id]) > 0


def verb(creature: Creature) -> str:
    usual = {Footing.AIR: "flies", Footing.WALL: "climbs", Footing.WATER: "swims"}
    return "rides" if creature.saddle else usual.get(creature.footing, "moves")


def report(wave: Wave, creature_id: int) -> None:
    """Tell of the squares that it has crossed since it was last spoken of."""
    if not wave.scene.heard:
        return
    creature = wave.scene.creatures.get(creature_id) if wave.scene.layered else None
    if creature and creature.partner:  # whose order may be what has moved them both
        _report(wave, creature.partner)
    _report(wave, creature_id)


def _report(wave: Wave, creature_id: int) -> None:
    intent, creature = wave.intents.get(creature_id), wave.scene.creatures.get(creature_id)
    if intent is None or not intent.trail or creature is None or creature.space is None:
        return
    wave.change(creature_id, trail=())
    move = intent.order.move
    closing = move and move.heading is Heading.AWAY and intent.deeds and not moves_first(intent)
    backward = move is not None and move.backward and not closing
    text = f"{creature.name} {'backs' if backward else verb(creature)} to {creature.space.name}"
    text += f", {creature.height} feet up." if creature.height else "."
    mark = PathMark(intent.trail, creature.space.side, creature.side)
    wave.scene.tell(Kind.MOVE, text, creature_id, mark=mark, actor=creature_id)
    is_public = wave.scene.knowledge.is_public
    start = Space(*intent.trail[0], creature.space.side)
    if not is_public(creature) and is_public(evolve(creature, space=start)):
        wave.scene.tell(Kind.MOVE, f"{creature.name} moves out of sight.")
