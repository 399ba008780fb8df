"""A trap on the map."""

from dataclasses import dataclass

from rules.grid import Point, Space
from rules.model.actions import Payload


@dataclass(frozen=True)
class Trap:
    name: str
    squares: frozenset[Point] = frozenset()
    payloads: tuple[Payload, ...] = ()
    attack_bonus: int | None = None
    fall: int = 0  # feet, for one who fails its first save
    radius: int = 0  # feet around whoever springs it
    find_dc: int = 15
    disarm_dc: int = 15
    resets: bool = False
    unread: str = ""  # what the GM is told when it springs
    found: bool = False

    @property
    def where(self) -> str:
        first, last = Space(*min(self.squares)).name, Space(*max(self.squares)).name
        return first if first == last else f"{first}:{last}"
