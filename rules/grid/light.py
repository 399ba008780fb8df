"""How well each square is lit, and which squares a light or a sense reaches.

Sets of squares are masks, with bit y * width + x for each, as `Grid.visible` gives them.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Self

from rules.grid.grid import Grid
from rules.grid.space import FEET_PER_SQUARE, Point, Space

EVERYWHERE = -1
MAX_LAMPS = 500


class Light(IntEnum):
    DARK = 0
    DIM = 1
    BRIGHT = 2


class Glow(NamedTuple):
    """In feet, as the books give it: bright light, and then dim light for so much farther."""

    bright: int = 0
    dim: int = 0

    def at(self, feet: int) -> Light:
        if self.bright and feet <= self.bright:
            return Light.BRIGHT
        return Light.DIM if feet <= self.bright + self.dim else Light.DARK


class Lamp(NamedTuple):
    square: Point
    glow: Glow


@dataclass(frozen=True)
class Lighting:
    """A place's own light, before anyone brings any. With no map, it is that of square A1."""

    dim: str = "0"  # masks, in hex. A negative one runs on for ever, and so suits any map.
    dark: str = "0"
    lamps: tuple[Lamp, ...] = ()

    @classmethod
    def all(cls, level: Light, lamps: tuple[Lamp, ...] = ()) -> Self:
        return cls(lamps=lamps).with_level(level, EVERYWHERE)

    @property
    def is_bright(self) -> bool:
        return self.dim == "0" == self.dark

    @property
    def suits_any_map(self) -> bool:
        return not self.lamps and {int(self.dim, 16), int(self.dark, 16)} <= {0, EVERYWHERE}

    def with_level(self, level: Light, squares: int) -> Self:
        dim = int(self.dim, 16) & ~squares | squares * (level is Light.DIM)
        dark = int(self.dark, 16) & ~squares | squares * (level is Light.DARK)
        return replace(self, dim=f"{dim:x}", dark=f"{dark:x}")


class Lit(NamedTuple):
    """The squares in bright light, and those in any light."""

    bright: int = 0
    any: int = 0

    def joined(self, other: "Lit") -> "Lit":
        return Lit(self.bright | other.bright, self.any | other.any)

    def level(self, squares: int) -> Light:
        """That of the best lit of them."""
        return Light(bool(self.any & squares) + bool(self.bright & squares))


@lru_cache(maxsize=64)
def standing_light(grid: Grid | None, lighting: Lighting, alternate: bool) -> Lit:
    """With its lamps."""
    dim, dark = int(lighting.dim, 16), int(lighting.dark, 16)
    lit = Lit(~(dim | dark), ~dark)
    for square, glow in lighting.lamps:
        lit = lit.joined(shed(grid, Space(*square), glow, alternate)) if grid else lit
    return lit


def shed(grid: Grid, source: Space, glow: Glow, alternate: bool) -> Lit:
    """Light goes wherever its source could see."""
    seen = grid.visible([source])
    bright = within(grid, source, glow.bright, alternate) if glow.bright else 0
    return Lit(seen & bright, seen & within(grid, source, glow.bright + glow.dim, alternate))


def within(grid: Grid, space: Space, feet: int, alternate: bool = False) -> int:
    """The squares no farther from the space than that, by the game's measure of distance."""
    return _within(grid.width, grid.height, space, feet // FEET_PER_SQUARE, alternate)


@lru_cache(maxsize=4096)
def _within(width: int, height: int, space: Space, steps: int, alternate: bool) -> int:
    x, y, side = space
    mask = 0
    for row in range(max(0, y - steps), min(height, y + side + steps)):
        down = max(0, y - row, row - y - side + 1)
        across = min(steps - down // 2, 2 * (steps - down) + 1) if alternate else steps
        left, right = max(0, x - across), min(width, x + side + across)
        mask |= (1 << right - left) - 1 << row * width + left
    return mask


def bordering(grid: Grid, squares: int) -> int:
    """The squares themselves, and all that touch them."""
    first_column = ((1 << grid.width * grid.height) - 1) // ((1 << grid.width) - 1)
    last_column = first_column << grid.width - 1
    wide = squares | (squares & ~last_column) << 1 | (squares & ~first_column) >> 1
    return wide | wide << grid.width | wide >> grid.width


@lru_cache(maxsize=64)
def open_ground(grid: Grid) -> int:
    """Where a creature could stand."""
    squares = ((x, y) for y in reversed(range(grid.height)) for x in reversed(range(grid.width)))
    return int("".join("01"[grid.fits(Space(*square))] for square in squares), 2)
