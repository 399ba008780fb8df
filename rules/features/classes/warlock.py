"""The invocation that changes a spell's range."""

from dataclasses import replace

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Action, Creature


@script("eldritch spear")
class EldritchSpear(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        return replace(action, range=300) if action.name == "Eldritch Blast" else action
