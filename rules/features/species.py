"""The traits of species that count allies, lengthen reach or teleport."""

from dataclasses import replace

from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import D20Test
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.model import Action, Creature, Source
from rules.primitives.teleporting import TELEPORT, Teleporting

_MOST_ONLOOKERS = 5

script(TELEPORT)(Teleporting)


@script("saving face")
class SavingFace(Feature):
    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.success or not left(scene, me, self.title):
            return
        allies = (other for other in geometry.near(scene, me, 30) if other.side == me.side)
        bonus = min(_MOST_ONLOOKERS, sum(perceives(scene, me, c, Sense.SIGHT) for c in allies))
        question = f"{me.name} rolls {test.total} for {test.label}. Add {bonus}?"
        if rolls.could_turn(test, bonus) and wants(scene, me, self.name, question):
            spend(scene, me.id, {self.title: 1})
            test.parts.append((bonus, self.title))


@script("long-limbed")
class LongLimbed(Feature):
    """Only an order's attacks are shaped, so its opportunity attacks keep their reach."""

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        melee = action.source is Source.WEAPON and action.reach
        return replace(action, reach=action.reach + 5) if melee else action
