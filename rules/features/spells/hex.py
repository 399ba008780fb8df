"""Hex and Hunter's Mark, which move to a new victim when one drops."""

from collections.abc import Iterable
from dataclasses import replace

from rules.mechanics.castings import as_chosen, chosen
from rules.mechanics.catalogue import script
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.payloads import deliver
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_hidden
from rules.model import Action, Casting, Creature, HouseRules
from rules.primitives.areas import Lasting


@script("hex", "hunter's mark")
class Quarry(Lasting):
    """The caster's effect lists the victim. Once that drops, a bonus action picks another."""

    @property
    def brand(self) -> str:
        return self.spell.effects[0].id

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

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        hiding = (e for c in scene if is_hidden(c) for e in c.effects)
        if test.skill == "Perception" and any(
            (e.name, e.source) == ("marked", me.id) for e in hiding
        ):
            test.advantages += [self.title] * (self.brand == "marked")
