"""One creature's whole order, given what its friends have been told."""

from rules.dice import mean
from rules.mechanics.catalogue import has
from rules.mechanics.performing import PAID_SPELL
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, speed
from rules.model import Action, Cost, Creature, Order, Source
from rules.rounds import budget
from rules.rounds.orders.autopilot import care, extras, footwork
from rules.rounds.orders.autopilot.appraisal import is_attack, menace
from rules.rounds.orders.autopilot.kits import Armoury
from rules.rounds.orders.autopilot.offence import Pick, best_attack
from rules.rounds.orders.autopilot.outlook import Outlook
from rules.rounds.orders.autopilot.plans import Aimed, Plan
from rules.rounds.orders.autopilot.position import Position

_FREEDOM = 0.6  # an escape, in rounds of the creature's own attacks


class Autopilot:
    """Plans one wave. It reads no order but those that it has planned itself."""

    def __init__(
        self, scene: Scene, armoury: Armoury | None = None, exploring: bool = False
    ) -> None:
        """With `exploring`, characters go in search of enemies that their players have not met."""
        self._scene, self._armoury, self._exploring = scene, armoury or Armoury(), exploring
        self._outlooks: dict[str, Outlook] = {}

    def order(self, me: Creature) -> Order:
        return self.plan(me).order(self._scene, me)

    def plan(self, me: Creature) -> Plan:
        if me.side not in self._outlooks:
            self._outlooks[me.side] = Outlook(self._scene, me.side)
        outlook, plan = self._outlooks[me.side], Plan()
        kit = self._armoury.kit(self._scene, me)
        at = Position(outlook, me, kit, outlook.enemies(me, self._exploring))
        if not me.turn.action:
            _act(at, plan)
        if kit.attacks[Cost.FREE] and at.enemies:
            extras.add_lair(at, plan)
        if me.sheet.legendary_actions and at.enemies:
            extras.add_legendary(at, plan)
        if (
            me.effects
            and not plan.move
            and has(me, "prone")
            and 0 < speed(me) // 2 <= feet_left(me)
        ):
            plan.stand()
        return plan


def _act(at: Position, plan: Plan) -> None:
    me = at.me
    slowed = has(me, "one action")
    if slowed and me.turn.bonus:
        plan.waits = True
        return
    has_bonus = not me.turn.bonus and not slowed
    quick_cure = care.best_cure(at, Cost.BONUS) if has_bonus else None
    if quick_cure:
        _tend(at, plan, quick_cure)
    cantrips_only = not me.turn.once.isdisjoint((budget.BONUS_SPELL, PAID_SPELL)) or (
        quick_cure is not None and quick_cure.deed.action.source is Source.SPELL
    )
    tactics = at.kit.attacks[Cost.ACTION]
    if cantrips_only:
        tactics = [tactic for tactic in tactics if not tactic.action.level]
    attack = best_attack(at, tactics) if at.enemies else None
    cure = care.best_cure(at, Cost.ACTION, cantrips_only)
    worth = attack.worth if attack else 0
    if cure and cure.worth > worth:
        _tend(at, plan, cure)
    elif own := _opening(at) or _light(at) or _first_aid(at, worth):
        plan.add(Cost.ACTION, Aimed(own))
    elif _should_escape(at, attack):
        plan.add(Cost.ACTION, Aimed(_way_out(at)))
    elif _is_shut_out(at, attack) and footwork.open_door(at, plan, at.quarry):
        _follow_through(at, plan)
    elif not _shoots(attack) and at.is_outranged:
        footwork.hold_off(at, plan)
        if not plan.deeds:
            _bide(at, plan)
    elif attack:
        _attack(at, plan, attack, has_bonus and not quick_cure)
    elif not (footwork.approach if at.enemies else footwork.track)(at, plan):
        _bide(at, plan)


def _tend(at: Position, plan: Plan, cure: Pick) -> None:
    patient = cure.deed.targets[0] if cure.deed.targets else at.me
    at.outlook.tended.add(patient.id)
    plan.add(cure.deed.action.cost, cure.deed)
    if cure.deed.action.cost is Cost.ACTION and cure.tactic.reach and patient.id != at.me.id:
        plan.or_dash = True


def _attack(at: Position, plan: Plan, pick: Pick, has_bonus: bool) -> None:
    outlook, tactic = at.outlook, pick.tactic
    plan.add(Cost.ACTION, pick.deed)
    footwork.go_with(at, plan, pick)
    if has_bonus and (bonus := extras.bonus_action(at, pick)):
        plan.add(Cost.BONUS, bonus)
    if at.kit.boosts:
        extras.add_boost(at, plan, pick, has_bonus and Cost.BONUS not in plan.deeds)
    extras.add_riders(at, plan, pick)
    if tactic.action.routines and has(at.me, "spell in multiattack"):
        extras.add_spell(at, plan, pick)
    for target in pick.deed.targets:
        damage = tactic.harm(target).damage
        outlook.promised[target.id] = outlook.promised.get(target.id, 0) + damage
        sent = outlook.shooters if tactic.range else outlook.chargers
        sent[target.id] = sent.get(target.id, 0) + 1


def _opening(at: Position) -> Action | None:
    """It calls for help as soon as it has enemies, and guards itself while none is upon it."""
    for action in at.kit.openings:
        if at.enemies and (action.summons or not at.pressed) and at.allows(action):
            return action
    return None


def _light(at: Position) -> Action | None:
    """One who cannot see makes a light, unless an enemy is upon it."""
    if at.kit.lights and not at.pressed and at.scene.lights.leave_blind(at.me):
        return next(filter(at.allows, at.kit.lights), None)
    return None


def _first_aid(at: Position, worth: float) -> Action | None:
    """Stanching is a toss-up, and saves about two rounds of bleeding."""
    wound = at.me.effect("open wound")
    pressing = wound and wound.ongoing and mean(wound.ongoing.dice) > worth
    return at.kit.named["Stanch Wound"] if pressing else None


def _way_out(at: Position) -> Action:
    """A blade is surer against webbing than strength is."""
    weapons = (tactic.lead for tactic in at.kit.attacks[Cost.ACTION] if is_attack(tactic.lead))
    cuts = any(
        weapon.reach and e.thing and e.thing.takes({d.type: 1 for d in weapon.payloads[0].damage})
        for weapon in weapons
        for e in at.me.effects
    )
    return at.kit.named["Cut Webbing" if cuts else "Escape"]


def _should_escape(at: Position, attack: Pick | None) -> bool:
    """One that can hit back where it is held does so. Any other may struggle instead."""
    if "Escape" not in at.kit.named or (attack and at.kit.brawler and at.pressed):
        return False
    worth = attack.worth if attack else 0
    return worth < _FREEDOM * menace(at.me.sheet) and at.allows(at.kit.named["Escape"])


def _is_shut_out(at: Position, attack: Pick | None) -> bool:
    if not at.enemies or at.pressed:
        return False
    return not _shoots(attack) and (at.cut_off or not at.marks)


def _shoots(attack: Pick | None) -> bool:
    return attack is not None and bool(attack.tactic.range or attack.tactic.lead.area)


def _follow_through(at: Position, plan: Plan) -> None:
    """It strikes through the door that it opens, or that could be shut on it in every round."""
    blows = (t for t in at.kit.attacks[Cost.ACTION] if t.reach and not (t.range or t.price))
    blow = next((t for t in blows if at.allows(t.action, (at.quarry,))), None)
    if blow and plan.waits and at.me.owner is None and at.gap(at.quarry, blow.reach) <= at.stride:
        plan.add(Cost.ACTION, Aimed(blow.action, (at.quarry,)))
        plan.waits, plan.any_enemy, plan.or_dash = False, True, True


def _bide(at: Position, plan: Plan) -> None:
    """With no one to attack: keep its guard up, look for whoever is left, or do nothing."""
    name = "Dodge" if at.enemies else "Search" if at.outlook.has_fought(at.me) else ""
    if name in at.kit.named and at.allows(at.kit.named[name]):  # a pack may put a price on it
        plan.add(Cost.ACTION, Aimed(at.kit.named[name]))
    else:
        plan.waits = True
