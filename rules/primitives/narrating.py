"""Spells with no bearing on a fight."""

from rules.content.activities import NARRATE
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import evolve


@script(NARRATE)
class NarratedSpell(Feature):
    """Its casting has been told already. It lasts, so that it can be dispelled or broken."""

    def perform(self, scene: Scene, use: Use) -> None:
        if use.casting in scene.castings and use.action.rounds != 0:
            scene.put_casting(evolve(scene.castings[use.casting], kept=True))
