"""/lookup, /rules and /help."""

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _monster_names
from bot.cogs._names import fixed, rules_for
from bot.manual import rulebook
from bot.manual.guide import GUIDE
from bot.services import WhichCampaign
from bot.ui import guide, house_rules, lookups
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import completer
from bot.ui.controls import handles, picked
from bot.ui.messages import MOST_OPTIONS
from bot.ui.replies import Interaction, reply, show_privately
from rules import names
from rules.content import encounters
from rules.model import HouseRules
from rules.refusals import Refusal

_SHARE = "Show it to the whole channel"


async def _rules_here(interaction: Interaction) -> tuple[HouseRules, int]:
    """The campaign's rules and its ID or, for someone who is in none, the usual rules."""
    try:
        campaign = await interaction.client.services.campaigns.find(caller_of(interaction))
    except WhichCampaign:
        raise
    except Refusal:
        return HouseRules(), 0
    return campaign.rules, campaign.id


async def _homebrew(interaction: Interaction) -> list[str]:
    """For a player there is none, so that a name cannot even be guessed at."""
    try:
        return await interaction.client.services.bestiary.names(caller_of(interaction))
    except Refusal:
        return []


async def _entries(interaction: Interaction) -> list[str]:
    rules, gm = await rules_for(interaction)
    first, others = await in_turn(interaction, lookups.pages_of, rules.ruleset, gm)
    return [*await _homebrew(interaction), *first, *others]


async def _topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Rules by their headings, and then by what they say."""
    headings = names.suggest(typed, (rule.heading for rule in rulebook.all_rules().values()))
    found = dict.fromkeys([*headings, *(rule.heading for rule in rulebook.mentioning(typed))])
    return [app_commands.Choice(name=heading, value=heading) for heading in found][:MOST_OPTIONS]


@handles(house_rules.READ_RULE)
async def _read_rule(interaction: Interaction, campaign: str, chapters: str) -> None:
    interaction.extras["campaign"] = int(campaign) or None
    rule = rulebook.find(picked(interaction)[0])
    await show_privately(interaction, house_rules.page(rule, *await _rules_here(interaction)))


@handles(guide.TURN_PAGE)
async def _turn_page(interaction: Interaction, topic: str) -> None:
    await show_privately(interaction, guide.page(topic))


class Reference(commands.Cog):
    @app_commands.command(
        description="Look up a monster, spell, feature, item, condition, weapon or armour"
    )
    @app_commands.describe(
        name="Its name or, for monsters, words such as undead cr 1-3", share=_SHARE
    )
    @app_commands.autocomplete(name=completer(_entries, also=_monster_names.described))
    async def lookup(self, interaction: Interaction, name: str, share: bool = False) -> None:
        (rules, gm), monsters = await rules_for(interaction), await _homebrew(interaction)
        try:
            found = await in_turn(
                interaction, lookups.page_named, name, rules.ruleset, gm, monsters
            )
        except Refusal:
            every = await _monster_names.listings(interaction)
            if not (fitting := await in_turn(interaction, encounters.described, name, every)):
                raise
            await reply(interaction, lookups.monster_list(name, fitting), public=share)
            return
        if isinstance(found, str):
            bestiary = interaction.client.services.bestiary
            page = lookups.homebrew(await bestiary.monster(caller_of(interaction), found), rules)
        else:
            page = await in_turn(interaction, found, rules)
        await reply(interaction, page, public=share)

    @app_commands.command(description="Read the house rules, as this campaign has set them")
    @app_commands.describe(topic="A rule's ID or title, or a word such as cover", share=_SHARE)
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: str = "", share: bool = False) -> None:
        rules, campaign = await _rules_here(interaction)
        if topic:
            page = house_rules.page(rulebook.find(topic), rules, campaign)
        else:
            page = house_rules.contents(rules, campaign)
        await reply(interaction, page, public=share)

    @app_commands.command(
        name="help", description="How to play a first round, as a player or as the GM"
    )
    @app_commands.describe(topic="Go straight to one page")
    @app_commands.autocomplete(topic=fixed(GUIDE))
    async def show_help(self, interaction: Interaction, topic: str = "start") -> None:
        await reply(interaction, guide.page(topic))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Reference())
