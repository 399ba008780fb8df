"""The paladin, and the Oath of Devotion."""

from collections.abc import Iterable, Mapping

from rules.characters.spell_points import bill, level_cast
from rules.features._parts import Option, is_melee_weapon, pay
from rules.features.classes.cleric import Channelled, Turning, is_living
from rules.mechanics import geometry, senses
from rules.mechanics.catalogue import has, script
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import is_hidden, max_hp
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Resource,
    Source,
    Tag,
)
from rules.refusals import Refusal

LAY_ON_HANDS = "Lay on Hands"
_SPARING = {f"only {amount} hp": amount for amount in (1, 5, 10, 20)}
_CURE = "cure poison"
_CURE_PRICE = 5
_HIGHEST_SMITE = 4  # a higher level adds no more dice
_TOUCH = Action(
    LAY_ON_HANDS, Source.FEATURE, aim=Aim.ALLY, reach=5, uses=LAY_ON_HANDS, script="lay on hands"
)


@script("lay on hands")
class LayOnHands(Feature):
    """It gives what the target lacks, unless an option sets a limit."""

    def goes_with(self, action: Action) -> bool:
        return action.name == LAY_ON_HANDS

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_TOUCH,)

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (Resource(LAY_ON_HANDS, 5 * me.sheet.level_in("paladin")),)

    def options(self, me: Creature) -> Iterable[str]:
        return (*(f"Only {amount} HP" for amount in _SPARING.values()), _CURE.title())

    def perform(self, scene: Scene, use: Use) -> None:
        spend(scene, use.actor, {LAY_ON_HANDS: -1})  # the action's price only showed it had some
        me, target = scene[use.actor], scene[use.targets[0]]
        curing = _CURE in use.using and has(target, "poisoned")
        if curing and pay(scene, me, LAY_ON_HANDS, _CURE_PRICE):
            remove_effects(scene, target.id, "poisoned")
        limits = [amount for word, amount in _SPARING.items() if word in use.using]
        amount = min(max_hp(target) - target.hp, left(scene, scene[me.id], LAY_ON_HANDS), *limits)
        if amount > 0 and is_living(target):
            pay(scene, me, LAY_ON_HANDS, amount)
            heal(scene, target.id, amount)
        elif not curing:
            scene.tell(Kind.NOTE, f"{target.name} gains nothing from it.", target.id)


@script("divine smite")
class DivineSmite(Option):
    """At the order's `level`, or else the lowest that can be paid for."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        if not me.turn.declared and self.name in use.using and use.is_weapon:
            self._bill(scene, me, use.level)
        return ""

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        target = scene[attack.target]
        try:
            level, price = self._bill(scene, me, attack.use.level)
        except Refusal:
            return
        question = f"{me.name} hits {target.name}. Use {self.title} at level {level}?"
        facts = ("It is a critical hit, which doubles the dice.",) * attack.crit
        stakes = Stakes(price=price, facts=facts, rank=attack.crit)
        if is_melee_weapon(attack) and self.is_wanted(scene, me, attack.use, question, stakes):
            spend(scene, me.id, price)
            dice = 1 + min(level, _HIGHEST_SMITE) + (target.sheet.type in ("undead", "fiend"))
            attack.damage.append((Damage(f"{dice}d8", "radiant"), self.title))

    def _bill(self, scene: Scene, me: Creature, asked: int | None) -> tuple[int, Mapping[str, int]]:
        sheet = me.true_form or me.sheet
        magic = next((each for each in sheet.spellcasting if each.pool), None)
        if magic is None:
            raise Refusal(f"{me.name} has no spell points or slots to pay for {self.title}.")
        level = level_cast(sheet, me.spent, magic, 1, asked, scene.rules)
        return level, bill(sheet, me.spent, magic, self.title, level, scene.rules)


@script("improved divine smite")
class ImprovedDivineSmite(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if is_melee_weapon(attack) and Tag.UNARMED not in attack.tags:
            attack.damage.append((Damage("1d8", "radiant"), self.title))


def _in_aura(scene: Scene, me: Creature, other: Creature) -> bool:
    out_of_it = senses.is_unaware(me) or has(me, "surrendered")
    if other.side != me.side or out_of_it or (is_hidden(me) and other.id != me.id):
        return False
    return geometry.distance(scene, me, other) <= (30 if me.sheet.level_in("paladin") >= 18 else 10)


@script("aura of protection")
class AuraOfProtection(Feature):
    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "save" and _in_aura(scene, me, scene[test.creature]):
            # Two paladins' auras do not add up.
            rivals = [bonus for bonus, name in test.parts if name == self.title]
            test.parts = [part for part in test.parts if part[1] != self.title]
            test.parts.append((max(1, me.sheet.modifier(Ability.CHA), *rivals), self.title))


@script("aura of courage")
class AuraOfCourage(Feature):
    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if has(other, "frightened") and _in_aura(scene, me, other):
            remove_effects(scene, other.id, "frightened")


@script("turn the unholy")
class TurnTheUnholy(Turning):
    types = ("fiend", "undead")
    ability = Ability.CHA


@script("sacred weapon")
class SacredWeapon(Channelled):
    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(SacredBlade.name, lasts=ROUNDS_PER_MINUTE))


@script("a sacred weapon")
class SacredBlade(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon:
            attack.parts.append((max(1, me.sheet.modifier(Ability.CHA)), "Sacred Weapon"))
            attack.tags.add(Tag.MAGICAL)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if has(me, "unconscious"):
            remove_effects(scene, me.id, self.name)
