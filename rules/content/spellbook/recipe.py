"""What a spell does, beyond the attack, save, area and dice that its record holds."""

from dataclasses import dataclass

from rules.model import Ability, Aim, Effect, Only, Tag

ITS_TEXT = "its text"  # as a ruling: the GM is shown the whole spell
ANY_NUMBER = 300  # of targets
ABILITIES = tuple(ability.lower() for ability in Ability)
ENERGIES = ("fire", "acid", "cold", "lightning", "thunder")
TRUESIGHT = "truesight"  # the detail that sets True Seeing apart from See Invisibility
LIVING = Only(except_types=("undead", "construct"))
HUMANOIDS = Only(types=("humanoid",))


@dataclass(frozen=True, kw_only=True)
class Recipe:
    aim: Aim | None = None  # None: whatever suits its numbers and its range
    range: int | None = None  # of what a spell cast on oneself then aims at others; 0 is touch
    targets: int = 1
    more_targets: int = 0  # for each level above its own
    wider: int = 0  # feet, for each level above its own
    together: int = 0  # feet from the first target, within which the others must be
    longer: tuple[tuple[int, int | None], ...] = ()  # from each of these levels, its rounds
    unbound_from: int = 10  # the level from which it needs no concentration
    tags: tuple[Tag, ...] = ()
    only: Only | None = None
    # Each effect's `amount` is the level cast, and its `detail` is the word chosen.
    effects: tuple[str | Effect, ...] = ()
    repeats: Ability | None = None  # a save each round ends the effects
    escapable: bool = False  # an action and a check against the spell's DC end them
    push: int = 0
    unavoidable: bool = False  # the save is against the effects, and not the damage
    later: bool = False  # its dice are for an effect or a script to roll
    script: bool = False  # the catalogue entry of the spell's name performs it
    rider: str = ""  # the catalogue entry that finishes its payload
    choices: tuple[str, ...] = ()  # words for `using`, with the default first
    ruling: str = ""  # the part that the round stops for, so that the GM can rule on it
    aside: str = ""  # a detail that is not played out, of which the GM is told


def along_with(anchor: str, name: str) -> tuple[str, Effect]:
    """A condition, and an effect that holds only while that does."""
    return anchor, Effect(name, tied_to=anchor)
