"""Changing a campaign's edition. No build is touched, so it can be changed back."""

import asyncio
from dataclasses import dataclass, replace

from bot.services.advances import Advance
from bot.services.work import Work
from bot.store import campaigns, characters, encounters, homebrew
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from bot.store.shelf import Kept, Shelf, is_override
from rules.refusals import Refusal
from rules.terms import Edition
from rules.views.comparing import differences


@dataclass(frozen=True)
class Switched:
    campaign: Campaign
    sheets: dict[str, list[str]]  # what differs on each character's
    in_place_of_built_in: tuple[str, ...]  # the titles of homebrew whose name this edition uses
    set_aside: tuple[str, ...]  # and of homebrew that does not fit this edition


async def switch(work: Work, edition: Edition) -> Switched | None:
    """Nothing, if that is its edition already."""
    work.require_gm("change the edition")
    old = work.campaign
    if old.rules.edition == edition:
        return None
    waiting = await _yet_to_begin(work)
    was = await homebrew.shelf(work.db, old.id, old.homebrew, old.rules.edition)
    now = await homebrew.shelf(work.db, old.id, old.homebrew, edition)
    namesakes = await asyncio.to_thread(_namesakes, was, now)
    if namesakes:
        now = await asyncio.to_thread(now.with_changes, namesakes)
    new = replace(old, rules=replace(old.rules, edition=edition, ruleset=now.ruleset), damage=None)
    sheets = await _compared(work, old, new)
    if namesakes:
        new = replace(
            new, homebrew=await homebrew.put(work.db, old.id, old.homebrew, namesakes, now)
        )
    await campaigns.set_rules(work.db, new.id, new.rules)
    work.campaign = new
    for encounter in (replace(each, homebrew=new.homebrew) for each in waiting):
        await work.store(encounter, await work.with_edits(encounter, Advance.of(encounter)))
    aside = (each.entry for each in now.aside if not each.removed)
    return Switched(
        new,
        sheets,
        tuple(was.played(each.entry).name for each in namesakes if not each.removed),
        tuple(was.played(entry).name for entry in aside),
    )


async def _yet_to_begin(work: Work) -> list[Encounter]:
    """The campaign's fights, if they hold nothing that was worked out by the old rules."""
    found = []
    for key in await encounters.running_ids(work.db, work.campaign.id):
        encounter = await encounters.if_sound(work.db, key)
        if encounter is None or encounter.preparer or not encounter.fight.is_untouched:
            raise Refusal(
                f"The edition cannot change while {work.campaign.name} has a fight running, here "
                "or in another channel, or open in a GM's DM. Use /fight end first."
            )
        found.append(encounter)
    return found


def _namesakes(was: Shelf, now: Shelf) -> list[Kept]:
    """Homebrew that was written whole must not be mixed with a built-in entry that is new to it."""
    return [
        each._replace(entry=each.entry.model_copy(update={"replaces": True}))
        for each in now.kept.values()
        if not each.damage
        and is_override(each.entry, now.ruleset)
        and not is_override(each.entry, was.ruleset)
    ]


async def _compared(work: Work, old: Campaign, new: Campaign) -> dict[str, list[str]]:
    before = {each.id: each for each in await characters.of(work.db, old)}
    after, lost = await characters.roster(work.db, new)
    if broken := next((each for each in lost if each.id in before), None):
        raise Refusal(
            f"Nothing was changed, because {broken.name}'s sheet would not work under the "
            f"{new.rules.edition} rules: {broken.damage.cause.rstrip('.?')}."
        )
    return await asyncio.to_thread(
        lambda: {
            each.name: differences(before[each.id].sheet, old.rules, each.sheet, new.rules)
            for each in after
            if each.id in before
        }
    )
