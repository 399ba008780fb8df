"""All that a map's file can bring."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.grid import Grid, Point
from rules.grid.light import Lighting


@dataclass(frozen=True)
class MapFile:
    grid: Grid
    lighting: Lighting | None = None
    picture: bytes | None = None  # as `read_backdrop` leaves it
    entrances: Mapping[str, Point] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # for the GM: what was read, and what had to be assumed
