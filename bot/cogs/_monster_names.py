"""Autocomplete that finds monsters by challenge rating and type, as well as by name."""

from discord.app_commands import Choice

from bot.ui.callers import caller_of, in_turn
from bot.ui.replies import Interaction
from rules import content
from rules.content import encounters
from rules.content.encounters import Listing
from rules.refusals import Refusal


async def listings(interaction: Interaction) -> list[Listing]:
    """A player gets only the SRD's, so that a name of the GM's cannot even be guessed at."""
    try:
        return await interaction.client.services.bestiary.listings(caller_of(interaction))
    except Refusal:  # a DM that is about no one campaign
        return list(await in_turn(interaction, content.monster_listings))


async def names(interaction: Interaction) -> list[str]:
    return [each.name for each in await listings(interaction)]


async def described(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not encounters.is_description(typed):
        return []
    found = await in_turn(interaction, encounters.described, typed, await listings(interaction))
    return [Choice(name=f"{each.name} · {each.facts}", value=each.name) for each in found]
