"""The bard."""

from dataclasses import replace

from rules.features.classes.bard import BardicInspiration
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.senses import Sense
from rules.model import Action, Creature


@script("revised bardic inspiration")
class RevisedInspiration(BardicInspiration):
    senses = (Sense.HEARING, Sense.SIGHT)


@script("words of creation")
class WordsOfCreation(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        known = action.name in ("Power Word Heal", "Power Word Kill")
        return replace(action, targets=2) if known else action
