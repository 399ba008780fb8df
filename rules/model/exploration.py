"""A map between its fights, when there are no rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.grid import Space


@dataclass(frozen=True)
class Contact:
    """The sides have met, and the GM has yet to say what comes of it."""

    monsters: frozenset[int]
    surprised: frozenset[int]  # W6, as proposed
    halts: bool  # the party knows of it, and waits. Otherwise it is the GM's secret
    closest: Mapping[int, Space] = field(default_factory=dict)  # as they walked past it, unaware


@dataclass(frozen=True)
class Exploration:
    contact: Contact | None = None
    passed: Mapping[int, bool] = field(default_factory=dict)  # let be; True if it had been seen
    leaders: Mapping[int, int] = field(default_factory=dict)  # one that stays put leads itself
    busy: Mapping[int, int] = field(default_factory=dict)  # seconds, which run side by side

    @property
    def is_halted(self) -> bool:
        return self.contact is not None and self.contact.halts
