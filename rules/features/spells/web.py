"""Web, which holds only those who are in it."""

from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import casting_behind
from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.scene import Scene
from rules.model import Creature
from rules.primitives.areas import Zone


@script("web")
class Web(Zone):
    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        super().witness_move(scene, me, mover)
        casting = casting_behind(scene, me, self.name)
        if casting and not is_in_area(casting, mover):
            held = ("restrained", casting.id)
            remove_effects(scene, mover.id, lambda e: (e.name, e.casting) == held)
