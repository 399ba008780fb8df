"""The fighter, and the Champion."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import DEATH_SAVE, D20Test
from rules.mechanics.scene import Scene
from rules.model import Action, Creature, Source

_DEFIES_FROM = 18


@script("revised action surge")
class ActionSurge(Feature):
    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None] | None:
        return None if action.source is Source.SPELL else (self.title, None)


@script("defy death")
class DefyDeath(Feature):
    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == DEATH_SAVE and _DEFIES_FROM <= test.natural < 20:
            test.notes.append(f"{self.title}, from {test.natural}")
            test.die = test.natural = 20
