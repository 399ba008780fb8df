"""Where the shapes of spells fall on the grid, before walls are counted."""

from enum import StrEnum

import numpy as np

from rules.grid.space import FEET_PER_SQUARE, Point, Space
from rules.kernels import areas as kernels
from rules.kernels.areas import Mask
from rules.refusals import Refusal

_FAR_ENOUGH = 1500  # feet: any shape this large spans the largest map


class Shape(StrEnum):
    SPHERE = "sphere"
    CYLINDER = "cylinder"
    CUBE = "cube"
    CONE = "cone"
    LINE = "line"


class Template:
    """A shape of some size, to be laid on a map. Its points are in half squares."""

    def __init__(self, shape: Shape, feet: int, width_feet: int, map_size: Point) -> None:
        if shape not in tuple(Shape):
            raise Refusal(f"An area's shape is one of: {', '.join(Shape)}.")
        if not all(isinstance(size, int) and size > 0 for size in (feet, width_feet)):
            raise Refusal("An area's size is a whole number of feet, at least 1.")
        self.shape = Shape(shape)
        self.aimed = self.shape in (Shape.CONE, Shape.LINE)
        self._feet, self._width_feet = min(feet, _FAR_ENOUGH), min(width_feet, _FAR_ENOUGH)
        self._squares = max(1, self._feet // FEET_PER_SQUARE)
        self._map_size = map_size

    def at_point(self, origin: Point, toward: Point | None) -> Mask:
        """From an intersection. A cube that points nowhere is centred on it."""
        point = (2 * origin[0], 2 * origin[1])
        if toward is None:
            if self.aimed:
                raise Refusal(f"A {self.shape} needs a square to point toward.")
            return self.centred(point)
        aim = centre(Space(*toward))
        if self.shape is Shape.CUBE:
            return self._cube_beside(Space(*origin, 0), aim)
        return self._pointed(point, aim) if self.aimed else self.centred(point)

    def from_caster(self, caster: Space, toward: Space) -> Mask:
        """From the edge of a caster's space, or all round it for a sphere or a cylinder."""
        aim = centre(toward)
        if aim == centre(caster):
            aim = (aim[0] + 2 * caster.side, aim[1])
        if self.aimed:
            start, (x, y) = muzzle(caster, aim), centre(caster)
            beyond = max(abs(aim[0] - x), abs(aim[1] - y)) > caster.side
            mask = self._pointed(start, aim if beyond else (2 * start[0] - x, 2 * start[1] - y))
        elif self.shape is Shape.CUBE:
            mask = self._cube_beside(caster, aim)
        else:
            reach = self._squares
            mask = self._box(caster.x - reach, caster.y - reach, caster.side + 2 * reach)
        mask[caster.y : caster.y + caster.side, caster.x : caster.x + caster.side] = False
        return mask

    def centred(self, point: Point) -> Mask:
        if self.shape is Shape.CUBE:
            side = self._squares
            return self._box((point[0] - side + 1) // 2, (point[1] - side + 1) // 2, side)
        mask = self._blank()
        kernels.mark_disc(mask, point, self._feet)
        return mask

    def around(self, target: Space, origin: Point) -> Mask:
        """On a target. A cube with an odd side is centred on a square, not on the origin."""
        odd_cube = self.shape is Shape.CUBE and self._squares % 2
        return self.centred(centre(target) if odd_cube else (2 * origin[0], 2 * origin[1]))

    def _pointed(self, apex: Point, aim: Point) -> Mask:
        mask, heading = self._blank(), (aim[0] - apex[0], aim[1] - apex[1])
        if self.shape is Shape.CONE:
            kernels.mark_cone(mask, apex, heading, self._feet)
        else:
            kernels.mark_line(mask, apex, heading, self._feet, self._width_feet)
        return mask

    def _cube_beside(self, source: Space, aim: Point) -> Mask:
        """Touching the source on the side that faces the aim, and slid along to face it."""
        side, (x, y) = self._squares, centre(source)
        dx, dy = aim[0] - x, aim[1] - y

        def against(low: int, offset: int) -> int:
            return low + source.side if offset > 0 else low - side

        def along(low: int, wanted: int) -> int:
            lean = wanted <= 2 * low + source.side  # a cube that cannot be centred stays close
            return min(max((wanted - side + lean) // 2, low - side), low + source.side)

        if abs(dx) >= abs(dy):
            return self._box(against(source.x, dx), along(source.y, aim[1]), side)
        return self._box(along(source.x, aim[0]), against(source.y, dy), side)

    def _box(self, x: int, y: int, side: int) -> Mask:
        mask = self._blank()
        mask[max(0, y) : max(0, y + side), max(0, x) : max(0, x + side)] = True
        return mask

    def _blank(self) -> Mask:
        return np.zeros(self._map_size[::-1], np.bool_)


def centre(space: Space) -> Point:
    """In half squares."""
    return 2 * space.x + space.side, 2 * space.y + space.side


def muzzle(caster: Space, aim: Point) -> Point:
    """Where a line from the caster's centre toward the aim leaves its space, in half squares."""
    x, y = centre(caster)
    dx, dy = aim[0] - x, aim[1] - y
    longest = max(abs(dx), abs(dy), 1)

    def scaled(offset: int) -> int:
        size = (2 * abs(offset) * caster.side + longest) // (2 * longest)
        return size if offset > 0 else -size

    return x + scaled(dx), y + scaled(dy)


def intersections(space: Space) -> list[Point]:
    steps = range(space.side + 1)
    return [(space.x + across, space.y + down) for down in steps for across in steps]


def apart(intersection: Point, point: Point) -> int:
    """The squared distance from an intersection to a point in half squares."""
    return (2 * intersection[0] - point[0]) ** 2 + (2 * intersection[1] - point[1]) ** 2
