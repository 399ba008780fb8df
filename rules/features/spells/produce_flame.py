"""Produce Flame under the 2024 rules: lit with a bonus action, and thrown with an action."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics import performing, repertoire
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Aim, Cost, Creature, HouseRules, Source, Spellcasting
from rules.primitives.areas import Lasting
from rules.primitives.prices import has_bonus_action
from rules.refusals import Prevented


def _thrown(action: Action, magic: Spellcasting) -> Action:
    throw = replace(action, source=Source.FEATURE, cost=Cost.ACTION)
    return replace(throw, aim=Aim.ENEMY, attack_bonus=magic.attack_bonus)


@script("knows held flame")
class KnowsHeldFlame(Feature):
    """The throw can be ordered while the flame is unlit, so that one order does both."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        for magic in me.sheet.spellcasting:
            if self.spell_name in magic.spells:
                return [_thrown(repertoire.usual_spell(me, self.spell_name), magic)]
        return ()


@script("held flame")
class HeldFlame(Lasting):
    harms_later = True

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return _thrown(action, magic)

    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if not (use.is_spell or me.effect(self.name)):
            if not has_bonus_action(me):
                raise Prevented(f"{me.name} needs a bonus action to light {self.title}.")
            performing.vet(scene, self._lighting(scene, use))

    def perform(self, scene: Scene, use: Use) -> None:
        if not (use.is_spell or scene[use.actor].effect(self.name)):
            scene.change_turn(use.actor, bonus=True)
            performing.perform(scene, self._lighting(scene, use))
        super().perform(scene, use)

    def begin(self, scene: Scene, use: Use) -> None:
        """It is only lit."""

    def _lighting(self, scene: Scene, use: Use) -> Use:
        return Use(use.actor, repertoire.usual_spell(scene[use.actor], use.action.name))
