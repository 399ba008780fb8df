"""Heroism, whose temporary hit points end with it."""

from rules.mechanics.castings import cast_by
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.scene import Scene
from rules.model import Creature, Effect


@script("heroism")
class Heroism(Feature):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        """Any more than it gives are another's."""
        caster = scene.creatures.get(effect.source or 0)
        if caster and me.temp_hp <= cast_by(caster, self.title, 0).spellcasting:
            scene.change(me.id, temp_hp=0)
