"""A spell that is cast through an attack with a weapon."""

from dataclasses import replace

from rules.content.activities import wielded
from rules.mechanics import payloads
from rules.mechanics.catalogue import hooked
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.refusals import Refusal


class Wielding(Feature):
    """The blow is the weapon's, so that Sneak Attack and a smite go with it."""

    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if wielded(me.sheet) is None:
            raise Refusal(f"{use.action.name} needs a melee weapon, and {me.name} has none.")

    def perform(self, scene: Scene, use: Use) -> None:
        for target in use.targets:
            weapon = wielded(scene[use.actor].sheet)
            if weapon is None or is_dead(scene[target]):
                continue
            blow = replace(use, action=weapon, part_of=use.action.name, cause=use.title)
            for feature in hooked(scene[use.actor], "adapt"):
                feature.adapt(scene, scene[use.actor], blow)
            both = (*blow.action.payloads, *use.action.payloads[1:])
            blow.action = replace(blow.action, payloads=both, range=0, long_range=0)
            payloads.attack(scene, blow, target)
