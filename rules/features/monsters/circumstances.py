"""What an attack does only sometimes, and the attacks and moves that come with it."""

from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Use
from rules.mechanics.repertoire import melee_weapons
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_defeated
from rules.mechanics.status import is_able, max_hp, qualifies
from rules.model import Circumstance, Creature, evolve
from rules.names import bare


def _holds(scene: Scene, given: Circumstance, attack: Attack) -> bool:
    """Any movement in the round counts as a run-up."""
    me, target = scene[attack.creature], scene[attack.target]
    return (
        qualifies(target, given, me.id)
        and (attack.advantage > 0 or not given.advantage)
        and (not given.run_up or (me.turn.travelled >= given.run_up and not attack.use.reaction))
        and (scene.fight.round <= scene.fight.first_round or not given.first_round)
        and (2 * target.hp <= max_hp(target) or not given.bloodied)
        and (2 * me.hp <= max_hp(me) or not given.user_bloodied)
        and (attack.crit or not given.critical)
    )


@script("attack riders")
class AttackRiders(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        riders = attack.use.action.riders
        if any(rider.advantage and _holds(scene, rider.given, attack) for rider in riders):
            attack.advantages.append(attack.label)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        """Damage that allows no save joins the blow's, and the rest lands with its payloads."""
        action = attack.use.action
        own = (rider for rider in action.riders if not (rider.advantage or rider.given.splash))
        met = [rider for rider in own if _holds(scene, rider.given, attack)]
        for rider in met:
            parts = [] if rider.payload.save else [(part, "") for part in rider.payload.damage]
            if rider.instead:
                attack.damage[:1] = parts
            else:
                attack.damage += parts
        if met:
            more = tuple(rider.payload for rider in met)
            left = tuple(rider for rider in action.riders if rider not in met)
            attack.use.action = evolve(action, payloads=action.payloads + more, riders=left)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        for rider in attack.use.action.riders if attack.success else ():
            if feet := rider.given.splash:
                near = geometry.near(scene, scene[attack.target], feet)
                caught = [attack.target, *(other.id for other in near if other.id != me.id)]
                payloads.land(scene, attack.use, [rider.payload], caught)


@script("follow-up attack")
class FollowUp(Feature):
    """`amount` names the attack."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        me, name = scene[use.actor], use.payload_of(self.name).amount
        weapon = next((w for w in melee_weapons(me, scene.rules) if bare(w.name) == name), None)
        ready = is_able(me) and not is_defeated(target) and scene.first_time(me.id, self.name)
        if weapon and ready and geometry.in_melee_reach(scene, me, weapon, target):
            blow = Use(me.id, weapon, (target.id,), nonlethal=use.nonlethal, cause=use.title)
            payloads.attack(scene, blow, target.id)
