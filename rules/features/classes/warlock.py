"""The warlock's invocations, and the Fiend."""

from rules.mechanics.catalogue import script
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import push
from rules.mechanics.records import Attack
from rules.mechanics.scene import Scene
from rules.model import Ability, Creature, Damage

_BLAST = "Eldritch Blast"


@script("agonizing blast")
class AgonizingBlast(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_spell and attack.label == _BLAST:
            attack.damage.append((Damage(str(me.sheet.modifier(Ability.CHA))), self.title))


@script("repelling blast")
class RepellingBlast(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.success and attack.label == _BLAST:
            push(scene, attack.target, me, 10)


@script("dark one's blessing")
class DarkOnesBlessing(Feature):
    def on_felling(self, scene: Scene, me: Creature, victim: Creature) -> None:
        if victim.side != me.side:
            amount = me.sheet.modifier(Ability.CHA) + me.sheet.level_in("warlock")
            grant_temp_hp(scene, me.id, max(1, amount))
