"""Darkness, which its caster can carry, and the light that ends it."""

from collections.abc import Callable

from rules.grid import Space, distance
from rules.mechanics import areas, payloads
from rules.mechanics.castings import details
from rules.mechanics.catalogue import script
from rules.mechanics.effects import end_casting
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Casting, Creature, Murk
from rules.primitives.areas import Zone, middle

_DAYLIGHT_ENDS = 3  # darkness of up to this level


@script("darkness")
class Darkness(Zone):
    def follows(self, caster: Creature) -> bool:
        return "carried" in details(caster, self.name)

    def begin(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if self.follows(me):
            use.square, use.targets = None, (me.id, *scene.in_order(me.engaged))
            use.squares = areas.footprint(scene, use)[1]
        super().begin(scene, use)


@script("daylight")
class Daylight(Zone):
    def begin(self, scene: Scene, use: Use) -> None:
        super().begin(scene, use)
        feet = self.spell.light.bright if self.spell.light else 0

        def is_lit(dark: Casting) -> bool:
            if scene.grid is None or not use.squares:
                return scene.grid is None
            heart, squares = Space(*middle(use.squares)), (Space(*at) for at in dark.squares)
            return any(distance(heart, s) <= feet and scene.grid.sees(heart, s) for s in squares)

        _end_darkness(scene, lambda dark: dark.level <= _DAYLIGHT_ENDS and is_lit(dark))


@script("sunburst")
class Sunburst(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        _end_darkness(scene, lambda dark: scene.grid is None or bool(dark.squares & use.squares))
        payloads.deliver(scene, use)


def _end_darkness(scene: Scene, is_reached: Callable[[Casting], bool]) -> None:
    for casting in list(scene.castings.values()):
        if casting.murk is Murk.DARKNESS and casting.is_spell and is_reached(casting):
            end_casting(scene, casting.id)
