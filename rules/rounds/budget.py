"""The action, bonus action, reaction and legendary actions that a round allows."""

from collections.abc import Iterable

from rules.mechanics import lairs, performing, repertoire
from rules.mechanics.catalogue import has, hooked, meaning
from rules.mechanics.payloads import land, refer
from rules.mechanics.performing import ATTACKED, PAID_SPELL
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import can_react
from rules.model import Action, Cost, Creature, Deed, Source, Tag, evolve
from rules.refusals import Refusal

# Keys in `Turn.once`.
LIGHT_ATTACK = "attacked with a light weapon"
BONUS_SPELL = "cast a bonus action spell"
LEVELLED_SPELL = "cast a spell of 1st level or more"
_QUICKENED = "quickened a spell"
EXTRA_USED = "extra action: "  # and the name of what paid for it

_TURN_FIELDS = {Cost.ACTION: "action", Cost.BONUS: "bonus", Cost.REACTION: "reaction"}


def pay(scene: Scene, creature_id: int, deed: Deed, action: Action, using: tuple[str, ...]) -> None:
    """Spend what the deed's group takes. Refused, with nothing spent, if it is not there."""
    creature = scene[creature_id]
    whole = action
    if deed.part_of:
        whole = repertoire.find(creature, deed.part_of, deed.cost, scene.rules) or action
        check(scene, creature, deed, whole)
        performing.vet(scene, Use(creature_id, whole, deed.targets, using=using))
    if deed.cost is Cost.EXTRA:
        _pay_extra(scene, creature, whole, using, _attacks_in(creature, deed))
    elif deed.cost is Cost.LEGENDARY:
        _pay_legendary(scene, creature, whole)
    elif deed.cost is not Cost.FREE:
        _pay_plain(scene, creature, deed.cost)
    if deed.part_of and whole.uses:
        repertoire.spend(scene, creature_id, {whole.uses: whole.price})
    for payload in whole.payloads if whole.routines else ():  # what its routines cannot say
        if payload.ruling:
            refer(scene, Use(creature_id, whole), payload.ruling, deed.targets)
        else:
            land(scene, Use(creature_id, whole), [payload], [creature_id])


def check(scene: Scene, creature: Creature, deed: Deed, action: Action) -> None:
    """Refuse a deed that what the creature has done in this round rules out."""
    if Tag.LAIR in action.tags and (why := lairs.why_not(creature, action)):
        raise Refusal(why)
    done = creature.turn.once | _marks(deed, action)
    if PAID_SPELL in creature.turn.once and _is_paid_spell(scene, creature, deed, action):
        raise Refusal(
            f"{creature.name} can pay for only one spell in a round, reactions apart. "
            "Make the other a cantrip."
        )
    if LEVELLED_SPELL in done and _is_hurried(scene, deed, action, done):
        raise Refusal(
            f"With a spell as its bonus action, {creature.name} can cast only a cantrip with its "
            "action."
        )
    if Tag.AFTER_ATTACK in action.tags and ATTACKED not in done:
        raise Refusal(f"{action.name} follows the Attack action. Put an attack in action:.")
    if Tag.OFF_HAND in action.tags and LIGHT_ATTACK not in done:
        raise Refusal(
            f"An off-hand {action.name} follows an attack with a light melee weapon. "
            "Put one in action:."
        )


def note(scene: Scene, creature_id: int, deed: Deed, action: Action) -> None:
    if Tag.LAIR in action.tags:
        lairs.note(scene, creature_id, action)
    marks = _marks(deed, action)
    if _is_paid_spell(scene, scene[creature_id], deed, action):
        marks |= {PAID_SPELL}
    if _is_quickened(scene, deed, action):
        marks |= {_QUICKENED}
    if marks:
        scene.change_turn(creature_id, once=scene[creature_id].turn.once | marks)


def extra_action(
    creature: Creature, action: Action, using: tuple[str, ...] = ()
) -> list[tuple[str, int | None]]:
    """The ways left to take this as an extra action: any that the order names, then free ones."""
    if not (features := hooked(creature, "extra_action")):
        return []
    ways = (feature.extra_action(creature, action) for feature in features)
    unused = (way for way in ways if way and f"{EXTRA_USED}{way[0]}" not in creature.turn.once)
    return sorted(unused, key=lambda way: (way[0].lower() not in using, way[0]))


def comes_free(creature: Creature, action: Action) -> bool:
    """Whether it can take this as an extra action, and spend nothing."""
    return any(not name for name, _ in extra_action(creature, action))


def hastened(creature: Creature, action: Action) -> Creature:
    """With any extra action that it gains by using this on itself."""
    given = (effect for payload in action.payloads for effect in payload.effects)
    quick = [effect for effect in given if meaning(creature, effect.name).hooks["extra_action"]]
    return evolve(creature, effects=(*creature.effects, *quick)) if quick else creature


def already_used(creature: Creature, cost: Cost) -> Refusal:
    if cost is not Cost.REACTION and performing.TURN_LOST in creature.turn.once:
        return Refusal(f"{creature.name} has lost its turn in this round.")
    return Refusal(f"{creature.name} has already used its {cost} in this round.")


def _marks(deed: Deed, action: Action) -> set[str]:
    if deed.cost is Cost.LEGENDARY or Tag.LAIR in action.tags:
        return set()
    if action.source is Source.SPELL:
        if deed.cost is Cost.BONUS:
            return {BONUS_SPELL}
        return {LEVELLED_SPELL} if action.level else set()
    if not action.is_strike or deed.cost is Cost.BONUS:
        return set()
    return {ATTACKED, LIGHT_ATTACK} if Tag.LIGHT in action.tags and action.reach else {ATTACKED}


def _is_hurried(scene: Scene, deed: Deed, action: Action, done: frozenset[str]) -> bool:
    """Whether a spell takes its bonus action, in the way that leaves it only cantrips."""
    if scene.rules.policies.one_paid_spell:
        return _QUICKENED in done or _is_quickened(scene, deed, action)
    return BONUS_SPELL in done


def _is_quickened(scene: Scene, deed: Deed, action: Action) -> bool:
    """Where one paid spell is the rule, a spell that a counter has hurried keeps the older one."""
    hurried = action.source is Source.SPELL and deed.cost is Cost.BONUS and action.uses
    return bool(hurried) and scene.rules.policies.one_paid_spell


def _is_paid_spell(scene: Scene, creature: Creature, deed: Deed, action: Action) -> bool:
    in_turn = deed.cost not in (Cost.REACTION, Cost.LEGENDARY)
    return in_turn and performing.is_paid_spell(scene, creature, action)


def _pay_plain(scene: Scene, creature: Creature, cost: Cost) -> None:
    field = _TURN_FIELDS[cost]
    if getattr(creature.turn, field) or (cost is Cost.REACTION and not can_react(creature)):
        raise already_used(creature, cost)
    other = creature.turn.bonus if cost is Cost.ACTION else creature.turn.action
    if cost is not Cost.REACTION and other and has(creature, "one action"):
        raise Refusal(f"{creature.name} can take an action or a bonus action, but not both.")
    scene.change_turn(creature.id, **{field: True})


def _attacks_in(creature: Creature, deed: Deed) -> int:
    """Of that deed's action, in the order that is being carried out."""
    deeds = creature.turn.order.deeds if creature.turn.order else ()
    return sum(other.group == deed.group for other in deeds) if deed in deeds else 1


def _pay_extra(
    scene: Scene, creature: Creature, action: Action, using: tuple[str, ...], attacks: int
) -> None:
    """A Haste that lands after the order is given does not pay for Action Surge's attacks."""
    for name, most in extra_action(creature, action, using):
        if attacks <= (most or attacks) and (not name or repertoire.left(scene, creature, name)):
            scene.first_time(creature.id, f"{EXTRA_USED}{name}")
            repertoire.spend(scene, creature.id, {name: 1} if name else {})
            return
    raise Refusal(f"{creature.name} has no extra action to spend on {action.name}.")


def _pay_legendary(scene: Scene, creature: Creature, action: Action) -> None:
    price = action.legendary_price
    if action.cost is not Cost.LEGENDARY:
        price = min(_legendary_prices(creature, action), default=0)
    if not price:
        raise Refusal(f"{action.name} is not one of {creature.name}'s legendary actions.")
    held = creature.sheet.legendary_actions - creature.turn.legendary
    if price > held:
        raise Refusal(
            f"{action.name} takes {price} of {creature.name}'s legendary actions, "
            f"and it would have {held} left."
        )
    scene.change_turn(creature.id, legendary=creature.turn.legendary + price)


def _legendary_prices(creature: Creature, action: Action) -> Iterable[int]:
    """Of the legendary actions that allow an ordinary action or a spell."""
    scripts = ["cast a spell"] if action.level else ["cast a spell", "cast a cantrip"]
    for legendary in creature.sheet.actions:
        allows = (action.name,) in legendary.routines or (
            action.source is Source.SPELL and legendary.script in scripts
        )
        if legendary.cost is Cost.LEGENDARY and allows:
            yield legendary.legendary_price
