"""Spells that bend what a creature does with its turn."""

from collections.abc import Iterable
from dataclasses import replace

from rules.content.spell_actions import spell_damage
from rules.features.spells._casting import casting_behind, chosen, release, saves_again, use_of
from rules.grid import Space
from rules.mechanics import geometry, opportunity, payloads, rolls
from rules.mechanics.catalogue import entry
from rules.mechanics.effects import add_effect, impose, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import TURN_LOST
from rules.mechanics.placement import push
from rules.mechanics.records import Attack, D20Test, IncomingDamage, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import feet_left, is_able, speed
from rules.model import (
    Ability,
    Action,
    Aim,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Payload,
    Source,
    Tag,
    Until,
)

_IDLE, _GROVELS = "idle", "grovels"
_TOO_CLEVER = 4  # Intelligence
_COMPASS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def lose_turn(scene: Scene, creature_id: int, why: str, moves: bool = False) -> None:
    """It loses this round's turn or, if it has acted already, the next. `why` is like "halts"."""
    creature = scene[creature_id]
    if creature.turn.action:
        idle = Effect(_IDLE, lasts=Until.ITS_TURN_ENDS, amount=moves, detail=why)
        impose(scene, creature_id, idle)
        return
    scene.change_turn(creature_id, action=True, once=creature.turn.once | {TURN_LOST})
    if not moves:
        feet = creature.turn.feet + feet_left(creature)
        scene.change_turn(creature_id, bonus=True, feet=feet, declared=True)
    lost = "action" if moves else "turn"
    scene.tell(Kind.CONDITION, f"{creature.name} {why}, and loses its {lost}.", creature_id)
    if why == _GROVELS:  # W8: it is prone for the turn that it loses
        add_effect(scene, creature_id, Effect("prone"))


@entry(_IDLE)
class Idle(Feature):
    shown = False

    def round_start(self, scene: Scene, me: Creature) -> None:
        for effect in remove_effects(scene, me.id, self.name):
            if not scene[me.id].turn.action:
                lose_turn(scene, me.id, effect.detail, bool(effect.amount))


@entry("command")
class Command(Feature):
    def inflicts(self, scene: Scene, me: Creature, use: Use) -> Iterable[str]:
        return ("prone",) if chosen(use) == "grovel" else ()

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        word = chosen(use)
        if word not in ("grovel", "halt"):
            text = f"It must spend its next turn obeying “{word}”."
            payloads.refer(scene, use, text, [target.id])
            return
        if target.turn.action:
            scene.tell(Kind.CONDITION, f"{target.name} will {word} in the next round.", target.id)
        lose_turn(scene, target.id, f"{word}s")


@entry("confused")
class Confused(Feature):
    implies = ("no reactions",)

    def land(self, scene: Scene, use: Use, target: Creature, dealt: int) -> None:
        if target.effect(self.name) and not target.turn.action:
            self.round_start(scene, target)

    def round_start(self, scene: Scene, me: Creature) -> None:
        if not is_able(me) or me.turn.action:
            return
        face = rolls.roll_openly(scene, me, "1d10", "Confusion")
        if face >= 9:
            scene.tell(Kind.ROLL, f"{me.name} is clear-headed for a moment ({face}).", me.id)
            return
        deed = "lashes out" if face >= 7 else "wanders" if face == 1 else "stands dazed"
        lose_turn(scene, me.id, f"{deed} ({face})")
        if face == 1:
            self._wander(scene, me)
        elif face >= 7:
            self._lash_out(scene, me)

    def _wander(self, scene: Scene, me: Creature) -> None:
        dx, dy = _COMPASS[rolls.roll_openly(scene, me, "1d8", "the direction") - 1]
        behind = me.space and Space(me.space.x + dx, me.space.y + dy, me.space.side)
        push(scene, me.id, replace(me, space=behind), speed(me))

    def _lash_out(self, scene: Scene, me: Creature) -> None:
        near = geometry.near(scene, me, me.sheet.reach)
        blows = [(c, w) for c in near if (w := opportunity.weapon_against(scene, me, c))]
        if blows:
            victim, weapon = blows[rolls.roll(scene, me, f"1d{len(blows)}", "the victim").value - 1]
            payloads.attack(scene, Use(me.id, weapon, (victim.id,)), victim.id)


@entry("animal friendship")
class AnimalFriendship(Feature):
    def passes_over(self, use: Use, target: Creature) -> bool:
        return target.sheet.score(Ability.INT) >= _TOO_CLEVER


@entry("beguiled")
class Beguiled(Feature):
    """A charm that ends when the caster's side harms it."""

    shown = False
    spared = True

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        casting = casting_behind(scene, me, self.name)
        both = (casting and casting.caster, harm.source)
        sides = [scene[key].side for key in both if key in scene.creatures]
        if len(sides) == len(both) and len(set(sides)) == 1:
            release(scene, me, self.name)


@entry("dominated")
class Dominated(Feature):
    spared = True

    def after_harm(self, scene: Scene, me: Creature, harm: IncomingDamage) -> None:
        if saves_again(scene, me, self.name, Ability.WIS):
            release(scene, me, self.name)


@entry("panicked")
class Panicked(Feature):
    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        stands = use.action.cost is Cost.ACTION and Tag.DASH not in use.action.tags
        free = use.reaction or not speed(me)
        return "it is panicked, and must Dash away" if stands and not free else ""

    def turn_end(self, scene: Scene, me: Creature, effect: Effect) -> None:
        casting = casting_behind(scene, me, self.name)
        caster = scene.creatures.get(casting.caster) if casting else None
        hidden_from_it = caster is None or not geometry.has_line(scene, me, caster)
        if hidden_from_it and saves_again(scene, me, self.name, Ability.WIS):
            release(scene, me, self.name)


@entry("haunted")
class Haunted(Feature):
    def round_start(self, scene: Scene, me: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if saves_again(scene, me, self.name, Ability.WIS):
            release(scene, me, self.name)
        elif casting is not None:
            terror = Payload(damage=spell_damage(casting.spell, casting.level))
            payloads.land(scene, use_of(scene, casting, me.id), [terror], [me.id])


@entry("dancing")
class Dancing(Feature):
    implies = ("immobile",)
    exposes = True

    def passes_over(self, use: Use, target: Creature) -> bool:
        return "charmed" in target.sheet.condition_immunities

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        yield Action("Stop Dancing", Source.BASIC, aim=Aim.SELF, script=self.name)

    def perform(self, scene: Scene, use: Use) -> None:
        if saves_again(scene, scene[use.actor], self.name, Ability.WIS):
            release(scene, scene[use.actor], self.name)

    def before_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if test.kind == "attack" or (test.kind == "save" and test.ability is Ability.DEX):
            test.disadvantages.append(self.name)

    def when_attacked(self, scene: Scene, me: Creature, attack: Attack) -> None:
        attack.advantages.append("target dancing")
