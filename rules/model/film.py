"""Where everyone was as a round went on, for its replay. It holds secrets: see `views.replay`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.grid import Grid, Space
from rules.grid.light import Glow, Lighting
from rules.model.effects import Casting
from rules.model.sheets import Senses

DORMANT = "dormant"  # among a pose's states


@dataclass(frozen=True)
class Pose:
    """What a map shows of a creature, and what decides who can see it."""

    name: str  # "" for a character, who may be renamed or erased
    side: str
    hp: int
    max_hp: int
    played: bool = False  # by a player, who is not named here
    states: tuple[str, ...] = ()  # the SRD's conditions, and hidden, heard, dead and dismissed
    blindsight: int = 0
    senses: Senses = field(default_factory=Senses)
    glow: Glow | None = None
    height: int = 0
    mount: int | None = None


@dataclass(frozen=True)
class Still:
    """What has changed since the still before. A film's first has everything."""

    spaces: Mapping[int, Space | None] = field(default_factory=dict)  # None: it has left the map
    poses: Mapping[int, Pose] = field(default_factory=dict)
    grid: Grid | None = None
    zones: tuple[Casting, ...] | None = None
    explored: Mapping[str, str] | None = None
    lighting: Lighting | None = None
