"""The counters, actions and choices that an entry gives its bearer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.content.activities import action_of, save_dc
from rules.mechanics import ordinary_actions, repertoire
from rules.mechanics.castings import as_chosen, chosen, release, saves_again
from rules.mechanics.hooks import Feature
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import Action, Aim, Cost, Creature, HouseRules, Kind, Resource, Source
from rules.packs import Passive
from rules.packs.entries import Move
from rules.packs.values import ABILITIES
from rules.primitives.modifiers import Hooks
from rules.primitives.occasions import Occasion, allowing
from rules.primitives.prices import price_of


class Granting:
    def __init__(self, feature: Feature, entry: Passive) -> None:
        self.feature, self.entry = feature, entry
        self._uses = [(uses, allowing(feature.name, uses)) for uses in entry.uses]
        self._moves = [(move, allowing(feature.name, move)) for move in entry.actions]

    def hooks(self) -> Hooks:
        entry = self.entry
        for hook, handler, wanted in (
            ("resources", self.resources, entry.uses),
            ("actions", self.actions, entry.actions),
            ("perform", self.shake_off, any(move.ends for move in entry.actions)),
            ("joins_fight", self.tell_gm, entry.note and entry.kind != "condition"),
            ("options", self.options, entry.option),
            ("goes_with", self.goes_with, entry.option),
            ("forbids", self.forbids, entry.option and entry.triggers),
        ):
            if wanted:
                yield hook, handler
        for move in entry.actions:
            if move.choices:
                yield from Choosing(self._title(move), move.choices).hooks()

    def resources(self, me: Creature, rules: HouseRules) -> Iterator[Resource]:
        for uses, allows in self._uses:
            now = Occasion(me, rules=rules)
            if allows(now) and (most := now.number(uses.count)) > 0:
                yield Resource(uses.name or self.entry.name, most, uses.recharge, uses.roll)

    def actions(self, me: Creature, rules: HouseRules) -> Iterator[Action]:
        for move, allows in self._moves:
            if allows(now := Occasion(me, rules=rules)):
                pool, price = next(iter(price_of(self.entry, move, now).items()), ("", 1))
                named = replace(self._action(move, now), name=self._title(move))
                yield replace(named, cost=Cost(move.cost), uses=pool, price=price)

    def _title(self, move: Move) -> str:
        return move.name or move.like or self.entry.name

    def _action(self, move: Move, now: Occasion) -> Action:
        if move.like:
            return ordinary_actions.BY_NAME[move.like]
        if move.ends:
            return Action("", Source.BASIC, aim=Aim.SELF, script=self.feature.name)
        action = action_of("", move, now.basis, played=bool(move.script))
        if move.script and self.entry.kind == "condition":  # its script tells of it
            action = replace(action, source=Source.BASIC)
        return replace(action, script=move.script or "", text=action.text or self.entry.text)

    def shake_off(self, scene: Scene, use: Use) -> None:
        me, name = scene[use.actor], self.feature.name
        move = next((m for m, _ in self._moves if self._title(m) == use.action.name), None)
        if move is None or not move.ends:
            return
        now = Occasion(me, scene, effect=me.effect(name))
        dc = save_dc(move, now.basis) if move.dc or now.casting is None else None
        if not move.save or saves_again(scene, me, name, ABILITIES[move.save], dc=dc):
            release(scene, me, name)

    def tell_gm(self, scene: Scene, me: Creature) -> None:
        if me.character is not None:  # of monsters, it is told once for all that are added
            text = f"Left to you, {me.name}'s {self.entry.name}: {self.entry.note}"
            scene.whisper(Kind.NOTE, text)

    def options(self, me: Creature) -> Iterable[str]:
        return (self.entry.name,)

    def goes_with(self, action: Action) -> bool:
        weapons = all(
            part.when and all(clause.weapon for clause in part.when)
            for part in (*self.entry.triggers, *self.entry.modifiers)
        )
        return not weapons or action.source is Source.WEAPON or bool(action.routines)

    def forbids(self, scene: Scene, me: Creature, use: Use) -> str:
        # Only as it is declared: once the round is under way, the action goes on without it.
        if me.turn.declared or self.entry.name.lower() not in use.using:
            return ""
        bill = price_of(self.entry, self.entry.triggers[0], Occasion(me, scene))
        lacking = [pool for pool, n in bill.items() if repertoire.left(scene, me, pool) < n]
        return f"it has too few {lacking[0].lower()} left for {self.entry.name}" if lacking else ""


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
