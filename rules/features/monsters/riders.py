"""The scripts of stat blocks' payloads: what damage, effects and saves alone cannot say."""

from rules.content.prose.words import DICE, find
from rules.mechanics import rolls
from rules.mechanics.catalogue import entry
from rules.mechanics.dying import kill, set_hp, stabilise
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, Trial, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, max_hp
from rules.model import ROUNDS_PER_MINUTE, Ability, Creature, Damage, Effect, Kind, Tag, modifier

_HOUR = 60 * ROUNDS_PER_MINUTE
_DAY = 24 * _HOUR


def _accumulate(scene: Scene, target: Creature, name: str, amount: int) -> int:
    so_far = target.effect(name)
    total = amount + (so_far.amount if so_far else 0)
    impose(scene, target.id, Effect(name, amount=total))
    return total


@entry("immune after a save")
class ImmuneAfterASave(Feature):
    either_way = False

    def passes_over(self, use: Use, target: Creature) -> bool:
        mark = ("inured", use.actor, use.action.name)
        return any((e.name, e.source, e.detail) == mark for e in target.effects)

    def after_save(self, scene: Scene, use: Use, trial: Trial, dealt: int) -> None:
        if (trial.success or self.either_way) and not is_dead(scene[trial.creature]):
            impose(scene, trial.creature, Effect("inured", use.actor, _DAY, detail=use.action.name))


@entry("immune after trying")
class ImmuneAfterTrying(ImmuneAfterASave):
    """Immune once the effect ends, too, and so it can never land twice."""

    either_way = True


@entry("inured")
class Inured(Feature):
    shown = False


@entry("life drain")
class LifeDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if use.attack is None:
            return
        if "necrotic damage taken" in use.action.text.lower():
            self.drain(scene, use, target, use.attack.dealt_by_type.get("necrotic", 0))
        else:
            self.drain(scene, use, target, use.attack.dealt)

    def after_save(self, scene: Scene, use: Use, trial: Trial, dealt: int) -> None:
        if use.attack is None:
            self.drain(scene, use, scene[trial.creature], dealt)

    def drain(self, scene: Scene, use: Use, target: Creature, amount: int) -> None:
        if amount and not is_dead(target):
            scene.tell(Kind.CONDITION, f"{target.name}'s maximum HP falls by {amount}.", target.id)
            _accumulate(scene, target, "drained", amount)
            if not max_hp(scene[target.id]):
                kill(scene, target.id)


@entry("blood drain")
class BloodDrain(LifeDrain):
    def drain(self, scene: Scene, use: Use, target: Creature, amount: int) -> None:
        super().drain(scene, use, target, amount)
        if amount:
            heal(scene, use.actor, amount, use.action.name)


@entry("drained")
class Drained(Feature):
    def max_hp(self, me: Creature, hp: int) -> int:
        return hp - sum(effect.amount for effect in me.effects if effect.name == self.name)

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        if long:
            remove_effects(scene, me.id, self.name)


@entry("strength drain")
class StrengthDrain(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        dice = find(rf"reduced by ({DICE})", use.action.text)
        if dice and not is_dead(target):
            lost = rolls.roll(scene, scene[use.actor], dice[1], use.action.name).value
            scene.tell(Kind.CONDITION, f"{target.name}'s Strength falls by {lost}.", target.id)
            if _accumulate(scene, target, "sapped", lost) >= target.sheet.score(Ability.STR):
                kill(scene, target.id)


def uses_strength(trial: Trial) -> bool:
    """A stat block does not say what an attack is made with, so a melee weapon counts."""
    if isinstance(trial, Attack):
        melee_weapon = trial.melee and trial.use.is_weapon and Tag.FINESSE not in trial.tags
        return Tag.STRENGTH in trial.tags or melee_weapon
    return trial.ability is Ability.STR


@entry("sapped")
class Sapped(Feature):
    def before_roll(self, scene: Scene, me: Creature, trial: Trial) -> None:
        if uses_strength(trial) and (penalty := self._penalty(me)):
            trial.parts.append((penalty, self.name))

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if uses_strength(attack) and attack.damage and (penalty := self._penalty(me)):
            attack.damage.append((Damage(str(penalty)), self.name))

    def on_rest(self, scene: Scene, me: Creature, long: bool) -> None:
        remove_effects(scene, me.id, self.name)

    def _penalty(self, me: Creature) -> int:
        score = me.sheet.score(Ability.STR)
        lost = sum(effect.amount for effect in me.effects if effect.name == self.name)
        return modifier(score - lost) - modifier(score)


@entry("paralysing venom")
class ParalysingVenom(Feature):
    """Whoever the venom drops, and not the bite before it, is paralysed instead of dying."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if not any(payload.save for payload in use.action.payloads):
            self._paralyse(scene, use, target, dealt)

    def after_save(self, scene: Scene, use: Use, trial: Trial, dealt: int) -> None:
        self._paralyse(scene, use, scene[trial.creature], dealt)

    def _paralyse(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= 0 < target.hp + dealt and not is_dead(target):
            stabilise(scene, target.id)
            add_effect(scene, target.id, Effect("poisoned", use.actor, _HOUR))
            add_effect(scene, target.id, Effect("paralyzed", use.actor, tied_to="poisoned"))


@entry("drop to 0")
class DropToZero(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp > 0:
            set_hp(scene, target.id, 0)


@entry("cleansing touch")
class CleansingTouch(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        senses = ("blinded", "deafened") if "blindness" in use.action.text else ()
        remove_effects(scene, target.id, lambda effect: effect.name in ("poisoned", *senses))
