"""Finding monsters by challenge rating and type, and choosing some that suit a party."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

from rules.content.challenge import cr_label, read_cr, xp_for
from rules.content.prose.words import CREATURE_TYPES, named_in
from rules.names import fold, suggest
from rules.refusals import Refusal

# SRD 5.2's XP for each character in a fight of low difficulty, by level.
_BUDGETS = (
    *(50, 100, 150, 250, 500, 600, 750, 1_000, 1_300, 1_600),
    *(1_900, 2_200, 2_600, 2_900, 3_300, 3_800, 4_500, 5_000, 5_500, 6_400),
)
_MOST_SUGGESTED = 12  # of one kind
_OF_EACH_SIZE = 2
_RATING = r"\d+(?:[/.]\d+)?|[⅛¼½]"
_RATINGS = re.compile(
    rf"(?<!\S)(?:cr\s*:?\s*)?({_RATING})(?:\s*(?:-|–|to)\s*({_RATING}))?(?![^\s,])", re.I
)


class Listing(NamedTuple):
    """What can be known of a monster without reading its stat block."""

    name: str
    cr: float
    type: str
    is_likely_foe: bool = False  # known to be, on any map, so that it can be suggested

    @property
    def facts(self) -> str:
        return f"CR {cr_label(self.cr)} {self.type}"

    def is_a(self, creature_type: str) -> bool:
        """A `swarm of Tiny beasts` is a beast, and `humanoid (orc)` a humanoid."""
        return creature_type in self.type.lower()


class Group(NamedTuple):
    monster: Listing
    size: int

    @property
    def xp(self) -> int:
        return xp_for(self.monster.cr) * self.size


def search(typed: str, monsters: Sequence[Listing]) -> list[Listing]:
    """Those that `gob`, `cr 3`, `undead 1-4` or `red dragon` asks for, the likeliest first."""
    by_name = {monster.name: monster for monster in monsters}
    named = [name for name in by_name if fold(typed) in fold(name)]
    found = suggest(typed, named, len(named)) + [each.name for each in described(typed, monsters)]
    return [by_name[name] for name in dict.fromkeys(found or suggest(typed, by_name))]


def is_description(typed: str) -> bool:
    return bool(_RATINGS.search(typed) or named_in(typed, CREATURE_TYPES))


def described(typed: str, monsters: Iterable[Listing]) -> list[Listing]:
    """By a rating or a range of them, or a type, narrowed by any other words of the name."""
    if not is_description(typed):
        return []
    ratings, types = _RATINGS.search(typed), named_in(typed, CREATURE_TYPES)
    words = [fold(word) for word in re.findall(r"[^\W_]+", _RATINGS.sub(" ", typed, 1))]
    words = [word for word in words if word != "cr" and not named_in(word, types)]
    try:
        bounds = [read_cr(each) for each in ratings.groups() if each] if ratings else []
    except Refusal:
        return []
    found = (
        monster
        for monster in monsters
        if not bounds or min(bounds) <= monster.cr <= max(bounds)
        if not types or any(map(monster.is_a, types))
        if all(word in fold(monster.name) for word in words)
    )
    return sorted(found, key=lambda monster: (monster.cr, fold(monster.name)))


def suited_to(levels: Sequence[int], monsters: Iterable[Listing], seed: int) -> list[Group]:
    """A few easy fights for characters of these levels, from a crowd down to one monster."""
    budget = sum(_BUDGETS[min(max(level, 1), len(_BUDGETS)) - 1] for level in levels)
    able = [monster for monster in monsters if monster.is_likely_foe and monster.cr]
    groups: dict[str, Group] = {}
    sizes = {min(size, _MOST_SUGGESTED) for size in (2 * len(levels), len(levels), 2, 1)}
    for size in sorted(sizes - {0}, reverse=True):
        within = [group for each in able if (group := Group(each, size)).xp <= budget]
        within.sort(key=lambda group: (-group.xp, crc32(f"{seed} {group.monster.name}".encode())))
        for group in within[:_OF_EACH_SIZE]:
            groups.setdefault(group.monster.name, group)
    return list(groups.values())
