"""Making, finding and changing characters."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.services import limits
from bot.services.advances import Advance
from bot.services.gateway import Gateway
from bot.services.places import About, Place
from bot.services.types import Caller, NoCharacter
from bot.services.work import Work
from bot.store import campaigns, characters, encounters
from bot.store.characters import Character, LostCharacter
from bot.store.transactions import Reader
from rules.characters import Build, sheet_of, starting_xp
from rules.characters.own import kept_apart
from rules.model import Inventory, Vitals
from rules.names import fold, pick
from rules.refusals import Refusal


class Characters:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def create(
        self,
        caller: Caller,
        build: Build,
        vitals: Vitals | None = None,
        xp: Fraction | None = None,
    ) -> Character:
        """A new character, which becomes their active one."""
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            everyone = await _everyone(work.db, work)
            own = [each for each in everyone if each.owner == caller.member]
            _require_free(build.name, everyone)
            self._gateway.limits.require(limits.OWN_CHARACTERS, len(own) + 1)
            self._gateway.limits.require(limits.CHARACTERS, len(everyone) + 1)
            vitals = vitals or Vitals()
            build = kept_apart(build, vitals.inventory, _layers(everyone))
            sheet = await asyncio.to_thread(sheet_of, build, work.campaign.rules, vitals.inventory)
            await work.save_campaign()
            xp = Fraction(starting_xp(build)) if xp is None else xp
            new = Character(0, work.campaign.id, caller.member, build, vitals, xp, sheet)
            return await _use(
                work, replace(new, id=await characters.add(work.db, work.campaign, new))
            )

    async def get(self, caller: Caller, name: str = "", any_owner: bool = False) -> Character:
        async with self._gateway.look(caller, About.CAMPAIGN) as (db, place):
            return await choose(db, place, name, any_owner=any_owner)

    async def edit(
        self, caller: Caller, change: Callable[[Character], Build], name: str = ""
    ) -> Character:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            character = await choose(work.db, work, name)
            build = await asyncio.to_thread(change, character)
            if fold(build.name) != fold(character.name):
                _require_free(build.name, await _everyone(work.db, work))
            return await _rebuild(work, character, build)

    async def use(self, caller: Caller, name: str) -> Character:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            character = await choose(work.db, work, name)
            if character.owner != caller.member:
                raise Refusal(f"{character.name} is another member's. Name one of your own.")
            return await _use(work, character)

    async def delete(self, caller: Caller, name: str) -> Character | LostCharacter:
        async with self._gateway.work(caller, About.CAMPAIGN) as work:
            character = await _meant(work.db, work, name)
            if character.fight:
                raise Refusal(f"{character.name} is in a fight. Use /fight remove there first.")
            await characters.delete(work.db, character.id)
            return character

    async def list(self, caller: Caller, everyone: bool = False) -> list[Character]:
        async with self._gateway.look(caller, About.CAMPAIGN) as (db, place):
            return await characters.of(db, place.campaign, None if everyone else caller.member)


async def choose(db: Reader, place: Place, name: str, *, any_owner: bool = False) -> Character:
    """The character that a member names, or else their active one. A GM may name anyone's."""
    character = await _meant(db, place, name, any_owner=any_owner)
    if isinstance(character, LostCharacter):
        raise character.damage
    return character


async def renew(work: Work, build: Build, brought: Inventory) -> Character:
    """The character of that name, as a newer file has it."""
    old = await choose(work.db, work, build.name)
    others = [each for each in await _everyone(work.db, work) if each.id != old.id]
    points, rolls = old.build.points or build.points, build.rolls or old.build.rolls
    build = kept_apart(replace(build, points=points, rolls=rolls), brought, _layers(others))
    return await _rebuild(work, old, build)


async def _everyone(
    db: Reader, place: Place, owner: int | None = None
) -> list[Character | LostCharacter]:
    sound, lost = await characters.roster(db, place.campaign, owner)
    return [*sound, *lost]


async def _meant(
    db: Reader, place: Place, name: str, *, any_owner: bool = False
) -> Character | LostCharacter:
    member = place.caller.member
    found = await _everyone(db, place, None if name.strip() else member)
    if not found:
        raise NoCharacter
    if not name.strip():
        active = [each for each in found if each.active] or found
        if len(active) > 1:
            raise Refusal("You have several characters. Choose one with /character use.")
        return active[0]
    character = pick(name, {each.name: each for each in found}, "character")
    if not (any_owner or place.actor.gm or character.owner == member):
        raise Refusal(f"{character.name} is another member's. Only they or a GM can do that.")
    return character


def _require_free(name: str, everyone: Sequence[Character | LostCharacter]) -> None:
    for character in everyone:
        if fold(character.name) == fold(name):
            if isinstance(character, LostCharacter):
                raise character.damage
            raise Refusal(
                f"This campaign already has a character called {character.name}. Use another name."
            )


async def _use(work: Work, character: Character) -> Character:
    await campaigns.set_member(work.db, work.campaign.id, character.owner, active=character.id)
    return replace(character, active=True)


def _layers(party: Iterable[Character | LostCharacter]) -> list[str]:
    whole = (each for each in party if isinstance(each, Character))
    return [layer for c in whole for layer in (c.build.own, *c.vitals.inventory.layers)]


async def _rebuild(work: Work, old: Character, build: Build) -> Character:
    sheet = await asyncio.to_thread(sheet_of, build, work.campaign.rules, old.vitals.inventory)
    raised = starting_xp(build) > starting_xp(old.build)
    xp = max(old.xp, Fraction(starting_xp(build))) if raised else old.xp
    new = replace(old, build=build, sheet=sheet, xp=xp)
    encounter = await encounters.by_id(work.db, old.fight) if old.fight else None
    if encounter is None:
        await characters.save(work.db, work.campaign, new)
        return new
    advance = await work.in_step(encounter, Advance.of(encounter), [new])
    await characters.save(work.db, work.campaign, new)
    await work.store(encounter, advance)
    return next(c for c in await characters.of(work.db, work.campaign, new.owner) if c.id == new.id)
