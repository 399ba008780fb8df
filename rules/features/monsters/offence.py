"""Traits that make a monster's attacks surer or harder."""

from rules.content.prose.actions import automatic_variant
from rules.content.prose.damage_phrases import DEPLETED
from rules.features.monsters._stat_block import StatBlockTrait
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_hidden, max_hp
from rules.model import Creature


def _ally_beside(scene: Scene, me: Creature, target_id: int) -> bool:
    # A hidden ally gives no help, so that no bonus betrays it (G3).
    return any(
        other.side == me.side
        and other.id != me.id
        and not has(other, "incapacitated")
        and not is_hidden(other)
        for other in geometry.near(scene, scene[target_id], geometry.ENGAGED)
    )


@script("pack tactics")
class PackTactics(Feature):
    def needs_an_ally(self, me: Creature, use: Use) -> bool:
        return True

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if _ally_beside(scene, me, attack.target):
            attack.advantages.append(self.title)


@script("blood frenzy")
class BloodFrenzy(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        if attack.melee and target.hp < max_hp(target):
            attack.advantages.append(self.title)


class ExtraDamage(StatBlockTrait):
    """Damage that the trait adds to a weapon's hit, once a turn (W7), when something is so."""

    def needs_an_ally(self, me: Creature, use: Use) -> bool:
        return use.is_weapon

    def applies(self, scene: Scene, me: Creature, attack: Attack) -> bool:
        return _ally_beside(scene, me, attack.target)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if (
            attack.use.is_weapon
            and self.applies(scene, me, attack)
            and scene.first_time(me.id, f"{self.name} {attack.use.reaction}")
            and (damage := self.damage(scene, me))
        ):
            attack.damage.append((damage, self.title.removeprefix("Monster ")))


@script("martial advantage")
class MartialAdvantage(ExtraDamage):
    pass


@script("monster sneak attack")
class SneakAttack(ExtraDamage):
    def applies(self, scene: Scene, me: Creature, attack: Attack) -> bool:
        helped = attack.unseen or _ally_beside(scene, me, attack.target)  # S5
        return attack.advantage > 0 or (helped and attack.advantage == 0)


@script("surprise attack")
class SurpriseAttack(StatBlockTrait):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if has(scene[attack.target], "unwary") and (damage := self.damage(scene, me)):
            attack.damage.append((damage, self.title))


@script("ambusher")
class Ambusher(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if has(scene[attack.target], "unwary"):
            attack.advantages.append(self.title)


@script("assassinate")
class Assassinate(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        surprised = has(target, "unwary")
        if surprised or (scene.fight.round == 1 and not target.turn.action):
            attack.advantages.append(self.title)
        attack.always_crits |= surprised


@script("swarm")
class Swarm(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_weapon and 2 * me.hp <= max_hp(me):
            use.action = automatic_variant(use.action, DEPLETED)
