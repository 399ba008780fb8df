"""Checks and saves, which may wait for a player to press a button or give an answer."""

from dataclasses import dataclass, replace

from bot.services.gateway import Gateway
from bot.services.party import play_anywhere
from bot.services.places import About
from bot.services.types import Caller, Played
from bot.services.work import Work
from bot.store import asked_rolls, characters
from bot.store.asked_rolls import AskedRoll, Kept
from bot.store.characters import Character
from rules import engine
from rules.model import PARTY, Taped
from rules.model.commands import Roll
from rules.names import fold, pick
from rules.refusals import Refusal

MOST_ASKED = 25  # as many buttons as a message holds


@dataclass(frozen=True)
class Rolled:
    campaign: int
    played: Played | None = None
    kept: Kept | None = None  # if it has a question, or the GM asked for it


class Checks:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def roll(self, caller: Caller, command: Roll) -> Rolled:
        async with self._gateway.work(caller, About.EITHER, command.who) as work:
            played, asked = await _attempt(work, AskedRoll(replace(command, tape={})))
            kept = None if played else await _keep(work, caller.member, asked)
            return Rolled(work.campaign.id, played, kept)

    async def ask(self, caller: Caller, command: Roll) -> tuple[int, list[Kept]]:
        """The campaign, and a roll for each of those named."""
        async with self._gateway.work(caller, About.EITHER) as work:
            work.require_gm("ask the party for a roll")
            party = _named(await characters.of(work.db, work.campaign), command.who)
            title = engine.roll_title(command, [s for each in party for s in each.sheet.skills])
            rolls = ((c.owner, replace(command, who=c.name, tape={})) for c in party)
            kept = [await _keep(work, owner, AskedRoll(roll, title)) for owner, roll in rolls]
            return work.campaign.id, kept

    async def press(self, caller: Caller, key: int, message: int) -> Rolled:
        async with self._gateway.work(caller, About.EITHER) as work:
            kept = await _waiting(work, key)
            return await _go_on(work, kept, replace(kept.asked, message=message))

    async def answer(self, caller: Caller, key: int, step: int, option: int, typed: str) -> Rolled:
        """`step` is the length of the tape when the question was put."""
        async with self._gateway.work(caller, About.EITHER) as work:
            kept = await _waiting(work, key)
            roll, prompt = kept.asked.roll, kept.asked.prompt
            if prompt is None or step != len(roll.tape or ()):
                raise Refusal("That question has been answered. Use the newest one.")
            tape = {**(roll.tape or {}), prompt.key: Taped(option, text=typed, gist=prompt.gist)}
            return await _go_on(work, kept, replace(kept.asked, roll=replace(roll, tape=tape)))

    async def request(self, caller: Caller, request: int) -> list[Kept]:
        async with self._gateway.look(caller, About.EITHER) as (db, place):
            return await asked_rolls.of(db, place.campaign.id, request=request)


async def _attempt(work: Work, asked: AskedRoll) -> tuple[Played | None, AskedRoll]:
    try:
        played = await play_anywhere(work, asked.roll, announce=False)
    except engine.RollWaits as wait:
        return None, replace(asked, roll=replace(asked.roll, tape=wait.tape), prompt=wait.prompt)
    result = tuple(event.text for event in played.events if event.audience.everyone)
    return played, replace(asked, prompt=None, result=result)


async def _go_on(work: Work, kept: Kept, asked: AskedRoll) -> Rolled:
    played, asked = await _attempt(work, asked)
    if played and not asked.title:
        await asked_rolls.drop(work.db, kept)
        return Rolled(work.campaign.id, played)
    kept = replace(kept, asked=asked)
    await asked_rolls.save(work.db, kept)
    return Rolled(work.campaign.id, played, kept)


async def _keep(work: Work, member: int, asked: AskedRoll) -> Kept:
    request = work.caller.interaction or 0
    return await asked_rolls.add(work.db, work.campaign.id, request, member, asked, work.now)


async def _waiting(work: Work, key: int) -> Kept:
    found = await asked_rolls.of(work.db, work.campaign.id, id=key)
    if not found:
        raise Refusal("That roll has been made, or is too old. Use /check or /save for another.")
    kept = found[0]
    if kept.member != work.caller.member and not work.actor.gm:
        raise Refusal(f"That button is for {kept.asked.roll.who}'s player, or the GM.")
    if kept.asked.result is not None:
        raise Refusal(f"{kept.asked.roll.who} has rolled already.")
    return kept


def _named(everyone: list[Character], who: str) -> list[Character]:
    """For the party, the character that each player is using."""
    if not everyone:
        raise Refusal("There is no one to ask. Players make characters with /character create.")
    names = {each.name: each for each in everyone}
    if fold(who) in ("", PARTY, "all", "everyone"):
        using = {each.owner: each.id for each in sorted(everyone, key=lambda c: c.active)}
        party = [each for each in everyone if using[each.owner] == each.id]
    else:
        typed = [who] if fold(who) in map(fold, names) else filter(str.strip, who.split(","))
        party = list({c.id: c for c in (pick(n, names, "character") for n in typed)}.values())
    if not 0 < len(party) <= MOST_ASKED:
        raise Refusal(f"Ask from 1 to {MOST_ASKED} characters at once. Name them with who:.")
    return party
