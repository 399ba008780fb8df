"""Whether a trigger is wanted and can be paid for, and paying for it."""

from collections.abc import Mapping

from rules.mechanics import repertoire
from rules.mechanics.catalogue import hooked
from rules.mechanics.effects import remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import can_cast
from rules.mechanics.reactions import reacts, standing_choice, wants
from rules.mechanics.scene import Scene
from rules.mechanics.stakes import Stakes
from rules.mechanics.status import can_react, is_able
from rules.model import Choice, Cost, Creature, Effect, Kind
from rules.packs import Entry, Passive
from rules.packs.triggers import Paid, Trigger
from rules.primitives.modifiers import is_asked_for
from rules.primitives.occasions import Occasion


def price_of(entry: Entry, paid: Paid, now: Occasion) -> dict[str, int]:
    """By counter. It is free while its entry's own uses come to none, as a rage does at 20."""
    pool = paid.pool or entry.own_pool
    price = now.number(paid.price) if paid.price else 1
    if not paid.pool and isinstance(entry, Passive) and entry.uses:
        price *= any(now.number(uses.count) > 0 for uses in entry.uses)
    return {pool: price} if pool and price > 0 else {}


def earmarked(me: Creature, pool: str, other: Creature | None) -> tuple[list[Effect], int]:
    """Of a counter's earmarked uses, those that work on the other, and how many do not."""
    marks = [mark for feature in hooked(me, "earmarks") for mark in feature.earmarks(me, pool)]
    good = [mark for mark in marks if other and other.id in mark.subjects]
    return good, len(marks) - len(good)


def can_pay(scene: Scene, me: Creature, bill: Mapping[str, int], other: Creature | None) -> bool:
    return all(
        repertoire.left(scene, me, pool) - earmarked(me, pool, other)[1] >= price
        for pool, price in bill.items()
    )


def pay(scene: Scene, me: Creature, bill: Mapping[str, int], other: Creature | None) -> None:
    """What is earmarked goes first. It is spent as its effect ends."""
    for pool, price in bill.items():
        marks = earmarked(scene[me.id], pool, other)[0][:price]
        remove_effects(scene, me.id, marks.__contains__)
        if price > len(marks):
            repertoire.spend(scene, me.id, {pool: price - len(marks)})


def is_named(scene: Scene, feature: Feature, now: Occasion) -> bool:
    """An order that names an option uses it once in the round. Then the standing choice rules."""
    return is_asked_for(feature, now) and scene.first_time(now.me.id, f"using {feature.name}")


class Price:
    def __init__(self, feature: Feature, entry: Entry, trigger: Trigger) -> None:
        self.feature, self.entry, self.trigger = feature, entry, trigger
        self.option = isinstance(entry, Passive) and entry.option
        self.reaction = Cost(trigger.cost) is Cost.REACTION or trigger.casts
        self.is_free = _is_free(entry, trigger)
        # Beside a trigger that costs something, the choice is about that one.
        self.is_a_choice = not self.is_free or all(_is_free(entry, t) for t in entry.triggers)

    def could_be_paid(self, scene: Scene, now: Occasion) -> bool:
        """Whether the order or a standing choice could call for it, and it can be afforded."""
        me, name = scene[now.me.id], self.feature.name
        unasked = self.feature.standing and standing_choice(me, name, scene.rules) != Choice.NEVER
        if self.option and not (unasked or is_asked_for(self.feature, now)):
            return False
        if self.trigger.once and self._once(now) in me.turn.once:
            return False
        if self.reaction and not can_react(me):
            return False
        if Cost(self.trigger.cost) is Cost.BONUS and not has_bonus_action(me):
            return False
        return can_pay(scene, me, self._bill(now), now.other)

    def paid(self, scene: Scene, now: Occasion, occasion: str, stakes: Stakes, at: int) -> bool:
        """Ask if its bearer wants to be asked, and pay. A spell is to be cast `at` a creature."""
        me, feature, trigger = scene[now.me.id], self.feature, self.trigger
        bill = self._bill(now)
        if not self.could_be_paid(scene, now):
            short = self.option and not can_pay(scene, me, bill, now.other)
            if short and is_named(scene, feature, now):
                text = f"{me.name} has nothing left to pay for {feature.title}."
                scene.tell(Kind.NOTE, text, me.id)
            return False
        if trigger.casts and not can_cast(scene, me.id, feature.spell_name, at):
            return False
        shown = (
            repertoire.spell(me, feature.spell_name, None, scene.rules)[2]
            if trigger.casts
            else bill
        )
        takes = "the bonus action" * (Cost(trigger.cost) is Cost.BONUS)
        stakes = Stakes(stakes.blow, shown, takes, stakes.facts, stakes.rank)
        question = f"{occasion}. {'Cast' if trigger.casts else 'Use'} {feature.title}?"
        if not self._is_wanted(scene, now, question, stakes):
            return False
        if trigger.once:
            scene.first_time(me.id, self._once(now))
        if Cost(trigger.cost) is Cost.BONUS:
            scene.change_turn(me.id, bonus=True)
        pay(scene, me, bill, now.other)
        return True

    def refund(self, scene: Scene, now: Occasion) -> None:
        repertoire.spend(scene, now.me.id, {pool: -n for pool, n in self._bill(now).items()})

    def _is_wanted(self, scene: Scene, now: Occasion, question: str, stakes: Stakes) -> bool:
        me, feature = scene[now.me.id], self.feature
        asked = self.option and is_asked_for(feature, now)
        if asked and (is_named(scene, feature, now) or self.trigger.each_time):
            if self.reaction:
                scene.change_turn(me.id, reaction=True)
                title = feature.title.removesuffix(" Reaction")
                scene.tell(Kind.REACTION, f"{me.name} reacts with {title}.", me.id)
            return True
        if feature.standing is None or not self.is_a_choice:
            return not self.option
        return (reacts if self.reaction else wants)(scene, me, feature.name, question, stakes)

    def _bill(self, now: Occasion) -> dict[str, int]:
        if not self.trigger.regains:
            return price_of(self.entry, self.trigger, now)
        own, price = self.entry.own_pool, self.trigger.price
        return {own: now.number(price)} if own and price else {}

    def _once(self, now: Occasion) -> str:
        """W7: once a round, and once more on a reaction."""
        return f"{self.trigger.group or self.feature.name} {bool(now.use and now.use.reaction)}"


def _is_free(entry: Entry, trigger: Trigger) -> bool:
    priced = (trigger.pool or entry.own_pool) and (trigger.price or not trigger.regains)
    return Cost(trigger.cost) is Cost.FREE and not (trigger.casts or priced)


def has_bonus_action(me: Creature) -> bool:
    deeds = me.turn.order.deeds if me.turn.order else ()
    return is_able(me) and not me.turn.bonus and all(deed.cost is not Cost.BONUS for deed in deeds)
