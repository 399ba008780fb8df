"""Blight, at its worst against plants."""

from dataclasses import replace

from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Creature


@script("knows blight")
class Blight(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.action.name == "Blight" and all(scene[t].sheet.type == "plant" for t in use.targets):
            (payload,) = use.action.payloads
            most = tuple(replace(d, dice=f"{d.dice}mi8") for d in payload.damage)
            use.action = replace(use.action, payloads=(replace(payload, damage=most),))
