"""A campaign's homebrew monsters, in front of the SRD's. Only its GMs know of them."""

import asyncio
from collections.abc import Iterable

from bot.services import limits
from bot.services.gateway import Gateway
from bot.services.places import About
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import bestiary
from rules import content
from rules.content.encounters import Listing
from rules.model import Sheet
from rules.names import fold, pick
from rules.refusals import Ambiguous, Refusal


class Bestiary:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def add(self, caller: Caller, sheets: Iterable[Sheet]) -> list[str]:
        """Keep these monsters, and name the ones that they replace."""
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm("add to the bestiary")
            return await keep(work, sheets, self._gateway.limits)

    async def names(self, caller: Caller) -> list[str]:
        try:
            async with self._gateway.look(caller, About.EITHER) as (db, place):
                return await bestiary.names(db, place.campaign.id) if place.actor.gm else []
        except Refusal:  # a DM that is about no one campaign
            if caller.guild is None:
                return []
            raise

    async def listings(self, caller: Caller) -> list[Listing]:
        """Every monster that the caller may know of, the campaign's own first."""
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            own = await bestiary.listings(db, place.campaign.id) if place.actor.gm else []
        taken = {fold(each.name) for each in own}
        srd = await asyncio.to_thread(content.monster_listings, place.campaign.rules.edition)
        return [*own, *(each for each in srd if fold(each.name) not in taken)]

    async def monster(self, caller: Caller, name: str) -> Sheet:
        homebrew = await self.names(caller)
        own = await asyncio.to_thread(_homebrew_meant, name, homebrew)
        if own is None:
            return await asyncio.to_thread(content.monster, name)
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            return await bestiary.sheet(db, place.campaign.id, own)

    async def remove(self, caller: Caller, name: str) -> str:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm("change the bestiary")
            known = await bestiary.names(work.db, work.campaign.id)
            found = pick(name, {each: each for each in known}, "homebrew monster")
            await bestiary.delete(work.db, work.campaign.id, found)
            return found


async def keep(work: Work, sheets: Iterable[Sheet], caps: limits.Limits) -> list[str]:
    new = {fold(sheet.name): sheet for sheet in sheets}
    known = await bestiary.names(work.db, work.campaign.id)
    replaced = [name for name in known if fold(name) in new]
    caps.require(limits.MONSTERS, len(known) - len(replaced) + len(new))
    await bestiary.put(work.db, work.campaign.id, new.values())
    return replaced


def _homebrew_meant(typed: str, homebrew: list[str]) -> str | None:
    """The homebrew monster that a name picks out from among all monsters, if it picks one."""
    if not homebrew:
        return None
    taken = set(map(fold, homebrew))
    srd: dict[str, str | None] = {n: None for n in content.monster_names() if fold(n) not in taken}
    try:
        return pick(typed, {name: name for name in homebrew} | srd, "monster")
    except Ambiguous:
        raise
    except Refusal as unknown:
        try:
            content.monster(typed)  # it knows other ways to write the SRD's names
        except Refusal:
            raise unknown from None
        return None
