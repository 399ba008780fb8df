"""A member's right to their data, and the removal of what is no longer needed."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count
from typing import Any

from bot.services import advances, salvage
from bot.services.advances import STEWARD, Advance
from bot.services.gateway import Gateway
from bot.services.types import Caller
from bot.services.work import Work
from bot.store import campaigns, codec, encounters, erasure, export, history, outbox
from bot.store.damage import Damaged
from bot.store.encounters import Encounter, Wreck
from bot.store.transactions import Reader, Writer
from rules.model import Absence, Agenda, Creature, Draft, Event, Fight, Kind, Prompt
from rules.model.commands import Remove
from rules.names import sort_key
from rules.packs import Ruleset
from rules.refusals import Refusal

log = logging.getLogger(__name__)

SERVER_KEPT = timedelta(days=30)  # after the bot is removed from it
UNDO_KEPT = timedelta(days=30)  # after a fight ends; its picture goes then too
RECEIPTS_KEPT = timedelta(hours=24)
_HEAVY = 20  # of a member's allowance
_REVISIONS_AT_ONCE = 100
_FORMER = "Former player"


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
            while fights := await self._erase_unless_in_fights(caller, member):
                for fight in fights:
                    await self._erase_from(caller, fight, member)
        return len(theirs)

    async def _erase_unless_in_fights(self, caller: Caller, member: int) -> list[int]:
        """Their rows go last, so that a deletion that is cut short can be asked for again."""
        async with self._gateway.locked(caller) as work:
            if fights := await encounters.played_by(work.db, member, work.campaign.id):
                return fights
            await erasure.erase_member(work.db, work.campaign.id, member)
            if member in work.campaign.gms:
                await erasure.mark_gm_lost(work.db, work.campaign.id)
        return []

    async def _erase_from(self, caller: Caller, fight: int, member: int) -> None:
        """A fight at a time, and a long log in pieces, so that no lock is held for long."""
        try:
            async with self._database.reading() as db:
                encounter = await encounters.by_id(db, fight)
        except Wreck:
            async with self._gateway.locked(caller) as work:
                await salvage.discard(work, fight)
            return
        if encounter is None:
            return
        done = max(0, encounter.revision - 2 * history.REVISIONS_KEPT)
        while encounter.revision - done > _REVISIONS_AT_ONCE:
            async with self._database.writing() as writer:
                piece = range(done + 1, done + _REVISIONS_AT_ONCE + 1)
                await _rewrite(writer, fight, await _log_without(writer, encounter, member, piece))
            done += _REVISIONS_AT_ONCE
        async with self._gateway.locked(caller) as work:
            if encounter := await encounters.by_id(work.db, fight):
                await _erase_from_state(work, encounter, member, done)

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
            unfinished = True
            while unfinished:
                async with self._database.writing(guild) as writer:
                    unfinished = await erasure.erase_some_of(writer, guild, now - SERVER_KEPT)
            log.info("Erased the data of server %d, which removed the bot.", guild)
        unfinished = True
        while unfinished:
            async with self._database.writing() as writer:
                unfinished = await erasure.expire_some(writer, now - UNDO_KEPT, now - RECEIPTS_KEPT)


async def _erase_from_state(work: Work, encounter: Encounter, member: int, logged: int) -> None:
    """All is read and worked out first, since the first write takes SQLite's one write lock."""
    rest = range(logged + 1, encounter.revision + 1)
    entries = await _log_without(work.db, encounter, member, rest)
    ruleset = encounter.fight.rules.ruleset
    snapshots, damaged = {}, []
    for letter in await outbox.waiting(work.db, encounter.id):
        try:
            if letter.snapshot:
                snapshots[letter] = await _snapshot_without(letter.snapshot, member, ruleset)
        except Damaged:
            damaged.append(letter)
    if damaged:
        await outbox.remove(work.db, damaged)
    if encounter.fight.ended:  # its board stays as the table saw it
        snapshot = await _snapshot_without(encounter.snapshot, member, ruleset)
        await erasure.replace_snapshot(work.db, encounter.id, snapshot)
    else:
        await work.store(encounter, await _taken_out(work, encounter, member))
    for letter, snapshot in snapshots.items():
        await outbox.replace_snapshot(work.db, letter, snapshot)
    await _rewrite(work.db, encounter.id, entries)
    await erasure.erase_participant(work.db, encounter.id, member)


async def _taken_out(work: Work, encounter: Encounter, member: int) -> Advance:
    advance = Advance.of(encounter)
    for creature in encounter.fight.creatures:
        if creature.player == member and creature.character is not None:
            with suppress(Refusal):  # it cannot leave just now, and stays as the GM's
                leave = [Remove(creature.name)]
                advance = await advances.run(work.host, encounter.seed, advance, STEWARD, leave)
    # Their leaving can set a paused round going again, and the others must hear of that.
    theirs = _creatures_of(encounter.fight, member)
    events = (
        event
        for event in advance.events
        if theirs.keys().isdisjoint(event.about) and not _is_theirs(event, member, theirs)
    )
    return Advance(_without(advance.fight, member), advance.counter, tuple(events))


async def _snapshot_without(snapshot: bytes, member: int, ruleset: Ruleset) -> bytes:
    fight = await encounters.fight_in(snapshot, ruleset)
    return await asyncio.to_thread(lambda: codec.pack_fight(_without(fight, member), snapshot))


async def _log_without(
    db: Reader, encounter: Encounter, member: int, revisions: range
) -> dict[int, bytes | None]:
    """Those entries of the log that must change, as they must become."""
    theirs = _creatures_of(encounter.fight, member)
    entries = await history.log(db, encounter.id, within=revisions)

    def changed() -> Iterator[tuple[int, bytes | None]]:
        for number, events in entries.items():
            # A question to the GM can quote their order, and no log shows one.
            told = (event for event in events if event.kind is not Kind.PAUSED)
            kept = [event for event in told if not _is_theirs(event, member, theirs)]
            if len(kept) < len(events) or history.GAP in events:
                yield number, codec.pack_events(kept)

    return await asyncio.to_thread(lambda: dict(changed()))


async def _rewrite(db: Writer, fight: int, entries: dict[int, bytes | None]) -> None:
    for number, events in entries.items():
        await history.rewrite_log(db, fight, number, events)


def _creatures_of(fight: Fight, member: int) -> dict[int, str]:
    return {c.id: c.name for c in (*fight.creatures, *fight.departed) if c.player == member}


def _is_theirs(event: Event, member: int, creatures: dict[int, str]) -> bool:
    """A line that was for them alone, or that repeats an order of theirs to the GM."""
    if member in event.audience.members:
        return True
    # An absent GM is sent orders as notices. The first release's have a name but no actor.
    return event.kind in (Kind.ORDER, Kind.NOTICE, Kind.FLAVOUR) and (
        event.actor in creatures or event.text.partition(":")[0] in creatures.values()
    )


def _without(fight: Fight, member: int) -> Fight:
    """The fight with nameless stand-ins for a member's creatures, since XP shares count them."""

    # Not by ID, which would tell how many creatures came before it, hidden ones too.
    everyone = (*fight.creatures, *fight.departed)
    numbers = count(1 + sum(each.name.startswith(_FORMER) for each in everyone))

    def anonymous(creature: Creature) -> Creature:
        if member not in (creature.owner, creature.player):
            return creature
        turn = replace(creature.turn, order=None)
        unowned = replace(
            creature, owner=None, order=None, readied=None, last_draft=None, turn=turn
        )
        if creature.player != member:  # it only gave the orders
            return unowned
        unowned = replace(unowned, home=creature.home and replace(creature.home, owner=None))
        if creature.character is None:
            return unowned
        name = f"{_FORMER} {next(numbers)}"
        sheet = replace(creature.true_form or creature.sheet, name=name, actions=(), traits=())
        nameless = replace(unowned, name=name, character=None, sheet=sheet, true_form=None)
        left = creature.absence  # only when, so that no new character has its turn over again
        when = left and Absence(left.round, left.wave, left.seconds, ())
        return replace(nameless, saved_sheet=None, absence=when)

    theirs = set(_creatures_of(fight, member))
    return replace(
        fight,
        creatures=tuple(sorted(map(anonymous, fight.creatures), key=lambda c: sort_key(c.name))),
        departed=tuple(map(anonymous, fight.departed)),
        agenda=fight.agenda and _unworded(fight.agenda, member, theirs),
        answered={},  # rulings quote orders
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
