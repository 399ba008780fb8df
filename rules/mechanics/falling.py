"""S10: falls, and bringing down whoever has nothing left to keep them up."""

from functools import partial

from rules.mechanics import flight, health, heights, placement, riding
from rules.mechanics.catalogue import has
from rules.mechanics.effects import add_effect
from rules.mechanics.records import IncomingDamage
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.mechanics.witnessing import witnesses
from rules.model import Creature, Damage, Effect, Footing, Kind, Rule, Size

_FEET_A_DIE = 10
_MOST_DICE = 20


def catch_up(scene: Scene) -> None:
    """After any change to a fight in which someone is aloft or mounted."""
    while riding.unseat_one(scene) or _drop_one(scene):  # one fall can end another's spell
        pass
    for creature in scene:
        if creature.saddle:
            riding.refresh(scene, creature.id)
        if creature.height and creature.engaged:
            near = [key for key in creature.engaged if _in_touch(creature, scene[key])]
            placement.set_engaged(scene, creature.id, near)


def _in_touch(a: Creature, b: Creature) -> bool:
    return heights.rise(a, b) <= max(a.sheet.reach, b.sheet.reach, 5)


def _drop_one(scene: Scene) -> bool:
    for creature in scene:
        if creature.height and not creature.saddle and not flight.stays_up(scene, creature):
            if scene.fight.ended or has(creature, "surrendered") or creature.effect("dismissed"):
                set_down(scene, creature.id)
            else:
                fall(scene, creature, creature.height)
            return True
    return False


def set_down(scene: Scene, creature_id: int, height: int = 0) -> None:
    """Bring it straight down unharmed, to the nearest free ground."""
    creature = scene.change(creature_id, height=height)
    if not height and creature.footing is not Footing.WATER:
        scene.change(creature_id, footing=Footing.GROUND)
    if not is_dead(creature):
        placement.settle(scene, creature_id)
        placement.arrived(scene, creature_id)


def fall(scene: Scene, creature: Creature, feet: int) -> None:
    """It drops so far, though no lower than the ground, and its rider with it."""
    fallers = [creature.id, *filter(None, [creature.ridden_by])]
    for witness, feature in witnesses(scene, "witness_fall") if feet >= _FEET_A_DIE else ():
        feature.witness_fall(scene, witness, [scene[key] for key in fallers], feet)
    if creature.height:
        set_down(scene, creature.id, max(0, creature.height - feet) // 5 * 5)
    for key in fallers:
        _land(scene, scene[key], feet)


def _land(scene: Scene, creature: Creature, feet: int) -> None:
    count, size = min(_MOST_DICE, feet // _FEET_A_DIE), creature.sheet.size
    if scene.rules.on(Rule.FALLING_BY_SIZE):
        count = count * 2 ** max(0, size - Size.MEDIUM) // 2 ** max(0, Size.SMALL - size)
    lead = f"{creature.name} falls {feet} feet"
    if is_dead(creature):
        scene.tell(Kind.NOTE, f"{lead}.", creature.id)
    elif not count:
        scene.tell(Kind.NOTE, f"{lead}, and is none the worse.", creature.id)
    else:
        dice = Damage(f"{count}d6", "bludgeoning")
        amounts, told = health.roll_damage(scene, creature, [(dice, "")])
        harm = IncomingDamage(creature.id, amounts, falling=True, means="a fall", dice=told)
        if health.deal(scene, harm, partial(health.tell_harm, lead=lead)):
            add_effect(scene, creature.id, Effect("prone"), quietly=has(creature, "prone"))
