"""The Evoker."""

from rules.mechanics.attacks import NO_EFFECT
from rules.mechanics.catalogue import script
from rules.mechanics.health import deal, roll_damage
from rules.mechanics.hooks import Feature
from rules.mechanics.records import TURNED_AWAY, Attack, IncomingDamage
from rules.mechanics.scene import Scene
from rules.model import Creature


@script("revised potent cantrip")
class PotentCantrip(Feature):
    """Its data halves a cantrip that is saved against. This is for one that misses."""

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, stopped = attack.use, {TURNED_AWAY, NO_EFFECT}.intersection(attack.notes)
        if (
            use.is_spell
            and not use.action.level
            and attack.damage
            and not (attack.success or stopped)
        ):
            amounts, dice = roll_damage(scene, me, attack.damage)
            tags = frozenset(attack.tags)
            harm = IncomingDamage(attack.target, amounts, me.id, use, tags=tags, dice=dice)
            harm.means = self.title
            harm.halve("halved")
            deal(scene, harm)
