"""Spells that fill an area for as long as they last."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from rules.features.spells._casting import Lasting, casting_behind, use_of
from rules.grid import Point, Space, distance
from rules.mechanics import geometry, payloads
from rules.mechanics.areas import is_in_area
from rules.mechanics.effects import impose, remove_effects
from rules.mechanics.performing import aim_area
from rules.mechanics.records import UNSEEN, UNSEEN_TARGET, Attack, D20Test, Use
from rules.mechanics.scene import Scene
from rules.model import Action, Aim, Casting, Creature, Effect, Rule, Spellcasting, Tag, Until

STRUCK = "just struck"


class Zone(Lasting):
    """It strikes those in it as it appears, and that counts for the next round's start too."""

    difficult: ClassVar[bool] = False
    obscures: ClassVar[bool] = False
    lingers: ClassVar[bool] = True  # it strikes again, at a round's start or on entry
    inside: ClassVar[str] = ""  # an effect that creatures have while they are in it
    travels: ClassVar[int] = 0  # feet, when its caster moves it

    def begin(self, scene: Scene, use: Use) -> None:
        subjects = () if scene.grid else use.targets
        self.lay(scene, scene.castings[use.casting or 0], self.spread(scene, use), subjects)
        early = [key for key in use.targets if self.strikes_early(scene[key])]
        self.strike(scene, use, use.targets)
        for key in early if self.lingers and use.casting in scene.castings else ():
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
            use.square = toward(here, goal or Space(*here), self.travels)
        aim_area(scene, use)
        self.begin(scene, use)

    def spread(self, scene: Scene, use: Use) -> frozenset[Point]:
        return use.squares

    def strike(self, scene: Scene, use: Use, targets: Sequence[int]) -> None:
        payloads.land(scene, use, use.action.payloads, targets)

    def in_area(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        spared = any((e.name, e.casting) == (STRUCK, casting.id) for e in creature.effects)
        if self.lingers and not spared and self.affects(scene, casting, creature):
            self.strike_again(scene, use_of(scene, casting, creature.id), creature)

    def strike_again(self, scene: Scene, use: Use, creature: Creature) -> None:
        self.strike(scene, use, [creature.id])

    def affects(self, scene: Scene, casting: Casting, creature: Creature) -> bool:
        if not is_in_area(casting, creature):
            return False
        use = use_of(scene, casting, creature.id)
        return Tag.SELECTIVE not in use.action.tags or creature.side != scene[use.actor].side

    def lay(
        self, scene: Scene, casting: Casting, squares: Iterable[Point], subjects: Iterable[int] = ()
    ) -> None:
        laid = replace(casting, squares=frozenset(squares), subjects=tuple(subjects))
        scene.put_casting(replace(laid, difficult=self.difficult))
        for creature in scene if self.inside else ():
            self.enfold(scene, laid, creature)

    def enfold(self, scene: Scene, casting: Casting, creature: Creature) -> None:
        """Give it the area's effect, or take that away, by where it now is."""
        effect = Effect(self.inside, casting.caster, casting=casting.id)
        held = any((e.name, e.casting) == (self.inside, casting.id) for e in creature.effects)
        if self.affects(scene, casting, creature):
            if not held:
                impose(scene, creature.id, effect)
        elif held:
            remove_effects(scene, creature.id, lambda e: e.name == self.inside, quietly=True)

    def witness_move(self, scene: Scene, me: Creature, mover: Creature) -> None:
        casting = casting_behind(scene, me, self.name)
        if casting is not None and mover.id in casting.subjects:  # no map: any move leaves it
            self.lay(scene, casting, (), (key for key in casting.subjects if key != mover.id))
        elif casting is not None and self.inside:
            self.enfold(scene, casting, mover)

    def witness_roll(self, scene: Scene, me: Creature, test: D20Test) -> None:
        if isinstance(test, Attack) and (casting := casting_behind(scene, me, self.name)):
            attacker, target = scene[test.creature], scene[test.target]
            if _crosses(casting, attacker, target):
                self.screen(scene, test, attacker, target)

    def sight(self, creature: Creature) -> int:
        """The feet that it can see through the area, if that obscures."""
        return creature.sheet.blindsight

    def screen(self, scene: Scene, attack: Attack, attacker: Creature, target: Creature) -> None:
        """An attack passes into, out of or through the area."""
        if not self.obscures:
            return
        feet = geometry.distance(scene, attacker, target)
        if feet > self.sight(attacker) and UNSEEN_TARGET not in attack.disadvantages:
            attack.disadvantages.append(UNSEEN_TARGET)
        if feet > self.sight(target) and not attack.unseen:
            attack.unseen = True
            attack.advantages += (
                [UNSEEN] if attack.melee or not scene.rules.on(Rule.UNSEEN_IN_MELEE_ONLY) else []
            )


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
    moved = ((x + dx, y + dy) for x, y in squares)
    return {square for square in moved if scene.grid and scene.grid.fits(Space(*square))}


def _crosses(casting: Casting, a: Creature, b: Creature) -> bool:
    if is_in_area(casting, a) or is_in_area(casting, b):
        return True
    if a.space is None or b.space is None:
        return False
    start, goal = (a.space.x, a.space.y), b.space
    along = range(5, distance(a.space, b.space), 5)
    return any(toward(start, goal, feet) in casting.squares for feet in along)
