"""Blade Barrier, which gives cover."""

from rules.grid import Cover
from rules.mechanics.attacks import COVER_NAMES
from rules.mechanics.catalogue import script
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.status import armor_class
from rules.model import Creature
from rules.primitives.areas import Zone


@script("blade barrier")
class BladeBarrier(Zone):
    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        if not attack.close:
            cover = Cover.THREE_QUARTERS
            attack.dc = armor_class(target, scene.rules) + cover.bonus
            attack.notes[:] = [note for note in attack.notes if "cover" not in note]
            attack.notes.append(f"{COVER_NAMES[cover]} +{cover.bonus} AC")
