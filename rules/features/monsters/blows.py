"""The scripts of blows that throw, land from above, corrode, kill outright or grow louder."""

from rules.grid import Space
from rules.mechanics import geometry, payloads
from rules.mechanics.catalogue import script
from rules.mechanics.dying import kill
from rules.mechanics.effects import add_effect
from rules.mechanics.hooks import Feature
from rules.mechanics.modifiers import Modifier
from rules.mechanics.placement import push
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left
from rules.model import Ability, Armor, Creature, Effect, Payload
from rules.refusals import Prevented


@script("throw")
class Throw(Feature):
    """Straight away from the thrower. Without a map there is nothing to hit."""

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if (throw := use.action.throw) is None:
            return
        push(scene, target.id, scene[use.actor], throw.feet)
        start, stop = target.space, scene[target.id].space
        feet = (
            geometry.distance(scene, target, scene[target.id]) + 5 * (start.side - 1)
            if start
            else 0
        )
        if not (start and stop and throw.damage and 10 <= feet < throw.feet):
            return
        crash = (throw.damage,) * (feet // 10)
        payloads.land(scene, use, [Payload(damage=crash)], [target.id])
        dx, dy = (round(5 * (b - a) / feet) for a, b in zip(start[:2], stop[:2], strict=True))
        ahead = scene.crowd.at(Space(stop.x + dx, stop.y + dy, stop.side))
        struck = Payload(damage=crash, effects=(Effect("prone"),), save=throw.save)
        payloads.land(scene, use, [struck], scene.in_order(set(ahead) - {target.id})[:1])


@script("leap")
class Leap(Feature):
    """Any movement in this round counts toward the jump, and the rest is jumped on the spot."""

    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if me.turn.travelled + feet_left(me) < use.action.run_up:
            raise Prevented(f"{me.name} cannot move far enough for {use.title}.")

    def perform(self, scene: Scene, use: Use) -> None:
        turn = scene[use.actor].turn
        scene.change_turn(use.actor, feet=turn.feet + max(0, use.action.run_up - turn.travelled))
        payloads.deliver(scene, use)


@script("escalating")
class Escalating(Feature):
    """Its first payload on its first use since it rested, and so on."""

    def perform(self, scene: Scene, use: Use) -> None:
        stage = min(scene[use.actor].spent.get(use.action.uses, 1), len(use.action.payloads))
        payloads.land(scene, use, [use.action.payloads[stage - 1]], use.targets)


@script("slay")
class Slay(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        kill(scene, target.id)


@script("corrode")
class Corrode(Feature):
    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.sheet.armor is not Armor.NONE:
            so_far = target.effect("corroded")
            add_effect(
                scene, target.id, Effect("corroded", amount=1 + (so_far.amount if so_far else 0))
            )


@script("corroded")
class Corroded(Feature):
    """`amount` comes off its AC, until that is what it would be with no armour."""

    def armor_class(self, me: Creature) -> Modifier:
        sheet, lost = me.sheet, sum(e.amount or 1 for e in me.effects if e.name == self.name)
        bare = 10 + sheet.modifier(Ability.DEX) + 2 * sheet.shield
        return Modifier(add=-min(lost, max(0, sheet.ac - bare)))
