"""What a Battle Master spends superiority dice on."""

from collections.abc import Iterable
from typing import ClassVar

from rules.features._parts import (
    Option,
    inflict,
    is_melee_weapon,
    save_dc,
)
from rules.features.classes.battle_master import (
    SUPERIORITY_DICE,
    die_sides,
    has_die,
    regained_die,
    spend_die,
)
from rules.mechanics import opportunity, payloads, rolls
from rules.mechanics.catalogue import entry, script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import grant_temp_hp
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import can_react
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Only,
    Payload,
    Save,
    Size,
    Source,
    Until,
    evolve,
)
from rules.refusals import Refusal

_UP_TO_LARGE = Only(largest=Size.LARGE)


class Manoeuvre(Option):
    pool = SUPERIORITY_DICE

    def takes_die(self, scene: Scene, me: Creature, attack: Attack) -> bool:
        """Spend a die on the attack, if this is wanted and no other manoeuvre is on it."""
        named = [name for _, name in (*attack.parts, *attack.damage)]
        if any(isinstance(entry(me, name.lower()), Manoeuvre) for name in named):
            return False
        if not attack.use.is_weapon or not has_die(scene, me, attack.target):
            return False
        question = f"Does {me.name} use {self.title} on {scene[attack.target].name}?"
        wanted = self.is_wanted(scene, me, attack.use, question, Stakes(takes="a superiority die"))
        if wanted:
            spend_die(scene, me, attack.target)
        return wanted

    def add_die(self, me: Creature, attack: Attack) -> None:
        attack.damage.append((Damage(f"1d{die_sides(me)}"), self.title))


class Strike(Manoeuvre):
    """On a hit, it adds the die to the damage, and then does something more."""

    payload: ClassVar[Payload]
    resisted_by: ClassVar[Ability | None] = None

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        if not (use.is_weapon and self.may_be_used(scene, me, use)):
            return ()
        return [effect.name for effect in self.payload.effects] or [self.name]

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.takes_die(scene, me, attack):
            self.add_die(me, attack)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if any(name == self.title for _, name in attack.damage):
            dc = save_dc(me, Ability.STR, Ability.DEX)
            save = Save(self.resisted_by, dc) if self.resisted_by else None
            inflict(scene, me, self.title, evolve(self.payload, save=save), attack.target)


@script("trip attack")
class TripAttack(Strike):
    payload = Payload(effects=(Effect("prone"),), only=_UP_TO_LARGE)
    resisted_by = Ability.STR


@script("pushing attack")
class PushingAttack(Strike):
    payload = Payload(push=15, only=_UP_TO_LARGE)
    resisted_by = Ability.STR


@script("disarming attack")
class DisarmingAttack(Strike):
    payload = Payload(ruling="The target drops something that it holds, at the attacker's choice.")
    resisted_by = Ability.STR


@script("menacing attack")
class MenacingAttack(Strike):
    payload = Payload(effects=(Effect("frightened", lasts=Until.YOUR_TURN_ENDS),))
    resisted_by = Ability.WIS


@script("distracting strike")
class DistractingStrike(Strike):
    payload = Payload(effects=(Effect("distracted", lasts=Until.YOUR_TURN_STARTS),))


@script("goading attack")
class GoadingAttack(Strike):
    payload = Payload(effects=(Effect("goaded", lasts=Until.YOUR_TURN_ENDS),))
    resisted_by = Ability.WIS


@script("goaded")
class Goaded(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if any(e.name == self.name and e.source != attack.target for e in me.effects):
            attack.disadvantages.append(self.name)


@script("precision attack")
class PrecisionAttack(Manoeuvre):
    """It is kept for a miss that the die could turn into a hit."""

    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if not isinstance(test, Attack):
            return
        if rolls.could_turn(test, die_sides(me)) and self.takes_die(scene, me, test):
            rolled = rolls.roll(scene, me, f"1d{die_sides(me)}", self.title)
            test.parts.append((rolled.value, self.title))


@script("feinting attack")
class FeintingAttack(Manoeuvre):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.close and not me.turn.bonus and self.takes_die(scene, me, attack):
            scene.change_turn(me.id, bonus=True)
            attack.advantages.append(self.title)
            self.add_die(me, attack)


class Answer(Manoeuvre):
    """A reaction to a melee attack. Named in an order, it stands ready for that round."""

    def goes_with(self, action: Action) -> bool:
        return True

    def answers(self, scene: Scene, me: Creature, attack: Attack) -> bool:
        if not (attack.melee and can_react(me) and has_die(scene, me, attack.creature)):
            return False
        question = f"{scene[attack.creature].name} attacks {me.name}. Use {self.title}?"
        ready = me.turn.order is not None and self.name in me.turn.order.using
        stakes = Stakes(attack, takes="the reaction and a superiority die")
        if not ready and not wants(scene, me, self.name, question, stakes):
            return False
        scene.change_turn(me.id, reaction=True)
        spend_die(scene, me, attack.creature)
        return True


@script("riposte")
class Riposte(Answer):
    def after_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        foe = scene[attack.creature]
        weapon = None if attack.success else opportunity.weapon_against(scene, me, foe)
        if weapon and self.answers(scene, me, attack):
            riposte = Use(me.id, weapon, (foe.id,), using=(self.name,), reaction=True)
            riposte.cause = self.title
            payloads.attack(scene, riposte, foe.id)

    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.reaction and attack.use.using == (self.name,) and is_melee_weapon(attack):
            self.add_die(me, attack)


@script("parry maneuver")
class ParryManoeuvre(Answer):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if harm.attack and self.answers(scene, me, harm.attack):
            dice = f"1d{die_sides(me)}{me.sheet.modifier(Ability.DEX):+}"
            harm.reduce(max(0, rolls.roll_openly(scene, me, dice, self.title)), self.title)


@script("rally")
class Rally(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (
            Action(self.title, Source.FEATURE, Cost.BONUS, Aim.ALLY, range=600, script=self.name),
        )

    def vet(self, scene: Scene, use: Use) -> None:
        me, ally = scene[use.actor], use.targets[0]
        if ally == me.id:
            raise Refusal('Rally is for a companion. Name one, as in bonus:"rally on Bo".')
        if not has_die(scene, me, ally):
            raise Refusal(
                f"{me.name} has no superiority die left that works on {scene[ally].name}."
            )

    def perform(self, scene: Scene, use: Use) -> None:
        me, ally = scene[use.actor], scene[use.targets[0]]
        fleeting = regained_die(me, ally.id)
        spend_die(scene, me, ally.id)
        dice = f"1d{die_sides(me)}{me.sheet.modifier(Ability.CHA):+}"
        rolled = rolls.roll(scene, me, dice, self.title)
        amount = max(0, rolled.value)
        if amount > ally.temp_hp:
            remove_effects(scene, ally.id, FleetingRally.name)
        grant_temp_hp(scene, ally.id, amount, rolled.text)
        if fleeting and amount > ally.temp_hp:
            impose(
                scene, ally.id, Effect(FleetingRally.name, lasts=ROUNDS_PER_MINUTE, amount=amount)
            )


@script("fleeting rally")
class FleetingRally(Feature):
    """S3: temporary HP from a regained die lapse with this, unless others have replaced them."""

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if effect := me.effect(self.name):
            impose(scene, me.id, evolve(effect, amount=max(0, effect.amount - harm.total)))

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if me.temp_hp == effect.amount:
            scene.change(me.id, temp_hp=0)
