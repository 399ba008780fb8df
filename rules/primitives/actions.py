"""The counters, actions and choices that an entry gives its bearer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.characters.spell_points import slot_worth
from rules.content import amounts
from rules.content.activities import action_of, save_dc
from rules.mechanics import ordinary_actions, repertoire
from rules.mechanics.castings import as_chosen, chosen, release, saves_again
from rules.mechanics.hooks import Feature
from rules.mechanics.opportunity import usual_damage
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import (
    Action,
    Aim,
    Cost,
    Creature,
    Damage,
    HouseRules,
    Kind,
    Recharge,
    Resource,
    Sheet,
    Source,
    Summons,
)
from rules.packs import Passive
from rules.packs.benefits import Weapons
from rules.packs.entries import Called, Move
from rules.packs.values import ABILITIES, rounds_in
from rules.primitives.modifiers import Hooks
from rules.primitives.occasions import Occasion, allowing
from rules.primitives.prices import price_of
from rules.primitives.restoring import RESTORE
from rules.primitives.teleporting import TELEPORT
from rules.refusals import Refusal


class Granting:
    def __init__(self, feature: Feature, entry: Passive) -> None:
        self.feature, self.entry = feature, entry
        self._uses = [(uses, allowing(feature.name, uses)) for uses in entry.uses]
        self._conditional = any(uses.clauses for uses in entry.uses)
        self._counted: tuple[Sheet | None, tuple[Resource, ...]] = None, ()
        self._moves = [(move, allowing(feature.name, move)) for move in entry.actions]

    def hooks(self) -> Hooks:
        entry = self.entry
        for hook, handler, wanted in (
            ("resources", self.resources, entry.own_pool),
            ("actions", self.actions, entry.actions),
            ("perform", self.shake_off, any(move.ends for move in entry.actions)),
            ("vet", self.vet_refill, any(move.refills for move in entry.actions)),
            ("perform", self.refill, any(move.refills for move in entry.actions)),
            ("options", self.options, entry.option),
            ("goes_with", self.goes_with, entry.option and not self._has_own("goes_with")),
            ("forbids", self.forbids, entry.option and entry.triggers),
        ):
            if wanted:
                yield hook, handler
        for move in entry.actions:
            if move.choices:
                yield from Choosing(self._title(move), move.choices).hooks()

    def _has_own(self, hook: str) -> bool:
        return getattr(type(self.feature), hook) is not getattr(Feature, hook)

    def resources(self, me: Creature, rules: HouseRules) -> Iterable[Resource]:
        """Asked at every price, so what hangs on the sheet alone is kept for the latest sheet."""
        if self._conditional or me.effect(self.feature.name):
            return self._counters(me, rules)
        sheet, counters = self._counted
        if sheet is not me.sheet:
            counters = tuple(self._counters(me, rules))
            self._counted = me.sheet, counters
        return counters

    def _counters(self, me: Creature, rules: HouseRules) -> Iterator[Resource]:
        for uses, allows in self._uses:
            now = Occasion(me, rules=rules)
            if allows(now) and (most := now.number(uses.count)) > 0:
                name, dice = uses.name or self.entry.name, str(uses.regains or "")
                yield Resource(name, most, uses.recharge, uses.roll, dice)
        if self.entry.own_pool and not self._uses:  # it is consumed
            yield Resource(self.entry.own_pool, 1, Recharge.NEVER)

    def actions(self, me: Creature, rules: HouseRules) -> Iterator[Action]:
        for move, allows in self._moves:
            if allows(now := Occasion(me, rules=rules)):
                pool, price = next(iter(price_of(self.entry, move, now).items()), ("", 1))
                if move.slot:
                    pool, price = slot_worth(move.slot, rules)
                for action in self._forms(move, now):
                    tags = action.tags | {*move.tags}
                    paid = replace(action, cost=Cost(move.cost), uses=pool, price=price, tags=tags)
                    yield replace(paid, item=self.entry.key) if self.entry.kind == "item" else paid

    def _forms(self, move: Move, now: Occasion) -> Iterable[Action]:
        if move.weapon is not None:
            return _with_weapons(move, move.weapon, now)
        if move.routine:
            armed = {each.name for each in now.me.sheet.actions if each.is_strike}.issuperset(
                move.routine
            )
            return [Action(self._title(move), Source.FEATURE, routines=(move.routine,))] * armed
        return [replace(self._action(move, now), name=self._title(move))]

    def _title(self, move: Move) -> str:
        return move.name or move.like or self.entry.name

    def _action(self, move: Move, now: Occasion) -> Action:
        if move.like:
            return ordinary_actions.BY_NAME[move.like]
        if move.ends:
            return Action("", Source.BASIC, aim=Aim.SELF, script=self.feature.name)
        if move.refills:
            return Action("", Source.FEATURE, aim=Aim.SELF, script=self.feature.name)
        if move.restores:
            return Action("", Source.FEATURE, aim=Aim.SELF, level=move.restores, script=RESTORE)
        script = move.script or TELEPORT * move.teleports
        action = action_of("", move, now.basis, played=bool(script))
        if move.calls:
            return _calling(action, move.calls)
        if move.script and self.entry.kind == "condition":  # its script tells of it
            action = replace(action, source=Source.BASIC)
        return replace(action, script=script, text=action.text or self.entry.text)

    def shake_off(self, scene: Scene, use: Use) -> None:
        me, name = scene[use.actor], self.feature.name
        move = next((m for m, _ in self._moves if self._title(m) == use.action.name), None)
        if move is None or not move.ends:
            return
        now = Occasion(me, scene, effect=me.effect(name))
        dc = save_dc(move, now.basis) if move.dc or now.casting is None else None
        if not move.save or saves_again(scene, me, name, ABILITIES[move.save], dc=dc):
            release(scene, me, name)

    def _refilled(self, use: Use) -> Iterator[str]:
        return (
            m.refills for m, _ in self._moves if m.refills and self._title(m) == use.action.name
        )

    def vet_refill(self, scene: Scene, use: Use) -> None:
        for pool in self._refilled(use):
            if not scene[use.actor].spent.get(pool):
                raise Refusal(f"{scene[use.actor].name} has spent no use of {pool}.")

    def refill(self, scene: Scene, use: Use) -> None:
        for pool in dict.fromkeys(self._refilled(use)):
            repertoire.spend(scene, use.actor, {pool: -1})
            scene.tell(Kind.NOTE, f"{scene[use.actor].name} regains {pool}: 1.", use.actor)

    def options(self, me: Creature) -> Iterable[str]:
        return (self.entry.name,)

    def goes_with(self, action: Action) -> bool:
        parts = (*self.entry.triggers, *self.entry.modifiers)
        if parts and all(part.when and all(c.spell for c in part.when) for part in parts):
            return action.source is Source.SPELL
        weapons = all(
            part.when and all(clause.weapon or clause.ranged_weapon for clause in part.when)
            for part in parts
        )
        return not weapons or action.source is Source.WEAPON or bool(action.routines)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        # Only as it is declared: once the round is under way, the action goes on without it.
        if me.turn.declared or self.entry.name.lower() not in use.using:
            return ""
        bill = price_of(self.entry, self.entry.triggers[0], Occasion(me, scene))
        lacking = [pool for pool, n in bill.items() if repertoire.left(scene, me, pool) < n]
        called = scene.rules.policies.counter_title(lacking[0]).lower() if lacking else ""
        return called and f"it has too few {called} left for {self.entry.name}"


def _calling(action: Action, called: Called) -> Action:
    count = str(called.count)
    kinds = (
        Summons(kind, count, most=called.most, bound=False, at_random=True)
        for kind in called.creatures
    )
    return replace(
        action,
        aim=Aim.SQUARE if action.range else Aim.SELF,
        targets=1,
        summons=tuple(kinds),
        script="summon",
        rounds=rounds_in(called.lasts),
        concentration=called.concentration,
    )


def _with_weapons(move: Move, which: Weapons, now: Occasion) -> Iterator[Action]:
    strikes = (action for action in now.me.sheet.actions if action.is_strike)
    weapons = [each for each in strikes if which.cover(each.name, each.reach > 0, each.tags)]
    for weapon in sorted(weapons, key=usual_damage, reverse=True)[:1] if move.name else weapons:
        action = replace(weapon, name=move.name or weapon.name)
        if move.damage and weapon.payloads and (own := weapon.payloads[0].damage):
            new = amounts.damage(move.damage, now.basis)[0]
            dealt = Damage(_with_dice(own[0].dice, new.dice), new.type or own[0].type)
            payloads = (replace(weapon.payloads[0], damage=(dealt,)),)
            action = replace(action, payloads=payloads)
        yield replace(action, range=0, long_range=0) if move.range == "touch" else action


def _with_dice(damage: str, dice: str) -> str:
    """It keeps its bonus. Flat damage is a fist's, which is 1 and the bonus."""
    if damage.isdigit():
        return f"{dice}{int(damage) - 1:+}".removesuffix("+0")
    return re.sub(r"\d*d\d+", dice, damage, count=1)


class Choosing:
    """The words for `using` that one spell or action takes."""

    def __init__(self, action: str, choices: tuple[str, ...]) -> None:
        self.action, self.choices = action, choices

    def hooks(self) -> Hooks:
        yield "goes_with", lambda action: action.name == self.action
        if self.choices:
            yield "options", lambda me: self.choices
            yield "adapt", self.adapt

    def adapt(self, scene: Scene, me: Creature, use: Use) -> None:
        if use.action.name == self.action:
            use.action = as_chosen(use.action, chosen(use))
