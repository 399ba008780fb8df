"""Spells that go on working, and those that fill an area while they do."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.content.activities import payload_of, spell_action
from rules.grid import Point, Space, distance, squares_of
from rules.mechanics import areas, payloads, repertoire, volumes
from rules.mechanics.areas import is_in_area
from rules.mechanics.castings import as_chosen, cast_by, casting_behind, chosen, magic_of, use_of
from rules.mechanics.effects import impose, make_heard, remove_effects
from rules.mechanics.hooks import Feature
from rules.mechanics.performing import aim_area
from rules.mechanics.records import Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import (
    Action,
    Aim,
    Casting,
    Cost,
    Creature,
    Effect,
    HouseRules,
    Kind,
    Source,
    Spellcasting,
    Tag,
    Until,
)
from rules.packs import entries

STRUCK = "just struck"


class Lasting(Feature):
    """A spell that goes on working, through an effect of its own name on its caster."""

    shown = False

    def actions(self, me: Creature, rules: HouseRules) -> Iterable[Action]:
        marker = me.effect(self.name)
        if self.spell.again and marker and marker.casting is not None:
            name, sheet = self._as_cast(me), me.true_form or me.sheet
            magic = magic_of(me, name)
            cast = spell_action(me.ruleset, name, magic, sheet, marker.amount)
            free = replace(cast, source=Source.FEATURE, level=0, concentration=False)
            yield self.follow_up(replace(free, cost=Cost(self.spell.again)), magic)

    def _as_cast(self, me: Creature) -> str:
        return next(filter(self.spell.is_called, repertoire.spell_names(me)), self.spell.name)

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return action

    def perform(self, scene: Scene, use: Use) -> None:
        if use.is_spell:
            marker = Effect(self.name, use.actor, casting=use.casting, amount=use.action.level)
            if use.action.item and (magic := use.spellcasting):
                marker = replace(marker, item_numbers=(magic.dc, magic.attack_bonus))
            impose(scene, use.actor, replace(marker, detail=chosen(use)))
            if use.casting in scene.castings:  # gaining the effect can set off its end
                self.begin(scene, use)
        elif self.spell.again == "free" and not scene.first_time(use.actor, self.name):
            scene.tell(Kind.NOTE, f"{self.title} can be used only once a round.", use.actor)
        elif casting := casting_behind(scene, scene[use.actor], self.name):
            use.casting, use.spellcasting = casting.id, magic_of(scene[use.actor], casting.spell)
            use.action = replace(use.action, source=Source.SPELL, level=casting.level)
            self.resume(scene, use, casting)

    def begin(self, scene: Scene, use: Use) -> None:
        payloads.deliver(scene, use)

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        use.action = as_chosen(use.action, chosen(use))
        payloads.deliver(scene, use)


class Zone(Lasting):
    """It strikes those in it as it appears, and that counts for the next round's start too."""

    @property
    def zone(self) -> entries.Zone:
        assert self.spell.zone is not None
        return self.spell.zone

    @property
    def harms_later(self) -> bool:
        return not self.zone.at_once

    def follows(self, caster: Creature) -> bool:
        return self.zone.follows

    def begin(self, scene: Scene, use: Use) -> None:
        subjects = () if scene.grid else use.targets
        if self.zone.murk and scene.grid:  # the table is told how those whom it swallows fare
            for key in [key for key in use.targets if scene.knowledge.is_public(scene[key])]:
                make_heard(scene, key, rounds=1)
        self.lay(scene, scene.castings[use.casting or 0], self.spread(scene, use), subjects)
        early = [key for key in use.targets if self.strikes_early(scene[key])]
        if not self.zone.at_once:
            return
        if self.zone.at_end:
            self.strike(scene, use, [k for k in use.targets if _is_fresh(scene, use.casting, k)])
            return
        self.strike(scene, use, use.targets)
        for key in early if self.zone.lingers and use.casting in scene.castings else ():
            if scene[key].hp > 0:
                mark = Effect(
                    STRUCK, use.actor, Until.YOUR_TURN_STARTS, casting=use.casting, detail=self.name
                )
                impose(scene, key, mark)

    def strikes_early(self, creature: Creature) -> bool:
        """Whether what it does as it appears stands for the next round's start."""
        return True

    def follow_up(self, action: Action, magic: Spellcasting) -> Action:
        return replace(action, aim=Aim.SQUARE, area=None)

    def resume(self, scene: Scene, use: Use, casting: Casting) -> None:
        use.action = use_of(scene, casting).action
        goal = Space(*use.square) if use.square else None
        goal = goal or next((scene[key].space for key in use.targets), None)
        if casting.squares:
            here = middle(casting.squares)
            use.square = toward(here, goal or Space(*here), self.zone.moves)
        aim_area(scene, use)
        self.begin(scene, use)

    def spread(self, scene: Scene, use: Use) -> frozenset[Point]:
        here = scene[use.actor].space
        shelters = here and use.action.aim is Aim.ALLY and not use.action.range
        return use.squares.union(squares_of(here) if here and shelters else ())

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        payloads.land(scene, use, use.action.payloads, targets)

    def in_area(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        spared = any((e.name, e.casting) == (STRUCK, casting.id) for e in creature.effects)
        due = self.zone.lingers and not spared and self.affects(scene, casting, creature)
        if due and (not self.zone.at_end or _is_fresh(scene, casting.id, creature.id)):
            self.strike_again(scene, use_of(scene, casting, creature.id), creature)

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        given = {effect.name for payload in use.action.payloads for effect in payload.effects}
        held = (e for e in creature.effects if e.casting in (None, use.casting))
        if self.zone.once and any(effect.name in given for effect in held):
            return
        if self.zone.later:
            basis = cast_by(scene[use.actor], use.action.name, use.action.level)
            later = tuple(payload_of(outcome, basis) for outcome in self.zone.later)
            use.action = replace(use.action, payloads=later)
        self.strike(scene, use, [creature.id])

    def round_end(self, scene: Scene, me: Creature) -> None:
        self._sweep(scene, me)
        casting = casting_behind(scene, me, self.name)
        if self.zone.drifts and casting and casting.squares and me.space:
            (x, y), far = middle(casting.squares), self.zone.drifts // 5
            dx, dy = (x > me.space.x) - (x < me.space.x), (y > me.space.y) - (y < me.space.y)
            self.lay(scene, casting, shifted(scene, casting.squares, far * dx, far * dy))
            self._sweep(scene, me)

    def _sweep(self, scene: Scene, me: Creature) -> None:
        """An area that waits for the end of a turn strikes whoever it has yet to."""
        for key in [creature.id for creature in scene] if self.zone.at_end else ():
            if casting := casting_behind(scene, scene[me.id], self.name):
                self.in_area(scene, casting, scene[key])

    def affects(self, scene: Scene, casting: Casting, creature: Creature) -> bool:
        if not is_in_area(casting, creature):
            return False
        use = use_of(scene, casting, creature.id)
        meant = (creature.side == scene[use.actor].side) == (use.action.aim is Aim.ALLY)
        return meant or Tag.SELECTIVE not in use.action.tags

    def lay(
        self, scene: Scene, casting: Casting, squares: Iterable[Point], subjects: Iterable[int] = ()
    ) -> None:
        laid = replace(casting, squares=frozenset(squares), subjects=tuple(subjects))
        caster = scene.creatures.get(casting.caster)
        if scene.layered and caster and self.follows(caster):
            laid = replace(laid, heights=volumes.band(scene, use_of(scene, casting)))
        scene.put_casting(replace(laid, difficult=self.zone.difficult, murk=self.zone.murk))
        for creature in scene if self.zone.inside else ():
            self.enfold(scene, laid, creature)

    def enfold(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        """Give it the area's effect, or take that away, by where it now is."""
        if (name := self.zone.inside) is None:
            return
        effect = Effect(name, casting.caster, casting=casting.id)
        held = any((e.name, e.casting) == (name, casting.id) for e in creature.effects)
        if self.affects(scene, casting, creature):
            if not held:
                impose(scene, creature.id, effect)
        elif held:
            remove_effects(scene, creature.id, lambda e: e.name == name, quietly=True)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting is None:
            return
        if self.follows(me) and me.space is None:
            stayed = {me.id} if mover.id == me.id else set(casting.subjects) - {mover.id}
            stayed &= set(casting.subjects)
            self.lay(scene, casting, (), scene.in_order({*stayed, *me.engaged}))
            areas.feel_areas(scene, mover.id)
            met = scene.in_order(me.engaged.difference(casting.subjects))
            for key in met if self.zone.at_end else ():
                areas.feel_areas(scene, key)
        elif self.follows(me) and mover.id == me.id:
            use = use_of(scene, casting)
            use.squares = areas.footprint(scene, use)[1]
            self.lay(scene, casting, self.spread(scene, use))
            for other in [c for c in scene if self.zone.at_end and not is_in_area(casting, c)]:
                areas.feel_areas(scene, other.id)
        elif mover.id in casting.subjects:  # no map: any move leaves it
            self.lay(scene, casting, (), (key for key in casting.subjects if key != mover.id))
        else:
            self.enfold(scene, casting, mover)
        if self.zone.holds and not is_in_area(scene.castings.get(casting.id, casting), mover):
            remove_effects(
                scene, mover.id, lambda e: e.casting == casting.id and e.name != self.name
            )

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if isinstance(test, Attack) and (casting := casting_behind(scene, me, self.name)):
            attacker, target = scene[test.creature], scene[test.target]
            if crosses(casting, attacker, target):
                self.screen(scene, test, attacker, target)

    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        """An attack passes into, out of or through the area."""


def _is_fresh(scene: Scene, casting_id: int | None, creature_id: int) -> bool:
    return scene.first_time(creature_id, f"struck by {casting_id}")


def middle(squares: frozenset[Point]) -> Point:
    xs, ys = zip(*squares, strict=True)
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2


def toward(start: Point, goal: Space, feet: int) -> Point:
    """The goal, or as far along the way to it as so many feet go."""
    far = distance(Space(*start), Space(goal.x, goal.y))
    share = min(1, feet / far) if far else 1
    x, y = start
    return x + round((goal.x - x) * share), y + round((goal.y - y) * share)


def shifted(scene: Scene, squares: Iterable[Point], dx: int, dy: int) -> set[Point]:
    grid, moves = scene.grid, ((Space(x, y), Space(x + dx, y + dy)) for x, y in squares)
    return {to[:2] for was, to in moves if grid and grid.fits(to) and not grid.crosses(was, to)}


def crosses(casting: Casting, a: Creature, b: Creature) -> bool:
    if is_in_area(casting, a) or is_in_area(casting, b):
        return True
    if a.space is None or b.space is None:
        return False
    start, goal = (a.space.x, a.space.y), b.space
    along = range(5, distance(a.space, b.space), 5)
    return any(toward(start, goal, feet) in casting.squares for feet in along)
