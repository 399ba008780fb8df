"""Legendary actions that cast a spell. The order names the spell, and the round's budget pays."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.refusals import Refusal


@script("cast a spell")
class CastASpell(Feature):
    def vet(self, scene: Scene, use: Use) -> None:
        raise Refusal(f"In place of {use.action.name}, give the spell's own name in legendary:.")


@script("cast a cantrip")
class CastACantrip(CastASpell):
    pass
