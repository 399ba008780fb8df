"""Confusion."""

from dataclasses import replace

from rules.grid import Space
from rules.mechanics import geometry, opportunity, payloads, rolls
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import lose_turn
from rules.mechanics.placement import push
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import is_able, speed
from rules.model import Creature, Kind

_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


@script("confused")
class Confused(Feature):
    compass: tuple[tuple[int, int], ...] = _COMPASS

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.effect(self.name) and not target.turn.action:
            self.round_start(scene, target)

    def round_start(self, scene: Scene, me: Creature) -> None:
        if not is_able(me) or me.turn.action:
            return
        face = rolls.roll_openly(scene, me, "1d10", "Confusion")
        if face >= 9:
            scene.tell(Kind.ROLL, f"{me.name} is clear-headed for a moment ({face}).", me.id)
            return
        deed = "lashes out" if face >= 7 else "wanders" if face == 1 else "stands dazed"
        lose_turn(scene, me.id, f"{deed} ({face})")
        if face == 1:
            self._wander(scene, me)
        elif face >= 7:
            self._lash_out(scene, me)

    def _wander(self, scene: Scene, me: Creature) -> None:
        face = rolls.roll_openly(scene, me, f"1d{len(self.compass)}", "the direction")
        dx, dy = self.compass[face - 1]
        behind = me.space and Space(me.space.x + dx, me.space.y + dy, me.space.side)
        push(scene, me.id, replace(me, space=behind), speed(me))

    def _lash_out(self, scene: Scene, me: Creature) -> None:
        near = geometry.near(scene, me, me.sheet.reach)
        blows = [(c, w) for c in near if (w := opportunity.weapon_against(scene, me, c))]
        if blows:
            victim, weapon = blows[rolls.roll(scene, me, f"1d{len(blows)}", "the victim").value - 1]
            payloads.attack(scene, Use(me.id, weapon, (victim.id,)), victim.id)


@script("revised confused")
class RevisedConfused(Confused):
    compass = ((0, 1), (-1, 0), (0, -1), (1, 0))  # what is behind one that goes north, east...
