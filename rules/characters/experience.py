"""The XP that each level takes."""

from rules.characters.build import MAX_LEVEL, Build

_THRESHOLDS = (
    *(0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000),
    *(85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000),
)


def starting_xp(build: Build) -> int:
    """C3: a new character starts at its level's XP."""
    return _xp_at(build, build.level)


def next_level_xp(build: Build) -> int | None:
    return _xp_at(build, build.level + 1) if build.level < MAX_LEVEL else None


def _xp_at(build: Build, level: int) -> int:
    # C2 splits XP evenly, so each class must reach the threshold on its own share.
    return _THRESHOLDS[level - 1] * (len(build.classes) if build.concurrent else 1)
