"""Haste's extra action."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Action, Creature

_HASTE_ALLOWS = ("Dash", "Disengage", "Hide", "Improvise")


@script("hasted", "sped up")
class Hasted(Feature):
    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None] | None:
        return ("", 1) if action.is_strike or action.name in _HASTE_ALLOWS else None
