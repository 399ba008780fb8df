"""Traits that the sheet already counts, and so leave the GM nothing to do."""

from rules.mechanics.catalogue import entry
from rules.mechanics.hooks import Feature

for _name in ("angelic weapons", "brute", "heated weapons", "hellish weapons", "magic weapons"):

    @entry(_name)
    class InTheAttacks(Feature):
        pass
