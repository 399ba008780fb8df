"""Good squares to aim at or move to, so that no one need type one."""

from collections.abc import Iterable, Iterator, Sequence

from rules.features.stealth import in_plain_view
from rules.grid import Shape, Space, distance
from rules.mechanics import area_aim, areas, geometry
from rules.mechanics.attacks import FLANKING_BONUS
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, qualifies
from rules.model import Action, Actor, Aim, Creature, Fight, Heading, Move, evolve
from rules.names import listed
from rules.rounds import naming
from rules.rounds.orders.autopilot import blasts
from rules.rounds.resolution.movement import destinations, routing
from rules.views.guesswork import as_guessed
from rules.views.panels import action_named, subject
from rules.views.types import SpotView

_MOST = 3
_MOST_WEIGHED = 12
_LONGEST_LIST = 90  # characters
_ROUTES_TRIED = 8
_FARTHEST_HOP = 12  # squares


def aim_spots(fight: Fight, viewer: Actor, who: str, action: str) -> tuple[SpotView, ...]:
    """Where an area catches most enemies and no friend, or where a thing might be put."""
    scene, me = _guess(fight, viewer, who)
    chosen, foes = action_named(scene, me, action), _foes(scene, me)
    if chosen.aim not in (Aim.ENEMY, Aim.SQUARE) or not foes:
        return ()
    if chosen.area is None:
        return tuple(_places(scene, me, chosen, foes)) if chosen.aim is Aim.SQUARE else ()
    foes = [foe for foe in foes if qualifies(foe, chosen.only, me.id)]
    if me.space is None:
        named = blasts.named_by(me, scene.knowledge.eyes(me.side), chosen, foes)
        fits = len(named) > 1 and len(_names(named)) <= _LONGEST_LIST
        return (SpotView(toll(me, named), naming.roll_call(named), _names(named)),) * fits
    return _blasts(scene, me, chosen, foes)


def flanking_spots(fight: Fight, viewer: Actor, who: str) -> tuple[SpotView, ...]:
    """For each enemy, the nearest square in reach that has a friend opposite."""
    if fight.grid is None:
        return ()
    scene, me = _guess(fight, viewer, who)
    found = []
    for foe in _foes(scene, me):
        if geometry.distance(scene, me, foe) > feet_left(me) + geometry.ENGAGED:
            break
        if not _has_partner(scene, me, foe):
            continue
        partners = {
            spot: partner
            for spot in _beside(scene, me, foe)
            if (partner := geometry.flanker(scene, evolve(me, space=spot), foe))
        }
        if me.space in partners:
            continue
        safe = _nearest(scene, me, partners)
        if spot := safe or next((each for each in partners if _gets_to(scene, me, each)), None):
            detail = f"{spot.name}, opposite {partners[spot].name}: +{FLANKING_BONUS} to hit"
            risk = "" if safe else " · ❗ provokes"
            found.append(SpotView(f"Flank {foe.name}", detail + risk, spot.name))
    return tuple(found[:_MOST])


def _has_partner(scene: Scene, me: Creature, foe: Creature) -> bool:
    """Whether anyone might flank it with them, which is quicker to ask than from where."""
    others = geometry.near(scene, foe, geometry.ENGAGED, enemies_only=True)
    return scene.rules.flank_from_anywhere or any(other.id != me.id for other in others)


def hiding_spot(fight: Fight, viewer: Actor, who: str, target: str) -> str:
    """For one in plain view: the nearest square where it could hide, and still see its target."""
    scene, me = _guess(fight, viewer, who)
    spot = shelter(
        scene, me, naming.find_if_any(scene, viewer, target) if target else _foes(scene, me)
    )
    return spot.name if spot else ""


def shelter(scene: Scene, me: Creature, marks: Sequence[Creature]) -> Space | None:
    foes = _foes(scene, me)

    def is_exposed(there: Creature) -> bool:
        return any(in_plain_view(scene, foe, there) for foe in foes)

    if me.space is None or not is_exposed(me):
        return None
    places = (evolve(me, space=spot) for spot in destinations.around(scene, me, me.space))
    sheltered = (
        there.space
        for there in places
        if there.space
        and not is_exposed(there)
        and any(geometry.has_line(scene, there, mark) for mark in marks)
    )
    return _nearest(scene, me, sheltered)


def toll(me: Creature, caught: Sequence[Creature]) -> str:
    """Such as "5 foes, no friends"."""
    friends = sum(each.side == me.side for each in caught)
    foes = len(caught) - friends
    return f"{foes} foe{'s' * (foes != 1)}, {friends or 'no'} friend{'s' * (friends != 1)}"


def can_follow(scene: Scene, me: Creature, action: Action, foes: Sequence[Creature]) -> bool:
    """Whether to name the targets, so that the area is aimed as it goes off, wherever they are.

    Not if its first aim at them would catch a friend, who would then count as fair game.
    """
    use = Use(me.id, action, tuple(foe.id for foe in foes))
    in_range = any(geometry.can_reach(scene, me, action, foe) for foe in foes)
    return in_range and len(_names(foes)) <= _LONGEST_LIST and not areas.friends_caught(scene, use)


def _guess(fight: Fight, viewer: Actor, who: str) -> tuple[Scene, Creature]:
    me = subject(Scene(fight), viewer, who)
    scene = as_guessed(fight, viewer, me)
    return scene, scene[me.id]


def _foes(scene: Scene, me: Creature) -> list[Creature]:
    """Those that its side can see, nearest first."""
    others = (scene[key] for key in scene.knowledge.fair_game(me.side))
    seen = (other for other in others if scene.knowledge.side_knows(me.side, other))
    return sorted(seen, key=lambda other: geometry.distance(scene, me, other))[:_MOST_WEIGHED]


def _names(creatures: Iterable[Creature]) -> str:
    return ", ".join(creature.name for creature in creatures)


def _blasts(
    scene: Scene, me: Creature, action: Action, foes: list[Creature]
) -> tuple[SpotView, ...]:
    assert action.area is not None
    centres = [foe for foe in foes if geometry.can_reach(scene, me, action, foe)]
    every = area_aim.spots(scene, Use(me.id, action), foes, centres) if centres else ()
    found: dict[frozenset[int], SpotView] = {}
    for spot in sorted(every, key=lambda spot: -len(spot.caught)):
        caught = frozenset(foe.id for foe in spot.caught)
        if any(caught <= better for better in found):
            continue
        square = Space(*spot.square) if spot.square else spot.centre.space
        assert square is not None
        follows = action.aim is Aim.ENEMY and can_follow(scene, me, action, spot.caught)
        where = "at" if action.range and action.area.shape is not Shape.CONE else "toward"
        detail = listed((foe.name for foe in spot.caught), most=4)
        label = f"{toll(me, spot.caught)}, {where} {square.name}"
        found[caught] = SpotView(label, detail, _names(spot.caught) if follows else square.name)
    return tuple(found.values())[:_MOST]


def _places(scene: Scene, me: Creature, action: Action, foes: list[Creature]) -> Iterator[SpotView]:
    """For a teleport or a summons: clear of the enemies, or beside one."""
    grid, here = scene.grid, me.space
    if grid is None or here is None:
        return
    feet, spaces = geometry.farthest(action), [foe.space for foe in foes if foe.space]

    def is_open(spot: Space) -> bool:
        near = distance(here, spot, scene.rules.alternating_diagonals) <= feet
        return near and grid.fits(spot) and not scene.crowd.at(spot) and grid.sees(here, spot)

    def room(spot: Space) -> int:
        return min(distance(spot, space) for space in spaces)

    span = range(-min(feet // 5, _FARTHEST_HOP), min(feet // 5, _FARTHEST_HOP) + 1)
    around = (Space(here.x + dx, here.y + dy, here.side) for dy in span for dx in span)
    by_room = sorted(around, key=lambda spot: (-room(spot), distance(here, spot)))
    if safest := next(filter(is_open, by_room), None):
        detail = f"{safest.name}, {room(safest)} ft from the nearest"
        yield SpotView("Clear of enemies", detail, safest.name)
    for foe in foes[:_MOST]:
        beside = sorted(_beside(scene, me, foe), key=lambda spot: distance(here, spot))
        if spot := next(filter(is_open, beside), None):
            yield SpotView(f"Beside {foe.name}", spot.name, spot.name)


def _beside(scene: Scene, me: Creature, other: Creature) -> Iterator[Space]:
    assert scene.grid and me.space and other.space  # noqa: PT018
    (x, y, side), own = other.space, me.space.side
    span = range(-own, side + 1)
    spots = (Space(x + dx, y + dy, own) for dy in span for dx in span)
    for spot in filter(scene.grid.fits, spots):
        if distance(spot, other.space) == geometry.ENGAGED:
            yield spot


def _nearest(scene: Scene, me: Creature, spots: Iterable[Space]) -> Space | None:
    """The one that it can walk to soonest in this round, without passing a new enemy."""
    here = me.space
    assert here is not None
    closest = sorted(spots, key=lambda spot: distance(here, spot))[:_ROUTES_TRIED]
    reached: list[tuple[int, Space]] = []
    for spot in closest:
        if reached and distance(here, spot) > min(reached)[0]:
            break
        if (feet := routing.feet_to(scene, me, spot)) is not None:
            reached.append((feet, spot))
    return min(reached)[1] if reached else None


def _gets_to(scene: Scene, me: Creature, spot: Space) -> bool:
    strides = routing.foreseen(scene, me, routing.Bearing(Move(Heading.TO, spot[:2])))
    return bool(strides) and strides[-1][:2] == spot[:2]
