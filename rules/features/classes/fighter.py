"""The fighter's Action Surge."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.model import Action, Creature


@script("action surge")
class ActionSurge(Feature):
    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None]:
        return self.title, None
