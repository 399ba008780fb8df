"""The Arcane Archer's shots (S3)."""

from collections.abc import Iterable
from typing import ClassVar

from rules.features._parts import Option, inflict, is_ranged_weapon, pay, save_dc, steps
from rules.mechanics import geometry
from rules.mechanics.catalogue import script
from rules.mechanics.health import hurt
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Payload,
    Recharge,
    Resource,
    Rule,
    Save,
    Tag,
    Until,
    evolve,
)

ARCANE_SHOTS = "Arcane shots"
_BURST_FEET = 10


def _dice(me: Creature) -> str:
    return f"{2 * steps(me.sheet.level_in('fighter'), 3, 18)}d6"


@script("arcane shot")
class ArcaneShot(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (
            Resource(ARCANE_SHOTS, 3 if rules.on(Rule.CLASS_CHANGES) else 2, Recharge.SHORT_REST),
        )

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if is_ranged_weapon(attack.use.action) and me.sheet.level_in("fighter") >= 7:
            attack.tags.add(Tag.MAGICAL)


class Arrow(Option):
    """One shot a round, chosen for the first arrow that hits."""

    pool = ARCANE_SHOTS
    damage_type: ClassVar[str] = ""
    effect: ClassVar[str] = ""
    lasts: ClassVar[Until] = Until.YOUR_TURN_STARTS
    resisted_by: ClassVar[Ability]

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        shot = is_ranged_weapon(use.action) and self.may_be_used(scene, me, use)
        return (self.effect or self.name,) if shot else ()

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if (
            is_ranged_weapon(attack.use.action)
            and self.name in attack.use.using
            and scene.first_time(me.id, "arcane shot")
            and pay(scene, me, self.pool)
        ):
            attack.notes.append(self.title)
            attack.tags.add(Tag.MAGICAL)
            if self.damage_type:
                attack.damage.append((Damage(_dice(me), self.damage_type), self.title))

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.title in attack.notes:
            self.go_off(scene, me, scene[attack.target])

    def go_off(self, scene: Scene, me: Creature, target: Creature) -> None:
        save = Save(self.resisted_by, save_dc(me, Ability.INT))
        payload = Payload(effects=(Effect(self.effect, lasts=self.lasts),), save=save)
        inflict(scene, me, self.title, payload, target.id)


@script("bursting arrow")
class BurstingArrow(Arrow):
    def go_off(self, scene: Scene, me: Creature, target: Creature) -> None:
        caught = (other.id for other in geometry.near(scene, target, _BURST_FEET))
        burst = Payload(damage=(Damage(_dice(me), "force"),))
        inflict(scene, me, self.title, burst, target.id, *caught)


@script("grasping arrow")
class GraspingArrow(Arrow):
    damage_type = "poison"

    def go_off(self, scene: Scene, me: Creature, target: Creature) -> None:
        dc = save_dc(me, Ability.INT)
        brambles = Effect(Brambled.name, lasts=ROUNDS_PER_MINUTE, escape_dc=dc, detail=_dice(me))
        inflict(scene, me, self.title, Payload(effects=(brambles,)), target.id)


@script("brambled")
class Brambled(Feature):
    def speed(self, me: Creature) -> Modifier:
        return Modifier(add=-10)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        brambles = me.effect(self.name)
        if brambles and mover.id == me.id and scene.first_time(me.id, self.name):
            hurt(scene, me.id, Damage(brambles.detail or "2d6", "slashing"), "brambles")


@script("banishing arrow")
class BanishingArrow(Arrow):
    effect = "spirited away"
    lasts = Until.ITS_TURN_ENDS
    resisted_by = Ability.CHA


@script("spirited away")
class SpiritedAway(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.forced = False
        attack.notes.append(f"target {self.name}")

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.reduce(harm.total, self.name)


@script("enfeebling arrow")
class EnfeeblingArrow(Arrow):
    damage_type = "necrotic"
    effect = "withered"
    resisted_by = Ability.CON


@script("withered")
class Withered(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon:
            attack.damage = [(evolve(d, dice=f"({d.dice})/2"), name) for d, name in attack.damage]


@script("shadow arrow")
class ShadowArrow(Arrow):
    damage_type = "psychic"
    effect = "shadowed"
    resisted_by = Ability.WIS


@script("shadowed")
class Shadowed(Feature):
    """It sees no further than 5 feet."""

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if not attack.close:
            attack.disadvantages.append(self.name)

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.unseen |= not attack.close
        if not attack.close and (attack.melee or not scene.rules.on(Rule.UNSEEN_IN_MELEE_ONLY)):
            attack.advantages.append(f"target {self.name}")
