"""Campaigns, their GMs and their house rules."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from bot.services import editions, limits
from bot.services.advances import Advance, characters_in
from bot.services.gateway import Gateway
from bot.services.places import About
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import campaigns, characters, encounters
from bot.store.campaigns import Campaign, PaceOffer
from bot.store.encounters import Encounter
from rules.model import HouseRules
from rules.names import clean
from rules.packs import built_in
from rules.refusals import Refusal
from rules.terms import Edition

_FIGHTS_AT_ONCE = 5


class Campaigns:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def find(self, caller: Caller) -> Campaign:
        async with self._gateway.look(caller, About.CAMPAIGN) as (_, place):
            return place.campaign

    async def create(self, caller: Caller, name: str) -> Campaign:
        """A campaign for the caller's channel and its threads, with the caller as its GM."""
        if caller.guild is None:
            raise Refusal("A campaign needs a channel. Use /campaign new in a server.")
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            if work.campaign.channel == caller.channel:
                raise Refusal(
                    f"This channel already has {work.campaign.name}. Use another channel."
                )
            if await encounters.running_under(work.db, caller.channel):
                raise Refusal(
                    "A fight is running in this channel or one of its threads. "
                    "End it first, or use another channel."
                )
            # That campaign, with its characters, could never be played here again.
            played = await encounters.latest_in(work.db, work.campaign.id, caller.channel, None)
            if played and not (work.actor.gm or caller.manages_server):
                raise Refusal(
                    f"{work.campaign.name} plays in this channel, so only its GM or a member with "
                    "Manage Server can start another here. Use another channel."
                )
            total = await campaigns.count(work.db, caller.guild) + 1
            self._gateway.limits.require(limits.CAMPAIGNS, total)
            work.campaign = Campaign(0, caller.guild, caller.channel, clean(name))
            await work.set_gms({caller.member})
            return work.campaign

    async def add_gm(self, caller: Caller, member: int) -> Campaign:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            if work.campaign.gms or not caller.manages_server:
                work.require_gm("add a GM")
            if member in work.campaign.gms:
                raise Refusal("They are a GM already. Name another member.")
            await work.set_gms(work.campaign.gms | {member})
            return work.campaign

    async def remove_gm(self, caller: Caller, member: int) -> Campaign:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            work.require_gm("remove a GM")
            if member not in work.campaign.gms:
                raise Refusal("They are not a GM. Name one who is.")
            if len(work.campaign.gms) == 1:
                raise Refusal("That would leave no GM. Add another first.")
            await work.set_gms(work.campaign.gms - {member})
            return work.campaign

    async def replace_gm(self, caller: Caller, member: int) -> Campaign:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            if not caller.manages_server:
                work.require_gm("hand the campaign over without the Manage Server permission")
            await work.set_gms({member})
            return work.campaign

    async def set_rules(
        self, caller: Caller, change: Callable[[HouseRules], HouseRules]
    ) -> Campaign:
        """Change the house rules, for the fights that are running too."""
        async with self._gateway.work(caller, About.CAMPAIGN, sets_rules=True) as work:
            work.require_gm("change the settings")
            rules = replace(change(work.campaign.rules), ruleset=work.campaign.rules.ruleset)
            work.campaign = campaign = replace(work.campaign, rules=rules, damage=None)
            running = await encounters.running_ids(work.db, campaign.id)
            here = work.found
            running.sort(key=lambda fight: not (isinstance(here, Encounter) and here.id == fight))
            pending = await _in_step(work, running[:_FIGHTS_AT_ONCE])
            await campaigns.set_rules(work.db, campaign.id, campaign.rules)
            if campaign.rules.quick_pace:  # whoever goes back to the careful pace has chosen it
                await campaigns.set_pace_offers(work.db, campaign.id, PaceOffer)
            for encounter, advance in pending:
                await work.store(encounter, advance)
        # The rest follow a few at a time, so that nobody else waits for them all.
        for first in range(_FIGHTS_AT_ONCE, len(running), _FIGHTS_AT_ONCE):
            async with self._gateway.locked(work.caller) as later:
                for encounter, advance in await _in_step(later, running[first:][:_FIGHTS_AT_ONCE]):
                    await later.store(encounter, advance)
        return campaign

    async def set_edition(self, caller: Caller, edition: Edition) -> editions.Switched | None:
        await asyncio.to_thread(built_in, edition)  # its packs are read before the lock is taken
        async with self._gateway.work(caller, About.CAMPAIGN, sets_rules=True) as work:
            return await editions.switch(work, edition)

    async def claim_offer(self, caller: Caller, campaign: Campaign, offer: PaceOffer) -> bool:
        """True once for each occasion, to a GM of a campaign that plays at the careful pace."""
        if caller.member not in campaign.gms or not campaign.is_due(offer):
            return False
        caller = replace(caller, guild=campaign.guild, campaign=campaign.id)
        async with self._gateway.locked(caller) as work:
            made = work.campaign.pace_offers | {offer}
            await campaigns.set_pace_offers(work.db, campaign.id, made)
            return work.campaign.is_due(offer)

    async def set_dms(self, caller: Caller, on: bool) -> None:
        """Turn a member's DMs on or off, in every campaign of theirs."""
        self._gateway.limits.spend(caller.member)
        async with self._gateway.database.writing() as db:
            await campaigns.set_dms(db, caller.member, on)


async def _in_step(work: Work, fights: list[int]) -> list[tuple[Encounter, Advance]]:
    """Those of the fights that lag behind the campaign's rules, and their next states."""
    found = [await encounters.if_sound(work.db, fight) for fight in fights]
    running = [each for each in found if each and not each.fight.ended]
    behind = [each for each in running if each.fight.rules != work.rules_for(each.fight)]
    playing = any(characters_in(each.fight) for each in behind)
    everyone = await characters.of(work.db, work.campaign) if playing else []
    return [(each, await work.in_step(each, Advance.of(each), everyone)) for each in behind]
