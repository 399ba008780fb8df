"""S2: holding an order until its trigger, and setting it off."""

from rules.mechanics import geometry, repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react, is_dead
from rules.model import Aim, Cost, Creature, Cue, Deed, Intent, Kind, Order, evolve
from rules.refusals import Refusal
from rules.rounds.orders.reading import IMPROVISE
from rules.rounds.resolution import footwork
from rules.rounds.resolution.wave import Wave


def hold(scene: Scene, creature: Creature, order: Order) -> None:
    """Spend its action on holding the order's action and move."""
    assert order.trigger is not None
    held = evolve(order, deeds=tuple(filter(is_held, order.deeds)))
    already = frozenset(_meeting(scene, creature, held))
    held = evolve(held, trigger=evolve(order.trigger, already=already))
    scene.change(creature.id, readied=held, turn=evolve(creature.turn, action=True))
    scene.tell(Kind.NOTE, f"{creature.name} readies an action.", creature.id)


def is_held(deed: Deed) -> bool:
    """Whether a Ready keeps it for the trigger. The rest of the order happens at once."""
    return deed.cost is Cost.ACTION or deed.action == IMPROVISE


def watch(wave: Wave) -> None:
    """Set off each Ready whose trigger has just come about."""
    scene = wave.scene
    doings, scene.doings = scene.doings, []
    for creature in [c for c in scene.creatures.values() if c.readied is not None]:
        order = creature.readied
        assert order is not None
        assert order.trigger is not None
        trigger = order.trigger
        if trigger.cue in (Cue.ATTACKS, Cue.CASTS):
            doers = [key for key, cast in doings if cast == (trigger.cue is Cue.CASTS)]
            causes = [c.id for c in _watched(scene, creature, order) if c.id in doers]
        else:
            now = _meeting(scene, creature, order)
            causes = [key for key in now if key not in trigger.already]
            seen = evolve(trigger, already=frozenset(now))
            scene.change(creature.id, readied=evolve(order, trigger=seen))
        if causes and can_react(creature):
            fire(wave, scene[creature.id], tuple(causes))


def fire(wave: Wave, creature: Creature, causes: tuple[int, ...] = ()) -> None:
    scene, order = wave.scene, creature.readied
    assert order is not None
    scene.change(creature.id, readied=None, turn=evolve(creature.turn, reaction=True, action=True))
    for cause in causes:
        footwork.report(wave, cause)
    scene.tell(Kind.NOTE, f"{creature.name}'s readied action goes off.", creature.id)
    deeds = []
    for deed in order.deeds:
        aim = tuple(key for key in causes if key in deed.targets) or deed.targets
        if not aim and deed.square is None and _is_hostile(scene, creature, order):
            aim = causes or tuple(c.id for c in _watched(scene, creature, order))
        # Its action is already spent, and a group of its own keeps it apart from any other order.
        deeds.append(evolve(deed, targets=aim, group=-1))
    busy = wave.intents.get(creature.id)
    wave.intents[creature.id] = Intent(
        order=order,
        deeds=(*deeds, *(busy.deeds if busy else ())),
        move=order.journey,
        paid=frozenset({-1, *(busy.paid if busy else ())}),
        clock=wave.now,
        reacting=True,
    )


def _is_hostile(scene: Scene, creature: Creature, order: Order) -> bool:
    try:
        return (
            repertoire.of_deed(creature, order.deeds[0], order.using, scene.rules).aim is Aim.ENEMY
        )
    except Refusal:
        return False


def _watched(scene: Scene, creature: Creature, order: Order) -> list[Creature]:
    assert order.trigger is not None
    subjects = order.trigger.subjects
    others = (c for c in scene if (c.id in subjects if subjects else c.side != creature.side))
    return [c for c in others if not is_dead(c) and geometry.sees(scene, creature, c)]


def _meeting(scene: Scene, creature: Creature, order: Order) -> list[int]:
    """Those who are in sight or in reach now, for a trigger that asks."""
    assert order.trigger is not None
    if order.trigger.cue not in (Cue.SIGHT, Cue.REACH):
        return []
    watched = _watched(scene, creature, order)
    if order.trigger.cue is Cue.SIGHT:
        return [other.id for other in watched]
    reach = _reach(scene, creature, order)
    return [other.id for other in watched if geometry.distance(scene, creature, other) <= reach]


def _reach(scene: Scene, creature: Creature, order: Order) -> int:
    if not order.deeds or creature.space is None:
        return geometry.ENGAGED
    try:
        action = repertoire.of_deed(creature, order.deeds[0], order.using, scene.rules)
    except Refusal:
        return geometry.ENGAGED
    return action.reach or action.range or geometry.farthest(action)
