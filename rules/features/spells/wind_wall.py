"""Wind Wall, which turns arrows aside."""

from rules.mechanics.catalogue import script
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.model import Creature, Size
from rules.primitives.areas import Zone


@script("wind wall")
class WindWall(Zone):
    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        if attack.use.is_weapon and not attack.melee and attacker.sheet.size < Size.HUGE:
            attack.forced = False
            attack.notes.append("turned aside by Wind Wall")
