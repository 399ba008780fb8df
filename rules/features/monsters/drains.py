"""Draining a creature's life or strength, at once or day by day."""

from rules.mechanics import rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import kill
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.status import is_drained_away
from rules.model import (
    ROUNDS_PER_DAY,
    Ability,
    Creature,
    Damage,
    Effect,
    Kind,
    evolve,
    modifier,
)
from rules.primitives.occasions import of_roll, takes_strength


def _accumulate(scene: Scene, target: Creature, name: str, amount: int) -> int:
    so_far = target.effect(name)
    total = amount + (so_far.amount if so_far else 0)
    impose(scene, target.id, Effect(name, amount=total))
    return total


@script("life drain", "blood drain")
class LifeDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if blow := use.attack:
            kind = use.payload_of(self.name).counts
            self.drain(scene, use, target, blow.dealt_by_type.get(kind, 0) if kind else blow.dealt)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if use.attack is None:
            kind = use.payload_of(self.name).counts
            dealt = use.harm.amounts.get(kind, 0) if kind and dealt and use.harm else dealt
            self.drain(scene, use, scene[test.creature], dealt)

    def drain(self, scene: Scene, use: Use, target: Creature, amount: int) -> None:
        if amount and not is_dead(target):
            scene.tell(Kind.CONDITION, f"{target.name}'s maximum HP falls by {amount}.", target.id)
            _accumulate(scene, target, "drained", amount)
            if is_drained_away(scene[target.id]):
                kill(scene, target.id)
        if amount and self.name in ("blood drain", "feeding wither"):
            heal(scene, use.actor, amount, use.action.name)


@script("wither", "feeding wither")
class Wither(LifeDrain):
    """It drains the dice in `amount`, whatever the damage."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        combo = use.action.combo.payloads if use.action.combo else ()
        dice = next(p.amount for p in (*use.action.payloads, *combo) if p.script == self.name)
        lost = rolls.roll_openly(scene, scene[use.actor], dice, use.action.name, target.id)
        self.drain(scene, use, target, lost)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        """A save spares all of it."""


@script("strength drain")
class StrengthDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        dice = use.payload_of(self.name).amount
        if dice and not is_dead(target):
            lost = rolls.roll_openly(scene, scene[use.actor], dice, use.action.name, target.id)
            scene.tell(Kind.CONDITION, f"{target.name}'s Strength falls by {lost}.", target.id)
            if _accumulate(scene, target, "sapped", lost) >= target.sheet.score(Ability.STR):
                kill(scene, target.id)


@script("sapped")
class Sapped(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if takes_strength(of_roll(scene, me, test)) and (penalty := self._penalty(me)):
            test.parts.append((penalty, self.name))

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        strong = attack.damage and takes_strength(of_roll(scene, me, attack))
        if strong and (penalty := self._penalty(me)):
            attack.damage.append((Damage(str(penalty)), self.name))

    def _penalty(self, me: Creature) -> int:
        score = me.sheet.score(Ability.STR)
        lost = sum(effect.amount for effect in me.effects if effect.name == self.name)
        return modifier(score - lost) - modifier(score)


@script("wasting")
class Wasting(Feature):
    """A day's timer. `amount` is the loss so far, and `detail` like `1d10 15 cures`, with a DC."""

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
        if is_drained_away(scene[me.id]):
            kill(scene, me.id)

    def _resists(self, scene: Scene, me: Creature, dc: int) -> bool:
        return rolls.succeeds(scene, rolls.save(scene, me, Ability.CON, dc), "against disease")
