"""The fighter and the Champion (S3)."""

from collections.abc import Iterable

from rules.features._parts import SecondChance, steps
from rules.mechanics.catalogue import has, script
from rules.mechanics.health import heal, roll_healing
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import max_hp
from rules.model import (
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    HouseRules,
    Recharge,
    Resource,
    Rule,
    Source,
)

_PHYSICAL = (Ability.STR, Ability.DEX, Ability.CON)
_SECOND_WIND = Action(
    "Second Wind", Source.FEATURE, Cost.BONUS, Aim.SELF, uses="Second Wind", script="second wind"
)


@script("second wind")
class SecondWind(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return (_SECOND_WIND,)

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (Resource(_SECOND_WIND.uses, 1, Recharge.SHORT_REST),)

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        roll_healing(scene, me, me.id, f"1d10+{me.sheet.level_in('fighter')}", self.title)


@script("action surge")
class ActionSurge(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        uses = steps(me.sheet.level_in("fighter"), 2, 17)
        return (Resource(self.title, uses, Recharge.SHORT_REST),)

    def extra_action(self, me: Creature, action: Action) -> tuple[str, int | None]:
        return self.title, None


@script("indomitable")
class Indomitable(SecondChance):
    pool = "Indomitable"

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        return (Resource(self.pool, steps(me.sheet.level_in("fighter"), 9, 13, 17)),)


@script("improved critical")
class ImprovedCritical(Feature):
    def before_attack(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon:
            attack.crit_from = min(attack.crit_from, 18 if has(me, "superior critical") else 19)
            attack.doubles_total = scene.rules.on(Rule.CLASS_CHANGES)


@script("remarkable athlete")
class RemarkableAthlete(Feature):
    @staticmethod
    def covers(scene: Scene, me: Creature, test: D20Test) -> bool:
        stacks = scene.rules.on(Rule.CLASS_CHANGES) or test.skill not in me.sheet.skills
        return test.kind == "check" and test.ability in _PHYSICAL and stacks

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if self.covers(scene, me, test):
            test.parts.append(((me.sheet.proficiency + 1) // 2, self.title))


@script("survivor")
class Survivor(Feature):
    def round_start(self, scene: Scene, me: Creature) -> None:
        if 0 < me.hp <= max_hp(me) // 2:
            heal(scene, me.id, 5 + me.sheet.modifier(Ability.CON), self.title)
