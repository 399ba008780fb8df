"""Characters between fights, gathered so that the engine can work on them."""

import asyncio
from dataclasses import dataclass

from bot.services import advances
from bot.services.advances import Advance
from bot.services.places import Place
from bot.services.types import Seat
from bot.services.work import Work
from bot.store import characters
from bot.store.characters import Character
from rules import engine
from rules.model import Event, Fight, Vitals
from rules.model.commands import Command
from rules.refusals import Refusal


@dataclass(frozen=True)
class Stay:
    """What a command did to a camp."""

    camp: Fight
    events: tuple[Event, ...]
    vitals: dict[int, tuple[Vitals, Vitals]]  # before and after, where they differ


async def pitch(place: Place, campers: list[Character]) -> Fight:
    joins = [advances.joining(character) for character in campers]
    return await asyncio.to_thread(engine.camp, place.campaign.rules, joins)


def seat_in(place: Place, camp: Fight) -> Seat:
    return Seat(0, place.caller.channel, place.campaign, camp, place.actor)


async def run(work: Work, campers: list[Character], *commands: Command) -> Stay:
    camp = await pitch(work, campers)
    advance = await advances.run(
        work.host, work.host.new_seed(), Advance(camp, 0), work.actor, commands
    )
    if advances.is_refitted(camp, advance.fight):
        advance = await work.refit(0, advance, campers)
    were, are = advances.characters_in(camp), advances.characters_in(advance.fight)
    changed = {
        c.id: (c.vitals, after)
        for c in campers
        if c.fight is None
        and _differs(
            c, engine.vitals(were[c.id], camp), after := engine.vitals(are[c.id], advance.fight)
        )
    }
    return Stay(advance.fight, advance.events, changed)


async def save(work: Work, stay: Stay) -> None:
    for character, (_, after) in stay.vitals.items():
        await characters.set_vitals(work.db, work.campaign, character, after, None)


def _differs(character: Character, pitched: Vitals, after: Vitals) -> bool:
    """Pitching alone drops a spell whose caster lost concentration somewhere else."""
    return after != pitched or len(after.spells) != len(character.vitals.spells)


def require_no_strays(stay: Stay, everyone: list[Character]) -> None:
    """A camp cannot reach into a fight, to end a spell on someone who is in it."""
    going = {casting.key for casting in stay.camp.castings}
    for away in (each for each in everyone if each.fight is not None):
        for casting in (spell.casting for spell in away.vitals.spells):
            before, _ = stay.vitals.get(casting.character or 0, (Vitals(), None))
            held = any(spell.casting.key == casting.key for spell in before.spells)
            if casting.concentration and held and casting.key not in going:
                raise Refusal(
                    f"That would end {casting.spell} on {away.name}, who is in a fight. "
                    "Join it with /join, or wait until it is over."
                )
