"""A campaign's saved fights. Only its GMs know of them."""

import asyncio
from dataclasses import dataclass, replace

from bot.services import advances, limits
from bot.services.fights import open_fight, require_room
from bot.services.gateway import Gateway
from bot.services.places import About
from bot.services.types import Caller, Played, Seat
from bot.services.work import Work
from bot.store import characters, encounters, saved_fights
from bot.store.history import Effects
from bot.store.saved_fights import Saved
from rules import engine
from rules.model import Fight, evolve
from rules.names import clean, fold, pick
from rules.refusals import Refusal

_HEAVY = 5  # of a member's allowance


@dataclass(frozen=True)
class Stored:
    seat: Seat
    saved: Saved
    replaced: bool


class SavedFights:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def names(self, caller: Caller) -> list[str]:
        async with self._gateway.look(caller, About.PREPARING) as (db, place):
            place.require_gm("see the saved fights")
            return await saved_fights.names(db, place.campaign.id)

    async def save(self, caller: Caller, name: str) -> Stored:
        """Keep the caller's fight as a place, in place of any that has the name."""
        caps = self._gateway.limits
        async with self._gateway.work(caller, About.FIGHT) as work:
            work.require_gm("save a fight")
            encounter, name = work.encounter, clean(name)
            caps.spend(caller.member, _HEAVY)
            place = await asyncio.to_thread(engine.without_play, encounter.fight)
            if place.grid is None and not place.creatures:
                raise Refusal("There is nothing to save yet. Give it a map or monsters first.")
            known = await saved_fights.names(work.db, work.campaign.id)
            replaced = fold(name) in map(fold, known)
            caps.require(limits.SAVED_FIGHTS, len(known) + (not replaced))
            if picture := await encounters.backdrop(work.db, encounter.id):
                size = len(picture) + await saved_fights.pictures_besides(
                    work.db, work.campaign, name
                )
                caps.require(limits.SAVED_MEGABYTES, size / limits.MEGABYTE)
            saved = Saved(name, place, picture)
            await saved_fights.put(work.db, work.campaign.id, saved)
            return Stored(work.seat(encounter), saved, replaced)

    async def delete(self, caller: Caller, name: str) -> str:
        async with self._gateway.work(caller, About.PREPARING) as work:
            work.require_gm("delete a saved fight")
            known = await saved_fights.names(work.db, work.campaign.id)
            found = pick(name, {each: each for each in known}, "saved fight")
            if fold(found) != fold(name):
                raise Refusal(f"Deleting cannot be undone, so give its whole name: {found}.")
            await saved_fights.delete(work.db, work.campaign.id, found)
            return found

    async def start(self, caller: Caller, name: str, title: str = "") -> Played:
        async with self._gateway.work(caller, About.PREPARING) as work:
            fight, picture = await _taken_up(work, name)
            if title.strip():
                fight = evolve(fight, name=clean(title, "fight's name"))
            return await open_fight(work, fight, picture, self._gateway.limits, caller)

    async def lay_out(self, caller: Caller, name: str) -> Played:
        """Put it in place of a new fight's map and monsters. Those who have joined enter it."""
        async with self._gateway.work(caller, About.FIGHT) as work:
            encounter, old = work.encounter, work.encounter.fight
            fight, picture = await _taken_up(work, name)
            if old.begun:
                raise Refusal("The fight has begun. End it, and then start the saved one.")
            await require_room(work, 0, picture, self._gateway.limits)
            stamp = max(old.serial, fight.serial) + 1
            fight = evolve(fight, serial=stamp, stamp=stamp, seconds=old.seconds)
            present = advances.characters_in(old)
            party = [c for c in await characters.of(work.db, work.campaign) if c.id in present]
            joins = [advances.joining(character) for character in party]
            advance = await work.run(replace(encounter, fight=fight), joins)
            after = await work.store(encounter, advance)
            await encounters.set_backdrop(work.db, encounter.id, picture)
            await work.remember(Effects("choice of a saved fight"), advance)
            return Played.by(work.seat(after), advance.events, announced=True)


async def _taken_up(work: Work, name: str) -> tuple[Fight, bytes | None]:
    # First, or a player could tell from the refusal which names are in use.
    work.require_gm("start a saved fight")
    known = await saved_fights.names(work.db, work.campaign.id)
    if not known:
        raise Refusal("This campaign has no saved fight. Set one up, and then use /fight save.")
    found = pick(name, {each: each for each in known}, "saved fight")
    saved = await saved_fights.named(work.db, work.campaign, found)
    fight = await asyncio.to_thread(engine.restarted, saved.fight, work.campaign.rules)
    return fight, saved.picture
