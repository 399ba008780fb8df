"""Where one creature stands among its enemies, and which of them it would go for."""

from functools import cached_property
from itertools import islice

from rules.grid import Crowd, Reach, Route
from rules.mechanics import flight, geometry, heights, performing, senses
from rules.mechanics.catalogue import entry, hooked
from rules.mechanics.records import Use
from rules.mechanics.status import feet_left, speed
from rules.model import Action, Creature, Source
from rules.refusals import Refusal
from rules.rounds.orders.autopilot.kits import Kit
from rules.rounds.orders.autopilot.outlook import Outlook

_DETOUR = 10  # the feet that it will go out of its way, for each friend already sent at a target
_MOST_WEIGHED = 8
_ANY_DISTANCE = 100_000


class Position:
    def __init__(self, outlook: Outlook, me: Creature, kit: Kit, enemies: list[Creature]) -> None:
        self.outlook, self.scene, self.me, self.kit = outlook, outlook.scene, me, kit
        if me.effects and hooked(me, "forbids"):  # charmed by some, or swallowed by one
            blow = Action("", Source.WEAPON)
            enemies = [enemy for enemy in enemies if self.allows(blow, (enemy,))]
        if self.scene.walls:
            enemies = [enemy for enemy in enemies if self._can_get_at(enemy)]
        self.feet = {enemy.id: geometry.distance(self.scene, me, enemy) for enemy in enemies}
        self.enemies = sorted(enemies, key=lambda enemy: self.feet[enemy.id])  # nearest first
        self.pressed = bool(enemies) and self.feet[self.enemies[0].id] <= geometry.ENGAGED
        self._fear = me.effect("frightened") if me.effects else None
        self.stride = feet_left(me)
        if me.effects and me.effect("prone"):
            self.stride = max(0, self.stride - speed(me) // 2)
        self.charge = self.stride + speed(me) if kit.sprints else self.stride

    def _can_get_at(self, enemy: Creature) -> bool:
        """Whether a spell's wall leaves it a shot, or a way round."""
        if not geometry.is_walled_off(self.scene, self.me, enemy):
            return True
        there = self.me.space and enemy.space
        return bool(there and self.route(Reach(there, geometry.ENGAGED)).arrives)

    def gap(self, enemy: Creature, reach: int) -> int:
        """The feet that it must cover to strike."""
        if self.me.space is None:
            return 0 if enemy.id in self.me.engaged and heights.rise(self.me, enemy) <= reach else 1
        feet = self.feet[enemy.id] - reach
        return feet if feet > 0 else 0

    def is_beyond(self, enemy: Creature, reach: int) -> bool:
        return self.scene.layered and flight.is_beyond(self.scene, self.me, enemy, reach)

    def dreads(self, enemy: Creature) -> bool:
        return self._fear is not None and self._fear.source == enemy.id

    @cached_property
    def quarry(self) -> Creature:
        """Whom to meet in melee: the weakest in reach, or else one who is near and not mobbed."""
        outlook, reach = self.outlook, self.kit.reach
        low = (
            [e for e in self.enemies if not self.is_beyond(e, reach)] if self.scene.layered else []
        )
        nearest = (low or self.enemies)[:_MOST_WEIGHED]
        if len(nearest) == 1:
            return nearest[0]
        if close := [enemy for enemy in nearest if not self.gap(enemy, reach)]:
            return min(close, key=lambda enemy: (outlook.is_doomed(enemy), enemy.hp))

        def trouble(enemy: Creature) -> tuple[bool, bool, float]:
            crowd = outlook.chargers.get(enemy.id, 0) + len(enemy.engaged)
            feet = self.feet[enemy.id] + _DETOUR * crowd / enemy.sheet.size.squares
            return self.dreads(enemy), self.gap(enemy, reach) > self.stride + speed(enemy), feet

        return min(nearest, key=trouble)

    @cached_property
    def can_charge(self) -> bool:
        """Whether it could be in melee in this round, if its quarry came to meet it."""
        gap = self.gap(self.quarry, self.kit.reach)
        return not gap or (
            self.stride > 0
            and not self.is_beyond(self.quarry, self.kit.reach)
            and not self.cut_off
            and not self.dreads(self.quarry)
            and gap <= self.charge + speed(self.quarry)
        )

    @cached_property
    def cut_off(self) -> bool:
        """Whether no way leads to its quarry. It looks only once it has tried to get there."""
        me, there = self.me, self.quarry.space
        tried = me.last_draft is not None and self.gap(self.quarry, self.kit.reach) > 0
        if not tried or there is None or me.space is None:
            return False
        return not self.route(Reach(there, self.kit.reach)).arrives

    @cached_property
    def is_outranged(self) -> bool:
        """A monster that has been hurt, and that neither height nor the ground lets strike back."""
        me, reach = self.me, self.kit.reach
        if me.owner is not None or me.hp >= me.sheet.max_hp or self.pressed or me.space is None:
            return False
        if not self.enemies or not (self.is_beyond(self.quarry, reach) or self.cut_off):
            return False
        alone = Crowd(self.scene.crowd_for(me).grid)  # since a crowd may yet make way
        alone.put(me.id, me.space, 0)
        return not any(
            alone.route(me.id, Reach(enemy.space, reach), budget=_ANY_DISTANCE).arrives
            for enemy in self.enemies[:_MOST_WEIGHED]
            if enemy.space and not self.is_beyond(enemy, reach)
        )

    def route(self, goal: Reach, feet: int = _ANY_DISTANCE) -> Route:
        me, alternate = self.me, self.scene.rules.alternating_diagonals
        crowd, flies = self.scene.crowd_for(me), flight.can_fly(self.scene, me)
        return crowd.route(me.id, goal, budget=feet, flying=flies, alternate=alternate)

    @cached_property
    def marks(self) -> list[Creature]:
        """Those whom it has a line to, in the order in which it would shoot at them.

        Characters finish off the weakest. Monsters share out the nearest.
        """
        outlook, scene, me = self.outlook, self.scene, self.me
        lined = (
            enemy
            for enemy in self.enemies
            if geometry.has_line(scene, me, enemy) and not geometry.is_walled_off(scene, me, enemy)
        )
        nearest = islice(lined, _MOST_WEIGHED)
        if me.owner is None:
            return sorted(nearest, key=lambda enemy: outlook.shooters.get(enemy.id, 0))
        return sorted(nearest, key=lambda enemy: (outlook.is_doomed(enemy), enemy.hp))

    def allows(
        self,
        action: Action,
        targets: tuple[Creature, ...] = (),
        me: Creature | None = None,
        using: tuple[str, ...] = (),
    ) -> bool:
        """Whether nothing forbids it. `me` is the creature as it will be by then."""
        me = me or self.me
        if action.source is Source.SPELL and action.rounds != 0 and self._keeps_up(action):
            return False
        if not (action.script or hooked(me, "forbids") or senses.needs_sight(action)):
            return True
        use = Use(me.id, action, tuple(target.id for target in targets), using=using)
        try:
            if action.script:
                entry(self.scene, action.script).vet(self.scene, use)
            return not performing.why_not(self.scene, me, use)
        except Refusal:
            return False

    def _keeps_up(self, spell: Action) -> bool:
        """Whether casting it would only replace a spell that is still at work."""
        return any(
            casting.caster == self.me.id
            and (
                (casting.concentration and spell.concentration)
                or (casting.spell == spell.name and bool(spell.script))
            )
            for casting in self.scene.castings.values()
        )
