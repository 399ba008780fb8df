"""Feats and fighting styles, but for those that only change the numbers on a sheet."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.features._parts import (
    Option,
    after_attacking,
    is_melee_weapon,
    is_ranged_weapon,
    once_a_turn,
)
from rules.mechanics import geometry, opportunity, payloads, repertoire
from rules.mechanics.attacks import VITAL_PENALTY
from rules.mechanics.catalogue import has, hooked, script
from rules.mechanics.effects import add_effect, end_casting, impose, remove_effects
from rules.mechanics.health import holds_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import reacts, wants
from rules.mechanics.records import (
    CONCENTRATION,
    ENEMY_CLOSE,
    INITIATIVE,
    LONG_RANGE,
    UNSEEN,
    Attack,
    D20Test,
    IncomingDamage,
    Use,
)
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import armor_class, is_able, is_dead
from rules.model import (
    Action,
    Armor,
    Casting,
    Cost,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Rule,
    Tag,
)

_POWER_DAMAGE = 10
_VITAL = (-VITAL_PENALTY, "vital strike")
_POLEARMS = re.compile("glaive|halberd|quarterstaff|spear", re.IGNORECASE)


def _drop(reasons: list[str], unwanted: str) -> None:
    reasons[:] = [reason for reason in reasons if unwanted not in reason]


class PowerAttack(Option):
    """S6: it raises the bonus of a vital strike. Naming it makes one, even with S6 off."""

    def suits(self, attack: Attack) -> bool:
        return is_ranged_weapon(attack.use.action)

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


@script("sharpshooter")
class Sharpshooter(PowerAttack):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        super().before_attack(scene, me, attack)
        if attack.use.is_weapon and not attack.melee:
            attack.dc = armor_class(scene[attack.target], scene.rules)
            _drop(attack.notes, "cover")
            _drop(attack.disadvantages, LONG_RANGE)


@script("great weapon master")
class GreatWeaponMaster(PowerAttack):
    """A crit or a kill earns one more attack, if the order has left the bonus action free."""

    def suits(self, attack: Attack) -> bool:
        return is_melee_weapon(attack) and Tag.HEAVY in attack.tags

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        earned = attack.crit or (attack.success and scene[attack.target].hp <= 0)
        deeds = me.turn.order.deeds if me.turn.order else ()
        taken = me.turn.bonus or any(deed.cost is Cost.BONUS for deed in deeds)
        free = is_able(me) and not taken and not attack.use.reaction
        if not (earned and free and is_melee_weapon(attack)):
            return
        weapon = attack.use.action
        near = [scene[attack.target], *geometry.near(scene, me, weapon.reach)]
        foes = [c for c in near if c.side != me.side and c.hp > 0 and geometry.sees(scene, me, c)]
        foes = [c for c in foes if opportunity.is_free_to_strike(scene, me, weapon, c)]
        foe = next((c for c in foes if geometry.in_melee_reach(scene, me, weapon, c)), None)
        stakes = Stakes(takes="the bonus action")
        if foe and wants(
            scene, me, self.name, f"Does {me.name} swing again, at {foe.name}?", stakes
        ):
            scene.change_turn(me.id, bonus=True)
            scene.tell(Kind.NOTE, f"{me.name} swings again ({self.title}).", me.id)
            payloads.attack(scene, replace(attack.use, targets=(foe.id,)), foe.id)


@script("war caster")
class WarCaster(Feature):
    """Casting looks for this name, and does not provoke (S7)."""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == CONCENTRATION:
            test.advantages.append(self.title)

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        """With S7 off, an attack cantrip is its opportunity attack if that hits harder."""
        if use.opportunity and not scene.rules.on(Rule.CASTING_PROVOKES):
            names = [n for n in repertoire.spell_names(me) if not scene.ruleset.spell(n).lowest]
            cantrips = (repertoire.spell(me, name, None, scene.rules)[0] for name in names)
            attacks = (each for each in cantrips if each.attack_bonus is not None)
            use.action = max((use.action, *attacks), key=opportunity.usual_damage)


@script("mage slayer")
class MageSlayer(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        use = test.against
        if use and use.is_spell and _is_beside(scene, me, scene[use.actor]):
            test.advantages.append(self.title)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        impose(scene, attack.target, Effect(Rattled.name))

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        casting = scene.castings.get(attack.use.provoked_by or 0)
        caster = scene[attack.target]
        # Damage has already forced the save for a concentration spell.
        tested = casting is None or (casting.concentration and attack.dealt > 0)
        if casting and attack.success and not tested and is_able(caster):
            purpose = f"on {casting.spell} ({self.title})"
            if not holds_concentration(scene, caster, attack.dealt, purpose):
                end_casting(scene, casting.id)
        remove_effects(scene, caster.id, Rattled.name)

    def witness_casting(self, scene: Scene, me: Creature, casting: Casting, use: Use) -> None:
        caster = scene[use.actor]
        if (
            not scene.rules.on(Rule.CASTING_PROVOKES)
            and caster.side != me.side
            and _is_beside(scene, me, caster)
        ):
            opportunity.take_opportunity(scene, me.id, caster.id, "casts")


@script("rattled by a mage slayer")
class Rattled(Feature):
    """It lasts for the one blow."""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == CONCENTRATION:
            test.disadvantages.append("Mage Slayer")


def _is_beside(scene: Scene, me: Creature, other: Creature) -> bool:
    return other.id != me.id and geometry.distance(scene, me, other) <= geometry.ENGAGED


@script("alert")
class Alert(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == INITIATIVE:
            test.parts.append((5, self.title))

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        _drop(attack.advantages, UNSEEN)


@script("crossbow expert")
class CrossbowExpert(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return [after_attacking(each) for each in me.sheet.actions if self._is_hand_crossbow(each)]

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        _drop(attack.disadvantages, ENEMY_CLOSE)

    def _is_hand_crossbow(self, action: Action) -> bool:
        return Tag.LIGHT in action.tags and is_ranged_weapon(action)


@script("polearm master")
class PolearmMaster(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        for pole in [each for each in me.sheet.actions if _POLEARMS.search(each.name)][:1]:
            (payload,) = pole.payloads
            dice = re.sub(r"\d*d\d+", "1d4", payload.damage[0].dice, count=1)
            butt = (replace(payload, damage=(Damage(dice, "bludgeoning"),)),)
            yield replace(
                after_attacking(pole), name="Polearm Butt", payloads=butt, range=0, long_range=0
            )


@script("heavy armor master")
class HeavyArmourMaster(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if me.sheet.armor is not Armor.HEAVY or not harm.attack or Tag.MAGICAL in harm.tags:
            return
        for kind in [k for k in ("bludgeoning", "piercing", "slashing") if k in harm.amounts][:1]:
            harm.amounts[kind] = max(0, harm.amounts[kind] - 3)
            harm.notes.append(f"− 3 {self.title}")


@script("mobile")
class Mobile(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.melee:
            scene.first_time(me.id, f"{self.name} {attack.target}")

    def slips_past(self, scene: Scene, me: Creature, enemy: Creature) -> bool:
        return f"{self.name} {enemy.id}" in me.turn.once


@script("savage attacker")
class SavageAttacker(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if is_melee_weapon(attack) and attack.damage and once_a_turn(scene, attack, self.name):
            weapon = attack.damage[0][0]
            better = replace(weapon, dice=f"({weapon.dice},{weapon.dice})kh1")
            attack.damage[0] = (better, self.title)


@script("sentinel")
class Sentinel(Feature):
    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.success and attack.use.opportunity:
            add_effect(scene, attack.target, Effect(Halted.name, lasts=1))

    def witness_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        foe, victim = scene[attack.creature], scene[attack.target]
        if foe.side == me.side or victim.id == me.id or has(victim, self.name) or is_dead(foe):
            return
        weapon = opportunity.weapon_against(scene, me, foe) if _is_beside(scene, me, foe) else None
        question = f"{foe.name} attacks {victim.name}. Does {me.name} strike?"
        if weapon and geometry.sees(scene, me, foe) and reacts(scene, me, self.name, question):
            strike = Use(me.id, weapon, (foe.id,), reaction=True, cause=self.title)
            payloads.attack(scene, strike, foe.id)


@script("halted")
class Halted(Feature): ...


@script("protection")
class Protection(Feature):
    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if not isinstance(test, Attack) or not me.sheet.shield or test.disadvantages:
            return
        foe, friend = scene[test.creature], scene[test.target]
        guarded = friend.side == me.side and _is_beside(scene, me, friend)
        question = f"{foe.name} attacks {friend.name}. Does {me.name} raise a shield?"
        able = guarded and geometry.sees(scene, me, foe)
        if able and reacts(scene, me, self.name, question, Stakes(test)):
            test.disadvantages.append(self.title)


@script("noisy armor")
class NoisyArmour(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill == "Stealth":
            test.disadvantages.append("armour")
