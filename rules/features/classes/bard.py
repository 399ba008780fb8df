"""Whom a bard can inspire."""

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.refusals import Prevented, Refusal


@script("bardic inspiration")
class BardicInspiration(Feature):
    senses: tuple[Sense, ...] = (Sense.HEARING,)

    def vet(self, scene: Scene, use: Use) -> None:
        if use.actor in use.targets:
            raise Refusal('A bard inspires another. Name them, as in bonus:"inspiration on Bo".')
        for friend in (scene[key] for key in use.targets[:1]):
            if not any(perceives(scene, friend, scene[use.actor], each) for each in self.senses):
                raise Prevented(f"{friend.name} cannot hear, and so cannot be inspired.")

    def perform(self, scene: Scene, use: Use) -> None:
        deliver(scene, use)
