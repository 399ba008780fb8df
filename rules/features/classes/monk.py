"""The Open Hand's Tranquility and Quivering Palm."""

from rules.features.spells.sanctuary import Sanctuary
from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import set_hp
from rules.mechanics.effects import remove_effects
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature, Damage


@script("a tranquil air")
class Tranquil(Sanctuary):
    """A Sanctuary with no spell behind it."""

    def turns_away(self, scene: Scene, me: Creature, use: Use) -> bool:
        dc = 8 + me.sheet.proficiency + me.sheet.modifier(Ability.WIS)
        test = rolls.save(scene, scene[use.actor], Ability.WIS, dc)
        return not rolls.succeeds(scene, test, "against Tranquility")


@script("fatal vibrations")
class FatalVibrations(Feature):
    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        remove_effects(scene, test.creature, "quivering")
        if test.success:
            hurt(scene, test.creature, Damage("10d10", "necrotic"), "Quivering Palm", use.actor)
        elif scene[test.creature].hp > 0:
            set_hp(scene, test.creature, 0)
