"""The changes to items and coins that take more than one command in one place."""

from dataclasses import replace

from bot.services import camps, salvage
from bot.services.characters import choose, renew
from bot.services.gateway import Gateway
from bot.services.party import play_anywhere, require_heard
from bot.services.places import About
from bot.services.types import Caller, Played
from bot.services.work import Work
from bot.store import characters, encounters
from bot.store.characters import Character
from bot.store.history import Effects
from rules.characters import Build
from rules.model import PARTY, Inventory
from rules.model import commands as c
from rules.model.coins import Coins, shared
from rules.model.inventory import EMPTY
from rules.names import fold, pick
from rules.refusals import Refusal, Unknown


class Inventories:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def give(self, caller: Caller, gift: c.GiveItem) -> Played:
        async with self._gateway.work(caller, About.EITHER, gift.who) as work:
            everyone = await characters.of(work.db, work.campaign)
            try:
                played = await play_anywhere(work, gift)
            except Refusal:
                _require_together(work, everyone, gift)
                raise
            require_heard(caller, played)
            return played

    async def reimport(
        self, caller: Caller, build: Build, brought: Inventory
    ) -> tuple[Character, Played | Refusal | None]:
        """The character as a newer file has it, and what came of that file's items."""
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            character = await renew(work, build, brought)
            if brought in (EMPTY, character.vitals.inventory):
                return character, None
            if caller.guild is None:
                return character, Refusal("The table must hear of them, so use its channel.")
            if work.running:  # the new sheet has changed it
                work.found = await encounters.by_id(work.db, work.running.id)
            try:
                played = await play_anywhere(work, c.Restock(brought, character.name))
            except Refusal as reason:
                return character, reason
            return await choose(work.db, work, character.name), played

    async def change_coins(self, caller: Caller, by: Coins, who: str, split: bool) -> Played:
        async with self._gateway.work(caller, About.EITHER, who) as work:
            if split and not who.strip():
                raise Refusal("Say among whom to split it, as in who:party.")
            if split or fold(who) == PARTY or "," in who:
                played = await _pay_several(work, by, who, split)
            else:
                played = await play_anywhere(work, c.ChangeCoins(by, who))
            require_heard(caller, played)
            return played


async def _pay_several(work: Work, by: Coins, who: str, split: bool) -> Played:
    everyone, missed = await salvage.party(work, who, resting=False)
    party = named(everyone, who)
    shares = shared(by, len(party)) if split else [by] * len(party)
    pairs = zip(party, shares, strict=True)
    played = await _play_apart(work, [(each, c.ChangeCoins(n, each.name)) for each, n in pairs])
    return replace(played, events=(*played.events, *missed))


def named(everyone: list[Character], who: str) -> list[Character]:
    if not everyone:
        raise Unknown("This campaign has no characters yet. Make one with /character create.")
    if fold(who) == PARTY:
        return everyone
    by_name = {each.name: each for each in everyone}
    whole = any(fold(name) == fold(who) for name in by_name)
    ids = {pick(name, by_name, "character").id for name in ([who] if whole else who.split(","))}
    return [each for each in everyone if each.id in ids]


async def _play_apart(work: Work, paid: list[tuple[Character, c.ChangeCoins]]) -> Played:
    """In this channel's fight and outside it, as one change to undo."""
    here = work.running
    for character, _ in paid:
        if character.fight is not None and not (here and character.fight == here.id):
            raise Refusal(
                f"{character.name} is in a fight in another channel. "
                "Wait until it ends, or name the others in a comma list."
            )
    outside = [(each, command) for each, command in paid if each.fight is None]
    stay = await camps.run(work, [each for each, _ in outside], *(order for _, order in outside))
    effects = Effects("/coins", vitals=stay.vitals)
    if here is None or len(outside) == len(paid):
        await camps.save(work, stay)
        await work.remember(effects)
        return Played.by(camps.seat_in(work, stay.camp), stay.events, announced=False)
    inside = [command for each, command in paid if each.fight is not None]
    advance = (await work.run(here, inside)).telling(stay.events)
    after = await work.store(here, advance)
    await camps.save(work, stay)
    await work.remember(effects, advance)
    return Played.by(work.seat(after), advance.events, announced=True)


def _require_together(work: Work, everyone: list[Character], gift: c.GiveItem) -> None:
    """The engine sees one place, and would say only that there is no such creature."""
    own = [each for each in everyone if each.owner == work.caller.member]
    givers = [each for each in everyone if fold(each.name) == fold(gift.who)] if gift.who else own
    taker = next((each for each in everyone if fold(each.name) == fold(gift.to)), None)
    if taker and givers and all(each.fight != taker.fight for each in givers):
        raise Refusal(
            f"{givers[0].name} and {taker.name} are not together, as one is in a fight that the "
            "other is not. Give it once that is over."
        )
