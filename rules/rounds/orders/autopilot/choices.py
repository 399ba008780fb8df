"""Several sensible orders for one creature, for its player to choose among."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.mechanics.scene import Scene
from rules.model import Cost, Creature, Tag
from rules.rounds.orders.autopilot.kits import Armoury, Kit, Tactic
from rules.rounds.orders.autopilot.piloting import Autopilot
from rules.rounds.orders.autopilot.plans import Aimed, Plan

_RUNNERS_UP = 2


class _Holding(Armoury):
    """Hands the autopilot part of a kit."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def kit(self, scene: Scene, creature: Creature) -> Kit:
        return self._kit


def choices(scene: Scene, me: Creature) -> Iterator[Plan]:
    """The best, the best that spends nothing, the best with other actions, and Dodge."""
    kit, used = Armoury().kit(scene, me), set[str]()

    def planned(held: Kit) -> Plan:
        plan = Autopilot(scene, _Holding(held)).plan(me)
        used.update(deed.action.name for deed in plan.deeds.get(Cost.ACTION, ()))
        return plan

    def is_fresh(tactic: Tactic) -> bool:
        return tactic.action.name not in used and Tag.UNARMED not in tactic.action.tags

    yield planned(kit)
    free = _narrowed(kit, lambda tactic: not (tactic.price or tactic.action.uses))
    yield _without_extra(planned(replace(free, tonics=[], openings=[], riders=[], marks=[])))
    for _ in range(_RUNNERS_UP):
        yield _without_extra(planned(replace(_narrowed(kit, is_fresh), openings=[], riders=[])))
    if "Dodge" in kit.named:
        yield Plan({Cost.ACTION: [Aimed(kit.named["Dodge"])]})


def _narrowed(kit: Kit, keeps: Callable[[Tactic], bool]) -> Kit:
    attacks = {cost: list(filter(keeps, tactics)) for cost, tactics in kit.attacks.items()}
    return replace(kit, attacks=attacks, cures=list(filter(keeps, kit.cures)))


def _without_extra(plan: Plan) -> Plan:
    plan.deeds.pop(Cost.EXTRA, None)
    return plan
