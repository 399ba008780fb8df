"""Running the engine, away from the event loop, up to the point of having something to store."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Self

from bot.host import Host
from bot.priority import unless_small
from bot.store import codec
from bot.store.characters import Character
from bot.store.encounters import Encounter
from rules.characters import sheet_of
from rules.dice import Dice
from rules.engine import apply, vitals
from rules.model import Actor, Audience, Creature, Event, Fight, Kind, Vitals, evolve, frozen
from rules.model.commands import Command, Join, UpdateRules, UpdateSheet
from rules.model.house_rules import HouseRules
from rules.views import round_in_hand

#: The bot itself, when it keeps a fight in step with its campaign or meets a deadline.
STEWARD = Actor(0, gm=True)
REPLIES = (Kind.REPLY, Kind.WARNING, Kind.READING)
_FEW_CREATURES = 20


@frozen
class Advance:
    """A fight's next state, not yet stored."""

    fight: Fight
    counter: int
    events: tuple[Event, ...] = ()

    @classmethod
    def of(cls, encounter: Encounter, *events: Event) -> Self:
        return cls(encounter.fight, encounter.counter, events)

    @property
    def is_small(self) -> bool:
        """Whether storing it is a matter of a millisecond or so."""
        return len(self.fight.creatures) + len(self.fight.departed) < _FEW_CREATURES

    def telling(self, events: Iterable[Event]) -> Self:
        return evolve(self, events=(*self.events, *events))


@frozen
class Packed:
    snapshot: bytes
    log: bytes | None
    story: bytes | None


async def run(
    host: Host, seed: int, start: Advance, actor: Actor, commands: Sequence[Command]
) -> Advance:
    def play() -> Advance:
        fight, events = start.fight, list(start.events)
        dice = Dice(seed, start.counter, rig=host.rig)
        for command in commands:
            used = dice if command.fight_dice else Dice(host.new_seed(), rig=host.rig)
            outcome = apply(fight, actor, command, used)
            fight = outcome.fight
            events += (_addressed(event, actor) for event in outcome.events)
        return Advance(fight, dice.counter, tuple(events))

    return await asyncio.to_thread(play)


async def pack(before: Encounter, advance: Advance) -> Packed:
    def encode() -> Packed:
        same = advance.fight is before.fight and before.snapshot
        kept = [event for event in advance.events if event.kind not in REPLIES]
        return Packed(
            snapshot=same or codec.pack_fight(advance.fight, replacing=before.snapshot),
            log=codec.pack_events(kept),
            story=codec.pack_events(
                event for event in kept if event.audience.everyone and event.kind is not Kind.NOTICE
            ),
        )

    return await unless_small(advance.is_small, encode)


def round_told(before: Fight, advance: Advance) -> int | None:
    """The round whose report a change belongs in: it moved the round on, or came in a pause."""
    goes_on = any(event.kind in (Kind.FILM, Kind.PAUSED) for event in advance.events)
    told = any(event.audience.everyone for event in advance.events)
    meanwhile = told and before.agenda is not None and not advance.fight.ended
    return round_in_hand(before) if goes_on or meanwhile else None


def is_mid_round(fight: Fight) -> bool:
    return fight.agenda is not None or fight.wave > 1


def opens_round(before: Fight, after: Fight) -> bool:
    """Whether a change brought the fight to the taking of a round's first orders."""
    moved = is_mid_round(before) or before.round != after.round
    return moved and not (is_mid_round(after) or after.ended)


def reply(member: int, text: str, kind: Kind = Kind.REPLY) -> Event:
    return Event(kind, text, Audience(members=frozenset({member})))


def joining(character: Character, at: str = "") -> Join:
    return Join(character.id, character.owner, character.sheet, character.vitals, at)


def updates(fight: Fight, rules: HouseRules, characters: Iterable[Character]) -> list[Command]:
    """What brings a fight into line with its campaign's rules and with these characters' sheets."""
    present = characters_in(fight)
    commands: list[Command] = [UpdateRules(rules)] if rules != fight.rules else []
    return commands + [UpdateSheet(c.id, c.sheet) for c in characters if c.id in present]


def is_refitted(before: Fight, after: Fight) -> bool:
    """Whether a character that was there has other gear, so that its sheet is out of date."""
    were = {key: creature.inventory for key, creature in characters_in(before).items()}
    now = ((were.get(key), each.inventory) for key, each in characters_in(after).items())
    return any(old and old.outfit != new.outfit for old, new in now)


def refits(fight: Fight, rules: HouseRules, characters: Iterable[Character]) -> list[Command]:
    present = characters_in(fight)
    return [
        UpdateSheet(c.id, sheet_of(c.build, rules, present[c.id].inventory), refitted=True)
        for c in characters
        if c.id in present and present[c.id].inventory.outfit != c.vitals.inventory.outfit
    ]


def characters_in(fight: Fight) -> dict[int, Creature]:
    """The characters that a fight is holding. One that has ended holds none."""
    held = () if fight.ended else fight.creatures
    return {creature.character: creature for creature in held if creature.character is not None}


def released(before: Fight, after: Fight) -> dict[int, Vitals]:
    """The characters that a change let out of a fight, as they left it."""
    staying = characters_in(after)
    last_seen = {c.character: c for c in (*after.departed, *after.creatures)}
    return {
        character: vitals(last_seen.get(character, creature), after)
        for character, creature in characters_in(before).items()
        if character not in staying
    }


def _addressed(event: Event, actor: Actor) -> Event:
    return evolve(event, audience=actor.audience) if event.kind in REPLIES else event
