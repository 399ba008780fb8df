"""S2: holding an order until its trigger, and setting it off."""

from collections.abc import Sequence
from operator import attrgetter

from rules.mechanics import geometry, repertoire
from rules.mechanics.records import Doing
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.states import is_dead
from rules.mechanics.status import can_react
from rules.model import (
    FRIENDLY_CUES,
    Aim,
    Cost,
    Creature,
    Cue,
    Deed,
    Intent,
    Kind,
    Order,
    Stage,
    Trigger,
    evolve,
)
from rules.refusals import Refusal
from rules.rounds.orders.reading import IMPROVISE
from rules.rounds.resolution.movement import moving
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
    scene, fired = wave.scene, False
    doings, scene.doings = scene.doings, []
    for creature in list(filter(attrgetter("readied"), scene.creatures.values())):
        order = creature.readied
        assert order is not None
        assert order.trigger is not None
        trigger = order.trigger
        if trigger.cue in (Cue.SIGHT, Cue.REACH):
            now = _meeting(scene, creature, order)
            causes = [Doing(trigger.cue, key) for key in now if key not in trigger.already]
            seen = evolve(trigger, already=frozenset(now))
            scene.change(creature.id, readied=evolve(order, trigger=seen))
        elif causes := [doing for doing in doings if _fits(trigger, doing)]:
            watched = {other.id for other in _watched(scene, creature, order)}
            causes = [doing for doing in causes if doing.who in watched]
        if causes and can_react(creature):
            fire(wave, scene[creature.id], causes)
            fired = True
    if fired:
        wave.then(Stage.READIES)


def _fits(trigger: Trigger, doing: Doing) -> bool:
    return doing.cue is trigger.cue and (not trigger.victims or doing.other in trigger.victims)


def fire(wave: Wave, creature: Creature, causes: Sequence[Doing] = ()) -> None:
    scene, order = wave.scene, creature.readied
    assert order is not None
    scene.change(creature.id, readied=None, turn=evolve(creature.turn, reaction=True, action=True))
    for cause in causes:
        moving.report(wave, cause.who)
    scene.tell(Kind.NOTE, f"{creature.name}'s readied action goes off.", creature.id)
    # Its action is already spent, and a group of its own keeps it apart from any other order.
    deeds = [
        evolve(deed, targets=_aim(scene, creature, order, deed, causes), group=-1)
        for deed in order.deeds
    ]
    busy = wave.intents.get(creature.id)
    wave.intents[creature.id] = Intent(
        order=order,
        deeds=(*deeds, *(busy.deeds if busy else ())),
        move=order.journey,
        paid=frozenset({-1, *(busy.paid if busy else ())}),
        clock=wave.now,
        reacting=True,
    )


def _aim(
    scene: Scene, creature: Creature, order: Order, deed: Deed, causes: Sequence[Doing]
) -> tuple[int, ...]:
    """A Ready that names no target goes to the enemy, or the friend, in what set it off."""
    ids = (key for doing in causes for key in (doing.who, doing.other))
    involved = [scene[key] for key in dict.fromkeys(ids) if key in scene.creatures]
    if named := tuple(c.id for c in involved if c.id in deed.targets and c.id != creature.id):
        return named
    aim = _aim_of(scene, creature, order)
    if aim is Aim.ALLY and deed.action != IMPROVISE and not order.draft.target:
        return tuple(c.id for c in involved if c.side == creature.side)[:1] or deed.targets
    if deed.targets or deed.square is not None or aim is not Aim.ENEMY:
        return deed.targets
    enemies = [c for c in involved if c.side != creature.side and not is_dead(c)]
    enemies = enemies or [scene[key] for key in scene.knowledge.fair_game(creature.side)]
    return tuple(c.id for c in enemies if perceives(scene, creature, c))


def _aim_of(scene: Scene, creature: Creature, order: Order) -> Aim | None:
    try:
        return repertoire.of_deed(creature, order.deeds[0], order.using, scene.rules).aim
    except Refusal:
        return None


def _watched(scene: Scene, creature: Creature, order: Order) -> list[Creature]:
    assert order.trigger is not None
    subjects, of_friends = order.trigger.subjects, order.trigger.cue in FRIENDLY_CUES
    return [
        other
        for other in scene
        if (other.id in subjects if subjects else (other.side == creature.side) == of_friends)
        and (of_friends or not is_dead(other))
        and perceives(scene, creature, other, Sense.SIGHT)
    ]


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
    if creature.space is not None and order.trigger and order.trigger.feet is not None:
        return order.trigger.feet
    if not order.deeds or creature.space is None:
        return geometry.ENGAGED
    try:
        action = repertoire.of_deed(creature, order.deeds[0], order.using, scene.rules)
    except Refusal:
        return geometry.ENGAGED
    return action.reach or action.range or geometry.farthest(action)
