"""The map, as far as one viewer's side has seen it."""

from collections.abc import Iterable
from functools import reduce
from itertools import takewhile
from operator import and_, or_

from rules.grid import Cover, Grid, Tile
from rules.mechanics import geometry
from rules.mechanics.attacks import COVER_NAMES, FLANKING_BONUS
from rules.mechanics.states import is_dead, is_hidden
from rules.model import Actor, AreaMark, Fight, Mark, PathMark, Rule, evolve
from rules.refusals import Refusal
from rules.rounds import fog, naming
from rules.views.board import Eyes, fight_view
from rules.views.types import CoverLines, MapView


def map_view(fight: Fight, viewer: Actor | None, marks: Iterable[Mark] = ()) -> MapView | None:
    return None if fight.grid is None else _map(Eyes(fight, viewer), fight.grid, marks)


def cover_view(fight: Fight, viewer: Actor, attacker: str, target: str) -> tuple[str, MapView]:
    """The cover and flanking of one attack, in words and as lines to draw."""
    if fight.grid is None:
        raise Refusal("This fight has no map. State cover and flanking on the order instead.")
    eyes = Eyes(fight, viewer)
    scene = eyes.scene
    a = (
        naming.find_one(scene, viewer, attacker)
        if attacker
        else naming.controlled(scene, viewer, "")[0]
    )
    b = naming.find_one(scene, viewer, target)
    if a.id == b.id:
        raise Refusal("Name two different creatures.")
    if unseen := [creature for creature in (a, b) if creature not in eyes.in_sight]:
        raise Refusal(f"{unseen[0].name} is out of sight, so there is nothing to draw.")
    assert a.space is not None
    assert b.space is not None
    screens = tuple(
        c.space
        for c in eyes.in_sight
        if c.space and c.side != a.side and c.id != b.id and not is_dead(c) and not is_hidden(c)
    )
    grid = scene.sealed or fight.grid
    melee, ranged = grid.cover(a.space, b.space), grid.cover(a.space, b.space, screens)
    partner = geometry.flanker(scene, a, b)
    partner = partner if partner in eyes.in_sight else None
    text = f"{a.name} → {b.name}, {geometry.distance(scene, a, b)} feet: {_cover(ranged)}"
    if ranged is not melee:
        text += f" against a ranged attack, from creatures in the way, and {_cover(melee)} in melee"
    text += f". Flanking with {partner.name}: +{FLANKING_BONUS}." if partner else ". No flanking."
    if not scene.rules.on(Rule.COVER):
        text += " G3 is switched off, so the GM states cover."
    lines = CoverLines(a.space, b.space, screens, partner.space if partner else None)
    return text, evolve(_map(eyes, grid, ()), cover=lines)


def _cover(cover: Cover) -> str:
    bonus = f" (+{cover.bonus} AC)" if cover in (Cover.HALF, Cover.THREE_QUARTERS) else ""
    return COVER_NAMES[cover] + bonus


def _map(eyes: Eyes, grid: Grid, marks: Iterable[Mark]) -> MapView:
    scene = eyes.scene
    visible = explored = fog.everything(grid)
    sides = scene.knowledge.sides_of(eyes.viewer)
    dim = dark = 0
    if eyes.gm and not scene.fight.lighting.is_bright:
        lit = scene.lights.lit()
        dim, dark = visible & lit.any & ~lit.bright, visible & ~lit.any
    if not eyes.gm:
        # A player has all that their sides know. The channel has what every players' side knows.
        combine = or_ if sides else and_
        sides = sides or scene.knowledge.player_sides
        seen = [fog.sight(scene, side) for side in sides]
        visible = reduce(combine, (each.any for each in seen))
        dim = visible & ~reduce(combine, (each.bright for each in seen))
        explored = reduce(combine, (fog.explored(scene, side) for side in sides))
        grid = fog.masked(grid, explored, Tile.WALL)

    def in_sight(square: tuple[int, int]) -> bool:
        return bool(visible >> square[1] * grid.width + square[0] & 1)

    shown: list[Mark] = []
    for mark in marks:
        if isinstance(mark, PathMark) and mark.side not in sides:
            tail = tuple(takewhile(in_sight, reversed(mark.squares)))[::-1]
            shown += [evolve(mark, squares=tail)] if len(tail) > 1 else []
        else:
            shown.append(mark)
    zones = (
        AreaMark(frozenset(filter(in_sight, c.squares)), c.spell) for c in scene.castings.values()
    )
    traps = (
        AreaMark(trap.squares, trap.name if trap.found else f"{trap.name} (hidden)")
        for trap in scene.fight.traps
        if trap.found or eyes.gm
    )
    return MapView(
        grid=grid,
        visible=visible,
        explored=explored,
        tokens=fight_view(scene.fight, eyes.viewer).creatures,
        zones=tuple(zone for zone in (*zones, *traps) if zone.squares),
        marks=tuple(shown),
        dim=dim,
        dark=dark,
    )
