"""Traits that harm whoever is near: as the round starts, on a blow, or at the monster's death."""

from rules.content.prose.traits import read_burst
from rules.features.monsters._stat_block import StatBlockTrait
from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import script
from rules.mechanics.health import hurt
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, qualifies
from rules.model import Creature, Kind, Tag


class Burst(StatBlockTrait):
    def burst(self, scene: Scene, me: Creature) -> None:
        action = read_burst(self.trait(me))
        if action.area is None:
            self.refer(scene, me)
            return
        caught = tuple(
            other.id
            for other in geometry.near(scene, me, action.area.size)
            if geometry.has_line(scene, me, other)
            and qualifies(other, action.only, me.id)
            and not (Tag.SELECTIVE in action.tags and other.side == me.side)
        )
        payloads.land(scene, Use(me.id, action, caught), action.payloads, caught)


@script("death burst")
class DeathBurst(Burst):
    def on_death(self, scene: Scene, me: Creature) -> None:
        scene.tell(Kind.NOTE, f"{me.name} explodes.", me.id)
        self.burst(scene, me)


@script("death throes")
class DeathThroes(DeathBurst):
    pass


@script("stench")
class Stench(Burst):
    def round_start(self, scene: Scene, me: Creature) -> None:
        self.burst(scene, me)


@script("fear aura")
class FearAura(Burst):
    def round_start(self, scene: Scene, me: Creature) -> None:
        if is_able(me):
            self.burst(scene, me)


@script("heated body")
class HeatedBody(StatBlockTrait):
    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.success and attack.melee and attack.close and (damage := self.damage(scene, me)):
            hurt(scene, attack.creature, damage, self.title, me.id)


@script("fire aura")
class FireAura(HeatedBody):
    def round_start(self, scene: Scene, me: Creature) -> None:
        for other in geometry.near(scene, me, geometry.ENGAGED):
            if damage := self.damage(scene, me):
                hurt(scene, other.id, damage, self.title, me.id)
