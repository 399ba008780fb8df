"""The running totals from which a fight's end is told. They hold only what the table has heard."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Score:
    dealt: int = 0
    took: int = 0
    healed: int = 0


@dataclass(frozen=True)
class Figure:
    """A creature as the table knew it. A monster may have been removed, or renamed in secret."""

    id: int
    name: str  # "" for a character, who may be renamed or erased


@dataclass(frozen=True)
class Blow:
    """Damage that dropped a creature."""

    round: int
    actor: Figure | None
    target: Figure
    side: str  # the target's
    means: str
    amount: int


@dataclass(frozen=True)
class Swing:
    """An attack, for "whoever hit me"."""

    actor: int
    target: int
    hit: bool


@dataclass(frozen=True)
class Recap:
    scores: Mapping[int, Score] = field(default_factory=dict)  # by creature, for characters
    blows: tuple[Blow, ...] = ()  # the last against each side, oldest first
    swings: tuple[Swing, ...] = ()  # of each creature, those of the last wave in which it made any
