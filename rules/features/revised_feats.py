"""What data cannot say of the feats, the species and the net of 2024."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features.anyone import off_hand
from rules.features.classes.revised.shared import refund, was_paid_for
from rules.features.feats import Hew
from rules.mechanics import rolls
from rules.mechanics.catalogue import entry, has, script
from rules.mechanics.effects import add_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.reactions import wants
from rules.mechanics.records import INITIATIVE, Attack, D20Test, Use
from rules.mechanics.repertoire import left, spend
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.model import Ability, Action, Cost, Creature, Damage, Effect, HouseRules, Tag

_LUCK = "Luck points"
_HIGHEST_RECALLED = 4
_NET_DC = 10


@script("hew")
class RevisedHew(Hew):
    def weapon(self, attack: Attack) -> Action:
        """It is no part of the Attack action, so it lacks the feat's damage."""
        return replace(attack.use.action, cost=Cost.BONUS)


@script("revised dual wielder")
class DualWielder(Feature):
    """The off-hand attack can be made with any melee weapon that takes one hand."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        melee = (a for a in me.sheet.actions if a.is_strike and a.reach and a.cost is Cost.ACTION)
        return [off_hand(me, a) for a in melee if not a.tags & {Tag.TWO_HANDED, Tag.UNARMED}]


@script("luck before a roll")
class Luck(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        idle = test.passive or test.moot or test.advantages or test.forced is not None
        if test.kind == "attack" or test.label == INITIATIVE or idle or not left(scene, me, _LUCK):
            return
        question = f"{me.name} is to roll for {test.label}. Spend a luck point for advantage?"
        if wants(scene, me, self.name, question, Stakes(price={_LUCK: 1})):
            spend(scene, me.id, {_LUCK: 1})
            test.advantages.append("Lucky")


@script("punch and grab")
class PunchAndGrab(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.sheet.size <= scene[use.actor].sheet.size + 1:
            grab = replace(use, action=replace(use.action, name="Grapple"), targets=(target.id,))
            entry(scene, "grapple").perform(scene, grab)


@script("boon of irresistible offense")
class IrresistibleOffense(Feature):
    """The feat raised the better of its Strength and its Dexterity."""

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.natural == 20 and attack.damage:
            score = max(map(me.sheet.score, (Ability.STR, Ability.DEX)))
            attack.damage.append((Damage(str(score)), "Overwhelming Strike"))


@script("boon of spell recall")
class SpellRecall(Feature):
    def after_use(self, scene: Scene, me: Creature, use: Use) -> None:
        level = use.action.level
        if not was_paid_for(use) or level > _HIGHEST_RECALLED:
            return
        if rolls.roll_openly(scene, me, "1d4", self.title) == level:
            refund(scene, use, self.title)


@script("goliath build")
class PowerfulBuild(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        struggles = test.skill in ("Athletics", "Acrobatics") and scene.performer == me.id
        if struggles and has(me, "grappled"):
            test.advantages.append("Powerful Build")


@script("netted")
class Netted(Feature):
    """The DC to get out is the net's, and not its thrower's."""

    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return ("restrained",)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        add_effect(scene, target.id, Effect("restrained", use.actor, escape_dc=_NET_DC))
