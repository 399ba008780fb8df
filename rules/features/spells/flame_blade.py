"""Flame Blade."""

from dataclasses import replace

from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Aim, Kind, Spellcasting
from rules.primitives.areas import Lasting


@script("flame blade")
class FlameBlade(Lasting):
    harms_later = True

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return replace(action, aim=Aim.ENEMY, reach=5, attack_bonus=magic.attack_bonus)

    def begin(self, scene: Scene, use: Use) -> None:
        name = scene[use.actor].name
        scene.tell(Kind.SPELL, f"{name} can now attack with Flame Blade as an action.", use.actor)
