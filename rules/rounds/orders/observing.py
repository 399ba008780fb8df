"""W5: reading others' orders, at a price in initiative."""

from rules.mechanics import geometry
from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able
from rules.model import Ability, Actor, Creature, Kind, evolve
from rules.model.commands import Observe
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.orders.describing import Describer
from rules.rounds.standing import is_observing

HAS_DECLARED = "has declared"  # in `Turn.once`: withdrawing the order does not take this back
_MOST_PENALTY = 40


def observe(scene: Scene, actor: Actor, command: Observe) -> None:
    if not 0 <= command.penalty <= _MOST_PENALTY:
        raise Refusal(f"The penalty is a number from 0 to {_MOST_PENALTY}.")
    for named in naming.controlled(scene, actor, command.who):
        _check(scene, named)
        observer = scene.change_turn(named.id, observing=command.penalty)
        lines = [
            f"{observer.name} observes, at −{command.penalty} on this round's contests, and reads "
            f"those in sight with Intelligence {_keenness(observer)} or less."
        ]
        read = [c for c in scene if _reads(scene, observer, c)]
        lines += [_reading(scene, observer, creature) for creature in read] or ["It reads no one."]
        for line in lines:
            scene.whisper(Kind.REPLY, line, actor.audience)
        deliver(scene, scene[observer.id])


def deliver(scene: Scene, creature: Creature) -> None:
    """Pass a creature's new order to all who are reading it."""
    for observer in scene:
        if observer.turn.observing is not None and _reads(scene, observer, creature):
            text = f"{observer.name} observes. {_reading(scene, observer, scene[creature.id])}"
            scene.whisper(Kind.NOTICE, text, controller(observer))


def _check(scene: Scene, creature: Creature) -> None:
    if not is_able(creature):
        raise Refusal(f"{creature.name} is in no state to observe.")
    if creature.turn.observing is not None:
        raise Refusal(f"{creature.name} has already observed. The penalty is chosen once a round.")
    if creature.turn.declared or HAS_DECLARED in creature.turn.once or scene.fight.agenda:
        raise Refusal(
            f"{creature.name} has already declared. Observe comes before a round's first order."
        )


def _keenness(observer: Creature) -> int:
    return observer.sheet.score(Ability.INT) - 10 + (observer.turn.observing or 0)


def _reads(scene: Scene, observer: Creature, other: Creature) -> bool:
    return (
        other.id != observer.id
        and is_able(observer)
        and is_able(other)
        and other.sheet.score(Ability.INT) <= _keenness(observer)
        and geometry.sees(scene, observer, other)
    )


def _reading(scene: Scene, observer: Creature, creature: Creature) -> str:
    order = creature.order or creature.readied
    if order is None:
        waiting = "Observing" if is_observing(creature) else "no order yet"
        return f"{creature.name}: {waiting}"
    noticed = observer.side != creature.side and geometry.sees(scene, creature, observer)
    if noticed and creature.order is not None:
        scene.change(creature.id, order=evolve(order, final=True))
    known = None
    if observer.owner is not None:
        known = {other.id for other in naming.known(scene, Actor(observer.owner))}
    return f"{creature.name}: {Describer(scene, known).order(creature, order)}"
