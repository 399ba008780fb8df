"""The ways out of damage, which a GM or a player takes with ordinary commands."""

from contextlib import suppress
from dataclasses import replace

from bot.services import advances
from bot.services.advances import Advance
from bot.services.types import Played
from bot.services.work import Work
from bot.store import characters, damage, encounters, history
from bot.store.characters import Character, LostCharacter
from bot.store.damage import Damaged
from bot.store.encounters import Encounter, Wreck
from bot.store.history import UndoStep
from rules import engine
from rules.model import Event, Fight, Kind, Vitals
from rules.names import fold
from rules.refusals import Refusal

# More than any one step gives out, so that no button of the lost state works on what follows.
_IDS_SKIPPED = 100_000


async def end(work: Work, wreck: Wreck) -> Played:
    """Its characters leave as they were last saved, which is after every command."""
    over = replace(wreck.remains.fight, rules=work.campaign.rules, ended=True)
    news = "The fight is over, with no XP, because its saved state was damaged."
    events = (
        Event(Kind.NOTE, news),
        advances.reply(work.caller.member, "Its characters are free. Give XP with /xp award."),
    )
    await encounters.reseed(work.db, wreck.remains.id, work.host.new_seed())
    await history.forget(work.db, wreck.remains.id)
    await characters.free(work.db, wreck.remains.id)
    after = await work.store(wreck.remains, Advance(over, 0, events))
    return Played.by(work.seat(after), events, announced=True)


async def discard(work: Work, fight: int) -> None:
    """No one member can be erased from a fight that cannot be read, so all that it held goes."""
    try:
        await encounters.by_id(work.db, fight)
    except Wreck as wreck:
        if wreck.running:
            await history.clear_log(work.db, fight)
            await end(work, wreck)
        else:
            await encounters.delete(work.db, fight)


async def stand_in(work: Work, wreck: Wreck) -> tuple[Encounter, UndoStep, Fight]:
    """The newest sound step, and something to take it back from in place of the lost state."""
    for step in await history.steps_of(work.db, work.campaign, wreck.remains.id):
        with suppress(Damaged):
            earlier = await encounters.fight_in(step.snapshot or b"", work.campaign.rules.ruleset)
            inside = await characters.ids_in(work.db, wreck.remains.id)
            await history.forget(work.db, wreck.remains.id, after=step.id)
            serial = earlier.serial + _IDS_SKIPPED
            present = tuple(c for c in earlier.creatures if c.character in {None, *inside})
            guess = replace(earlier, creatures=present, serial=serial, stamp=serial)
            found = replace(wreck.remains, fight=guess, seed=work.host.new_seed())
            return replace(found, homebrew=work.campaign.homebrew), step, earlier
    raise Refusal(
        "The fight's saved state is damaged, and there is no sound step to go back to. "
        "End it with /fight end, which frees its characters."
    )


async def recover(work: Work, stand_in: Encounter) -> list[Event]:
    """Once a stand-in has been taken back, make the rest of the store agree with the result."""
    await encounters.reseed(work.db, stand_in.id, stand_in.seed)
    encounter = await encounters.by_id(work.db, stand_in.id) or stand_in
    everyone = await characters.of(work.db, work.campaign)
    held = advances.characters_in(encounter.fight)
    await characters.free(work.db, encounter.id)
    for character, creature in held.items():
        await characters.set_vitals(
            work.db,
            work.campaign,
            character,
            engine.vitals(creature, encounter.fight),
            encounter.id,
        )
    # Settings and sheets may have changed while the fight could not be told.
    advance = await work.in_step(encounter, Advance.of(encounter), everyone)
    await work.store(encounter, advance, announce=False)
    late = [each for each in everyone if each.fight == encounter.id and each.id not in held]
    lines = [
        "The fight was damaged, and is back as it was then. Orders given since are lost.",
        *(f"{each.name} joined after that, and must /join again." for each in late),
    ]
    return [advances.reply(work.caller.member, line, Kind.WARNING) for line in lines]


async def party(work: Work, subject: str, resting: bool) -> tuple[list[Character], list[Event]]:
    """The campaign's sound characters, and a warning of each that a command for all would miss.

    A command that is about a damaged one is refused, unless it is the long rest that mends it.
    """
    everyone, lost = await characters.roster(work.db, work.campaign)
    named = {fold(name) for name in (subject, *subject.split(","))}
    for each in lost:
        if fold(each.name) not in named or (work.running and each.fight == work.running.id):
            continue
        if not (resting and _may_start_afresh(work, each)):
            raise each.damage
        await characters.set_vitals(work.db, work.campaign, each.id, Vitals(), None)
        return await party(work, subject, resting=False)
    told = (f"{each.damage} Until then it is left out." for each in lost)
    return everyone, [advances.reply(work.caller.member, text, Kind.WARNING) for text in told]


def _may_start_afresh(work: Work, lost: LostCharacter) -> bool:
    theirs = work.actor.gm or lost.owner == work.caller.member
    only_vitals = lost.damage.thing == damage.VITALS.called(lost.name) and not lost.damage.newer
    return theirs and only_vitals and lost.fight is None
