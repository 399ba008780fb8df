"""The spells that keep a creature from death, or bring it back."""

from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import set_hp, stabilise
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_dead, is_dying, max_hp
from rules.model import Creature, Kind


@script("spare the dying")
class SpareTheDying(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if is_dying(target):
            stabilise(scene, target.id)
        else:
            scene.tell(Kind.NOTE, f"{target.name} needs no stabilising.", target.id)


@script("revivify", "raise dead")
class Revivify(Feature):
    whole = False  # whether it restores every hit point

    def perform(self, scene: Scene, use: Use) -> None:
        for target in (scene[key] for key in use.targets):
            if not is_dead(target) or has(target, "dismissed") or target.sheet.type == "undead":
                scene.tell(
                    Kind.NOTE, f"{use.action.name} does nothing for {target.name}.", target.id
                )
                continue
            scene.tell(Kind.HEALING, f"{target.name} returns to life.", target.id)
            set_hp(scene, target.id, max_hp(target) if self.whole else 1)


@script("resurrection", "true resurrection")
class Resurrection(Revivify):
    whole = True
