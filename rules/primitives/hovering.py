"""A spell that is a floating weapon."""

from dataclasses import replace

from rules.grid import Space, distance
from rules.mechanics import geometry
from rules.mechanics.payloads import deliver
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Casting, Kind
from rules.primitives.areas import Lasting, middle, toward


class Hovering(Lasting):
    """On a map, the casting's one square is where it hovers."""

    def begin(self, scene: Scene, use: Use) -> None:
        casting = scene.castings[use.casting or 0]
        for space in filter(None, (scene[key].space for key in use.targets)):
            scene.put_casting(replace(casting, squares=frozenset({(space.x, space.y)})))
        use.action = replace(use.action, range=0)  # a melee attack, however far its caster is
        deliver(scene, use)

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        goal = next((scene[key].space for key in use.targets), None)
        if goal is not None and casting.squares:
            here = middle(casting.squares)
            if distance(Space(*here), goal) > self.spell.hovers + geometry.ENGAGED:
                stop = toward(here, goal, self.spell.hovers)
                scene.put_casting(replace(casting, squares=frozenset({stop})))
                text = f"{self.title} moves to {Space(*stop).name}, short of its target."
                scene.tell(Kind.SPELL, text, use.actor)
                return
        self.begin(scene, use)
