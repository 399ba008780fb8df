"""What a square looks like. It changes no rule: each kind dresses one tile."""

from enum import StrEnum

from rules.grid.tiles import Tile


class Scenery(StrEnum):
    GRASS = "'"
    ROAD = ":"
    SAND = ","
    PLANKS = "_"
    EARTH = ";"
    WATER = "w"
    BUSH = "b"
    TABLE = "t"
    RUBBLE = "r"
    TREE = "T"
    BOULDER = "O"
    ROCK = "R"

    @property
    def tile(self) -> Tile:
        return Tile.WALL if self.isupper() else Tile.DIFFICULT if self.islower() else Tile.FLOOR


UNDRESSED = str.maketrans({kind.value: kind.tile.value for kind in Scenery})
