"""The reactions that change who is where: splitting in two, and hiding behind a friend."""

from rules.mechanics import geometry, reactions
from rules.mechanics.catalogue import script
from rules.mechanics.hooks import Feature
from rules.mechanics.placement import arrived, set_engaged
from rules.mechanics.presence import summon
from rules.mechanics.records import Attack, Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.shapeshifting import reshape
from rules.mechanics.stakes import Stakes
from rules.mechanics.states import is_defeated
from rules.mechanics.status import armor_class
from rules.model import Creature, Size, evolve


@script("split")
class Split(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        half = evolve(target.sheet, size=Size(target.sheet.size - 1), max_hp=target.hp // 2)
        scene.change(target.id, hp=half.max_hp)
        reshape(scene, target.id, half)
        for twin in summon(scene, scene[target.id], half, 1, None):
            scene.change_turn(twin.id, reaction=True)


@script("redirect attack")
class Redirect(Feature):
    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attacker = scene[attack.creature]
        friends = (
            other
            for other in scene
            if other.side == me.side
            and other.id not in (me.id, attacker.id)
            and Size.SMALL <= other.sheet.size <= Size.MEDIUM
            and not is_defeated(other)
            and scene.knowledge.is_public(other)
            and _stands_by(scene, me, other)
        )
        shield = min(friends, key=lambda other: other.sheet.cr, default=None)
        if shield is None or not perceives(scene, me, attacker, Sense.SIGHT):
            return
        question = f"{attacker.name} attacks {me.name}. Swap places with {shield.name}?"
        if reactions.reacts(scene, me, self.name, question, Stakes(attack)):
            _swap(scene, me, shield)
            gap = armor_class(shield, scene.rules) - armor_class(me, scene.rules)
            attack.target, attack.dc = shield.id, (attack.dc or 0) + gap


def _stands_by(scene: Scene, me: Creature, friend: Creature) -> bool:
    """Without a map, those who fight one enemy stand together."""
    near = geometry.distance(scene, me, friend) <= geometry.ENGAGED
    return near or (me.space is None and not me.engaged.isdisjoint(friend.engaged))


def _swap(scene: Scene, one: Creature, other: Creature) -> None:
    if one.space is None:
        set_engaged(scene, one.id, other.engaged)
        set_engaged(scene, other.id, one.engaged)
        return
    scene.change(one.id, space=None)
    scene.change(other.id, space=one.space)
    scene.change(one.id, space=other.space)
    for moved in (one, other):
        arrived(scene, moved.id)
