"""A campaign's homebrew monsters, in front of the SRD's. Only its GMs know of them."""

import asyncio
from collections.abc import Iterable

from bot.services import limits
from bot.services.gateway import Gateway
from bot.services.places import About
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import bestiary
from bot.store.statements import Row
from rules import content
from rules.content.encounters import Listing
from rules.model import Sheet
from rules.names import fold, pick
from rules.refusals import Ambiguous, Refusal
from rules.terms import Edition


class Bestiary:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def add(self, caller: Caller, sheets: Iterable[Sheet]) -> list[str]:
        """Keep these monsters, and name the ones that they replace."""
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm("add to the bestiary")
            rows, replaced = await prepare(work, sheets, self._gateway.limits)
            await bestiary.put(work.db, rows)
            return replaced

    async def names(self, caller: Caller) -> list[str]:
        return (await self._names(caller))[0]

    async def listings(self, caller: Caller) -> list[Listing]:
        """Every monster that the caller may know of, the campaign's own first."""
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            own = await bestiary.listings(db, place.campaign.id) if place.actor.gm else []
        return await asyncio.to_thread(_with_the_srds, own, place.campaign.rules.edition)

    async def monster(self, caller: Caller, name: str) -> Sheet:
        homebrew, edition = await self._names(caller)
        own = await asyncio.to_thread(_homebrew_meant, name, homebrew, edition)
        if own is None:
            return await asyncio.to_thread(content.monster, name, edition)
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            return await bestiary.sheet(db, place.campaign.id, own)

    async def remove(self, caller: Caller, name: str) -> str:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm("change the bestiary")
            known = await bestiary.names(work.db, work.campaign.id)
            found = pick(name, {each: each for each in known}, "homebrew monster")
            await bestiary.delete(work.db, work.campaign.id, found)
            return found

    async def _names(self, caller: Caller) -> tuple[list[str], Edition]:
        try:
            async with self._gateway.look(caller, About.EITHER) as (db, place):
                own = await bestiary.names(db, place.campaign.id) if place.actor.gm else []
                return own, place.campaign.rules.edition
        except Refusal:  # a DM that is about no one campaign
            if caller.guild is None:
                return [], Edition.E2014
            raise


async def prepare(
    work: Work, sheets: Iterable[Sheet], caps: limits.Limits
) -> tuple[list[Row], list[str]]:
    """What to store for these monsters, and the names of those that they replace."""
    new = {fold(sheet.name): sheet for sheet in sheets}
    known = await bestiary.names(work.db, work.campaign.id)
    replaced = [name for name in known if fold(name) in new]
    caps.require(limits.MONSTERS, len(known) - len(replaced) + len(new))
    return await asyncio.to_thread(bestiary.rows_of, work.campaign.id, new.values()), replaced


def _with_the_srds(own: list[Listing], edition: Edition) -> list[Listing]:
    taken = {fold(each.name) for each in own}
    return [
        *own,
        *(each for each in content.monster_listings(edition) if fold(each.name) not in taken),
    ]


def _homebrew_meant(typed: str, homebrew: list[str], edition: Edition) -> str | None:
    """The homebrew monster that a name picks out from among all monsters, if it picks one."""
    if not homebrew:
        return None
    taken = set(map(fold, homebrew))
    srd: dict[str, str | None] = {
        n: None for n in content.monster_names(edition) if fold(n) not in taken
    }
    try:
        return pick(typed, {name: name for name in homebrew} | srd, "monster")
    except Ambiguous:
        raise
    except Refusal as unknown:
        try:
            content.monster(typed, edition)  # it knows other ways to write the SRD's names
        except Refusal:
            raise unknown from None
        return None
