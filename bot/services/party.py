"""Commands that work on characters whether or not they are in a fight."""

from dataclasses import replace
from fractions import Fraction

from bot.services import camps, salvage, undoing, xp
from bot.services.advances import characters_in
from bot.services.characters import choose
from bot.services.fights import play_in
from bot.services.gateway import Gateway
from bot.services.places import About, Place
from bot.services.types import Caller, Played, Seat
from bot.services.work import Work
from bot.store import campaigns, characters
from bot.store.characters import Character
from bot.store.history import Effects
from rules.model import PARTY, Rule
from rules.model import commands as c
from rules.names import fold
from rules.refusals import Refusal, UnknownCreature

_Targeted = c.ChangeHp | c.ChangeCondition | c.Fall
_Using = c.Cast | c.UseFeature
_Gear = c.AddItem | c.RemoveItem | c.GiveItem | c.EquipItem | c.Restock | c.ChangeCoins
_Personal = _Using | _Gear | c.ChangeCounter | c.Rest | c.Roll | c.SetReaction
PartyCommand = _Targeted | _Personal | c.PassTime


class Party:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def find(self, caller: Caller) -> Seat:
        """This channel's fight, or else a camp of the campaign's characters."""
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            if place.running:
                return place.seat(place.running)
            everyone = await characters.of(db, place.campaign)
        return camps.seat_in(place, await camps.pitch(place, everyone))

    async def seat_for(self, caller: Caller, who: str) -> Seat:
        """As `find`, but a character who is not in the fight here is found in the camp."""
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            everyone = await characters.of(db, place.campaign)
            if place.running and _is_in_fight(c.Cast("", who=who), place, everyone):
                return place.seat(place.running)
            mine = None if who else await choose(db, place, "")
        idle = (each for each in everyone if each.fight is None)
        campers = [each for each in idle if not mine or each.owner != mine.owner or each == mine]
        return camps.seat_in(place, await camps.pitch(place, campers))

    async def play(self, caller: Caller, command: PartyCommand, announce: bool = True) -> Played:
        async with self._gateway.work(caller, About.EITHER, _subject(command)) as work:
            played = await play_anywhere(work, command, announce)
            if isinstance(command, _Using | _Gear):
                require_heard(caller, played)
            return played

    async def award_xp(
        self, caller: Caller, who: str, amount: Fraction, share: bool = False
    ) -> Played:
        async with self._gateway.work(caller, About.EITHER) as work:
            work.require_gm("award XP")
            everyone, missed = await salvage.party(work, who, resting=False)
            by_level = work.campaign.rules.on(Rule.XP_SHARES)
            earned = xp.shares(everyone, who, amount, split=share, by_level=by_level)
            events = (*xp.story(everyone, earned), *xp.promotions(everyone, earned), *missed)
            seat = camps.seat_in(work, await camps.pitch(work, []))
            await work.pay(earned, "Awarded by a GM")
            await work.remember(Effects("/xp award", xp=earned))
            return Played(seat, events, announced=False)


def require_heard(caller: Caller, played: Played) -> None:
    if caller.guild is None and not played.seat.id:
        raise Refusal("Between fights the table must hear of that. Use it in the channel.")


async def play_anywhere(work: Work, command: PartyCommand, announce: bool = True) -> Played:
    """In this channel's fight, or else on the characters who are in none."""
    if command.gm_only:
        work.require_gm("do that")
    resting = isinstance(command, c.Rest) and command.kind == "long"
    everyone, missed = await salvage.party(work, _subject(command), resting)
    if _is_for_all(command, work):
        played = await _play_for_all(work, everyone, command)
        return replace(played, events=(*played.events, *missed))
    if not _is_in_fight(command, work, everyone):
        return await _play_in_camp(work, everyone, command)
    try:
        return await play_in(work, [command], announce=announce)
    except UnknownCreature as not_in_fight:
        if not _subject(command) or isinstance(command, _Using):
            raise
        try:
            return await _play_in_camp(work, everyone, command)
        except UnknownCreature:
            raise not_in_fight from None


def _subject(command: PartyCommand) -> str:
    if isinstance(command, _Targeted):
        return command.target
    return command.who if isinstance(command, _Personal) else ""


def _is_for_all(command: PartyCommand, work: Work) -> bool:
    if isinstance(command, c.Rest):
        return work.actor.gm and fold(command.who) in ("", PARTY)
    return isinstance(command, c.PassTime)


def _is_in_fight(command: PartyCommand, work: Place, everyone: list[Character]) -> bool:
    """Whether to look in this channel's fight first."""
    if work.running is None:
        return False
    outside = [character for character in everyone if character.fight != work.running.id]
    if name := fold(_subject(command)):
        return all(fold(character.name) != name for character in outside)
    member = work.caller.member
    plays_here = any(creature.player == member for creature in work.running.fight.creatures)
    return plays_here or all(character.owner != member for character in outside)


async def _play_in_camp(work: Work, everyone: list[Character], command: PartyCommand) -> Played:
    if isinstance(command, _Personal) and not command.who:
        if work.actor.gm and everyone and all(c.owner != work.caller.member for c in everyone):
            raise Refusal(f"Say for whom, such as who:{everyone[0].name}.")
        command = replace(command, who=(await choose(work.db, work, "")).name)
    # A roll changes nothing, so it can be made by a character who is busy elsewhere.
    campers = [each for each in everyone if each.fight is None or isinstance(command, c.Roll)]
    typed = (_subject(command), command.target if isinstance(command, _Using) else "")
    named = {fold(name) for each in typed for name in (each, *each.split(","))}
    for busy in (each for each in everyone if each not in campers and fold(each.name) in named):
        if work.running and busy.fight == work.running.id:
            raise Refusal(f"{busy.name} is in the fight and others are not. Name them separately.")
        raise Refusal(f"{busy.name} is in a fight in another channel. Use the command there.")
    if not campers:
        raise UnknownCreature(
            "There is no fight here, and no character outside one. Make one with /character create."
        )
    stay = await camps.run(work, campers, command)
    if isinstance(command, _Using):
        camps.require_no_strays(stay, everyone)
    return await _keep(work, stay, command)


async def _keep(work: Work, stay: camps.Stay, command: PartyCommand) -> Played:
    await camps.save(work, stay)
    await campaigns.move_clock(work.db, work.campaign.id, stay.camp.seconds)
    # In a camp these take effect at once, and a roll may use something up.
    if (
        command.undoable
        or isinstance(command, _Using)
        or (isinstance(command, c.Roll) and stay.vitals)
    ):
        await work.remember(
            Effects(undoing.label(command), seconds=stay.camp.seconds, vitals=stay.vitals)
        )
    return Played.by(camps.seat_in(work, stay.camp), stay.events, announced=False)


async def _play_for_all(work: Work, everyone: list[Character], command: PartyCommand) -> Played:
    """S11: it reaches this channel's fight, and every character who is in none."""
    if isinstance(command, c.Rest):
        command = replace(command, who="")
    campers = [character for character in everyone if character.fight is None]
    if work.running and not campers:
        return await play_in(work, [command])
    stay = await camps.run(work, campers, command)
    here = work.running
    if here is None or (isinstance(command, c.Rest) and not characters_in(here.fight)):
        return await _keep(work, stay, command)
    advance = await work.run(here, [command])
    advance = advance.telling([event for event in stay.events if event not in advance.events])
    after = await work.store(here, advance)
    await camps.save(work, stay)
    await work.remember(Effects(undoing.label(command), vitals=stay.vitals), advance)
    return Played.by(work.seat(after), advance.events, announced=True)
