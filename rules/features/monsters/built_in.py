"""Traits that the sheet already counts, and so leave the GM nothing to do."""

from rules.content.played_traits import IN_THE_ATTACKS
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature

for _name in IN_THE_ATTACKS:

    @script(_name)
    class InTheAttacks(Feature):
        pass
