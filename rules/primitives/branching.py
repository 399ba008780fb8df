"""A spell that does something else to whoever withstands it."""

from dataclasses import replace

from rules.content.activities import payload_of
from rules.mechanics import payloads
from rules.mechanics.castings import cast_by
from rules.mechanics.hooks import Feature
from rules.mechanics.records import D20Test, Use
from rules.mechanics.scene import Scene


class Branching(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        most = self.spell.only.most_hp if self.spell.only else None
        strong = [key for key in use.targets if most is not None and scene[key].hp > most]
        made = (replace(each, script=each.script or self.name) for each in use.action.payloads)
        rest = tuple(key for key in use.targets if key not in strong)
        action = replace(use.action, payloads=tuple(made))
        payloads.deliver(scene, replace(use, action=action, targets=rest))
        self._land_otherwise(scene, use, strong)

    def after_save(self, scene: Scene, use: Use, test: D20Test, dealt: int) -> None:
        if test.success:  # what it leaves needs no concentration
            self._land_otherwise(scene, replace(use, casting=None), [test.creature])

    def _land_otherwise(self, scene: Scene, use: Use, targets: list[int]) -> None:
        if targets and self.spell.otherwise:
            basis = cast_by(scene[use.actor], use.action.name, use.action.level)
            payload = payload_of(self.spell.otherwise, basis, use.action.rounds)
            payloads.land(scene, use, [payload], targets)
