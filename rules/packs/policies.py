"""What an edition changes that no entry can say. Code asks by name, and never for the year."""

from dataclasses import dataclass

from rules.terms import Edition


@dataclass(frozen=True)
class Policies:
    """The defaults are 2014's."""

    concentration_cap: int | None = None  # the highest DC of a save to keep concentrating


POLICIES = {
    Edition.E2014: Policies(),
    Edition.E2024: Policies(
        concentration_cap=30,
    ),
}
