"""Several sensible orders for one creature, for its player to choose among."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.mechanics.scene import Scene
from rules.model import Action, Cost, Creature, Tag
from rules.rounds.orders.autopilot.appraisal import is_attack
from rules.rounds.orders.autopilot.boons import best_boon
from rules.rounds.orders.autopilot.kits import Armoury, Kit, Tactic
from rules.rounds.orders.autopilot.outlook import Outlook
from rules.rounds.orders.autopilot.piloting import Autopilot
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.autopilot.position import Position

_RUNNERS_UP = 2


class _Holding(Armoury):
    """Hands the autopilot part of a kit."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def kit(self, scene: Scene, creature: Creature) -> Kit:
        return self._kit


def choices(scene: Scene, me: Creature) -> Iterator[Plan]:
    """The best, the best that spends nothing, and then those that differ most from both."""
    kit, used = Armoury().kit(scene, me), set[str]()

    def planned(held: Kit) -> Plan:
        plan = Autopilot(scene, _Holding(held)).plan(me)
        used.update(_kind(deed.action) for deed in plan.deeds.get(Cost.ACTION, ()))
        return plan

    def is_fresh(tactic: Tactic) -> bool:
        return _kind(tactic.action) not in used and Tag.UNARMED not in tactic.action.tags

    yield planned(kit)
    free = _narrowed(kit, lambda tactic: not (tactic.price or tactic.action.uses))
    yield _without_surge(planned(replace(free, tonics=[], openings=[], riders=[], marks=[])))
    outlook = Outlook(scene, me.side)
    if boon := best_boon(Position(outlook, me, kit, outlook.enemies(me, exploring=False))):
        yield Plan({Cost.ACTION: [boon]})
    # An action that is no spell of a level leaves room for Hex, or for a Spiritual Weapon.
    attacks = kit.attacks | {Cost.ACTION: free.attacks[Cost.ACTION]}
    thrifty = planned(replace(kit, attacks=attacks, cures=[], openings=[], riders=[]))
    if any(deed.action.level for deed in thrifty.deeds.get(Cost.BONUS, ())):
        yield _without_surge(thrifty)
    for _ in range(_RUNNERS_UP):
        yield _without_surge(planned(replace(_narrowed(kit, is_fresh), openings=[], riders=[])))
    if "Dodge" in kit.named:
        yield Plan({Cost.ACTION: [Aimed(kit.named["Dodge"])]})


def _kind(action: Action) -> str:
    """A second blade is no other choice, but a bow is."""
    if is_attack(action) and not any(payload.effects for payload in action.payloads):
        return "a blade" if action.reach else "a bow"
    return action.name


def _narrowed(kit: Kit, keeps: Callable[[Tactic], bool]) -> Kit:
    attacks = {cost: list(filter(keeps, tactics)) for cost, tactics in kit.attacks.items()}
    return replace(kit, attacks=attacks, cures=list(filter(keeps, kit.cures)))


def _without_surge(plan: Plan) -> Plan:
    if plan.surges:
        del plan.deeds[Cost.EXTRA]
    return plan
