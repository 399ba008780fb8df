"""W8: where `scatter`, `take cover` and `flee` take a creature, on what it perceives."""

from collections.abc import Callable, Iterator
from functools import cache

from rules.grid import Space, distance
from rules.mechanics import geometry
from rules.mechanics.scene import Scene
from rules.mechanics.senses import perceives
from rules.mechanics.states import is_defeated
from rules.mechanics.status import feet_left
from rules.model import OPEN_HEADINGS, Creature, Heading, Kind, Move
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.wave import Wave

_FARTHEST = 12  # squares, however fast it is
_MOST_WEIGHED = 8  # enemies to hide from, or friends to keep clear of
_ROUTES_TRIED = 40
_ROUNDS_OF_SCATTERING = 2


def choose_ways(wave: Wave) -> bool:
    """Turn each such move into a square or creatures to get away from. True if there were any."""
    headings = {
        key: intent.move.heading
        for key, intent in wave.intents.items()
        if intent.move and intent.move.heading in OPEN_HEADINGS and not wave.is_held(intent)
    }
    if not headings:
        return False
    scene = wave.scene
    vague = [(scene[key], headings[key]) for key in scene.in_order(headings)]
    ends = _scatter(scene, [c for c, heading in vague if heading is Heading.SCATTER])
    cover = cache(lambda enemy, space: scene.crowd.grid.cover(enemy, space))
    for creature, heading in vague:
        move = _way(scene, creature, heading, cover, ends)
        if move is None:
            why = {Heading.FLEE: "no one to flee from", Heading.COVER: "no better cover"}
            text = f"{creature.name} finds {why.get(heading, 'no room to scatter')}."
            scene.tell(Kind.NOTE, text, creature.id)
        wave.change(creature.id, move=move)
    return True


def foreseen(scene: Scene, creature: Creature, heading: Heading) -> Move | None:
    """What such a move would come to, if no one else made one."""
    ends = _scatter(scene, [creature] if heading is Heading.SCATTER else [])
    return _way(scene, creature, heading, scene.crowd.grid.cover, ends)


def _way(
    scene: Scene,
    me: Creature,
    heading: Heading,
    cover: Callable[[Space, Space], int],
    ends: dict[int, Space | None],
) -> Move | None:
    if heading is Heading.FLEE:
        enemies = tuple(enemy.id for enemy in _enemies(scene, me))
        return Move(Heading.AWAY, targets=enemies) if enemies else None
    if heading is Heading.COVER:
        ends[me.id] = _shelter(scene, me, cover, list(ends.values()))
    end = ends.get(me.id)
    return Move(Heading.TO, end[:2]) if end and end != me.space else None


def _enemies(scene: Scene, me: Creature) -> list[Creature]:
    """Those that it perceives, nearest first."""
    others = (scene[key] for key in scene.knowledge.fair_game(me.side))
    perceived = [other for other in others if perceives(scene, me, other)]
    return sorted(perceived, key=lambda other: geometry.distance(scene, me, other))


def _shelter(
    scene: Scene, me: Creature, cover: Callable[[Space, Space], int], taken: list[Space | None]
) -> Space | None:
    enemies = [enemy.space for enemy in _enemies(scene, me)[:_MOST_WEIGHED] if enemy.space]
    if me.space is None or not enemies:
        return None
    worth = {
        spot: sum(cover(enemy, spot) for enemy in enemies)
        for spot in around(scene, me, me.space)
        if all(other is None or distance(spot, other) for other in taken)
    }
    here = me.space
    for best in sorted(set(worth.values()), reverse=True):
        if best <= sum(cover(enemy, here) for enemy in enemies):
            break
        spots = sorted((s for s in worth if worth[s] == best), key=lambda s: distance(here, s))
        walks = [(routing.feet_to(scene, me, spot), spot) for spot in spots[:_ROUTES_TRIED]]
        if reached := [(feet, spot) for feet, spot in walks if feet is not None]:
            return min(reached, key=lambda walk: walk[0])[1]
    return None


def _scatter(scene: Scene, group: list[Creature]) -> dict[int, Space | None]:
    """Each in turn takes the square that is farthest from where its friends will be."""
    ends = {creature.id: creature.space for creature in group}
    for me in group * _ROUNDS_OF_SCATTERING:
        friends = [
            space
            for friend in scene.knowledge.eyes(me.side)
            if friend.id != me.id
            and (space := ends.get(friend.id, friend.space))
            and not is_defeated(friend)
            and perceives(scene, me, friend)
        ]
        if (start := ends[me.id]) is not None and friends:
            friends.sort(key=lambda space: distance(start, space))
            ends[me.id] = _clearest(scene, me, start, friends[: 2 * _MOST_WEIGHED])
    return ends


def _clearest(scene: Scene, me: Creature, start: Space, friends: list[Space]) -> Space:
    def room(spot: Space) -> tuple[int, int]:
        gaps = [(spot.x - friend.x) ** 2 + (spot.y - friend.y) ** 2 for friend in friends]
        return min(gaps), sum(gaps)

    assert me.space is not None
    spots = sorted(around(scene, me, me.space), key=room, reverse=True)
    for spot in spots[:_ROUTES_TRIED] + spots[_ROUTES_TRIED::4]:
        if room(spot) <= room(start):
            break
        if routing.feet_to(scene, me, spot) is not None:
            return spot
    return start


def around(scene: Scene, me: Creature, here: Space) -> Iterator[Space]:
    """The places where it would fit, as far off as it could go in a straight line."""
    most = min(_FARTHEST, feet_left(me) // 5)
    for y in range(here.y - most, here.y + most + 1):
        for x in range(here.x - most, here.x + most + 1):
            if scene.crowd.grid.fits(spot := Space(x, y, here.side)):
                yield spot
