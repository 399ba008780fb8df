"""Draining a creature's life or strength, at once or day by day."""

from rules.content.prose.words import DICE, find
from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import kill
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, max_hp
from rules.model import (
    ROUNDS_PER_DAY,
    Ability,
    Creature,
    Damage,
    Effect,
    Kind,
    Tag,
    evolve,
    modifier,
)


def _accumulate(scene: Scene, target: Creature, name: str, amount: int) -> int:
    so_far = target.effect(name)
    total = amount + (so_far.amount if so_far else 0)
    impose(scene, target.id, Effect(name, amount=total))
    return total


@script("life drain")
class LifeDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if use.attack is None:
            return
        if "necrotic damage taken" in use.action.text.lower():
            self.drain(scene, use, target, use.attack.dealt_by_type.get("necrotic", 0))
        else:
            self.drain(scene, use, target, use.attack.dealt)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if use.attack is None:
            self.drain(scene, use, scene[test.creature], dealt)

    def drain(self, scene: Scene, use: Use, target: Creature, amount: int) -> None:
        if amount and not is_dead(target):
            scene.tell(Kind.CONDITION, f"{target.name}'s maximum HP falls by {amount}.", target.id)
            _accumulate(scene, target, "drained", amount)
            if not max_hp(scene[target.id]):
                kill(scene, target.id)


@script("blood drain")
class BloodDrain(LifeDrain):
    def drain(self, scene: Scene, use: Use, target: Creature, amount: int) -> None:
        super().drain(scene, use, target, amount)
        if amount:
            heal(scene, use.actor, amount, use.action.name)


@script("drained")
class Drained(Feature):
    def max_hp(self, me: Creature) -> Modifier:
        return Modifier(add=-sum(e.amount for e in me.effects if e.name == self.name))

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        if long:
            remove_effects(scene, me.id, self.name)


@script("strength drain")
class StrengthDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        dice = find(rf"reduced by ({DICE})", use.action.text)
        if dice and not is_dead(target):
            lost = rolls.roll_openly(scene, scene[use.actor], dice[1], use.action.name, target.id)
            scene.tell(Kind.CONDITION, f"{target.name}'s Strength falls by {lost}.", target.id)
            if _accumulate(scene, target, "sapped", lost) >= target.sheet.score(Ability.STR):
                kill(scene, target.id)


def uses_strength(test: D20Test) -> bool:
    """A stat block does not say what an attack is made with, so a melee weapon counts."""
    if isinstance(test, Attack):
        melee_weapon = test.melee and test.use.is_weapon and Tag.FINESSE not in test.tags
        return Tag.STRENGTH in test.tags or melee_weapon
    return test.ability is Ability.STR


@script("sapped")
class Sapped(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if uses_strength(test) and (penalty := self._penalty(me)):
            test.parts.append((penalty, self.name))

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if uses_strength(attack) and attack.damage and (penalty := self._penalty(me)):
            attack.damage.append((Damage(str(penalty)), self.name))

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        remove_effects(scene, me.id, self.name)

    def _penalty(self, me: Creature) -> int:
        score = me.sheet.score(Ability.STR)
        lost = sum(effect.amount for effect in me.effects if effect.name == self.name)
        return modifier(score - lost) - modifier(score)


@script("wasting")
class Wasting(Feature):
    """A day's timer. `amount` is the loss so far, and `detail` like `1d10 15 cures`, with a DC."""

    def max_hp(self, me: Creature) -> Modifier:
        return Modifier(add=-sum(e.amount for e in me.effects if e.name == self.name))

    def wards_off(self, scene: Scene, me: Creature, effect: Effect) -> bool:
        return effect.name == self.name  # a second dose must not wipe out the loss so far

    def on_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        if effect.rounds is None or effect.rounds > 0 or me.effect(effect.tied_to) is None:
            return
        dice, *save = effect.detail.split()
        lost, rounds = effect.amount, effect.rounds
        while rounds <= 0 and lost < me.sheet.max_hp:
            rounds += ROUNDS_PER_DAY
            if not save or not self._resists(scene, me, int(save[0])):
                lost += rolls.roll_openly(scene, me, dice, self.name)
            elif "cures" in save:
                remove_effects(scene, me.id, effect.tied_to)
                return
        if lost > effect.amount:
            text = f"{me.name} wastes away: its maximum HP falls by {lost - effect.amount}."
            scene.tell(Kind.CONDITION, text, me.id)
        impose(scene, me.id, evolve(effect, lasts=rounds, amount=lost))
        if not max_hp(scene[me.id]):
            kill(scene, me.id)

    def _resists(self, scene: Scene, me: Creature, dc: int) -> bool:
        return rolls.succeeds(scene, rolls.save(scene, me, Ability.CON, dc), "against disease")
