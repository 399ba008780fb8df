"""Where each creature stands in the round: who owes an order, and who may still give one."""

from rules.mechanics.catalogue import has
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import Creature

AMBUSHED = "ambushed"  # W6: wary, but has not noticed the threat


def is_missing(scene: Scene, creature: Creature) -> bool:
    """W: able, and with no order for the round's first wave."""
    return (
        scene.fight.wave == 1
        and scene.fight.agenda is None
        and creature.order is None
        and creature.readied is None
        and not (creature.turn.declared or creature.turn.action)
        and is_able(creature)
        and not has(creature, AMBUSHED)
    )


def is_observing(creature: Creature) -> bool:
    """W5: it has observed, and has yet to declare."""
    waiting = creature.order is None and not creature.turn.declared
    return creature.turn.observing is not None and waiting and is_able(creature)


def holds_round_open(creature: Creature) -> bool:
    """W4: whether there must be a last call for its sake."""
    turn = creature.turn
    if not is_able(creature):
        return False
    if creature.order is not None or (not turn.action and creature.readied is None):
        return True
    if turn.keeps_movement and feet_left(creature):
        return True
    fell = turn.knocked_prone and has(creature, "prone")
    return fell and 0 < speed(creature) // 2 <= feet_left(creature)


def note_all_declared(scene: Scene) -> None:
    """Mark the moment once in a wave, however often orders are then withdrawn and given again."""
    fight, played = scene.fight, [creature for creature in scene if creature.owner is not None]
    if fight.agenda is not None or not any(creature.order for creature in played):
        return
    late = fight.wave > 1
    if not any(
        c.order is None and holds_round_open(c) if late else is_missing(scene, c) for c in played
    ):
        scene.set(all_declared=(fight.round, fight.wave, len({c.owner for c in played})))
