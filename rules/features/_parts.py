"""What class features and feats are built from."""

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.mechanics import repertoire, rolls
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import land
from rules.mechanics.reactions import standing_choice, wants
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import is_dead
from rules.model import Ability, Action, Choice, Cost, Creature, Kind, Payload, Source, Tag


def steps(level: int, *levels: int) -> int:
    """How many of these levels have been reached."""
    return sum(level >= each for each in levels)


def save_dc(me: Creature, *abilities: Ability) -> int:
    return 8 + me.sheet.proficiency + max(map(me.sheet.modifier, abilities))


def pay(scene: Scene, me: Creature, pool: str, price: int = 1) -> bool:
    """Spend from a Resource, if it holds enough."""
    enough = repertoire.left(scene, scene[me.id], pool) >= price
    if enough:
        repertoire.spend(scene, me.id, {pool: price})
    return enough


def once_a_turn(scene: Scene, attack: Attack, name: str) -> bool:
    """W7: once a round, and once more on a reaction."""
    return scene.first_time(attack.creature, f"{name} {attack.use.reaction}")


def is_melee_weapon(attack: Attack) -> bool:
    return attack.melee and attack.use.is_weapon


def is_ranged_weapon(action: Action) -> bool:
    """A thrown melee weapon is not one."""
    return action.source is Source.WEAPON and not action.reach


def as_bonus(action: Action) -> Action:
    return replace(action, cost=Cost.BONUS)


def after_attacking(action: Action) -> Action:
    """As a bonus action that must follow the Attack action."""
    return replace(action, cost=Cost.BONUS, tags=action.tags | {Tag.AFTER_ATTACK})


def inflict(scene: Scene, me: Creature, title: str, payload: Payload, *targets: int) -> None:
    """Land a feature's own payload, apart from whatever action set it off."""
    living = [key for key in targets if not is_dead(scene[key])]
    land(scene, Use(me.id, Action(title, Source.FEATURE), tuple(living)), [payload], living)


class Option(Feature):
    """Something that an order asks for in `using`, or that a standing choice turns on."""

    pool: ClassVar[str] = ""
    price: ClassVar[int] = 1

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.WEAPON or bool(action.routines)

    def options(self, me: Creature) -> Iterable[str]:
        return (self.title,)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        # Only as it is declared: once the round is under way, the action goes on without it.
        if not me.turn.declared and self.name in use.using and not self.affords(scene, me):
            return f"it has too few {self.pool.lower()} left for {self.title}"
        return ""

    def affords(self, scene: Scene, me: Creature) -> bool:
        return not self.pool or repertoire.left(scene, scene[me.id], self.pool) >= self.price

    def may_be_used(self, scene: Scene, me: Creature, use: Use) -> bool:
        """Whether the order or a standing choice calls for it, and it can be paid for."""
        unasked = self.standing and standing_choice(me, self.name, scene.rules) is not Choice.NEVER
        return bool(self.name in use.using or unasked) and self.affords(scene, me)

    def is_wanted(
        self, scene: Scene, me: Creature, use: Use, question: str, stakes: Stakes | None = None
    ) -> bool:
        """An order that names it uses it once in the round. Then the standing choice rules."""
        if not self.affords(scene, me):
            if self.name in use.using and scene.first_time(me.id, f"using {self.name}"):
                scene.tell(Kind.NOTE, f"{me.name} has nothing left to pay for {self.title}.", me.id)
            return False
        if self.name in use.using and scene.first_time(me.id, f"using {self.name}"):
            return True
        stakes = stakes or Stakes(price={self.pool: self.price} if self.pool else {})
        return self.standing is not None and wants(scene, me, self.name, question, stakes)


class SecondChance(Feature):
    """Spends one from a pool to roll a failed save again."""

    pool: ClassVar[str]

    def after_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        # Only against an attack or a spell, so that "always" does not squander it.
        failed = test.against is not None and test.forced is None and not test.success
        if not failed or not repertoire.left(scene, me, self.pool):
            return
        facts = (f"The save came to {test.total}, against DC {test.dc}. It is rolled again.",)
        stakes = Stakes(price={self.pool: 1}, facts=facts, rank=test.dc or 0)
        if wants(
            scene, me, self.name, f"{me.name} fails a {test.label}. Use {self.title}?", stakes
        ):
            pay(scene, me, self.pool)
            test.notes.append(f"{self.title}, first roll {test.die}")
            rolls.throw_d20(scene, test)
