"""Everything that a space can see (G2), for the fog of war."""

import numpy as np
from numpy.typing import NDArray

from rules.kernels._jit import kernel
from rules.kernels.cells import Cells, build
from rules.kernels.lines import Box, sees


@kernel
def field_of_view(cells: Cells, width: int, height: int, viewer: Box) -> NDArray[np.bool_]:
    """For each square in reading order, whether the viewer sees it."""
    seen = np.empty(width * height, np.bool_)
    for y in range(height):
        for x in range(width):
            seen[y * width + x] = sees(cells, viewer, (x, y, 1))
    return seen


def warm_up() -> None:
    field_of_view(build(np.zeros((1, 1), np.uint8)), 1, 1, (0, 0, 1))
