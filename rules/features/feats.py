"""What data cannot say of the feats."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics import geometry, opportunity, payloads, repertoire
from rules.mechanics.attacks import VITAL_PENALTY
from rules.mechanics.catalogue import hooked, script
from rules.mechanics.effects import end_casting, impose, remove_effects
from rules.mechanics.health import holds_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import (
    Attack,
    Use,
)
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import is_able
from rules.model import (
    Action,
    Casting,
    Cost,
    Creature,
    Effect,
    Kind,
    Rule,
    Source,
    Tag,
)

_POWER_DAMAGE = 10
_VITAL = (-VITAL_PENALTY, "vital strike")
_RATTLED = "rattled by a mage slayer"


@script("sharpshooter")
class PowerAttack(Feature):
    """S6: it raises the bonus of a vital strike. Naming it makes one, even with S6 off."""

    def options(self, me: Creature) -> Iterable[str]:
        return (self.title,)

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON or bool(action.routines)

    def suits(self, attack: Attack) -> bool:
        return attack.use.action.is_ranged_weapon

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        use, feats = attack.use, hooked(me, "before_attack")
        if self.suits(attack):
            attack.vital_damage = _POWER_DAMAGE
            if self.name in use.using and not use.vital:
                use.vital = True
                attack.parts.append(_VITAL)
        elif not scene.rules.on(Rule.VITAL_STRIKE) and _VITAL in attack.parts:
            use.vital = any(isinstance(f, PowerAttack) and f.suits(attack) for f in feats)
            attack.parts = [part for part in attack.parts if use.vital or part != _VITAL]


class Hew(Feature):
    """A crit or a kill earns one more attack, if the order has left the bonus action free."""

    def weapon(self, attack: Attack) -> Action:
        return attack.use.action

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        earned = attack.crit or (attack.success and scene[attack.target].hp <= 0)
        deeds = me.turn.order.deeds if me.turn.order else ()
        taken = me.turn.bonus or any(deed.cost is Cost.BONUS for deed in deeds)
        free = is_able(me) and not taken and not attack.use.reaction
        if not (earned and free and attack.is_melee_weapon):
            return
        weapon = self.weapon(attack)
        near = [scene[attack.target], *geometry.near(scene, me, weapon.reach)]
        foes = [
            c
            for c in near
            if c.side != me.side and c.hp > 0 and perceives(scene, me, c, Sense.SIGHT)
        ]
        foes = [c for c in foes if opportunity.is_free_to_strike(scene, me, weapon, c)]
        foe = next((c for c in foes if geometry.in_melee_reach(scene, me, weapon, c)), None)
        stakes = Stakes(takes="the bonus action")
        if foe and wants(
            scene, me, self.name, f"Does {me.name} swing again, at {foe.name}?", stakes
        ):
            scene.change_turn(me.id, bonus=True)
            scene.tell(Kind.NOTE, f"{me.name} swings again ({self.title}).", me.id)
            payloads.attack(scene, replace(attack.use, action=weapon, targets=(foe.id,)), foe.id)


@script("great weapon master")
class GreatWeaponMaster(PowerAttack, Hew):
    def suits(self, attack: Attack) -> bool:
        return attack.is_melee_weapon and Tag.HEAVY in attack.tags


@script("war caster")
class WarCaster(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        """With S7 off, an attack cantrip is its opportunity attack if that hits harder."""
        if use.opportunity and not scene.rules.on(Rule.CASTING_PROVOKES):
            names = [n for n in repertoire.spell_names(me) if not scene.ruleset.spell(n).lowest]
            cantrips = (repertoire.spell(me, name, None, scene.rules)[0] for name in names)
            attacks = (each for each in cantrips if each.attack_bonus is not None)
            use.action = max((use.action, *attacks), key=opportunity.usual_damage)


@script("spell sniper")
class SpellSniper(Feature):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        shot = action.source is Source.SPELL and action.attack_bonus is not None
        return replace(action, range=2 * action.range) if shot else action


@script("mage slayer")
class MageSlayer(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        impose(scene, attack.target, Effect(_RATTLED))

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        casting = scene.castings.get(attack.use.provoked_by or 0)
        caster = scene[attack.target]
        # Damage has already forced the save for a concentration spell.
        tested = casting is None or (casting.concentration and attack.dealt > 0)
        if casting and attack.success and not tested and is_able(caster):
            purpose = f"on {casting.spell} ({self.title})"
            if not holds_concentration(scene, caster, attack.dealt, purpose):
                end_casting(scene, casting.id)
        remove_effects(scene, caster.id, _RATTLED)

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        caster = scene[use.actor]
        if (
            not scene.rules.on(Rule.CASTING_PROVOKES)
            and caster.side != me.side
            and _is_beside(scene, me, caster)
        ):
            opportunity.take_opportunity(scene, me.id, caster.id, "casts")


def _is_beside(scene: Scene, me: Creature, other: Creature) -> bool:
    return other.id != me.id and geometry.distance(scene, me, other) <= geometry.ENGAGED
