"""Who has noticed whom. A monster is dormant, and a friend unfound, until someone does."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rules.features import stealth
from rules.mechanics import geometry
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import CRIED_OUT
from rules.mechanics.light import HEARD
from rules.mechanics.scene import Scene
from rules.mechanics.senses import is_unaware, perceives
from rules.mechanics.states import is_dead
from rules.model import Creature, Kind, Rule, evolve
from rules.rounds import naming

ALARM = 20  # feet within which one that notices an enemy, or is hurt, rouses the friends in sight
LEFT_BE = "left be"  # in `Turn.once`: Fill in passed it over, so it gets no last call


def can_lie_dormant(scene: Scene, creature: Creature) -> bool:
    """Only where walls can keep a secret."""
    on_map = scene.grid is not None and scene.rules.on(Rule.SIGHT)
    return on_map and creature.owner is None and creature.summoned_by is None


def notices(scene: Scene, watcher: Creature, other: Creature) -> bool:
    """In a round, the hidden must be searched for. Between rounds, passive Perception is enough."""
    if not geometry.has_line(scene, watcher, other) or is_dead(watcher) or is_unaware(watcher):
        return False
    if perceives(scene, watcher, other):
        return True
    if not other.effect("hidden"):
        return other.effect(HEARD) is not None
    return scene.fight.exploration is not None and stealth.sees_through(scene, watcher, other)


def stir(scene: Scene) -> list[Creature]:
    """Wake those who notice an enemy and those whom they rouse, and find friends. The woken."""
    if not (dormant := [c for c in scene.creatures.values() if c.dormant]):
        return []
    wake(scene, (c for c in dormant if not can_lie_dormant(scene, c)))
    awake = [c for c in scene if not c.dormant and not is_dead(c)]
    played = scene.knowledge.player_sides
    found = [c for c in dormant if c.side in played and _is_found(scene, c, awake)]
    wake(scene, found)
    for friend in found:
        remove_effects(scene, friend.id, "hidden", quietly=True)
    waiting = [c for c in dormant if c.side not in played and not (is_dead(c) or is_unaware(c))]
    sides = {c.side for c in waiting}
    enemies = {side: [c for c in awake if c.side != side] for side in sides}
    lookouts = (c for c in scene if c.side in sides)
    alarmed = [
        me
        for me in lookouts
        if CRIED_OUT in me.turn.once or any(notices(scene, me, c) for c in enemies[me.side])
    ]

    def is_roused(me: Creature) -> bool:
        near = (
            c for c in alarmed if c.side == me.side and geometry.distance(scene, me, c) <= ALARM
        )
        return any(geometry.has_line(scene, me, friend) for friend in near)

    woken = list(filter(is_roused, waiting))
    wake(scene, woken)
    return [scene[c.id] for c in (*found, *woken)]


def tell(scene: Scene, woken: list[Creature]) -> None:
    played = scene.knowledge.player_sides
    for friend in (c for c in woken if c.side in played and c.space):
        assert friend.space is not None
        scene.tell(Kind.NOTE, f"{friend.name} is found, at {friend.space.name}.", friend.id)
    if scene.fight.exploration is None and (foes := [c for c in woken if c.side not in played]):
        scene.whisper(Kind.NOTE, f"No longer dormant: {naming.roll_call(foes)}.")


def wake(scene: Scene, creatures: Iterable[Creature]) -> None:
    for creature in list(creatures):
        if creature.dormant:
            scene.change(creature.id, dormant=False)


def lull(scene: Scene, creatures: Iterable[Creature]) -> None:
    """The next `stir` wakes those of them who have reason."""
    for creature in list(creatures):
        if can_lie_dormant(scene, creature) and creature.order is None and not is_dead(creature):
            scene.change(creature.id, dormant=True)


def wake_if_unplayed(scene: Scene) -> None:
    """A GM who plays every side has no one to keep waiting for."""
    if all(creature.player is None for creature in scene.creatures.values()):
        wake(scene, scene)


@contextmanager
def filling_in(scene: Scene) -> Iterator[None]:
    """With no player yet, everyone gets an order. But one may come, so a friend stays unfound."""
    unplayed = not scene.fight.begun and all(creature.player is None for creature in scene)
    unfound = [
        c for c in scene if unplayed and c.dormant and c.side in scene.knowledge.player_sides
    ]
    wake_if_unplayed(scene)
    yield
    for friend in unfound:
        scene.change(friend.id, dormant=True)


@contextmanager
def player_arriving(scene: Scene) -> Iterator[None]:
    """Fill in wakes everyone if there is no player to wait for. The first to join undoes that."""
    first = not scene.fight.begun and all(c.player is None for c in scene)
    woken = [c for c in scene if first and c.order and c.order.filled_in]
    lull(scene, (evolve(c, order=None) for c in woken))
    yield
    if woken:
        scene.set(explored={}, met={})  # a friend who is unfound again has shown them nothing
        stir(scene)
    for creature in woken:
        if scene[creature.id].dormant:
            scene.change(creature.id, order=None)


def _is_found(scene: Scene, friend: Creature, awake: list[Creature]) -> bool:
    """It hides from its enemies, and not from its rescuers."""
    bare = stealth.unhidden(friend)
    return any(c.side == friend.side and perceives(scene, c, bare) for c in awake)
