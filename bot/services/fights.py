"""Starting, joining and playing fights."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import chain

from bot.services import advances, deadlines, letters, limits, salvage, undoing, xp
from bot.services.advances import STEWARD, Advance
from bot.services.characters import choose
from bot.services.gateway import Gateway
from bot.services.places import About, Place
from bot.services.types import Caller, Played, Seat
from bot.services.work import Work
from bot.store import characters, encounters, erasure, history
from bot.store.damage import Damaged
from bot.store.encounters import Encounter
from bot.store.history import Effects
from bot.store.outbox import Errand, Letter
from bot.store.transactions import Reader
from rules import engine
from rules.grid import Grid
from rules.grid.light import Lighting
from rules.model import GM_ONLY, Event, Fight, Kind, Point
from rules.model.commands import Command, Declare, End, Explore, Say
from rules.refusals import Refusal
from rules.views import awaited_players, heard_by

_HEAVY = 5  # of a member's allowance, for what makes the bot post or store a lot


class Fights:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def find(self, caller: Caller, *, for_orders: bool = False) -> Seat:
        about = About.ORDERS if for_orders else About.FIGHT
        async with self._gateway.look(caller, about) as (_, place):
            return place.seat(place.encounter)

    async def start(
        self,
        caller: Caller,
        name: str,
        grid: Grid | None = None,
        entrances: Mapping[str, Point] | None = None,
        backdrop: bytes | None = None,
        lighting: Lighting | None = None,
    ) -> Played:
        """In a DM, a GM's own fight to prepare."""
        async with self._gateway.work(caller, About.PREPARING) as work:
            if not await _may_take_charge(work):
                work.require_gm("start a fight")
            rules = work.campaign.rules
            fight = await asyncio.to_thread(
                engine.start, name, rules, grid, entrances or {}, lighting
            )
            return await open_fight(work, fight, backdrop, self._gateway.limits, caller)

    async def join(self, caller: Caller, character: str = "", at: str = "") -> Played:
        async with self._gateway.work(caller, About.FIGHT) as work:
            encounter = work.encounter
            chosen = await choose(work.db, work, character)
            if chosen.fight not in (None, encounter.id):
                raise Refusal(
                    f"{chosen.name} is in another fight. End that one, or take them out of it "
                    "with /fight remove."
                )
            return await play_in(work, [advances.joining(chosen, at)])

    async def play(self, caller: Caller, *commands: Command, announce: bool = True) -> Played:
        """Apply commands to the caller's fight: all of them or none, and as one step to undo."""
        who = getattr(commands[0], "who", "")
        about = About.ORDERS if isinstance(commands[0], Declare | Say) else About.FIGHT
        async with self._gateway.work(caller, about, who) as work:
            if work.wreck and isinstance(commands[0], End):
                work.require_gm("end a fight")
                return await salvage.end(work, work.wreck)
            return await play_in(work, list(commands), announce=announce)

    async def undo(self, caller: Caller, *, tapped: bool = False) -> Played:
        async with self._gateway.work(caller, About.EITHER) as work:
            return await undoing.undo(work, tapped=tapped)

    async def log(self, caller: Caller) -> tuple[Event, ...]:
        """What the caller may know of the running fight, or else of the last one here."""
        self._gateway.limits.spend(caller.member, _HEAVY)
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            encounter = await _running_or_last(db, place)
            log = await history.log(db, encounter.id)
        events = chain.from_iterable(log.values())
        return await asyncio.to_thread(lambda: tuple(heard_by(place.actor, events)))

    async def round(self, caller: Caller, number: int) -> tuple[Seat, list[tuple[Event, ...]]]:
        """The events of each change that made up a round, secrets included, for a view to sift."""
        self._gateway.limits.spend(caller.member, _HEAVY)
        async with self._gateway.look(caller, About.FIGHT) as (db, place):
            encounter = await _running_or_last(db, place)
            parts = await history.of_round(db, encounter.id, number, encounter.revision)
        if not parts:
            raise Refusal(f"Round {number} has been taken back, or is too long ago to be kept.")
        return place.seat(encounter), parts

    async def notices(self, caller: Caller, revision: int) -> tuple[Event, ...]:
        """What one change had to tell the caller, for those whom a DM does not reach."""
        async with self._gateway.look(caller, About.FIGHT) as (db, place):
            encounter = await _running_or_last(db, place)
            log = await history.log(db, encounter.id, revision)
        if theirs := letters.notices_for(place.actor, log.get(revision, ())):
            return theirs
        raise Refusal("That message is for someone else. Yours will mention you.")

    async def remind(self, caller: Caller) -> frozenset[int]:
        """Nudge the players who have yet to declare, and say who they are."""
        self._gateway.limits.spend(caller.member, _HEAVY)
        async with self._gateway.work(caller, About.FIGHT) as work:
            encounter = work.encounter
            work.require_gm("send reminders")
            missing = await asyncio.to_thread(awaited_players, encounter.fight)
            if not missing:
                raise Refusal("No player's order is missing. Go on with /resolve.")
            await work.post(encounter, letters.reminder(missing, work.campaign, work.now))
            return missing

    async def set_deadline(self, caller: Caller, every: timedelta | None) -> Played:
        async with self._gateway.work(caller, About.FIGHT) as work:
            return await deadlines.set_deadline(work, every)

    async def repost_board(self, caller: Caller) -> None:
        self._gateway.limits.spend(caller.member, _HEAVY)
        async with self._gateway.work(caller, About.FIGHT) as work:
            await work.post(work.encounter, [Letter(Errand.NEW_BOARD, work.now)])

    async def refresh_board(self, guild: int, channel: int) -> None:
        async with self._gateway.locked(Caller(STEWARD.member, channel, guild)) as work:
            if not work.wreck and work.running:
                await work.post(work.running, [Letter(Errand.BOARD, work.now)])

    async def backdrop(self, fight: int) -> bytes | None:
        async with self._gateway.database.reading() as db:
            with suppress(Damaged):  # delivery tells the GM
                return await encounters.backdrop(db, fight)
        return None

    async def set_backdrop(self, caller: Caller, picture: bytes | None) -> None:
        async with self._gateway.work(caller, About.FIGHT) as work:
            encounter = work.encounter
            work.require_gm("change the map's picture")
            await require_room(work, 0, picture, self._gateway.limits)
            await encounters.set_backdrop(work.db, encounter.id, picture)
            await work.post(encounter, [Letter(Errand.BOARD, work.now)])

    async def abandon(self, guild: int, channel: int) -> None:
        """End the fights of a deleted channel and its threads, freeing their characters."""
        async with self._gateway.database.reading() as db:
            stranded = await encounters.running_under(db, channel)
        for campaign, place in stranded:
            caller = Caller(STEWARD.member, place, guild, campaign=campaign)
            async with self._gateway.locked(caller) as work:
                if work.wreck:
                    await salvage.end(work, work.wreck)
                elif work.running:
                    await _abandon(work, work.running)


async def open_fight(
    work: Work, fight: Fight, backdrop: bytes | None, caps: limits.Limits, caller: Caller
) -> Played:
    """Store a new fight. `caller` is as they came, before being traced to a campaign."""
    preparer = None if caller.guild else caller.member
    if preparer:
        await work.require_free_dm(preparer)
    if work.running:
        raise Refusal(
            f"{work.running.fight.name} is still running here. End it with /fight end, "
            "or use another channel or a thread."
        )
    await require_room(work, 1, backdrop, caps)
    await work.set_gms(work.campaign.gms | {caller.member})
    new = Encounter(0, work.campaign.id, caller.channel, fight, work.host.new_seed())
    new = replace(new, homebrew=work.campaign.homebrew, preparer=preparer)
    new = replace(new, id=await encounters.add(work.db, new, caller.parent, work.now))
    await encounters.set_backdrop(work.db, new.id, backdrop)
    return Played(work.seat(await work.store(new, Advance.of(new))), (), announced=True)


async def require_room(work: Work, fights: int, picture: bytes | None, caps: limits.Limits) -> None:
    running, stored = await encounters.usage(work.db, work.campaign.guild)
    caps.require(limits.FIGHTS, running + fights)
    if picture:
        caps.spend(work.caller.member, _HEAVY)
        caps.require(limits.BACKDROP_MEGABYTES, (stored + len(picture)) / limits.MEGABYTE)


async def play_in(work: Work, commands: list[Command], *, announce: bool = True) -> Played:
    encounter = work.encounter
    advance = await work.run(encounter, [await _informed(work, each) for each in commands])
    earned = {award.character: award.xp for award in advance.fight.awards}
    if earned:
        advance = advance.telling(
            xp.promotions(await characters.of(work.db, work.campaign), earned)
        )
    after = await work.store(encounter, advance, announce=announce)
    await work.pay(earned, advance.fight.name)
    if undoable := [c for c in commands if engine.is_undoable(encounter.fight, c, advance.fight)]:
        await work.remember(Effects(undoing.label(undoable[-1]), xp=earned), advance)
    return Played.by(work.seat(after), advance.events, announced=announce)


async def _informed(work: Work, command: Command) -> Command:
    """The engine cannot know which of those who left a fight have been deleted since."""
    left = {creature.character for creature in work.encounter.fight.departed}
    if not (isinstance(command, End | Explore) and left):
        return command
    sound, damaged = await characters.roster(work.db, work.campaign)
    left -= {each.id for each in sound} | {each.id for each in damaged}
    return replace(command, deleted=frozenset(filter(None, left)))


async def _may_take_charge(work: Work) -> bool:
    """The first GM is whoever comes first. A later one inherits secrets, and must be appointed."""
    if work.campaign.gms:
        return False
    return work.caller.manages_server or not await erasure.has_lost_its_gm(work.db, work.campaign)


async def _running_or_last(db: Reader, place: Place) -> Encounter:
    here = place.caller
    last = await encounters.latest_in(db, place.campaign.id, here.channel, here.fight)
    return last or place.encounter


async def _abandon(work: Work, encounter: Encounter) -> None:
    between_waves = replace(encounter, fight=replace(encounter.fight, agenda=None))
    ended = await work.run(between_waves, [End(xp=0)], STEWARD)
    news = f"{ended.fight.name} has ended with no XP, because its channel was deleted."
    await work.store(encounter, replace(ended, events=(Event(Kind.NOTICE, news, GM_ONLY),)))
