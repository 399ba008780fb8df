"""Flesh to Stone, decided by three saves."""

from dataclasses import replace

from rules.mechanics.castings import saves_again
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import (
    Ability,
    Creature,
    Effect,
)

HARDENING = "hardening"


_DECIDING_SAVES = 3


@script(HARDENING)
class Hardening(Feature):
    """`detail` tallies its saves, as "+" and "-"."""

    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        tally = effect.detail + ("+" if saves_again(scene, me, self.name, Ability.CON) else "-")
        update_effect(scene, me.id, effect, replace(effect, detail=tally))
        if tally.count(tally[-1]) == _DECIDING_SAVES:
            remove_effects(scene, me.id, self.name, quietly=tally[-1] == "-")
            if tally[-1] == "-":
                add_effect(scene, me.id, Effect("petrified", effect.source, casting=effect.casting))
