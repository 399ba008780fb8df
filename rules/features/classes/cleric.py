"""Channel Divinity, the cleric, and the Life domain."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.features._parts import inflict, once_a_turn, save_dc, steps
from rules.mechanics import geometry, senses
from rules.mechanics.catalogue import has, script
from rules.mechanics.dying import kill
from rules.mechanics.effects import add_effect, remove_effects
from rules.mechanics.health import heal
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Attack, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import charmers, max_hp
from rules.model import (
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Creature,
    Damage,
    Effect,
    HouseRules,
    Kind,
    Payload,
    Recharge,
    Resource,
    Save,
    Source,
)

CHANNEL_DIVINITY = "Channel Divinity"
_REACH = 30
_DESTROYS_UP_TO = (-1, 0.5, 1, 2, 3, 4)  # CR, before cleric 5 and then from 5, 8, 11, 14 and 17


@script("channel divinity")
class ChannelDivinity(Feature):
    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        uses = 1 + steps(me.sheet.level_in("cleric"), 6, 18)
        return (Resource(CHANNEL_DIVINITY, uses, Recharge.SHORT_REST),)


class Channelled(Feature):
    """An action that Channel Divinity pays for, and that finds its own targets."""

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield Action(
            self.title, Source.FEATURE, aim=Aim.SELF, uses=CHANNEL_DIVINITY, script=self.name
        )

    def within_reach(self, scene: Scene, me: Creature) -> list[Creature]:
        return [c for c in geometry.near(scene, me, _REACH) if geometry.has_line(scene, me, c)]


class Turning(Channelled):
    types: ClassVar[tuple[str, ...]]
    ability: ClassVar[Ability]

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        unholy = [c for c in self.within_reach(scene, me) if c.sheet.type in self.types]
        unholy = [c for c in unholy if senses.hears(c, me) or geometry.sees(scene, c, me)]
        unholy = [c for c in unholy if c.id not in charmers(me)]
        if not any(map(scene.knowledge.is_public, unholy)):
            scene.tell(Kind.NOTE, f"Nothing in sight of {me.name} can be turned.", me.id)
        payload = Payload(save=Save(Ability.WIS, save_dc(me, self.ability)), script=self.name)
        inflict(scene, me, self.title, payload, *(each.id for each in unholy))

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        add_effect(scene, target.id, Effect(Turned.name, use.actor, lasts=ROUNDS_PER_MINUTE))


@script("turn undead")
class TurnUndead(Turning):
    types = ("undead",)
    ability = Ability.WIS

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        level = scene[use.actor].sheet.level_in("cleric")
        if target.sheet.cr <= _DESTROYS_UP_TO[steps(level, 5, 8, 11, 14, 17)]:
            kill(scene, target.id)
        else:
            super().land(scene, use, target, dealt)


@script("turned")
class Turned(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        fleeing = use.action.name in ("Dash", "Dodge", "Escape")
        return "" if fleeing else "it is turned, and can only Dash away or Dodge"

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        remove_effects(scene, me.id, self.name)


@script("preserve life")
class PreserveLife(Channelled):
    """The worst hurt are served first, each up to half its maximum."""

    def perform(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        friends = [c for c in (me, *self.within_reach(scene, me)) if c.side == me.side]
        remaining = 5 * me.sheet.level_in("cleric")
        for friend in sorted(friends, key=lambda c: c.hp / max(1, max_hp(c))):
            amount = min(remaining, max_hp(friend) // 2 - friend.hp)
            if amount > 0 and is_living(friend):
                heal(scene, friend.id, amount)
                remaining -= amount


def is_living(creature: Creature) -> bool:
    """Holy healing does nothing for the undead or for a construct."""
    return creature.sheet.type not in ("undead", "construct") and not has(creature, "cannot heal")


@script("disciple of life")
class DiscipleOfLife(Feature):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.is_spell and use.action.level:
            bonus = 2 + use.action.level
            payloads = (
                replace(each, healing=f"{each.healing}+{bonus}") if each.healing else each
                for each in use.action.payloads
            )
            use.action = replace(use.action, payloads=tuple(payloads))


@script("divine strike")
class DivineStrike(Feature):
    def on_hit(self, scene: Scene, me: Creature, attack: Attack) -> None:
        if attack.use.is_weapon and once_a_turn(scene, attack, self.name):
            dice = steps(me.sheet.level_in("cleric"), 8, 14)
            attack.damage.append((Damage(f"{dice}d8", "radiant"), self.title))
