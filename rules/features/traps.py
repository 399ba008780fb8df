"""Disarming a trap that has been found."""

from collections.abc import Iterable

from rules.grid import Point, Space, distance
from rules.mechanics import geometry, rolls, traps
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.ordinary_actions import basic
from rules.mechanics.records import Use
from rules.mechanics.roll_modifiers import modified
from rules.mechanics.scene import Scene
from rules.model import Ability, Action, Aim, Creature, HouseRules, Kind, Trap
from rules.refusals import Refusal

DISARM = basic("Disarm Trap", traps.FINDER, Aim.SQUARE)
_TOOLS = "Thieves' Tools"
_FUMBLE = 5  # a failure by so much springs it


def nearest(scene: Scene, me: Creature, named: Point | None = None) -> tuple[Trap, Space]:
    """The found trap that is meant, and the nearest of its squares."""
    here = me.space or Space(0, 0)
    known = (t for t in scene.fight.traps if t.found and (named is None or named in t.squares))
    spots = [(trap, Space(*square)) for trap in known for square in sorted(trap.squares)]
    if not spots:
        raise Refusal(f"No trap has been found{f' at {Space(*named).name}' if named else ''}.")
    return min(spots, key=lambda spot: distance(here, spot[1]))


@script(traps.FINDER)
class Disarming(Feature):
    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield DISARM

    def makes_check(self, action: Action) -> bool:
        return True

    def vet(self, scene: Scene, use: Use) -> None:
        nearest(scene, scene[use.actor], use.square)

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        trap, spot = nearest(scene, me, use.square)
        if me.space is None or distance(me.space, spot) > geometry.ENGAGED:
            scene.tell(Kind.MISS, f"{me.name} is too far from the trap at {trap.where}.", me.id)
            return
        test = rolls.check(scene, me, Ability.DEX)
        if bonus := me.sheet.skills.get(_TOOLS):
            test.parts.append((bonus, "thieves' tools"))
        rolls.succeeds(scene, test := modified(scene, test, use), "to disarm the trap")
        if test.total >= trap.disarm_dc:
            traps.remove(scene, trap)
            scene.tell(Kind.FIND, f"{me.name} disarms the trap at {trap.where}.", me.id)
        elif test.total <= trap.disarm_dc - _FUMBLE:
            traps.spring(scene, trap, scene[me.id])
        else:
            scene.tell(Kind.MISS, "The trap is still armed.", me.id)
