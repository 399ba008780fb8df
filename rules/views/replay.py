"""A round's film, as one viewer saw it.

Each still is set up as a fight again and shown by `map_view`, so a replay hides just what a map
does. Its pace comes only from what the viewer saw, and cannot show that anything else moved.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from rules.grid.light import Glow
from rules.model import (
    Actor,
    AreaMark,
    AttackMark,
    Creature,
    Effect,
    Event,
    Fight,
    Kind,
    Pose,
    Saddle,
    Senses,
    Sheet,
    Still,
    evolve,
)
from rules.model.film import DORMANT
from rules.views.maps import map_view
from rules.views.story import heard_by
from rules.views.types import Figures, MapView, Shot

_LOOKS = 3000  # after showing this many creatures, a horde's film keeps half as many stills
_GONE = -1  # in place of a member
_SCORES = (10, 10, 10, 10, 10, 10)


def replay_view(fight: Fight, viewer: Actor | None, parts: Iterable[Sequence[Event]]) -> list[Shot]:
    """`parts` are the events of each of the round's commands. Empty if there was no map."""
    stills, told = _spliced(viewer, parts)
    shots: list[Shot] = []
    shown: set[int] = set()
    looks = steps = 0
    for still, then, events in zip(stills, _restaged(fight, stills), told, strict=True):
        steps += not shown.isdisjoint(still.spaces)
        last = still is stills[-1]
        if last or looks < _LOOKS or steps >= 2 ** (looks // _LOOKS):
            view = map_view(then, viewer)
            assert view is not None
            if last or not shots or _has_moved(shots[-1].map, view):
                shots.append(Shot(view))
                shown = {token.id for token in view.tokens}
                looks, steps = looks + len(shown), 0
        # The last still is how the round ends, so what follows it is shown just before.
        shots[-1 - last] = _with(shots[-1 - last], events)
    return shots


def _spliced(
    viewer: Actor | None, parts: Iterable[Sequence[Event]]
) -> tuple[list[Still], list[list[Event]]]:
    """All the stills, and what the viewer heard after each."""
    stills: list[Still] = []
    told: list[list[Event]] = []
    for events in parts:
        film = [still for event in events for still in event.film]
        first = len(stills) if film else len(stills) - 1
        stills += film
        told += [[] for _ in film]
        for event in heard_by(viewer, events) if stills else ():
            told[first + event.moment * bool(film)].append(event)
    return stills, told


def _restaged(fight: Fight, stills: Sequence[Still]) -> Iterator[Fight]:
    known = {creature.id: creature for creature in (*fight.departed, *fight.creatures)}
    then = Fight(rules=fight.rules, ended=True)
    cast: dict[int, Creature] = {}
    for still in stills:
        if still.explored is not None:  # a film's first
            then, cast = evolve(then, explored=still.explored), {}
        for key, pose in still.poses.items():
            space = cast[key].space if key in cast else None
            cast[key] = evolve(
                _stand_in(key, pose, known.get(key)), space=space, ruleset=fight.rules.ruleset
            )
        for key, space in still.spaces.items():
            cast[key] = evolve(cast[key], space=space)
        then = evolve(
            then,
            creatures=tuple(creature for creature in cast.values() if creature.space),
            grid=still.grid or then.grid,
            lighting=still.lighting or then.lighting,
            castings=then.castings if still.zones is None else still.zones,
        )
        yield then


def _stand_in(key: int, pose: Pose, now: Creature | None) -> Creature:
    name = pose.name or (now.name if now else "?")
    owner = _GONE if pose.played else None
    # Being handed a creature does not tell a player what it saw while it was on another side.
    if pose.played and now and now.owner is not None and (now.side == pose.side or not pose.name):
        owner = now.owner
    effects = tuple(Effect(state) for state in pose.states if state != DORMANT)
    sheet = _sheet(pose.max_hp, pose.blindsight, pose.senses, pose.glow)
    saddle = None if pose.mount is None else Saddle(pose.mount)
    return Creature(
        key,
        name,
        sheet,
        pose.side,
        pose.hp,
        owner,
        effects=effects,
        height=pose.height,
        saddle=saddle,
        dormant=DORMANT in pose.states,
    )


@lru_cache(maxsize=256)
def _sheet(max_hp: int, blindsight: int, senses: Senses, glow: Glow | None) -> Sheet:
    return Sheet("", _SCORES, max_hp, ac=10, blindsight=blindsight, senses=senses, glow=glow)


def _has_moved(before: MapView, now: MapView) -> bool:
    def places(view: MapView) -> object:
        return view.visible, {token.id: (token.space, token.height) for token in view.tokens}

    return places(before) != places(now)


def _with(shot: Shot, events: Iterable[Event]) -> Shot:
    for event in events:
        if isinstance(event.mark, AttackMark | AreaMark):
            shot = evolve(shot, marks=(*shot.marks, event.mark))
        if event.amount is not None and event.target is not None:
            harm, healing = shot.figures.get(event.target, Figures())
            heals = event.kind is Kind.HEALING
            figures = Figures(harm + event.amount * (not heals), healing + event.amount * heals)
            shot = evolve(shot, figures={**shot.figures, event.target: figures})
    return shot
