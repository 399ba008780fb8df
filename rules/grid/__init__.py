"""The battle map: spaces, sight, cover, flanking, areas and routes."""

from rules.grid.areas import Shape
from rules.grid.cover import BestLines, Blocked, Cover
from rules.grid.crowd import Crowd
from rules.grid.grid import Grid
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
    "Flee",
    "Goal",
    "Grid",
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
