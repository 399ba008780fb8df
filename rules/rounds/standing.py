"""Where each creature stands in the round: who owes an order, and who may still give one."""

from rules.mechanics import riding
from rules.mechanics.catalogue import has
from rules.mechanics.dying import DOWN
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead, is_defeated
from rules.mechanics.status import can_stand, feet_left, is_able
from rules.model import Creature, evolve
from rules.rounds.durations import will_be_able
from rules.rounds.waking import LEFT_BE

AMBUSHED = "ambushed"  # W6: wary, but has not noticed the threat
IF_HEALED = "if healed"  # W9, in `Turn.once`: its order waits for it to come round
CAME_TO_NOTHING = "came to nothing"  # W9, in `Turn.once`: a spell or other limited use


def is_missing(scene: Scene, creature: Creature) -> bool:
    """W: able, and with no order for the round's first wave."""
    return (
        scene.fight.wave == 1
        and scene.fight.agenda is None
        and scene.fight.exploration is None
        and not creature.dormant
        and creature.order is None
        and creature.readied is None
        and not (creature.turn.declared or creature.turn.action)
        and will_be_able(scene, creature)
        and not has(creature, AMBUSHED)
        and not _tags_along(creature)
    )


def _tags_along(creature: Creature) -> bool:
    """A familiar that cannot attack, or a controlled mount: it takes orders, but is not awaited."""
    harmless = creature.summoned_by is not None and not creature.sheet.actions
    return harmless or riding.is_controlled(creature)


def may_come_round(scene: Scene, creature: Creature) -> bool:
    """W9: with no last call for it, one who is down may give an order in case it is healed."""
    down = creature.hp <= 0 and creature.player is not None and not is_dead(creature)
    return down and scene.rules.quick_pace and scene.fight.exploration is None


def once_healed(creature: Creature) -> Creature:
    return evolve(creature, hp=1, effects=tuple(e for e in creature.effects if e.detail != DOWN))


def is_observing(creature: Creature) -> bool:
    """W5: it has observed, and has yet to declare."""
    waiting = creature.order is None and not creature.turn.declared
    return creature.turn.observing is not None and waiting and is_able(creature)


def holds_round_open(scene: Scene, creature: Creature) -> bool:
    """W4 and W9: whether there must be a last call for its sake."""
    turn = creature.turn
    if not is_able(creature):
        return False
    if creature.order is not None:
        return True
    if creature.dormant or (LEFT_BE in turn.once and not turn.declared):
        return False
    unused = not turn.action and creature.readied is None and not _tags_along(creature)
    keeps_move = turn.keeps_movement and feet_left(creature) > 0
    if scene.rules.quick_pace:
        chose = turn.order.delays if turn.order else has(creature, AMBUSHED)
        wanted = (unused and (chose or CAME_TO_NOTHING in turn.once)) or keeps_move
        return wanted and _is_undecided(scene)
    return unused or keeps_move or (turn.knocked_prone and can_stand(creature))


def _is_undecided(scene: Scene) -> bool:
    """As far as the table knows, or a last call would give away whoever lies in wait."""
    met = frozenset[int]().union(*scene.fight.met.values())
    sides = set()
    for creature in scene:
        if creature.side not in sides and not (creature.dormant or is_defeated(creature)):
            known = creature.id in met or scene.knowledge.is_public(creature)
            sides.update([creature.side] if known else [])
    return len(sides) > 1


def note_all_declared(scene: Scene) -> None:
    """Mark the moment once in a wave, however often orders are then withdrawn and given again."""
    fight, played = scene.fight, [creature for creature in scene if creature.owner is not None]
    if fight.agenda or fight.exploration or not any(creature.order for creature in played):
        return
    late = fight.wave > 1
    if not any(
        c.order is None and holds_round_open(scene, c) if late else is_missing(scene, c)
        for c in played
    ):
        scene.set(all_declared=(fight.round, fight.wave, len({c.owner for c in played})))
