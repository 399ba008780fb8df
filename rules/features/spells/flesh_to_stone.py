"""Flesh to Stone, which three saves decide, as they do Contagion."""

from dataclasses import replace

from rules.mechanics.castings import release, saves_again
from rules.mechanics.catalogue import script
from rules.mechanics.effects import add_effect, remove_effects, update_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature, Effect

HARDENING = "hardening"
_DECIDING_SAVES = 3


@script(HARDENING, "festering")
class ThreeSaves(Feature):
    """`detail` tallies its saves, as "+" and "-"."""

    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        tally = effect.detail + ("+" if saves_again(scene, me, self.name, Ability.CON) else "-")
        update_effect(scene, me.id, effect, replace(effect, detail=tally))
        if tally.count("+") == _DECIDING_SAVES:
            release(scene, scene[me.id], self.name)
        elif tally.count("-") == _DECIDING_SAVES:
            remove_effects(scene, me.id, self.name, quietly=True)
            if self.name == HARDENING:
                add_effect(scene, me.id, Effect("petrified", effect.source, casting=effect.casting))
