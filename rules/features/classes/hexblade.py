"""The Hexblade's Armor of Hexes."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.model import Creature

_TURNS_IT = 4  # on a d6


@script("armor of hexes")
class ArmorOfHexes(Feature):
    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        foe = scene[attack.creature]
        cursed = any((e.name, e.source) == ("hexblade-cursed", me.id) for e in foe.effects)
        question = f"{foe.name} would hit {me.name}. Use {self.title}?"
        tries = cursed and reacts(scene, me, self.name, question, Stakes(attack))
        if tries and rolls.roll_openly(scene, me, "1d6", self.title) >= _TURNS_IT:
            attack.forced = False
            attack.notes.append(self.title)
