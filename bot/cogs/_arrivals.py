"""Bringing a character into a campaign or a fight, by command or by button."""

from dataclasses import replace
from functools import partial

import discord

from bot.importers.characters import export_character, read_character
from bot.services import Caller, Character, Played
from bot.ui import editions, outcomes, sheets
from bot.ui.attachments import read_attachment
from bot.ui.callers import caller_of
from bot.ui.imports import for_the_gm
from bot.ui.messages import Message, Upload
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction, reply, update
from bot.ui.text import escape
from rules import names
from rules.characters.build import Points
from rules.model import HouseRules, Rule
from rules.refusals import Refusal


async def join(interaction: Interaction, caller: Caller, character: str = "", at: str = "") -> None:
    played = await interaction.client.services.fights.join(caller, character, at)
    how = "Your order panel comes by DM, or press **Declare** on the board."
    if not played.seat.dms:
        how = "Your DMs are off, so press **Declare** on the board."
    await reply(interaction, [*outcomes.private_part(played), Message(f"You are in. {how}")])


def file_of(character: Character, rules: HouseRules) -> Upload:
    stem = names.fold(character.name).encode("ascii", "ignore").decode()
    data = export_character(character.build, character.xp, character.vitals, rules.ruleset)
    return Upload(f"{stem if stem.isalnum() else 'character'}.json", data)


async def import_character(
    interaction: Interaction, file: discord.Attachment, points: Points | None = None
) -> Character:
    services, caller = interaction.client.services, caller_of(interaction)
    rules = (await services.campaigns.find(caller)).rules
    read = partial(read_character, ruleset=rules.ruleset)
    arrival = await read_attachment(interaction, file, read)
    build = replace(arrival.build, points=points or arrival.build.points)
    if build.concurrent and not rules.on(Rule.CONCURRENT_MULTICLASSING):
        raise Refusal(f"{build.name} has concurrent classes. Ask the GM to turn on rule C2.")
    own = await services.characters.list(caller)
    before = next((c for c in own if names.fold(c.name) == names.fold(build.name)), None)
    stocking: Played | Refusal | None = None
    if before:
        brought = arrival.vitals.inventory
        character, stocking = await services.inventories.reimport(caller, build, brought)
    else:
        character = await services.characters.create(caller, build, arrival.vitals, arrival.xp)
    told = sheets.imported(character, rules, arrival, before)
    if before and (losses := sheets.losses(before, character, rules)):
        told.append(Message(losses, uploads=[file_of(before, rules)]))
    if interaction.message:  # the screen that asked for the file has done its job
        await update(interaction, told.pop(0))
    await reply(interaction, told)
    if isinstance(stocking, Played):
        await reply_played(interaction, stocking, done="")
    elif stocking:
        await reply(interaction, escape(f"The file's items were not taken in. {stocking}"))
    campaign = await services.campaigns.find(caller)
    gms = campaign.gms
    if caller.member not in gms and (news := for_the_gm(character.name, arrival, gms)):
        await reply(interaction, news, public=True)
    if arrival.edition != campaign.rules.edition:
        offer = editions.offer(character.name, arrival.edition, campaign)
        await reply(interaction, offer, public=caller.member not in gms)
    return character
