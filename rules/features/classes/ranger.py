"""The ranger, and the Hunter."""

from collections.abc import Iterable

from rules.features._parts import as_bonus, once_a_turn
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import HIDE
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import Action, Creature, Damage, HouseRules


@script("vanish")
class Vanish(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (as_bonus(HIDE),)


@script("colossus slayer")
class ColossusSlayer(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        wounded = target.hp < max_hp(target)
        if attack.use.is_weapon and wounded and once_a_turn(scene, attack, self.name):
            attack.damage.append((Damage("1d8"), self.title))
