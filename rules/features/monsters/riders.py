"""The scripts of stat blocks' payloads: what damage, effects and saves alone cannot say."""

import re

from rules.mechanics import payloads, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.dying import set_hp, stabilise
from rules.mechanics.effects import add_effect, end_concentration, impose
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import push
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import ROUNDS_PER_DAY, ROUNDS_PER_HOUR, Ability, Creature, Damage, Effect, Payload


@script("immune after a save", "immune after trying")
class Inuring(Feature):
    """By any name but the first, it is immune once the effect ends too: none lands twice."""

    def passes_over(self, use: Use, target: Creature) -> bool:
        mark = ("inured", use.actor, use.action.name)
        return any((e.name, e.source, e.detail) == mark for e in target.effects)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        inured = test.success or self.name != "immune after a save"
        if inured and not is_dead(scene[test.creature]):
            mark = Effect("inured", use.actor, ROUNDS_PER_DAY, detail=use.action.name)
            impose(scene, test.creature, mark)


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


@script("triple crit")
class TripleCrit(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if use.attack and use.attack.crit:
            usual = use.action.payloads[0].damage
            found = ((re.search(r"\d+d\d+", part.dice), part.type) for part in usual)
            dice = tuple(Damage(rolled[0], kind) for rolled, kind in found if rolled)
            payloads.land(scene, use, [Payload(damage=dice)], [target.id])


@script("tug of war")
class TugOfWar(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        feet = use.payload_of(self.name).amount
        if not feet or is_dead(target):
            return
        pull = rolls.check(scene, scene[use.actor], Ability.STR)
        rolls.succeeds(scene, pull, f"to pull with {use.action.name}")
        if not rolls.succeeds(
            scene, rolls.check(scene, target, Ability.STR, pull.total), "to hold"
        ):
            push(scene, target.id, scene[use.actor], -int(feet))


@script("finish off")
class FinishOff(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.hp <= 0 < dealt and not is_dead(target) and not use.nonlethal:
            payloads.slay(scene, target.id)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if test.success:
            self.land(scene, use, scene[test.creature], dealt)


@script("fed by the worst", "bolstered by the worst")
class FedByTheWorst(Feature):
    """Its user gains the most damage that any one victim took, a little more with each new most."""

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        self.land(scene, use, scene[test.creature], dealt)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        more = sum(scene.first_time(use.actor, f"fed {point}") for point in range(dealt))
        if more:
            heals = self.name == "fed by the worst"
            gain = Payload(healing=str(more)) if heals else Payload(temp_hp=str(dealt))
            payloads.land(scene, use, [gain], [use.actor])


@script("sustains", "bolsters")
class Sustains(Feature):
    """Its user gains the dice in `amount`, as hit points or as temporary ones."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        dice = use.payload_of(self.name).amount
        gain = Payload(healing=dice) if self.name == "sustains" else Payload(temp_hp=dice)
        payloads.land(scene, use, [gain], [use.actor])


@script("break concentration")
class BreakConcentration(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        end_concentration(scene, target.id)
