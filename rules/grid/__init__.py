"""The battle map: spaces, sight, cover, flanking, areas and routes."""

from rules.grid.areas import Shape
from rules.grid.cover import BestLines, Blocked, Cover
from rules.grid.crowd import Crowd
from rules.grid.edges import Edge, Partition
from rules.grid.grid import Grid, Origin
from rules.grid.routes import Arrive, Flee, Goal, Reach, Route, Stride
from rules.grid.space import Point, Space, column_name, distance, flanks, square, squares_of
from rules.grid.tiles import MAX_SIDE, Tile

__all__ = [
    "MAX_SIDE",
    "Arrive",
    "BestLines",
    "Blocked",
    "Cover",
    "Crowd",
    "Edge",
    "Flee",
    "Goal",
    "Grid",
    "Origin",
    "Partition",
    "Point",
    "Reach",
    "Route",
    "Shape",
    "Space",
    "Stride",
    "Tile",
    "column_name",
    "distance",
    "flanks",
    "square",
    "squares_of",
]
