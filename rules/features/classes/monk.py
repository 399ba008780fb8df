"""The monk, and the Way of the Open Hand."""

from collections.abc import Iterable
from dataclasses import replace

from rules.characters.weapons import UNARMED_STRIKE
from rules.features._parts import (
    Option,
    SecondChance,
    after_attacking,
    inflict,
    is_melee_weapon,
    pay,
    save_dc,
)
from rules.mechanics import rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect, is_due, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import DASH, DISENGAGE, DODGE
from rules.mechanics.reactions import reacts, wants
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import is_dead
from rules.model import (
    DAMAGE_TYPES,
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Armor,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Payload,
    Recharge,
    Resource,
    Rule,
    Save,
    Source,
    Tag,
    Until,
    evolve,
)

KI = "Ki points"


def _for_ki(action: Action, name: str) -> Action:
    return replace(action, name=name, cost=Cost.BONUS, uses=KI)


def _discipline(feature: Feature, uses: str = "", price: int = 1) -> tuple[Action]:
    name, script = feature.title, feature.name
    return (Action(name, Source.FEATURE, aim=Aim.SELF, uses=uses, price=price, script=script),)


_FLURRY = after_attacking(
    Action("Flurry of Blows", Source.FEATURE, routines=((UNARMED_STRIKE,) * 2,), uses=KI)
)
_FOOTWORK = (_for_ki(DODGE, "Patient Defense"), _for_ki(DASH, "Step of the Wind"))
# Under S9 a Dash can be taken backward, so only the SRD's way needs this as well.
_SLIP_AWAY = _for_ki(DISENGAGE, "Step of the Wind (Disengage)")


@script("martial arts")
class MartialArts(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        if me.sheet.armor is not Armor.NONE or me.sheet.shield:
            return ()
        return [after_attacking(each) for each in me.sheet.actions if Tag.UNARMED in each.tags]


@script("ki")
class Ki(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (Resource(KI, me.sheet.level_in("monk"), Recharge.SHORT_REST),)

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield from _FOOTWORK
        if any(each.name == UNARMED_STRIKE for each in me.sheet.actions):
            yield _FLURRY
        if not rules.on(Rule.NO_DISENGAGE):
            yield _SLIP_AWAY


@script("stunning strike")
class StunningStrike(Option):
    """Named in an order, it is tried on each hit until the target is stunned."""

    pool = KI

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        melee = use.is_weapon and use.action.reach
        return ("stunned",) if melee and self.may_be_used(scene, me, use) else ()

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        # Last round's stun is about to end, so a new one is worth its ki.
        ending = [e for e in target.effects if e.name == "stunned" and is_due(scene, e)]
        rest = evolve(target, effects=tuple(e for e in target.effects if e not in ending))
        pointless = is_dead(target) or has(rest, "stunned") or not self.affords(scene, me)
        if not attack.success or not is_melee_weapon(attack) or pointless:
            return
        question = f"{me.name} hits {target.name}. Spend a ki point on {self.title}?"
        stakes = Stakes(price={KI: 1})
        if self.name in attack.use.using or wants(scene, me, self.name, question, stakes):
            pay(scene, me, KI)
            save = Save(Ability.CON, save_dc(me, Ability.WIS))
            stun = Payload(effects=(Effect("stunned", lasts=Until.YOUR_TURN_ENDS),), save=save)
            inflict(scene, me, self.title, stun, target.id)


@script("deflect missiles")
class DeflectMissiles(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        shot = harm.attack and harm.attack.use.is_weapon and not harm.attack.melee
        question = f"A missile hits {me.name} for {harm.total}. Deflect it?"
        if shot and harm.total and reacts(scene, me, self.name, question, Stakes(harm)):
            bonus = me.sheet.modifier(Ability.DEX) + me.sheet.level_in("monk")
            rolled = rolls.roll_openly(scene, me, f"1d10{bonus:+}", self.title)
            harm.reduce(max(0, rolled), self.title)
            if not harm.total:
                scene.whisper(Kind.NOTE, f"{me.name} may throw the missile back, for a ki point.")


@script("slow fall")
class SlowFall(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        question = f"{me.name} falls for {harm.total}. Slow the fall?"
        if harm.falling and harm.total and reacts(scene, me, self.name, question, Stakes(harm)):
            harm.reduce(5 * me.sheet.level_in("monk"), self.title)


@script("stillness of mind")
class StillnessOfMind(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return _discipline(self) if has(me, "charmed") or has(me, "frightened") else ()

    def perform(self, scene: Scene, use: Use) -> None:
        if not remove_effects(scene, use.actor, "charmed"):
            remove_effects(scene, use.actor, "frightened")


@script("diamond soul")
class DiamondSoul(SecondChance):
    pool = KI


@script("empty body")
class EmptyBody(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return _discipline(self, KI, price=4)

    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(Emptied.name, lasts=ROUNDS_PER_MINUTE))


@script("emptied")
class Emptied(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        harm.resisted.update(set(DAMAGE_TYPES) - {"force"})


@script("open hand technique")
class OpenHandTechnique(Feature):
    """A hit of a Flurry knocks the target down or, with the option, away."""

    def options(self, me: Creature) -> Iterable[str]:
        return ("Open Hand Push",)

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        if use.part_of != _FLURRY.name:
            return ()
        return (self.name if "open hand push" in use.using else "prone",)

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if not attack.success or attack.use.part_of != _FLURRY.name:
            return
        dc = save_dc(me, Ability.WIS)
        if "open hand push" in attack.use.using:
            payload = Payload(push=15, save=Save(Ability.STR, dc))
        elif not has(scene[attack.target], "prone"):
            payload = Payload(effects=(Effect("prone"),), save=Save(Ability.DEX, dc))
        else:
            payload = Payload(effects=(Effect("no reactions", lasts=Until.YOUR_TURN_ENDS),))
        inflict(scene, me, self.title, payload, attack.target)


@script("wholeness of body")
class WholenessOfBody(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (Resource(self.title, 1),)

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return _discipline(self, self.title)

    def perform(self, scene: Scene, use: Use) -> None:
        heal(scene, use.actor, 3 * scene[use.actor].sheet.level_in("monk"))
