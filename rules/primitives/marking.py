"""A spell that marks a victim, and moves to another when that one drops."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics.castings import as_chosen, chosen
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Casting, Creature, HouseRules
from rules.primitives.areas import Lasting


class Marking(Lasting):
    """The caster's effect lists the victim. Once that drops, a bonus action picks another."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        marker = me.effect(self.name)
        return super().actions(me, rules) if marker and not marker.subjects else ()

    def begin(self, scene: Scene, use: Use) -> None:
        self.resume(scene, use, scene.castings[use.casting or 0])

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        for creature in scene:
            remove_effects(
                scene, creature.id, lambda e: e.casting == casting.id and e.name != self.name
            )
        marker = scene[use.actor].effect(self.name)
        if marker is not None:
            impose(scene, use.actor, replace(marker, subjects=use.targets))
            # The time that is left is the casting's.
            endless = (
                replace(each, effects=tuple(replace(e, lasts=None) for e in each.effects))
                for each in as_chosen(use.action, chosen(use, marker.detail)).payloads
            )
            use.action = replace(use.action, payloads=tuple(endless))
            deliver(scene, use)

    def witness_effect(self, scene: Scene, me: Creature, other: Creature) -> None:
        marker = me.effect(self.name)
        if marker and other.id in marker.subjects and other.hp <= 0:
            impose(scene, me.id, replace(marker, subjects=()))
