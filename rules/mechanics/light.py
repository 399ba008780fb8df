"""What light, darkness and fog let a creature make out, given a clear line.

`senses.perceives` asks this about one creature, and the fog of war about the whole map.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, Protocol

from rules.grid import Grid, Point, Space, Tile, distance
from rules.grid.light import Glow, Light, Lit, bordering, open_ground, shed, standing_light, within
from rules.mechanics import belongings, heights
from rules.mechanics.states import is_dead, is_hidden, is_within
from rules.model import Casting, Creature, Fight, HouseRules, Murk, Senses, evolve
from rules.packs import Passive, Ruleset

HEARD = "heard"  # it has lately attacked or cast where it could not be seen
ARMS_LENGTH = 5

_name = attrgetter("name")


class SceneLike(Protocol):
    """As much of a Scene as this needs."""

    fight: Fight
    creatures: dict[int, Creature]
    castings: dict[int, Casting]
    rules: HouseRules
    grid: Grid | None


class Optics(NamedTuple):
    senses: Senses
    glow: Glow | None


def optics(creature: Creature) -> Optics:
    """Its senses and the light that it sheds, from its sheet, its effects and its items."""
    sheet, ruleset, keys = creature.sheet, creature.ruleset, creature.sheet.keys
    held: tuple[str, ...] = ()
    if creature.inventory.items and creature.true_form is None:
        ruleset, keys = belongings.ruleset_of(creature), keys | belongings.keys(creature)
        equipped = (gear.entry for it, gear in belongings.carried(creature) if it.equipped)
        held = tuple(entry.key for entry in equipped if entry)
    elif sheet.own:
        ruleset = ruleset.with_own(sheet.own)
    own = Optics(sheet.senses, sheet.glow)
    return _optics(own, ruleset, keys, held, *map(_name, creature.effects))


@lru_cache(maxsize=4096)
def _optics(
    own: Optics, ruleset: Ruleset, keys: frozenset[str], held: tuple[str, ...], *effects: str
) -> Optics:
    senses, glows = own.senses, [own.glow] if own.glow else []
    for entry in _entries(ruleset, (*keys, *held, *effects)):
        if entry.senses:
            senses = senses.best_of(Senses(**entry.senses.stated))
        if entry.light and (entry.kind != "item" or entry.key in held):
            glows.append(entry.light.glow)
    bright, whole = (max(map(feet, glows), default=0) for feet in (attrgetter("bright"), sum))
    return Optics(senses, Glow(bright, whole - bright) if whole else None)


def _entries(ruleset: Ruleset, names: Iterable[str]) -> Iterator[Passive]:
    waiting, met = list(names), set()
    while waiting:
        if (name := waiting.pop()) not in met and (entry := ruleset.passives.get(name)):
            met.add(name)
            waiting += entry.implies
            yield entry


class Lights:
    def __init__(self, scene: SceneLike) -> None:
        self._scene = scene
        self._optics: dict[int, Optics] = {}
        self._bearers: list[int] | None = None

    def forget(self, creature_id: int | None = None) -> None:
        """Its effects, sheet or items have changed; or anyone's may have."""
        self._bearers = None
        if creature_id is None:
            self._optics.clear()
        else:
            self._optics.pop(creature_id, None)

    @property
    def matter(self) -> bool:
        """If not, a clear line is all that sight needs."""
        scene = self._scene
        for casting in scene.castings.values():
            if casting.murk:
                return True
        return not scene.fight.lighting.is_bright

    def of(self, creature: Creature) -> Optics:
        if creature.id not in self._optics:
            now = self._scene.creatures.get(creature.id, creature)
            self._optics[creature.id] = optics(now)
        return self._optics[creature.id]

    def on(self, creature: Creature) -> Light:
        """The light where it stands."""
        murks = (c for c in self._scene.castings.values() if c.murk is Murk.DARKNESS)
        return Light.DARK if any(is_within(c, creature) for c in murks) else self._shed_on(creature)

    def as_seen(self, viewer: Creature, other: Creature, feet: int) -> Light:
        """How well lit the other looks to the viewer's senses, whatever fog lies between."""
        senses = self.of(viewer).senses
        if feet <= max(viewer.sheet.blindsight, senses.truesight):
            return Light.BRIGHT
        level = self._shed_on(other)
        if level is Light.DARK and feet <= senses.devils_sight:
            return Light.BRIGHT
        if level is Light.BRIGHT or feet > senses.darkvision:
            return level
        umbral = level is Light.DARK and self.of(other).senses.umbral
        return level if umbral else Light(level + 1)

    def leave_blind(self, creature: Creature) -> bool:
        """It is too dark for it to see its own hand."""
        sees = creature.sheet.blindsight or self.of(creature).senses.darkvision
        return not sees and self.as_seen(creature, creature, 1) is Light.DARK

    def show(self, viewer: Creature, other: Creature, feet: int) -> bool:
        if feet <= viewer.sheet.blindsight:
            return True
        pierces = feet <= self.of(viewer).senses.through_darkness
        murks = self._murks(viewer, pierces)
        if murks and self._is_screened(murks, viewer, other):
            return False
        return self.as_seen(viewer, other, feet) is not Light.DARK

    def betray(self, viewer: Creature, other: Creature, feet: int) -> bool:
        """Whether the viewer can tell where the other is, if only by hearing or feeling it."""
        if feet <= ARMS_LENGTH or other.effect(HEARD):
            return True
        return self.show(viewer, other, feet) or self.feels(viewer, other, feet)

    def feels(self, viewer: Creature, other: Creature, feet: int) -> bool:
        """By tremorsense."""
        return 0 < feet <= self.of(viewer).senses.tremorsense and not (
            other.height or viewer.height
        )

    def lit(self) -> Lit:
        """The whole map's light."""
        grid, alternate = self._scene.grid, self._scene.rules.alternating_diagonals
        assert grid is not None
        lit = standing_light(grid, self._scene.fight.lighting, alternate)
        for space, glow, height in self._sources():
            if space and height <= sum(glow):
                below = glow if height <= glow.bright else Glow(0, sum(glow))
                lit = lit.joined(shed(grid, space, below, alternate))
        return lit

    def seen_by(self, viewers: Iterable[Creature]) -> Lit:
        """The squares that they see well, and all that they see."""
        grid, alternate = self._scene.grid, self._scene.rules.alternating_diagonals
        assert grid is not None
        lit, ground, seen = self.lit(), open_ground(grid), Lit()
        for viewer in viewers:
            if (space := viewer.space) is None:
                continue
            senses, in_line = self.of(viewer).senses, grid.visible([space])
            feet = viewer.sheet.blindsight, senses.truesight, senses.devils_sight, senses.darkvision
            blind, true, devils, dark = (
                far and within(grid, space, far, alternate) for far in feet
            )
            clear = self._unscreened(viewer, False) | self._unscreened(viewer, True) & (
                true | devils
            )
            well = blind | clear & (lit.bright | true | devils & ~lit.any | dark & lit.any)
            at_all = well | clear & (lit.any | dark) | within(grid, space, ARMS_LENGTH)
            # A wall shows by the ground on this side of it, or a torch would shine through.
            at_all &= ground | bordering(grid, at_all & in_line & ground)
            seen = seen.joined(Lit(well & at_all & in_line, at_all & in_line))
        return seen

    def _shed_on(self, creature: Creature) -> Light:
        scene, space = self._scene, creature.space
        if scene.fight.lighting.is_bright:
            return Light.BRIGHT
        grid, alternate = scene.grid, scene.rules.alternating_diagonals
        lighting, sources = scene.fight.lighting, list(self._sources())
        if creature.height and lighting.lamps:  # which stand on the ground
            sources += [(Space(*square), glow, 0) for square, glow in lighting.lamps]
            lighting = evolve(lighting, lamps=())
        standing = standing_light(grid, lighting, alternate)
        if grid is None or space is None:  # everyone is near enough to every light
            near = (glow.at(abs(height - creature.height)) for _, glow, height in sources)
            return max([standing.level(1), *near])
        level = standing.level(within(grid, space, 0))
        for source, glow, height in sources if level < Light.BRIGHT else ():
            feet = distance(source, space, alternate) if source else 0
            if height != creature.height:
                feet = heights.slant(feet, abs(height - creature.height), alternate)
            here = glow.at(feet)
            if source and here > level and grid.sees(source, space):
                if here is Light.BRIGHT:
                    return here
                level = here
        return level

    def _sources(self) -> Iterator[tuple[Space | None, Glow, int]]:
        """Each with its height. Whoever hides has covered its light."""
        creatures = self._scene.creatures
        if self._bearers is None:
            shining = (c for c in creatures.values() if self.of(c).glow)
            self._bearers = [c.id for c in shining if not (is_dead(c) or is_hidden(c))]
        for key in self._bearers:
            yield creatures[key].space, self._optics[key].glow or Glow(), creatures[key].height
        for casting in self._scene.castings.values():
            if casting.glow and (casting.squares or casting.caster in creatures):
                if casting.squares:
                    yield (
                        _heart(casting.squares),
                        casting.glow,
                        max(0, *casting.heights[:1]) if casting.heights else 0,
                    )
                else:
                    yield (
                        creatures[casting.caster].space,
                        casting.glow,
                        creatures[casting.caster].height,
                    )

    def _murks(self, viewer: Creature, pierces: bool) -> list[Casting]:
        return [
            casting
            for casting in self._scene.castings.values()
            if casting.murk
            and not (pierces and casting.murk is Murk.DARKNESS)
            and not (casting.spares_caster and casting.caster == viewer.id)
        ]

    def _is_screened(self, murks: list[Casting], a: Creature, b: Creature) -> bool:
        """Fog hides whoever is in it, and beyond that blocks sight as a wall does (G2)."""
        if any(is_within(murk, a) or is_within(murk, b) for murk in murks):
            return True
        grid = self._scene.grid
        if grid is None or a.space is None or b.space is None:
            return False
        return grid.sees(a.space, b.space) and not _fogged(grid, *_areas(murks)).sees(
            a.space, b.space
        )

    def _unscreened(self, viewer: Creature, pierces: bool) -> int:
        """The near edge of a fog is seen, though no one in it is."""
        grid, murks = self._scene.grid, self._murks(viewer, pierces)
        assert grid is not None
        assert viewer.space is not None
        if any(is_within(murk, viewer) for murk in murks):
            return 0
        return (_fogged(grid, *_areas(murks)) if murks else grid).visible([viewer.space])


def _areas(castings: Iterable[Casting]) -> Iterator[frozenset[Point]]:
    return (casting.squares for casting in castings)


@lru_cache(maxsize=64)
def _fogged(grid: Grid, *fogs: frozenset[Point]) -> Grid:
    return grid.with_tiles({square: Tile.WALL for fog in fogs for square in fog})


@lru_cache(maxsize=64)
def _heart(squares: frozenset[Point]) -> Space:
    """The one nearest to their middle."""
    x, y = (sum(each) / len(squares) for each in zip(*squares, strict=True))
    return Space(*min(sorted(squares), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2))
