"""The working copy of a fight, which one command changes and then freezes again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from rules.dice import Dice
from rules.grid import Crowd, Grid, Point, Space, Tile, squares_of
from rules.grid.scenery import Scenery
from rules.mechanics import heights
from rules.mechanics.knowledge import Knowledge, veiled
from rules.mechanics.light import Lights
from rules.mechanics.records import Chain, Doing, Witnesses
from rules.mechanics.states import is_dead, is_hidden
from rules.mechanics.tape import Tape
from rules.model import (
    GM_ONLY,
    Audience,
    Casting,
    Creature,
    Event,
    Fight,
    Footing,
    Kind,
    Override,
    Ruling,
    Turn,
    copier,
    evolve,
)
from rules.names import sort_key
from rules.packs import Ruleset
from rules.packs.own import entries_in
from rules.terms import Wall

Checkpoint = tuple[Fight, dict[int, Creature], dict[int, Casting], int]

_LINES_KEPT = 1024
_changed, _changed_turn = copier(Creature), copier(Turn)
#: The fields of a creature that `Scene.change` keeps something in step with.
_INDEXED = Creature.MEMO_SOURCES | {"space", "height", "saddle", "side", "owner", "dormant", "hp"}


class Scene:
    heard = True  # False if nobody will read its story, whose dearest parts are then left out
    can_ask = True  # False if nobody is there to answer, so that no step ever pauses

    def __init__(self, fight: Fight, dice: Dice | None = None) -> None:
        self.fight = fight  # its creatures and castings are out of date until `freeze`
        self.rules = fight.rules
        self.tape = Tape(dice or Dice(seed=0))
        self.creatures = {creature.id: creature for creature in fight.creatures}
        self.castings = {casting.id: casting for casting in fight.castings}
        #: False only if everyone is on the ground and on their own feet, which is quicker to play.
        self.layered = any(c.height or c.saddle or c.ridden_by for c in fight.creatures)
        self.events: list[Event] = []
        self.rulings: list[Ruling] = []
        self.override: tuple[int, Override] | None = None  # the GM's word on the action in hand
        self.performer: int | None = None  # whose action is taking effect
        self.reactor: int | None = None  # whose reaction is taking effect
        self.doings: list[Doing] = []  # since Readies were last looked at
        self.lights = Lights(self)
        self.knowledge = Knowledge(self)
        # The fight after each step in which anyone moved. None until a step has been taken.
        self.moments: list[Checkpoint] | None = None
        self._moved = False
        self.witnesses = Witnesses(set(self.creatures))
        self._crowd: Crowd | None = None
        self.ground_changed()
        self._places: dict[int, int] | None = None  # in order of name, until one comes or goes
        self._teams: dict[str, int] = {}
        self.chain = Chain()

    def __getitem__(self, creature_id: int) -> Creature:
        return self.creatures[creature_id]

    def __iter__(self) -> Iterator[Creature]:
        """Everyone, in order of name, each as it is when its turn in the loop comes."""
        creatures = self.creatures
        return filter(None, map(creatures.get, list(creatures)))

    @property
    def ruleset(self) -> Ruleset:
        return self.rules.ruleset

    @property
    def crowd(self) -> Crowd:
        """Where the living stand. Only a fight on a map has one."""
        if self._crowd is None:
            assert self.grid is not None
            self._crowd = self._crowd_of(self.grid, self.creatures.values())
        return self._crowd

    def crowd_for(self, mover: Creature, height: int | None = None) -> Crowd:
        """The ground and the others as one creature meets them, on its way to some height."""
        assert self.grid is not None
        if not (self.layered or self.grid.scenery):
            return self.crowd
        bearer = self.creatures.get(mover.saddle.mount, mover) if mover.saddle else mover
        swims = bool(bearer.sheet.speeds.swim and self.grid.scenery)
        if not (self.layered or swims):
            return self.crowd
        low, high = sorted((mover.height, mover.height if height is None else height))
        band = low, high + heights.tallness(mover)
        others = (c for c in self if c.id not in (mover.id, bearer.id) and not c.saddle)
        level = [mover, *(other for other in others if heights.is_in_band(other, band))]
        ground = _drained(self.grid, self.grid.scenery) if swims else self.grid
        return self._crowd_of(ground, level)

    def _crowd_of(self, grid: Grid, creatures: Iterable[Creature]) -> Crowd:
        crowd = Crowd(grid)
        for creature in creatures:
            self._put(crowd, creature)
        for casting in self.castings.values():
            if casting.difficult:
                crowd.slow(casting.squares)
        return crowd

    def freeze(self) -> Fight:
        creatures, castings = tuple(self.creatures.values()), tuple(self.castings.values())
        return evolve(self.fight, creatures=creatures, castings=castings)

    def rehearsal(self) -> "Scene":
        """A copy to try something on, with dice of its own."""
        return Scene(self.freeze())

    @contextmanager
    def reacting(self, creature_id: int) -> Iterator[None]:
        """What it does meanwhile falls in someone else's turn."""
        interrupted, self.reactor = self.reactor, creature_id
        try:
            yield
        finally:
            self.reactor = interrupted

    def checkpoint(self) -> Checkpoint:
        return self.fight, dict(self.creatures), dict(self.castings), len(self.events)

    def roll_back(self, checkpoint: Checkpoint) -> None:
        """Unmake a step that has paused. IDs that it gave out stay used."""
        fight, self.creatures, self.castings, told = checkpoint
        self.fight = evolve(fight, serial=self.fight.serial)
        del self.events[told:]
        self.rulings, self.doings, self.override = [], [], None
        self.rules, self._places = fight.rules, None
        self.witnesses = Witnesses(set(self.creatures))
        self.knowledge.forget()
        self.lights.forget()
        self.ground_changed()

    def end_step(self) -> None:
        """All who moved in one step moved together, as a replay will show."""
        self.moments = self.moments or []
        if self._moved:
            self.moments.append(self.checkpoint())
            self._moved = False

    @property
    def moment(self) -> int:
        return len(self.moments or ())

    def new_id(self) -> int:
        self.fight = evolve(self.fight, serial=self.fight.serial + 1)
        return self.fight.serial

    def set(self, **changes: Any) -> None:
        """Change fields of the fight itself."""
        self.fight = evolve(self.fight, **changes)
        if "rules" in changes:
            self.fight = self.freeze().under(self.fight.rules)
            self.rules = self.fight.rules
            self.creatures.update({creature.id: creature for creature in self.fight.creatures})
            self.witnesses = Witnesses(set(self.creatures))
            self.lights.forget()
        if "grid" in changes or "rules" in changes:
            self.ground_changed()

    def ground_changed(self) -> None:
        self._crowd = None
        self.walls = tuple(casting for casting in self.castings.values() if casting.wall)
        # The map with spells' walls on it: as it is for feet and eyes, and as it is for a blow.
        self.grid = self.sealed = bare = self.fight.grid
        if bare is not None and self.walls:
            laid = tuple((casting.wall, casting.squares) for casting in self.walls)
            self.grid = _walled(bare, laid, Wall.OPAQUE)
            self.sealed = _walled(bare, laid, Wall.OPAQUE, Wall.CLEAR)
        if self.grid is not None:
            #: As `grid.sees`, on a map. In a melee, the same few lines are asked about many times.
            self.sees: Callable[[Space, Space], bool] = lru_cache(_LINES_KEPT)(self.grid.sees)

    def change(self, creature_id: int, /, **changes: Any) -> Creature:
        """Change fields of a creature, and return it as it now is."""
        after = self.creatures[creature_id] = _changed(self.creatures[creature_id], changes)
        if _INDEXED.isdisjoint(changes):
            return after
        if "height" in changes or "saddle" in changes:
            self.layered = True
        if "space" in changes or "height" in changes:
            self._moved = True
            if after.ridden_by or after.sheet.speeds.swim or after.footing is Footing.WATER:
                after = self._set_down(after)
        if "sheet" in changes:
            after = self._borrow_from(after)
        if "effects" in changes or "sheet" in changes:
            self._reindex(after)
        elif "space" in changes or "side" in changes:
            self._index(after)
        if "inventory" in changes:
            self.lights.forget(creature_id)
        if "side" in changes or "owner" in changes or "dormant" in changes:
            self.knowledge.forget()
        elif "hp" in changes or "effects" in changes:
            self.knowledge.forget_states()
        return after

    def change_turn(self, creature_id: int, /, **changes: Any) -> Creature:
        before = self.creatures[creature_id]
        turn = _changed_turn(before.turn, changes)
        after = self.creatures[creature_id] = _changed(before, {"turn": turn})
        return after

    def first_time(self, creature_id: int, key: str) -> bool:
        """True once a round for each key."""
        once = self.creatures[creature_id].turn.once
        if key not in once:
            self.change_turn(creature_id, once=once | {key})
        return key not in once

    def add(self, creature: Creature) -> None:
        """Bring a creature in, or put one back under a new name."""
        creature = self.creatures[creature.id] = evolve(creature, ruleset=self.ruleset)
        ordered = sorted(self.creatures.values(), key=lambda c: sort_key(c.name))
        self.creatures, self._places = {c.id: c for c in ordered}, None
        self.layered = self.layered or bool(
            creature.height or creature.saddle or creature.ridden_by
        )
        self._reindex(self._borrow_from(self._set_down(creature)))
        self.knowledge.forget()

    def discard(self, creature_id: int) -> None:
        del self.creatures[creature_id]
        self._places = None
        self.witnesses.stale.add(creature_id)
        self.lights.forget(creature_id)
        self.knowledge.forget()
        self.ground_changed()

    def in_order(self, ids: Iterable[int]) -> list[int]:
        """By name, the only order on which a result may depend."""
        places = self._places
        if places is None:
            named = sorted((sort_key(c.name), key) for key, c in self.creatures.items())
            places = self._places = {key: place for place, (_, key) in enumerate(named)}
        found = list(filter(places.__contains__, ids))
        if len(found) > 1:
            found.sort(key=places.__getitem__)
        return found

    def tell(self, kind: Kind, text: str, *about: int, **facts: Any) -> None:
        """Add to the story. `about` is everyone whom the text names or gives away.

        `facts` are further fields of the `Event`.
        """
        is_public = self.knowledge.is_public
        event = Event(kind, text, about=about, moment=self.moment, **facts)
        if event.actor not in (None, *about):
            actor = self.creatures.get(event.actor or 0)
            event = event if actor and is_public(actor) else evolve(event, actor=None)
        unknown = [self[key] for key in about if not is_public(self[key])]
        if not unknown:
            self.events.append(event)
            return
        self.events.append(evolve(event, audience=self.knowledge.who_knows(about)))
        known = [self[key] for key in about if self[key] not in unknown]
        if kind is not Kind.MOVE and any(creature.owner is not None for creature in known):
            self.events.append(_veiled(event, unknown, self))

    def whisper(self, kind: Kind, text: str, audience: Audience = GM_ONLY, **facts: Any) -> None:
        self.events.append(Event(kind, text, audience, moment=self.moment, **facts))

    def note_once(self, entry: str, text: str) -> None:
        """Tell the GM what the bot does not play of an entry, unless this fight has done so."""
        if entry not in self.fight.noted:
            self.fight = evolve(self.fight, noted=self.fight.noted | {entry})
            self.whisper(Kind.NOTE, text)

    def put_casting(self, casting: Casting) -> None:
        self.castings[casting.id] = casting
        if casting.difficult or casting.wall:
            self.ground_changed()

    def _borrow_from(self, creature: Creature) -> Creature:
        """Take its own spells and conditions into the fight's ruleset."""
        if layers := [layer for layer in creature.lends if layer not in self.ruleset.own]:
            for mine in (each for layer in layers for each in entries_in(layer)):
                if mine.key in self.ruleset.lent and self.ruleset.earlier(mine) != mine:
                    text = f"Two sheets each have their own {mine.name}, and only one is played."
                    self.whisper(Kind.NOTE, f"{text} Homebrew of that name would settle it.")
            self.set(rules=self.rules)
        return self.creatures[creature.id]

    def _set_down(self, creature: Creature) -> Creature:
        """What follows from its place: its rider is there too, and a swimmer may be in water."""
        rider = self.creatures.get(creature.ridden_by or 0)
        if rider and rider.saddle and rider.saddle.mount == creature.id:
            self.change(rider.id, space=creature.space, height=creature.height)
        if not creature.height:
            swims = creature.sheet.speeds.swim and _is_water(self.grid, creature.space)
            footing = Footing.WATER if swims else Footing.GROUND
            self.creatures[creature.id] = evolve(creature, footing=footing)
        return self.creatures[creature.id]

    def _reindex(self, creature: Creature) -> None:
        self.witnesses.stale.add(creature.id)
        self.lights.forget(creature.id)
        self._index(creature)

    def _index(self, creature: Creature) -> None:
        if self._crowd is not None:
            self._put(self._crowd, creature)

    def _put(self, crowd: Crowd, creature: Creature) -> None:
        if creature.space is None or is_dead(creature):
            crowd.lift(creature.id)
        else:
            team = self._teams.setdefault(creature.side, len(self._teams))
            crowd.put(creature.id, creature.space, team, is_hidden(creature))


def _is_water(grid: Grid | None, space: Space | None) -> bool:
    if grid is None or space is None or not grid.scenery:
        return False
    return any(grid.scenery[y][x] == Scenery.WATER for x, y in squares_of(space))


@lru_cache(maxsize=16)
def _drained(grid: Grid, scenery: tuple[str, ...]) -> Grid:
    """As a swimmer finds it."""
    looks = (((x, y), look) for y, row in enumerate(scenery) for x, look in enumerate(row))
    water = (square for square, look in looks if look == Scenery.WATER)
    return grid.with_tiles({at: Tile.FLOOR for at in water if grid.tile(*at) == Tile.DIFFICULT})


@lru_cache(maxsize=64)
def _walled(
    bare: Grid, walls: tuple[tuple[Wall | None, frozenset[Point]], ...], *opaque: Wall
) -> Grid:
    tiles = {square: Tile.PORTCULLIS for _, squares in walls for square in squares}
    tiles |= {square: Tile.WALL for wall, squares in walls if wall in opaque for square in squares}
    return bare.with_tiles(tiles)


def _veiled(event: Event, unknown: list[Creature], everyone: Iterable[Creature]) -> Event:
    """Players learn what happens to them, though not who is behind it."""
    names = [creature.name for creature in everyone]
    ids, secret = {creature.id for creature in unknown}, {creature.name for creature in unknown}
    return evolve(
        event,
        text=veiled(event.text, names, secret),
        brief=veiled(event.brief, names, secret),
        mark=None,
        about=tuple(key for key in event.about if key not in ids),
        actor=None if event.actor in ids else event.actor,
        target=None if event.target in ids else event.target,
        veiled=True,
    )
