"""Telekinesis, which holds one creature by a contest. An object is left to the GM."""

from dataclasses import replace

from rules.mechanics import payloads, rolls
from rules.mechanics.castings import chosen
from rules.mechanics.catalogue import script
from rules.mechanics.effects import remove_effects
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Ability, Casting, Kind
from rules.primitives.areas import Lasting

_PUSH = {"hold": 0, "away": 30, "toward": -30}


@script("telekinesis")
class Telekinesis(Lasting):
    def begin(self, scene: Scene, use: Use) -> None:
        self.resume(scene, use, scene.castings[use.casting or 0])

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        for other in [c for c in scene if c.id not in (use.actor, *use.targets)]:
            remove_effects(scene, other.id, lambda effect: effect.casting == casting.id)
        if not use.targets or use.spellcasting is None:
            scene.whisper(Kind.NOTE, f"{self.title}: it moves an object of up to 1,000 pounds.")
            return
        (key,) = use.targets
        if self.grips(scene, use, use.spellcasting.ability, key):
            grip = replace(use.action.payloads[0], push=_PUSH[chosen(use)])
            payloads.land(scene, use, [grip], [key])

    def grips(self, scene: Scene, use: Use, ability: Ability, key: int) -> bool:
        will = rolls.check(scene, scene[use.actor], ability)
        rolls.attempt(scene, will)
        rolls.tell(scene, will, f"for {self.title}")
        test = rolls.check(scene, scene[key], Ability.STR, will.total)
        return not rolls.succeeds(scene, test, "to resist")


@script("revised telekinesis")
class RevisedTelekinesis(Telekinesis):
    def grips(self, scene: Scene, use: Use, ability: Ability, key: int) -> bool:
        return True  # its outcome has a save, in place of the contest
