"""The barbarian, and the Berserker (S3)."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.features._parts import as_bonus, is_melee_weapon, steps
from rules.features.reckless import is_mighty
from rules.mechanics import rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import exhaust
from rules.mechanics.effects import add_effect, end_concentration, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.performing import ATTACKED
from rules.mechanics.records import INITIATIVE, Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Armor,
    Cost,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Resource,
    Rule,
    Source,
    Tag,
)
from rules.refusals import Refusal

RAGES = "Rages"
_RAGING, _FRENZIED = "raging", "frenzied"
_STOKED = "rage stoked"  # in `Turn.once`
_FRENZY_DC = 15
_TIRELESS_LEVEL = 20
_RAGE = Action(
    "Rage", Source.FEATURE, Cost.BONUS, Aim.SELF, tags=frozenset({Tag.STANCE}), script="rage"
)

# It costs nothing and does nothing, so that the order that began the rage can be given again.
_STILL_RAGING = replace(_RAGE, source=Source.BASIC, cost=Cost.FREE, script=_RAGING)


def _rage(me: Creature) -> Action:
    return (
        _RAGE if me.sheet.level_in("barbarian") >= _TIRELESS_LEVEL else replace(_RAGE, uses=RAGES)
    )


@script("rage")
class Rage(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_STILL_RAGING if has(me, _RAGING) else _rage(me),)

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        level = me.sheet.level_in("barbarian")
        return (Resource(RAGES, 2 + steps(level, 3, 6, 12, 17)),) if level < _TIRELESS_LEVEL else ()

    def vet(self, scene: Scene, use: Use) -> None:
        if has(scene[use.actor], _RAGING):
            raise Refusal(
                f"{scene[use.actor].name} is already raging, and a Frenzy begins with the rage."
            )

    def perform(self, scene: Scene, use: Use) -> None:
        add_effect(scene, use.actor, Effect(_RAGING, use.actor, lasts=ROUNDS_PER_MINUTE))
        scene.first_time(use.actor, _STOKED)
        end_concentration(scene, use.actor)
        if use.action.name == "Frenzy":
            add_effect(scene, use.actor, Effect(_FRENZIED, use.actor))
        if has(scene[use.actor], "mindless rage"):
            remove_effects(scene, use.actor, MindlessRage.keeps_off)


@script(_RAGING)
class Raging(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        return "it is raging" if use.is_spell else ""

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.ability is Ability.STR and me.sheet.armor is not Armor.HEAVY:
            test.advantages.append("Rage")

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if is_mighty(attack) and me.sheet.armor is not Armor.HEAVY:
            bonus = 2 + steps(me.sheet.level_in("barbarian"), 9, 16)
            attack.damage.append((Damage(str(bonus)), "Rage"))

    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if me.sheet.armor is not Armor.HEAVY:
            harm.resisted.update(("bludgeoning", "piercing", "slashing"))

    def after_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        scene.first_time(me.id, _STOKED)

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        scene.first_time(me.id, _STOKED)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        if has(me, "unconscious"):
            remove_effects(scene, me.id, _RAGING)

    def round_end(self, scene: Scene, me: Creature) -> None:
        if me.turn.once.isdisjoint((_STOKED, ATTACKED)) and not has(me, "persistent rage"):
            remove_effects(scene, me.id, _RAGING)

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        remove_effects(scene, me.id, _FRENZIED)


@script("frenzy")
class Frenzy(Feature):
    """As a bonus action it starts a frenzied rage, and from then on it is the extra attack."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        if not has(me, _FRENZIED):
            return (replace(_rage(me), name="Frenzy"),)
        weapons = [as_bonus(each) for each in me.sheet.actions if each.is_strike and each.reach]
        best = sorted(weapons, key=usual_damage, reverse=True)[:1]
        return (*weapons, *(replace(weapon, name="Frenzy") for weapon in best))


@script(_FRENZIED)
class Frenzied(Feature):
    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        save = rolls.save(scene, me, Ability.CON, _FRENZY_DC)
        if not (
            scene.rules.on(Rule.CLASS_CHANGES) and rolls.succeeds(scene, save, "as the Frenzy ends")
        ):
            exhaust(scene, me.id)


@script("mindless rage")
class MindlessRage(Feature):
    @staticmethod
    def keeps_off(effect: Effect) -> bool:
        return effect.name in ("charmed", "frightened")

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return self.keeps_off(effect) and has(me, _RAGING)


@script("danger sense")
class DangerSense(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        dulled = any(has(me, name) for name in ("blinded", "deafened", "incapacitated"))
        if test.kind == "save" and test.ability is Ability.DEX and not dulled:
            test.advantages.append(self.title)


@script("feral instinct")
class FeralInstinct(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.label == INITIATIVE:
            test.advantages.append(self.title)


@script("brutal critical")
class BrutalCritical(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        # The die keeps the reroll of Great Weapon Fighting.
        die = re.search(r"d\d+(ro<\d+)?", attack.damage[0][0].dice) if attack.damage else None
        if die and is_melee_weapon(attack):
            count = steps(me.sheet.level_in("barbarian"), 9, 13, 17)
            attack.crit_damage.append((Damage(f"{count}{die[0]}"), self.title))


@script("relentless rage")
class RelentlessRage(Feature):
    def endures(self, scene: Scene, me: Creature, harm: IncomingDamage) -> bool:
        if not has(me, _RAGING) or harm.total >= me.hp + max_hp(me):
            return False
        strain = me.effect(Strain.name)
        dc = 10 + (strain.amount if strain else 0)
        impose(scene, me.id, Effect(Strain.name, amount=dc - 5))
        return rolls.succeeds(scene, rolls.save(scene, me, Ability.CON, dc), f"for {self.title}")


@script("relentless rage strain")
class Strain(Feature):
    """Its amount is added to the DC of the next Relentless Rage."""

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        remove_effects(scene, me.id, self.name)
