"""Divine Intervention, and the uses of Channel Divinity that find their own targets."""

from rules.mechanics import geometry, rolls
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import kill
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import land, refer
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.senses import Sense, perceives
from rules.mechanics.status import charmers, max_hp, qualifies
from rules.model import (
    Action,
    Creature,
    Kind,
    Source,
)

_REACH = 30
_ALWAYS_HEARD = 20  # a cleric level
_DESTROYS_UP_TO = {5: 0.5, 8: 1, 11: 2, 14: 3, 17: 4}  # CR, by cleric level


def _within_reach(scene: Scene, me: Creature) -> list[Creature]:
    return [c for c in geometry.near(scene, me, _REACH) if geometry.has_line(scene, me, c)]


@script("turn undead")
class Turning(Feature):
    """The action's outcome finds its own targets: all who can see or hear."""

    def perform(self, scene: Scene, use: Use) -> None:
        me, payloads = scene[use.actor], use.action.payloads
        unholy = [
            other
            for other in _within_reach(scene, me)
            if any(qualifies(other, payload.only, me.id) for payload in payloads)
            and self.reaches(scene, me, other)
            and other.id not in charmers(me)
        ]
        if not any(map(scene.knowledge.is_public, unholy)):
            scene.tell(Kind.NOTE, f"Nothing in sight of {me.name} can be turned.", me.id)
        keys = tuple(other.id for other in unholy)
        land(scene, Use(me.id, Action(use.title, Source.FEATURE), keys), payloads, keys)

    def reaches(self, scene: Scene, me: Creature, other: Creature) -> bool:
        return any(perceives(scene, other, me, sense) for sense in (Sense.HEARING, Sense.SIGHT))


@script("destroy undead")
class DestroyUndead(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        level = scene[use.actor].sheet.level_in("cleric")
        if any(level >= least and target.sheet.cr <= cr for least, cr in _DESTROYS_UP_TO.items()):
            kill(scene, target.id)


@script("preserve life")
class PreserveLife(Feature):
    """The worst hurt are served first, each up to half its maximum."""

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        friends = [c for c in (me, *_within_reach(scene, me)) if c.side == me.side]
        remaining = 5 * me.sheet.level_in("cleric")
        for friend in sorted(friends, key=lambda c: c.hp / max(1, max_hp(c))):
            amount = min(remaining, max_hp(friend) // 2 - friend.hp)
            if amount > 0 and self.helps(friend):
                heal(scene, friend.id, amount)
                remaining -= amount

    def helps(self, friend: Creature) -> bool:
        return is_living(friend)


@script("divine intervention")
class DivineIntervention(Feature):
    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        level = me.sheet.level_in("cleric")
        if level >= _ALWAYS_HEARD or rolls.roll_openly(scene, me, "1d100", use.title) <= level:
            refer(scene, use, "Its deity answers, as you see fit. It cannot ask again for 7 days.")
        else:
            scene.tell(Kind.MISS, "No answer comes.", me.id)


def is_living(creature: Creature) -> bool:
    """Holy healing does nothing for the undead or for a construct."""
    return creature.sheet.type not in ("undead", "construct") and not has(creature, "cannot heal")
