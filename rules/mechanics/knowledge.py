"""Which side knows of which creature. Every audience and every view is worked out from this."""

import re
from collections.abc import Callable, Container, Iterable
from typing import Protocol

from rules.grid import Grid, Space, distance
from rules.mechanics import heights
from rules.mechanics.light import Lights
from rules.mechanics.states import is_defeated, is_hidden
from rules.model import PARTY, Actor, Audience, Creature, HouseRules, Rule


class SceneLike(Protocol):
    """As much of a Scene as this needs."""

    creatures: dict[int, Creature]
    rules: HouseRules
    grid: Grid | None
    lights: Lights
    sees: Callable[[Space, Space], bool]


def veiled(text: str, names: Iterable[str], unknown: Container[str]) -> str:
    """Without the unknown of these names. The rest stay whole: Goblin 10 is not Goblin 1."""
    named = sorted((name for name in names if name in text), key=len, reverse=True)
    return re.sub(
        rf"(?<!\w)({'|'.join(map(re.escape, named))})(?!\w)",
        lambda found: "Something unseen" if found[0] in unknown else found[0],
        text,
    )


class Knowledge:
    def __init__(self, scene: SceneLike) -> None:
        self._scene = scene
        self._sides: dict[str, list[int]] | None = None
        self._player_sides: frozenset[str] = frozenset()
        self._fair_game: dict[str, tuple[int, ...]] = {}
        self.version = 0  # for whatever else is worked out from sides, hit points and effects

    def forget(self) -> None:
        """Someone has come, gone, or changed side or owner."""
        self._sides = None
        self.forget_states()

    def forget_states(self) -> None:
        """Someone's hit points or effects have changed."""
        self._fair_game.clear()
        self.version += 1

    @property
    def player_sides(self) -> frozenset[str]:
        """The sides that have a player. The channel shows only what all of them know."""
        self._members()
        return self._player_sides

    def eyes(self, side: str) -> list[Creature]:
        return [self._scene.creatures[key] for key in self._members().get(side, ())]

    def fair_game(self, side: str) -> tuple[int, ...]:
        """Those of other sides who are neither defeated nor hidden, in order of name."""
        if side not in self._fair_game:
            others = (c for c in self._scene.creatures.values() if c.side != side)
            self._fair_game[side] = tuple(
                [c.id for c in others if not (is_defeated(c) or is_hidden(c))]
            )
        return self._fair_game[side]

    def sides_of(self, viewer: Actor | None) -> frozenset[str]:
        """The sides whose knowledge a player has; empty for an onlooker or the channel."""
        if viewer is None:
            return frozenset()
        return frozenset(c.side for c in self._scene.creatures.values() if c.owner == viewer.member)

    def side_knows(self, side: str, creature: Creature) -> bool:
        if creature.dormant and creature.side in self.player_sides and side in self.player_sides:
            return False  # a friend who is yet to be found
        if creature.side == side:
            return True
        if is_hidden(creature):
            return False
        scene = self._scene
        space = creature.space
        if scene.grid is None or space is None or not scene.rules.on(Rule.SIGHT):
            return True
        plain, alternate = not scene.lights.matter, scene.rules.alternating_diagonals
        for key in self._members().get(side, ()):
            lookout = scene.creatures[key]
            if (here := lookout.space) is None or not scene.sees(here, space):
                continue
            if plain:
                return True
            feet = distance(here, space, alternate)
            if lookout.height != creature.height:
                feet = heights.slant(feet, heights.rise(lookout, creature), alternate)
            if scene.lights.betray(lookout, creature, feet):
                return True
        return False

    def is_public(self, creature: Creature) -> bool:
        for side in self.player_sides:  # noqa: SIM110 (every line of the story asks this)
            if not self.side_knows(side, creature):
                return False
        return True

    def known_to(self, viewer: Actor | None) -> list[Creature]:
        if viewer is not None and viewer.gm:
            return list(self._scene.creatures.values())
        if sides := self.sides_of(viewer):
            return [
                c
                for c in self._scene.creatures.values()
                if any(self.side_knows(side, c) for side in sides)
            ]
        return [c for c in self._scene.creatures.values() if self.is_public(c)]

    def who_knows(self, about: Iterable[int]) -> Audience:
        """The GM, and the players whose side knows of all these creatures."""
        creatures = [self._scene.creatures[key] for key in about]
        sides = [s for s in self.player_sides if all(self.side_knows(s, c) for c in creatures)]
        owners = (c.owner for side in sides for c in self.eyes(side))
        return Audience(gm=True, members=frozenset(o for o in owners if o is not None))

    def _members(self) -> dict[str, list[int]]:
        if self._sides is None:
            self._sides, everyone = {}, self._scene.creatures.values()
            played = {creature.side for creature in everyone if creature.owner is not None}
            self._player_sides = frozenset(played or {PARTY})
            for creature in everyone:
                if not (creature.dormant and creature.side in self._player_sides):
                    self._sides.setdefault(creature.side, []).append(creature.id)
        return self._sides


def controller(creature: Creature) -> Audience:
    """Whoever gives the creature its orders."""
    if creature.owner is None:
        return Audience(gm=True)
    return Audience(members=frozenset({creature.owner}))
