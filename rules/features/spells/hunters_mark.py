"""Hunter's Mark, which helps to find its victim."""

from rules.mechanics.catalogue import script
from rules.mechanics.records import D20Test
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_hidden
from rules.model import Creature
from rules.primitives.marking import Marking


@script("hunter's mark")
class HuntersMark(Marking):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        hiding = ((e.name, e.source) for c in scene if is_hidden(c) for e in c.effects)
        if test.skill == "Perception" and ("marked", me.id) in hiding:
            test.advantages.append(self.title)
