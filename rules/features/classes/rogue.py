"""The rogue."""

from collections.abc import Iterable
from dataclasses import replace

from rules.features._parts import as_bonus, is_ranged_weapon, once_a_turn
from rules.mechanics import geometry
from rules.mechanics.catalogue import has, script
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import DASH, DISENGAGE, HIDE
from rules.mechanics.reactions import reacts
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import is_hidden
from rules.model import Ability, Action, Creature, Damage, HouseRules, Tag

_CUNNING = tuple(map(as_bonus, (DASH, DISENGAGE, HIDE, replace(DASH, name="Cunning Action"))))


@script("sneak attack")
class SneakAttack(Feature):
    def needs_an_ally(self, me: Creature, use: Use) -> bool:
        deft = Tag.FINESSE in use.action.tags or is_ranged_weapon(use.action)
        return deft and not is_hidden(me)

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        deft = Tag.FINESSE in attack.tags or is_ranged_weapon(attack.use.action)
        if deft and self._has_opening(scene, attack) and once_a_turn(scene, attack, self.name):
            dice = (me.sheet.level_in("rogue") + 1) // 2
            attack.damage.append((Damage(f"{dice}d6"), self.title))

    def _has_opening(self, scene: Scene, attack: Attack) -> bool:
        if attack.advantage:
            return attack.advantage > 0
        others = geometry.threats(scene, scene[attack.target])
        flanking = any(name == "flanking" for _, name in attack.parts)
        # S5: an unseen shot has no advantage, but qualifies wherever advantage would have.
        unseen = attack.unseen and not attack.disadvantages
        return unseen or flanking or any(other.id != attack.creature for other in others)


@script("cunning action")
class CunningAction(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        return _CUNNING


@script("uncanny dodge")
class UncannyDodge(Feature):
    def before_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        attacker = scene[harm.attack.creature] if harm.attack else None
        if attacker and harm.total and geometry.sees(scene, me, attacker):
            question = f"{attacker.name} hits {me.name} for {harm.total}. Use {self.title}?"
            if reacts(scene, me, self.name, question, Stakes(harm)):
                harm.halve(self.title)


@script("evasion")
class Evasion(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        payloads = test.against.action.payloads if test.against else ()
        if test.ability is Ability.DEX and any(p.save and p.save.half for p in payloads):
            test.evasive = True
            test.notes.append(self.title)


@script("reliable talent")
class ReliableTalent(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        test.reliable |= test.skill in me.sheet.skills


@script("elusive")
class Elusive(Feature):
    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if isinstance(test, Attack) and test.target == me.id and not has(me, "incapacitated"):
            test.advantages.clear()
