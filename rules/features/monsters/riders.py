"""The scripts of stat blocks' payloads: what damage, effects and saves alone cannot say."""

from rules.content.prose.words import FEET, find
from rules.mechanics import payloads, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import set_hp, stabilise
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import push
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead
from rules.model import ROUNDS_PER_DAY, ROUNDS_PER_HOUR, Ability, Creature, Damage, Effect, Payload


@script("immune after a save")
class ImmuneAfterASave(Feature):
    either_way = False

    def passes_over(self, use: Use, target: Creature) -> bool:
        mark = ("inured", use.actor, use.action.name)
        return any((e.name, e.source, e.detail) == mark for e in target.effects)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if (test.success or self.either_way) and not is_dead(scene[test.creature]):
            impose(
                scene,
                test.creature,
                Effect("inured", use.actor, ROUNDS_PER_DAY, detail=use.action.name),
            )


@script("immune after trying")
class ImmuneAfterTrying(ImmuneAfterASave):
    """Immune once the effect ends, too, and so it can never land twice."""

    either_way = True


@script("inured")
class Inured(Feature): ...


@script("paralysing venom")
class ParalysingVenom(Feature):
    """Whoever the venom drops, and not the bite before it, is paralysed instead of dying."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if not any(payload.save for payload in use.action.payloads):
            self._paralyse(scene, use, target, dealt)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        self._paralyse(scene, use, scene[test.creature], dealt)

    def _paralyse(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= 0 < target.hp + dealt and not is_dead(target):
            stabilise(scene, target.id)
            add_effect(scene, target.id, Effect("poisoned", use.actor, ROUNDS_PER_HOUR))
            add_effect(scene, target.id, Effect("paralyzed", use.actor, tied_to="poisoned"))


@script("drop to 0")
class DropToZero(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp > 0:
            set_hp(scene, target.id, 0)


@script("cleansing touch")
class CleansingTouch(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        senses = ("blinded", "deafened") if "blindness" in use.action.text else ()
        remove_effects(scene, target.id, lambda effect: effect.name in ("poisoned", *senses))


@script("triple crit")
class TripleCrit(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if use.attack and use.attack.crit:
            usual = use.action.payloads[0].damage
            dice = tuple(
                Damage(d[0], part.type) for part in usual if (d := find(r"\d+d\d+", part.dice))
            )
            payloads.land(scene, use, [Payload(damage=dice)], [target.id])


@script("tug of war")
class TugOfWar(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        feet = find(rf"pulled up to {FEET}", use.action.text)
        if feet is None or is_dead(target):
            return
        pull = rolls.check(scene, scene[use.actor], Ability.STR)
        rolls.succeeds(scene, pull, f"to pull with {use.action.name}")
        if not rolls.succeeds(
            scene, rolls.check(scene, target, Ability.STR, pull.total), "to hold"
        ):
            push(scene, target.id, scene[use.actor], -int(feet[1]))
