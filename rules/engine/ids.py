"""The names by which stored state refers to the rules."""

from functools import cache

import rules.features  # noqa: F401 (it fills the catalogue)
from rules.mechanics.catalogue import CATALOGUE
from rules.model import CONDITIONS

# Effects that rules look for by name, and that have no entry of their own.
_PLAIN_EFFECTS = ("cursed", "dead", "hidden", "marked", "no reactions", "stable")


@cache
def entry_ids() -> frozenset[str]:
    """Every script, and every effect that is more than a label."""
    return frozenset((*CATALOGUE, *CONDITIONS, *_PLAIN_EFFECTS))
