"""A whole fight: the state that the engine takes and returns."""

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction

from rules.grid import Grid, Point
from rules.grid.light import Lighting
from rules.model.agenda import Agenda, Ruling
from rules.model.creatures import Creature
from rules.model.effects import Casting
from rules.model.events import Audience
from rules.model.exploration import Exploration
from rules.model.frozen import evolve, frozen
from rules.model.house_rules import HouseRules
from rules.model.recap import Recap
from rules.model.traps import Trap

MAX_CREATURES = 300


@frozen
class Actor:
    """The member behind a command, or looking at a view."""

    member: int
    gm: bool = False

    @property
    def audience(self) -> Audience:
        return Audience(members=frozenset({self.member}))

    def controls(self, creature: Creature) -> bool:
        return self.gm or creature.owner == self.member


@frozen
class Award:
    character: int
    xp: Fraction


@frozen
class Ledger:
    """C3's sums, by side."""

    shares: Mapping[str, int] = field(default_factory=dict)
    beaten: Mapping[str, int] = field(default_factory=dict)  # the XP of its defeated
    settled: frozenset[int] = frozenset()  # those who were out of it when XP was last awarded


@frozen
class Fight:
    name: str = ""
    rules: HouseRules = field(default_factory=HouseRules)
    grid: Grid | None = None
    entrances: Mapping[str, Point] = field(default_factory=dict)  # where each side is put
    # In order of name, so that nothing can depend on who joined first.
    creatures: tuple[Creature, ...] = ()
    departed: tuple[Creature, ...] = ()  # characters only
    ledger: Ledger = field(default_factory=Ledger)  # all that is kept of others who have left
    castings: tuple[Casting, ...] = ()
    round: int = 1  # 0 in a camp, which holds characters between fights
    wave: int = 1
    agenda: Agenda | None = None  # None while orders are being taken
    seconds: int = 0  # game time that has passed here
    explored: Mapping[str, str] = field(default_factory=dict)  # by side, a bitmask in hex
    met: Mapping[str, frozenset[int]] = field(default_factory=dict)  # by side, whom it has seen
    serial: int = 0  # the last ID given to anything; undo never turns it back
    stamp: int = 0  # changes whenever play moves on, so that older buttons go stale
    recap: Recap | None = None  # None in a camp, and in a fight of the first release
    all_declared: tuple[int, ...] = ()  # the round, wave and players when last they all had
    answered: Mapping[int, Ruling] = field(default_factory=dict)  # the last few, by their prompts
    noted: frozenset[str] = frozenset()  # the entries whose notes the GM has had in this fight
    ended: bool = False
    awards: tuple[Award, ...] = ()  # of the last command
    lighting: Lighting = field(default_factory=Lighting)
    exploration: Exploration | None = None  # None while there are rounds
    was_explored: bool = False
    traps: tuple[Trap, ...] = ()
    first_round: int = 1  # of the fighting in hand

    @property
    def is_untouched(self) -> bool:
        """Whether it holds only characters, who have done nothing yet."""
        moved_on = (self.round, self.wave) != (1, 1) or self.agenda or self.exploration
        busy = any(each.character is None or each.order for each in self.creatures)
        return not (moved_on or busy or self.was_explored)

    def under(self, rules: HouseRules) -> "Fight":
        """With these rules, and their ruleset, with what sheets lend it, handed to everyone."""
        everyone = (*self.creatures, *self.departed)
        ruleset = rules.ruleset.with_own(*(layer for c in everyone for layer in c.lends))
        if ruleset is not rules.ruleset:
            rules = evolve(rules, ruleset=ruleset)
        creatures, departed = (
            tuple(evolve(creature, ruleset=rules.ruleset) for creature in group)
            for group in (self.creatures, self.departed)
        )
        return evolve(self, rules=rules, creatures=creatures, departed=departed)

    @property
    def place_in_play(self) -> tuple[int, int, bool]:
        """The round, the wave (0 in exploring), and whether its orders are still being taken."""
        return self.round, 0 if self.exploration else self.wave, self.agenda is None

    @property
    def begun(self) -> bool:
        """Whether play has started, as against the fight being set up."""
        return self.round > 1 or self.wave > 1 or self.agenda is not None
