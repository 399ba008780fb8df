"""Riders and mounts. The two share the mount's space, its height and its movement."""

from rules.mechanics import geometry, placement, rolls
from rules.mechanics.catalogue import has
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_defeated
from rules.mechanics.status import can_react, feet_left, is_able, speed
from rules.model import Ability, Creature, Effect, Footing, Kind, Saddle, evolve

_SEAT_DC = 10
_MOST_WITS = 6  # the Intelligence of Find Steed's steed


def why_not(rider: Creature, mount: Creature) -> str:
    """Why the one cannot ride the other, wherever they stand."""
    if rider.saddle:
        return f"{rider.name} is mounted already. Use action:dismount first."
    if rider.ridden_by or mount.ridden_by or mount.saddle:
        return f"{(rider if rider.ridden_by else mount).name} is riding or being ridden already."
    if mount.side != rider.side or is_defeated(mount):
        return f"{mount.name} is not a willing mount."
    if mount.sheet.size <= rider.sheet.size:
        return f"{mount.name} is too small. A mount is at least one size larger than its rider."
    return f"{mount.name} is prone." if has(mount, "prone") else ""


def is_tame(mount: Creature) -> bool:
    """It can be controlled. A cleverer one, such as a dragon, always acts for itself."""
    steed = mount.summoned_by is not None
    return mount.character is None and (steed or mount.sheet.score(Ability.INT) <= _MOST_WITS)


def is_controlled(creature: Creature) -> bool:
    """It needs no order, since its rider's moves it."""
    return creature.ridden_by is not None and is_tame(creature)


def mounts_for(scene: Scene, rider: Creature) -> list[Creature]:
    """The tame ones that it could ride: its own player's first, and then the nearest."""
    found = [other for other in scene if not why_not(rider, other) and is_tame(other)]
    known = [other for other in found if not placement.is_secret(scene, other, rider)]
    return sorted(known, key=lambda c: (c.owner != rider.owner, geometry.distance(scene, rider, c)))


def on_foot(creature: Creature) -> Creature:
    """As it would be out of the saddle, for its own speed."""
    return evolve(creature, saddle=None)


def seat(scene: Scene, rider_id: int, mount: Creature) -> None:
    placement.set_engaged(scene, rider_id, ())
    scene.change(mount.id, ridden_by=rider_id)
    place = {"space": mount.space, "height": mount.height, "footing": Footing.GROUND}
    scene.change(rider_id, saddle=Saddle(mount.id), **place)
    if mount.space is None:
        placement.set_engaged(scene, mount.id, mount.engaged)
    refresh(scene, rider_id)
    placement.arrived(scene, rider_id)


def get_off(scene: Scene, rider: Creature) -> None:
    """To the nearest free square, at the height that it has."""
    mount = scene.creatures.get(rider.saddle.mount) if rider.saddle else None
    if mount and mount.ridden_by == rider.id:
        scene.change(mount.id, ridden_by=None)
    on_a_ledge = mount and mount.footing is Footing.LEDGE
    footing = Footing.LEDGE if on_a_ledge else Footing.AIR if rider.height else Footing.GROUND
    space = rider.space and rider.space._replace(side=rider.sheet.size.squares)
    scene.change(rider.id, saddle=None, riding=False, space=space, footing=footing)
    placement.settle(scene, rider.id)
    placement.arrived(scene, rider.id)


def refresh(scene: Scene, rider_id: int) -> None:
    saddle = scene[rider_id].saddle
    assert saddle is not None
    mount = scene[saddle.mount]
    pace = speed(mount) * is_able(mount)
    feet = feet_left(mount, pace) + pace * _can_gallop(mount)
    if (pace, feet) != (saddle.speed, saddle.feet_left):
        scene.change(rider_id, saddle=Saddle(mount.id, pace, feet))


def _can_gallop(mount: Creature) -> bool:
    """A controlled mount Dashes unasked, if it has been given nothing else to do."""
    order = mount.order or mount.turn.order
    return is_tame(mount) and not mount.turn.action and not (order and order.deeds)


def spur(scene: Scene, mount: Creature, feet: int) -> Creature:
    """The mount, with so many feet to spend if a Dash will give it them."""
    if feet > feet_left(mount) and _can_gallop(mount):
        scene.tell(Kind.MOVE, f"{mount.name} dashes.", mount.id, means="Dash")
        return scene.change_turn(mount.id, action=True, dashes=mount.turn.dashes + 1)
    return mount


def unseat_one(scene: Scene) -> bool:
    """Part the first pair that something has come between. False if there is none."""
    for creature in scene:
        rider = scene.creatures.get(creature.ridden_by or 0)
        if creature.ridden_by and not (
            rider and rider.saddle and rider.saddle.mount == creature.id
        ):
            scene.change(creature.id, ridden_by=None)
        if creature.saddle and _loses_seat(scene, creature, creature.saddle):
            return True
    return False


def _loses_seat(scene: Scene, rider: Creature, saddle: Saddle) -> bool:
    mount = scene.creatures.get(saddle.mount)
    seat = rider.id, rider.space, rider.height
    together = mount and (mount.ridden_by, mount.space, mount.height) == seat
    if mount is None or not together or mount.sheet.size <= rider.sheet.size:
        scene.tell(Kind.MOVE, f"{rider.name} is out of the saddle.", rider.id)
        get_off(scene, rider)
    elif is_defeated(mount) or has(mount, "prone"):
        if mount.height and mount.footing is not Footing.LEDGE:
            return False  # they fall together first
        _leap_clear(scene, rider, mount)
    elif _keeps_seat(scene, rider, mount):
        return False
    else:
        _throw(scene, scene[rider.id], mount)
    return True


def _keeps_seat(scene: Scene, rider: Creature, mount: Creature) -> bool:
    if is_defeated(rider) or has(rider, "unconscious"):
        return False
    if placement.JOLTED not in mount.turn.once and not rider.effect("prone"):
        return True
    scene.change_turn(mount.id, once=mount.turn.once - {placement.JOLTED})
    test = rolls.save(scene, rider, Ability.DEX, _SEAT_DC)
    if kept := rolls.succeeds(scene, test, "to stay in the saddle"):
        remove_effects(scene, rider.id, "prone", quietly=True)
    return kept


def _leap_clear(scene: Scene, rider: Creature, mount: Creature) -> None:
    if not can_react(rider) or has(rider, "prone"):
        _throw(scene, rider, mount)
        return
    text = f"{rider.name} leaps clear of {mount.name}, with its reaction."
    scene.tell(Kind.MOVE, text, rider.id, mount.id)
    get_off(scene, scene.change_turn(rider.id, reaction=True))


def _throw(scene: Scene, rider: Creature, mount: Creature) -> None:
    scene.tell(Kind.CONDITION, f"{rider.name} falls off {mount.name}.", rider.id, mount.id)
    get_off(scene, rider)
    if not rider.height:  # otherwise that is for the fall to decide
        add_effect(scene, rider.id, Effect("prone"), quietly=has(rider, "prone"))
