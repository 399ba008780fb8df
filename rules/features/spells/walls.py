"""The walls that burn, cut or blow."""

from rules.grid import Cover, Point
from rules.mechanics.attacks import COVER_NAMES
from rules.mechanics.catalogue import script
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import armor_class
from rules.model import Creature, Size
from rules.primitives.areas import Zone, middle, shifted


@script("wall of fire")
class WallOfFire(Zone):
    """Its hot side faces away from its caster."""

    def spread(self, scene: Scene, use: Use) -> frozenset[Point]:
        here = scene[use.actor].space
        if here is None or not use.squares:
            return use.squares
        x, y = middle(use.squares)
        upright = len({square[0] for square in use.squares}) == 1
        dx, dy = (1 if x >= here.x else -1, 0) if upright else (0, 1 if y >= here.y else -1)
        near = shifted(scene, use.squares, dx, dy)
        return use.squares | near | shifted(scene, near, dx, dy)


@script("blade barrier")
class BladeBarrier(Zone):
    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        if not attack.close:
            cover = Cover.THREE_QUARTERS
            attack.dc = armor_class(target, scene.rules) + cover.bonus
            attack.notes[:] = [note for note in attack.notes if "cover" not in note]
            attack.notes.append(f"{COVER_NAMES[cover]} +{cover.bonus} AC")


@script("wind wall")
class WindWall(Zone):
    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        if attack.use.is_weapon and not attack.melee and attacker.sheet.size < Size.HUGE:
            attack.forced = False
            attack.notes.append("turned aside by Wind Wall")
