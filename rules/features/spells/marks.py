"""Hex, Hunter's Mark and Bestow Curse, which single out one victim."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.features.spells._casting import Lasting, as_chosen, chosen, details
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_hidden
from rules.model import Action, Casting, Cost, Creature, Damage, HouseRules


class Quarry(Lasting):
    """The caster's effect lists the victim. Once that drops, a bonus action picks another."""

    again = Cost.BONUS
    brand: ClassVar[str]

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        marker = me.effect(self.name)
        return super().actions(me, rules) if marker and not marker.subjects else ()

    def begin(self, scene: Scene, use: Use) -> None:
        self.resume(scene, use, scene.castings[use.casting or 0])

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        for creature in scene:
            remove_effects(
                scene, creature.id, lambda e: (e.name, e.casting) == (self.brand, casting.id)
            )
        marker = scene[use.actor].effect(self.name)
        if marker is not None:
            impose(scene, use.actor, replace(marker, subjects=use.targets))
            (payload,) = as_chosen(use.action, chosen(use, marker.detail)).payloads
            endless = tuple(replace(effect, lasts=None) for effect in payload.effects)
            use.action = replace(use.action, payloads=(replace(payload, effects=endless),))
            deliver(scene, use)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        marker = me.effect(self.name)
        if marker and other.id in marker.subjects and other.hp <= 0:
            impose(scene, me.id, replace(marker, subjects=()))

    def is_victim(self, me: Creature, target: Creature) -> bool:
        return any((e.name, e.source) == (self.brand, me.id) for e in target.effects)


@entry("hunter's mark")
class HuntersMark(Quarry):
    brand = "marked"

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and attack.damage and self.is_victim(me, scene[attack.target]):
            attack.damage.append((Damage("1d6"), self.spell))

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.skill == "Perception" and any(
            is_hidden(c) and self.is_victim(me, c) for c in scene
        ):
            test.advantages.append(self.spell)


@entry("hex")
class Hex(Quarry):
    brand = "hexed"

    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self.is_victim(me, scene[attack.target]):
            attack.damage.append((Damage("1d6", "necrotic"), self.spell))


@entry("hexed")
class Hexed(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "check" and str(test.ability).lower() in details(me, self.name):
            test.disadvantages.append("Hex")


@entry("accursed")
class Accursed(Feature):
    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if isinstance(test, Attack):
            cursed = self._by(me, test.target, "attacks")
        else:
            cursed = str(test.ability).lower() in details(me, self.name)
        if cursed:
            test.disadvantages.append("curse")

    def when_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if self._by(me, attack.creature, "necrotic"):
            attack.damage.append((Damage("1d8", "necrotic"), "curse"))

    def _by(self, me: Creature, source: int, kind: str) -> bool:
        return any((e.name, e.source, e.detail) == (self.name, source, kind) for e in me.effects)
