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
        and (after := engine.vitals(are[c.id], advance.fight)) != engine.vitals(were[c.id], camp)
    }
    return Stay(advance.fight, advance.events, changed)


async def save(work: Work, stay: Stay) -> None:
    for character, (_, after) in stay.vitals.items():
        await characters.set_vitals(work.db, work.campaign, character, after, None)
