"""Spare the Dying, whose range grows with its caster."""

from dataclasses import replace

from rules.mechanics.castings import magic_of
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Action, Creature

_DOUBLES_AT = (5, 11, 17)


@script("knows far-reaching")
class FarReaching(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        if not self.spell.is_called(action.name):
            return action
        level = magic_of(me, action.name).caster_level
        return replace(action, range=action.range * 2 ** sum(level >= at for at in _DOUBLES_AT))
