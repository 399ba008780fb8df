"""W5: reading others' orders, at a price in initiative."""

from collections.abc import Iterator
from itertools import groupby

from rules.mechanics.knowledge import controller
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.status import is_able
from rules.model import Ability, Actor, Creature, Kind, evolve
from rules.model.commands import Observe
from rules.refusals import Refusal
from rules.rounds import naming
from rules.rounds.durations import will_be_able
from rules.rounds.orders.describing import Describer
from rules.rounds.standing import is_observing

HAS_DECLARED = "has declared"  # in `Turn.once`: withdrawing the order does not take this back
_MOST_PENALTY = 40


def observe(scene: Scene, actor: Actor, command: Observe) -> None:
    if not 0 <= command.penalty <= _MOST_PENALTY:
        raise Refusal(f"The penalty is a number from 0 to {_MOST_PENALTY}.")
    named = naming.controlled(scene, actor, command.who)
    for creature in named:
        _check(scene, creature)
    observers = [scene.change_turn(creature.id, observing=command.penalty) for creature in named]
    for line in (*_headings(observers, command.penalty), *_findings(scene, observers)):
        scene.whisper(Kind.REPLY, line, actor.audience)
    for observer in observers:
        deliver(scene, scene[observer.id], known_to=actor)


def deliver(scene: Scene, creature: Creature, known_to: Actor | None = None) -> None:
    """Pass a creature's new order to all who are reading it: once for each player, or the GM."""
    informed = () if known_to is None else (known_to.member, *[None] * known_to.gm)
    readers: dict[int | None, list[Creature]] = {}
    for other in scene:
        watching = other.turn.observing is not None and other.owner not in informed
        if watching and _reads(scene, other, creature):
            readers.setdefault(other.owner, []).append(other)
    for group in readers.values():
        text = f"{_observe(group)}. {_reading(scene, group, scene[creature.id])}"
        scene.whisper(Kind.NOTICE, text, controller(group[0]))


def _observe(observers: list[Creature]) -> str:
    return f"{naming.roll_call(observers, most=4)} observe{'s' * (len(observers) == 1)}"


def _headings(observers: list[Creature], penalty: int) -> Iterator[str]:
    for keenness, alike in groupby(sorted(observers, key=_keenness), _keenness):
        group = list(alike)
        yield (
            f"{_observe(group)}, at −{penalty} on this round's contests, and "
            f"read{'s' * (len(group) == 1)} those in sight with Intelligence {keenness} or less."
        )


def _findings(scene: Scene, observers: list[Creature]) -> list[str]:
    """A line for each creature that is read, however many read it."""
    lines = []
    for creature in scene:
        if readers := [other for other in observers if _reads(scene, other, creature)]:
            by_all = len(readers) >= len(observers) - any(c.id == creature.id for c in observers)
            by = "" if by_all else f" (read by {naming.roll_call(readers, most=4)})"
            lines.append(_reading(scene, readers, creature) + by)
    return lines or ["It reads no one." if len(observers) == 1 else "They read no one."]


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
        and will_be_able(scene, other)
        and other.sheet.score(Ability.INT) <= _keenness(observer)
        and perceives(scene, observer, other, Sense.SIGHT)
    )


def _reading(scene: Scene, readers: list[Creature], creature: Creature) -> str:
    order = creature.order or creature.readied
    if order is None:
        waiting = "Observing" if is_observing(creature) else "no order yet"
        return f"{creature.name}: {waiting}"
    noticed = any(
        c.side != creature.side and perceives(scene, creature, c, Sense.SIGHT) for c in readers
    )
    if noticed and creature.order is not None:
        scene.change(creature.id, order=evolve(order, final=True))
    known, owner = None, readers[0].owner
    if owner is not None and all(reader.owner == owner for reader in readers):
        known = {other.id for other in naming.known(scene, Actor(owner))}
    return f"{creature.name}: {Describer(scene, known).order(creature, order)}"
