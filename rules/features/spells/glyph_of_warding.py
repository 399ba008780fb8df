"""Glyph of Warding and Symbol."""

from collections.abc import Sequence
from dataclasses import replace

from rules.grid import Shape
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.performing import take_effect
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Area
from rules.primitives.areas import Zone


@script("glyph of warding")
class GlyphOfWarding(Zone):
    """Explosive runes, which an enemy sets off."""

    radius = 20

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        enemies = tuple(key for key in targets if scene[key].side != scene[use.actor].side)
        if enemies and use.casting is not None:
            use.action = replace(use.action, area=Area(Shape.SPHERE, self.radius), script="")
            use.targets, use.square = enemies, None
            take_effect(scene, use)
            end_casting(scene, use.casting, quietly=True)


@script("symbol")
class Symbol(GlyphOfWarding):
    radius = 60
