"""A member's right to their data, and the removal of what is no longer needed."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.services import advances
from bot.services.advances import STEWARD, Advance
from bot.services.gateway import Gateway
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import campaigns, codec, encounters, erasure, export, history, outbox
from bot.store.encounters import Encounter
from rules.model import Agenda, Creature, Draft, Event, Fight, Kind, Prompt
from rules.model.commands import Remove
from rules.names import sort_key
from rules.refusals import Refusal

log = logging.getLogger(__name__)

SERVER_KEPT = timedelta(days=30)  # after the bot is removed from it
UNDO_KEPT = timedelta(days=30)  # after a fight ends; its picture goes then too
RECEIPTS_KEPT = timedelta(hours=24)
_HEAVY = 20  # of a member's allowance


class Privacy:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._database = gateway.database

    async def export(self, member: int) -> dict[str, Any]:
        self._gateway.limits.spend(member, _HEAVY)
        return await export.of_member(self._database, member)

    async def delete(self, member: int) -> int:
        """Erase a member from every campaign, and say how many there were."""
        self._gateway.limits.spend(member, _HEAVY)
        async with self._database.reading() as db:
            theirs = await campaigns.of_member(db, member)
        for campaign in theirs:
            caller = Caller(STEWARD.member, 0, campaign.guild, campaign=campaign.id)
            async with self._gateway.locked(caller) as work:
                for played in await encounters.played_by(work.db, member, campaign.id):
                    if encounter := await encounters.by_id(work.db, played):
                        await _erase_from(work, encounter, member)
                await erasure.erase_member(work.db, campaign.id, member)
                if member in work.campaign.gms:
                    await erasure.mark_gm_lost(work.db, campaign.id)
        return len(theirs)

    async def servers(self) -> list[int]:
        async with self._database.reading() as db:
            return await erasure.known_servers(db)

    async def note_presence(self, guilds: Iterable[int], *, present: bool) -> None:
        """The bot is in these servers, or has been removed from them."""
        async with self._database.writing() as db:
            await erasure.mark_removed(db, guilds, None if present else self._gateway.host.now())

    async def tidy(self, absent: set[int]) -> None:
        """Only a server that the caller sees to be absent now is ever erased."""
        now = self._gateway.host.now()
        await self.note_presence(absent, present=False)
        async with self._database.reading() as db:
            gone = await erasure.removed_before(db, now - SERVER_KEPT)
        for guild in absent.intersection(gone):
            async with self._database.writing(guild) as writer:
                await erasure.erase_server(writer, guild, now - SERVER_KEPT)
            log.info("Erased the data of server %d, which removed the bot.", guild)
        async with self._database.writing() as writer:
            await erasure.expire(writer, fights=now - UNDO_KEPT, commands=now - RECEIPTS_KEPT)


async def _erase_from(work: Work, encounter: Encounter, member: int) -> None:
    advance, fight = Advance.of(encounter), encounter.fight
    names = [each.name for each in (*fight.creatures, *fight.departed) if each.owner == member]
    for creature in encounter.fight.creatures:
        if creature.owner == member and creature.character is not None:
            with suppress(Refusal):  # it cannot leave just now, and stays as the GM's
                leave = [Remove(creature.name)]
                advance = await advances.run(work.host, encounter.seed, advance, STEWARD, leave)
    await work.store(encounter, Advance(_without(advance.fight, member), advance.counter))
    for letter in await outbox.waiting(work.db, encounter.id):
        if letter.snapshot:
            then = _without(await encounters.fight_in(letter.snapshot), member)
            snapshot = await asyncio.to_thread(codec.pack_fight, then)
            await outbox.replace_snapshot(work.db, letter, snapshot)
    for number, events in (await history.log(work.db, encounter.id)).items():
        kept = [event for event in events if not _is_theirs(event, member, names)]
        if len(kept) < len(events):
            await history.rewrite_log(work.db, encounter.id, number, codec.pack_events(kept))


def _is_theirs(event: Event, member: int, names: list[str]) -> bool:
    """A line that was for them alone, or that repeats an order of theirs to the GM."""
    ordered_by = event.text.partition(":")[0] if event.kind is Kind.ORDER else None
    return member in event.audience.members or ordered_by in names


def _without(fight: Fight, member: int) -> Fight:
    """The fight with nameless stand-ins for a member's creatures, since XP shares count them."""

    def anonymous(creature: Creature) -> Creature:
        if creature.owner != member:
            return creature
        turn = replace(creature.turn, order=None)
        unowned = replace(
            creature, owner=None, order=None, readied=None, last_draft=None, turn=turn
        )
        if creature.character is None:
            return unowned
        name = f"Former player {creature.id}"
        sheet = replace(creature.true_form or creature.sheet, name=name, actions=(), traits=())
        nameless = replace(unowned, name=name, character=None, sheet=sheet, true_form=None)
        return replace(nameless, saved_sheet=None, absence=None)

    theirs = {c.id for c in (*fight.creatures, *fight.departed) if c.owner == member}
    return replace(
        fight,
        creatures=tuple(sorted(map(anonymous, fight.creatures), key=lambda c: sort_key(c.name))),
        departed=tuple(map(anonymous, fight.departed)),
        agenda=fight.agenda and _unworded(fight.agenda, member, theirs),
    )


def _unworded(agenda: Agenda, member: int, theirs: set[int]) -> Agenda:
    """A round under way, without the member's own words and no longer waiting for them."""
    intents = {
        key: replace(intent, order=replace(intent.order, draft=Draft()))
        if key in theirs
        else intent
        for key, intent in agenda.intents.items()
    }

    def for_gm(prompt: Prompt) -> Prompt:
        return replace(prompt, member=None) if prompt.member == member else prompt

    first, ahead = agenda.prompt and for_gm(agenda.prompt), tuple(map(for_gm, agenda.ahead))
    return replace(agenda, intents=intents, prompt=first, ahead=ahead)
