"""The names by which stored state refers to the rules."""

from functools import cache

import rules.features  # noqa: F401 (it registers the scripts)
from rules.mechanics.catalogue import ids_in
from rules.packs import built_in


@cache
def entry_ids() -> frozenset[str]:
    """Every built-in script, and every built-in effect that is more than a label."""
    return frozenset(ids_in(built_in()))
