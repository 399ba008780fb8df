"""The sorcerer's points, metamagic and Draconic Presence."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar

from rules.characters.spell_points import COSTS, HIGHEST_REPEATABLE, slot_worth
from rules.features.classes.wizard import is_caught_friend, with_dice
from rules.mechanics.catalogue import entry, has, script
from rules.mechanics.effects import end_concentration
from rules.mechanics.hooks import Feature
from rules.mechanics.payloads import deliver
from rules.mechanics.records import D20Test, Use
from rules.mechanics.repertoire import left, spell, spell_names, spend
from rules.mechanics.scene import Scene
from rules.model import (
    ROUNDS_PER_DAY,
    ROUNDS_PER_MINUTE,
    Ability,
    Action,
    Aim,
    Casting,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Source,
)
from rules.refusals import Refusal

SORCERY_POINTS = "Sorcery points"


@script("font of magic")
class FontOfMagic(Feature):
    """Trades a slot of the order's `level`, or its cost in spell points (S4), either way."""

    def vet(self, scene: Scene, use: Use) -> None:
        me = scene[use.actor]
        if not 1 <= (use.level or 1) <= HIGHEST_REPEATABLE:
            raise Refusal(f"{use.action.name} works at level 1 to 5. Choose one of those.")
        (source, price), (pool, _) = self._trade(scene, use)
        if (held := left(scene, me, source)) < price:
            raise Refusal(f"That takes {price} of {source}, and {me.name} has {held}.")
        if not me.spent.get(pool):
            raise Refusal(f"{me.name} has no room for more {pool.lower()}. Spend some first.")

    def perform(self, scene: Scene, use: Use) -> None:
        (source, price), (pool, gain) = self._trade(scene, use)
        spend(scene, use.actor, {source: price, pool: -gain})
        text = f"{scene[use.actor].name} trades {price} of {source} for {gain} of {pool}."
        scene.tell(Kind.NOTE, text, use.actor)

    def _trade(self, scene: Scene, use: Use) -> tuple[tuple[str, int], tuple[str, int]]:
        """What is given, and what is got."""
        level = use.level or 1
        slot = slot_worth(level, scene.rules)
        if use.action.name == "Create Slot":
            return (SORCERY_POINTS, COSTS[level]), slot
        return slot, (SORCERY_POINTS, level)


class Metamagic(Feature):
    price: ClassVar[int] = 1

    def goes_with(self, action: Action) -> bool:
        return action.source is Source.SPELL

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        # Only as it is declared: once the round is under way, the spell goes on without it.
        return self.lacks(scene, me) if self.name in use.using and not me.turn.declared else ""

    def lacks(self, scene: Scene, me: Creature) -> str:
        short = left(scene, me, SORCERY_POINTS) < self.price
        return f"it has too few sorcery points left for {self.title}" * short

    def pays(self, scene: Scene, me: Creature, use: Use, price: int) -> bool:
        """Spend the points, the first time that it is wanted in the round."""
        wanted = use.is_spell and self.name in use.using and scene.first_time(me.id, self.name)
        if paid := wanted and left(scene, scene[me.id], SORCERY_POINTS) >= price:
            spend(scene, me.id, {SORCERY_POINTS: price})
            scene.tell(Kind.NOTE, f"{me.name} uses {self.title}.", me.id)
            most = 1 + (has(me, "sorcery incarnate") and has(me, "unleashed"))
            words = (word for word in use.using if word != "empowered spell")  # it goes with any
            several = sum(isinstance(entry(me, word), Metamagic) for word in words) > most
            if several and scene.first_time(me.id, "metamagics"):
                allowed = "one metamagic" if most == 1 else "two metamagics"
                scene.whisper(
                    Kind.NOTE, f"Left to you: {me.name} may put only {allowed} on a spell."
                )
        return paid


@script("quickened spell")
class QuickenedSpell(Metamagic):
    price = 2

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        """An order may hold the same cantrip twice, so the quick one is an action of its own."""
        cantrips = (name for name in spell_names(me) if not rules.ruleset.spell(name).lowest)
        usual = (spell(me, name, None, rules)[0] for name in cantrips)
        return [self._quickened(each) for each in usual if each.cost is Cost.ACTION]

    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        slow = action.source is Source.SPELL and action.level and action.cost is Cost.ACTION
        return self._quickened(action) if slow and self.name in using else action

    def _quickened(self, action: Action) -> Action:
        return replace(action, cost=Cost.BONUS, uses=SORCERY_POINTS, price=self.price)


@script("twinned spell")
class TwinnedSpell(Metamagic):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        single = action.targets == 1 and not action.area and action.aim in (Aim.ENEMY, Aim.ALLY)
        twinned = action.source is Source.SPELL and self.name in using and single
        return replace(action, targets=2) if twinned else action

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        price = max(1, use.action.level)
        if self._is_twinned(use) and left(scene, me, SORCERY_POINTS) < price:
            return f"{self.title} takes {price} sorcery points"
        return ""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if self._is_twinned(use) and not self.pays(scene, me, use, max(1, use.action.level)):
            use.targets = use.targets[:1]

    def _is_twinned(self, use: Use) -> bool:
        two = use.action.targets == 2 and len(set(use.targets)) > 1
        return use.is_spell and self.name in use.using and two


@script("distant spell")
class DistantSpell(Metamagic):
    def shape(self, me: Creature, action: Action, using: tuple[str, ...]) -> Action:
        if action.source is not Source.SPELL or self.name not in using:
            return action
        return replace(action, range=2 * action.range or (30 if action.reach else 0))

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.action.range:
            self.pays(scene, me, use, self.price)


@script("subtle spell")
class SubtleSpell(Metamagic):
    """Counterspell and silence look for its name in `using`, where it stays only if paid for."""

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        return self.lacks(scene, me) if use.is_spell and self.name in use.using else ""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if not self.pays(scene, me, use, self.price):
            use.using = tuple(word for word in use.using if word != self.name)


@script("careful spell")
class CarefulSpell(Metamagic):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if not use.action.area or not self.pays(scene, me, use, self.price):
            use.using = tuple(word for word in use.using if word != self.name)

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        spared = is_caught_friend(scene, me, test, max(1, me.sheet.modifier(Ability.CHA)))
        if spared and test.against and self.name in test.against.using:
            test.forced = True
            test.notes.append(self.title)


@script("empowered spell")
class EmpoweredSpell(Metamagic):
    """Of one roll, it rerolls each die that is below average or, of too many, the lowest."""

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        most = max(1, me.sheet.modifier(Ability.CHA))

        def rerolled(die: re.Match[str]) -> str:
            few = int(die["count"] or 1) <= most
            return die[0] + (f"ro<{int(die['sides']) // 2 + 1}" if few else f"rol{most}")

        changed = with_dice(use.action, rerolled, first_only=True)
        if changed != use.action and self.pays(scene, me, use, self.price):
            use.action = changed


@script("extended spell")
class ExtendedSpell(Metamagic):
    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        rounds = use.action.rounds or 0
        if ROUNDS_PER_MINUTE <= rounds < ROUNDS_PER_DAY and self.pays(scene, me, use, self.price):
            longer = min(2 * rounds, ROUNDS_PER_DAY)

            def extended(effect: Effect) -> Effect:
                return replace(effect, lasts=longer) if effect.lasts == rounds else effect

            made = (
                replace(p, effects=tuple(map(extended, p.effects))) for p in use.action.payloads
            )
            use.action = replace(use.action, rounds=longer, payloads=tuple(made))


@script("concentrate")
class Concentrating(Feature):
    """What its action gives is held for a minute, as a spell is."""

    def perform(self, scene: Scene, use: Use) -> None:
        end_concentration(scene, use.actor)
        use.casting = scene.new_id()
        held = Casting(use.casting, use.title, use.actor, 0, rounds=ROUNDS_PER_MINUTE)
        scene.put_casting(replace(held, concentration=True, is_spell=False))
        deliver(scene, use)
