"""W8: whom an attack waits for, so that a friend's set-up is not wasted on it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from rules.grid import Space, distance, flanks
from rules.mechanics import areas, geometry
from rules.mechanics.catalogue import end_with_an_attack, has, hooked, meaning
from rules.mechanics.effects import is_due, is_owed
from rules.mechanics.records import Use
from rules.mechanics.senses import perceives
from rules.mechanics.status import feet_left, is_able, qualifies, speed
from rules.model import Action, Aim, Cost, Creature, Deed, Heading, Intent, Rule, evolve
from rules.refusals import Refusal
from rules.rounds import durations
from rules.rounds.resolution import expiring
from rules.rounds.resolution.movement import routing
from rules.rounds.resolution.prospects import Prospect, inflicted
from rules.rounds.resolution.wave import Wave, next_deed

_A_STEP_OFF = 10  # feet
_BY_DISTANCE = {"prone": True, "shadowed": False}  # whether it is to close attacks that it exposes


class _Offer(NamedTuple):
    """What a friend could put on a creature."""

    friend: Creature
    names: frozenset[str]


class SetUps:
    """Who waits for whom, at one moment of a wave."""

    def __init__(self, wave: Wave, ready: Mapping[int, list[Prospect]], racers: set[int]) -> None:
        """`racers` may win a contest, and then make their whole move before the next moment."""
        self.wave, self.scene, self.ready, self.racers = wave, wave.scene, ready, racers
        self._arrivals: dict[tuple[str, int], list[tuple[Creature, Space | None]]] = {}

    def awaited(self, key: int) -> set[int]:
        """Those who should go before this creature, which is ready."""
        me, prospects = self.scene[key], self.ready[key]
        if prospects[0].use.reaction:
            return set()
        eager = self.wave.intents[key].order.at_once
        found: set[int] = set()
        for use, _, victims in prospects:
            for victim in dict.fromkeys(victims):
                target = self.scene[victim]
                if target.id in self.wave.bearers:
                    found.update(self._turns_owed(me, target))
                if use.action.attack_bonus is None:
                    found.update(() if eager else self._archers(me, use, target))
                elif not eager:
                    for friend in (*self._openers(me, target), *self._flankers(me, use, target)):
                        if perceives(self.scene, me, friend):
                            found.add(friend.id)
                    found.update(self._archers(me, use, target) if use.action.mastery else ())
        found.discard(key)
        at_hand = not found or (found.issubset(self.ready) and not self.racers)
        return found if at_hand or not self._is_pressed(me, found) else set()

    def _turns_owed(self, me: Creature, target: Creature) -> Iterator[int]:
        """One who has had a turn under an effect on its target waits for that to end."""
        for effect in target.effects:
            served = is_due(self.scene, effect) and not is_owed(effect, me.id)
            if served and durations.concerns(me, target, effect):
                yield from expiring.awaited(self.wave, target, effect)

    def _openers(self, me: Creature, target: Creature) -> Iterator[Creature]:
        """Friends who could lay the target open, or strengthen the attacker."""
        for friend, names in self._offers.get(target.id, ()):
            close = geometry.distance(self.scene, me, target) <= geometry.ENGAGED
            if friend.side == me.side and any(_opens(name, target, close) for name in names):
                yield friend
        for friend, names in self._offers.get(me.id, ()):
            if friend.side == me.side and not end_with_an_attack(me, names):
                yield friend

    def _archers(self, me: Creature, use: Use, target: Creature) -> Iterator[int]:
        """A shove or a Topple lets friends shoot first: the prone are harder to hit from afar."""
        if "prone" not in inflicted(self.scene, use):
            return
        for key, prospects in self.ready.items():
            friend = self.scene[key]
            shoots = any(
                use.action.attack_bonus is not None and target.id in victims
                for use, _, victims in prospects
            )
            far = shoots and geometry.distance(self.scene, friend, target) > geometry.ENGAGED
            if far and friend.side == me.side and perceives(self.scene, me, friend):
                yield key

    def _flankers(self, me: Creature, use: Use, target: Creature) -> Iterator[Creature]:
        """Friends who are about to give flanking, Sneak Attack or Pack Tactics."""
        scene, features = self.scene, hooked(me, "needs_an_ally")
        lonely = (
            features
            and any(feature.needs_an_ally(me, use) for feature in features)
            and all(other.id == me.id for other in geometry.threats(scene, target))
        )
        here, there = me.space, target.space
        beside = here and there and scene.rules.on(Rule.FLANKING) and distance(here, there) <= 5
        if lonely and there:
            yield from self._dashing_up(me.side, target)
        if not (lonely or beside) or not (arrivals := self._arriving(me.side, target)):
            return
        unflanked = beside and not geometry.flanker(scene, me, target)
        for friend, end in arrivals:
            if lonely or (unflanked and here and there and end and flanks(here, there, end)):
                yield friend

    def _dashing_up(self, side: str, target: Creature) -> Iterator[Creature]:
        """Those of a side who will Dash to it if they must, and can get there."""
        for friend, intent in self._active:
            if intent.order.otherwise != "Dash" or friend.side != side or friend.id in self.ready:
                continue
            deed = next_deed(intent)
            if deed and target.id in deed.targets and not friend.turn.action:
                gap = geometry.distance(self.scene, friend, target) - geometry.ENGAGED
                if feet_left(friend) < gap <= feet_left(friend) + speed(friend):
                    yield friend

    def _arriving(self, side: str, target: Creature) -> list[tuple[Creature, Space | None]]:
        """Those of a side who are on their way to stand next to it, and where they will stop."""
        if (side, target.id) not in self._arrivals:
            self._arrivals[side, target.id] = [
                (friend, end)
                for friend, end, bound_for in self._movers
                if friend.side == side
                and (target.id in bound_for or not bound_for)
                and geometry.distance(self.scene, friend, target) > geometry.ENGAGED
                and self._gets_within(friend, end, bound_for, target, geometry.ENGAGED)
            ]
        return self._arrivals[side, target.id]

    @cached_property
    def _movers(self) -> list[tuple[Creature, Space | None, tuple[int, ...]]]:
        """Those who will move before they can act, with where they will stop and whom they seek."""
        return [
            (creature, *self._journey(creature, intent))
            for creature, intent in self._active
            if creature.id not in self.ready and not intent.waited and feet_left(creature)
        ]

    @cached_property
    def _active(self) -> list[tuple[Creature, Intent]]:
        return [(c, i) for c, i in self.wave if is_able(c) and not self.wave.is_held(i)]

    def _journey(self, mover: Creature, intent: Intent) -> tuple[Space | None, tuple[int, ...]]:
        if intent.route and intent.quarry and mover.space:  # as planned at its last step
            return Space(*intent.route[-1][:2], mover.space.side), (intent.quarry,)
        way = routing.bearing(self.wave, mover, intent)
        if way is None or way.move.heading is not Heading.TOWARD:
            return (way and routing.destination(self.wave, mover)), ()
        end = routing.destination(self.wave, mover)
        quarry = self.wave.intents[mover.id].quarry
        return end, (quarry,) if end and quarry else way.move.targets

    def _gets_within(
        self, mover: Creature, end: Space | None, seeks: Iterable[int], target: Creature, feet: int
    ) -> bool:
        if mover.space is None or target.space is None:
            return target.id in seeks
        if end is None or distance(end, target.space) <= feet:
            return end is not None
        met = routing.destination(self.wave, target) if target.id in seeks else None
        return met is not None and distance(mover.space, met) - feet <= feet_left(mover)

    @cached_property
    def _offers(self) -> dict[int, list[_Offer]]:
        """By the creature that they could land on."""
        offers: dict[int, list[_Offer]] = {}
        for friend, intent in self._active:
            for deed in intent.deeds:
                use = self._planned(friend, intent, deed)
                if use is None or not (names := frozenset(inflicted(self.scene, use))):
                    continue
                for key in self._reached(friend, intent, use):
                    victim = self.scene[key]
                    welcome = victim.side != friend.side or use.action.aim is Aim.ALLY
                    if welcome and qualifies(victim, use.action.only, friend.id):
                        offers.setdefault(key, []).append(_Offer(friend, names))
        return offers

    def _planned(self, creature: Creature, intent: Intent, deed: Deed) -> Use | None:
        if deed.cost is Cost.LEGENDARY:
            return None
        try:
            action = self.wave.action(creature, deed)
        except Refusal:
            return None
        if not _carries_anything(creature, action):
            return None
        targets = tuple(key for key in deed.targets if key in self.scene.creatures)
        return Use(
            creature.id, action, targets, deed.square, intent.order.using, part_of=deed.part_of
        )

    def _reached(self, friend: Creature, intent: Intent, use: Use) -> Iterable[int]:
        """Those on whom a deed will fall in this wave, now or after its user's move."""
        for prospect in self.ready.get(friend.id, ()):
            if prospect.use.action.name == use.action.name:
                return prospect.victims
        end, seeks = self._journey(friend, intent)
        moved = evolve(friend, space=end or friend.space)
        if use.square is not None:
            squares = areas.footprint(self.scene, use)[1]
            return [creature.id for creature in areas.caught(self.scene, use, squares)]
        return [
            key
            for key in use.targets
            if geometry.can_reach(self.scene, moved, use.action, self.scene[key])
            or self._gets_within(friend, end, seeks, self.scene[key], geometry.farthest(use.action))
        ]

    def _is_pressed(self, me: Creature, awaited: set[int]) -> bool:
        """Whether an enemy is about to close with it, and so spoil its shot or its retreat."""
        scene, intent = self.scene, self.wave.intents[me.id]
        deed = next_deed(intent)
        if deed is None or not self.wave.action(me, deed).range:
            return False
        steps_first = not awaited.issubset(self.ready)
        soon = me.space is None or intent.move is not None
        return any(
            other.side != me.side
            and (me.id in bound_for or (end and me.space and distance(end, me.space) <= 5))
            and (feet := geometry.distance(scene, me, other)) > geometry.ENGAGED
            and (other.id in self.racers or (steps_first and (soon or feet <= _A_STEP_OFF)))
            and perceives(scene, me, other)
            for other, end, bound_for in self._movers
        )


def _carries_anything(creature: Creature, action: Action) -> bool:
    """A quick way to pass over plain attacks."""
    for payload in action.payloads:
        if payload.effects or payload.script:
            return True
    return bool(action.script or hooked(creature, "inflicts"))


def _opens(name: str, target: Creature, close: bool) -> bool:
    """Whether an effect would give an attack on the target advantage, or a critical hit."""
    if has(target, name) or name in target.sheet.condition_immunities:
        return False
    means = meaning(target, name)
    if means.exposes and "helpless" not in means.names:  # advantage does not add up
        others = (meaning(target, e.name) for e in target.effects if e.name not in _BY_DISTANCE)
        return _BY_DISTANCE.get(name, close) == close and not any(other.exposes for other in others)
    return means.exposes
