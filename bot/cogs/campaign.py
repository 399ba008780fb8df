"""/campaign: campaigns, their GMs and their settings."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs._names import fixed
from bot.manual import rulebook
from bot.manual.settings import SETTINGS, with_choices
from bot.services import Campaign, PaceOffer, Switched
from bot.ui import editions, house_rules, pace
from bot.ui.callers import caller_again, caller_of, take_gm_seat
from bot.ui.controls import handles, picked
from bot.ui.fight import screens
from bot.ui.messages import Message
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from bot.ui.text import bold, mention
from rules.model import SWITCHES, HouseRules
from rules.names import MAX_NAME, listed
from rules.refusals import Refusal
from rules.terms import Edition

T = TypeVar("T")

_switches = fixed(["all", *(rulebook.all_rules()[rule].heading for rule in SWITCHES)], lists=True)


def _offering_settings(command: T) -> T:
    """Describes each setting's option, and gives it its two values to choose from."""
    decorators: list[Callable[[T], T]] = [
        app_commands.describe(**{option: f"{each.title}…" for option, each in SETTINGS.items()}),
        app_commands.choices(
            **{
                option: [app_commands.Choice(name=v, value=v) for v in (each.usual, each.changed)]
                for option, each in SETTINGS.items()
            }
        ),
    ]
    for decorate in decorators:
        command = decorate(command)
    return command


async def _set(
    interaction: Interaction, choices: Mapping[str, bool], again: bool = False
) -> tuple[Campaign, str]:
    """The campaign afterwards, and what to tell the table."""
    changes: list[str] = []

    def change(rules: HouseRules) -> HouseRules:
        changed = with_choices(rules, choices)
        changes[:] = house_rules.changes(rules, changed)
        return changed

    caller = caller_again(interaction) if again else caller_of(interaction)
    campaign = await interaction.client.services.campaigns.set_rules(caller, change)
    return campaign, "\n".join(
        [f"⚙️ New rules for {bold(campaign.name)}:", *changes] * bool(changes)
    )


@handles(house_rules.CHANGE_SETTING)
async def _set_from_menu(interaction: Interaction, campaign_id: str, menu: str) -> None:
    interaction.extras["campaign"] = int(campaign_id)
    pairs = (value.partition("=") for value in picked(interaction))
    campaign, news = await _set(interaction, {key: value == "1" for key, _, value in pairs})
    await update(interaction, house_rules.settings(campaign, gm=True))
    if news:
        await reply(interaction, news, public=True)


@handles(pace.QUICKEN)
async def _quicken(interaction: Interaction, campaign_id: str) -> None:
    interaction.extras["campaign"] = int(campaign_id)
    _, news = await _set(interaction, {"pace": True})
    await update(interaction, Message(pace.TAKEN))
    if news:
        await reply(interaction, news, public=True)


async def _switch(interaction: Interaction, edition: Edition) -> Switched | None:
    return await interaction.client.services.campaigns.set_edition(caller_of(interaction), edition)


async def _announce(interaction: Interaction, switched: Switched) -> None:
    await reply(interaction, editions.announced(switched), public=True)
    if clashes := editions.about_homebrew(switched):
        await reply(interaction, clashes)


@handles(editions.SWITCH)
async def _switch_on_offer(interaction: Interaction, campaign_id: str, edition: str) -> None:
    interaction.extras["campaign"] = int(campaign_id)
    switched = await _switch(interaction, Edition(edition))
    await update(interaction, editions.taken(Edition(edition)))
    if switched:
        await _announce(interaction, switched)


@handles(Route.EDITION)
async def _switch_on_panel(interaction: Interaction, fight: str, edition: str) -> None:
    await take_gm_seat(interaction, fight)
    switched = await _switch(interaction, Edition(edition))
    await update(interaction, screens.for_gm(await take_gm_seat(interaction, fight)))
    if switched:
        await _announce(interaction, switched)


@app_commands.allowed_contexts(guilds=True, dms=False)
class Campaigns(commands.GroupCog, name="campaign", description="Campaigns, GMs and settings"):
    @app_commands.command(description="Give this channel and its threads a campaign of their own")
    @app_commands.describe(name="What to call it. The channel's name, unless you say")
    async def new(self, interaction: Interaction, name: str = "") -> None:
        name = name or f"#{interaction.channel}"[:MAX_NAME]
        campaign = await interaction.client.services.campaigns.create(caller_of(interaction), name)
        await reply(
            interaction,
            f"{bold(campaign.name)} begins here, with its own characters, XP, clock and settings. "
            f"{house_rules.gms(campaign)} Players start with `/character create`.",
            public=True,
        )
        await pace.offer(interaction, campaign, PaceOffer.START)

    @app_commands.command(description="See who the GMs are, or change that")
    @app_commands.describe(
        add="Make this member a GM as well",
        remove="This member is no longer a GM",
        replace="Make this member the only GM. For a GM, or anyone with Manage Server",
    )
    async def gm(
        self,
        interaction: Interaction,
        add: discord.User | None = None,
        remove: discord.User | None = None,
        replace: discord.User | None = None,
    ) -> None:
        service, caller = interaction.client.services.campaigns, caller_of(interaction)
        ways = (
            (add, service.add_gm, "made {} a GM"),
            (remove, service.remove_gm, "removed {} as a GM"),
            (replace, service.replace_gm, "handed the campaign to {}"),
        )
        asked = [(member, change, told) for member, change, told in ways if member]
        if not asked:
            await reply(interaction, house_rules.gms(await service.find(caller)))
            return
        if len(asked) > 1:
            raise Refusal("Give only one of add, remove and replace at a time.")
        member, change, told = asked[0]
        if member.bot:
            raise Refusal("A bot cannot be a GM. Choose a person.")
        campaign = await change(caller, member.id)
        deed = f"{mention(caller.member)} {told.format(mention(member.id))}"
        await reply(interaction, f"{deed}. {house_rules.gms(campaign)}", public=True)

    @app_commands.command(description="See the campaign's settings or, as the GM, change them")
    @app_commands.describe(
        off="House rules to play the SRD's way, such as S7, S8 or all",
        on="House rules to turn back on, or all",
        edition="The rules under the house rules: 2014 (SRD 5.1) or 2024 (SRD 5.2)",
    )
    @app_commands.choices(
        edition=[app_commands.Choice(name=each.value, value=each.value) for each in Edition]
    )
    @app_commands.autocomplete(off=_switches, on=_switches)
    @_offering_settings
    async def settings(
        self, interaction: Interaction, off: str = "", on: str = "", diagonals: str = "",
        flanking: str = "", orders: str = "", allies_see: str = "", gm_sees: str = "",
        last_call: str = "", strike_downed: str = "", monsters_die: str = "", parry: str = "",
        dice: str = "", pace: str = "", modifiers: str = "", edition: str = "",
    ) -> None:  # fmt: skip
        typed = {
            "diagonals": diagonals, "flanking": flanking, "orders": orders,
            "allies_see": allies_see, "gm_sees": gm_sees, "last_call": last_call,
            "strike_downed": strike_downed, "monsters_die": monsters_die, "parry": parry,
            "dice": dice, "pace": pace, "modifiers": modifiers,
        }  # fmt: skip
        choices = {key: value == SETTINGS[key].changed for key, value in typed.items() if value}
        choices |= _switched(off, on)
        if choices or edition:
            # The edition goes first, so that its refusal leaves everything as it was.
            switched = await _switch(interaction, Edition(edition)) if edition else None
            news = (await _set(interaction, choices, again=bool(edition)))[1] if choices else ""
            if switched:
                await _announce(interaction, switched)
            if news or not switched:
                await reply(
                    interaction, news or "That is how it is set already.", public=bool(news)
                )
            return
        campaign = await interaction.client.services.campaigns.find(caller_of(interaction))
        may_change = interaction.user.id in campaign.gms
        await reply(interaction, house_rules.settings(campaign, gm=may_change))


def _switched(off: str, on: str) -> dict[str, bool]:
    """Named rules are exceptions to `all`, so `off:all on:G1` keeps only flanking."""
    lists = [(rulebook.switches(off), False), (rulebook.switches(on), True)]
    (longer, usual), (shorter, exception) = sorted(lists, key=lambda pair: -len(pair[0]))
    both = [rule for rule in shorter if rule in longer]
    if both and (len(longer) < len(SWITCHES) or shorter == longer):
        raise Refusal(f"{listed(both, most=3)} cannot be both on and off. Choose one.")
    return dict.fromkeys(longer, usual) | dict.fromkeys(shorter, exception)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Campaigns())
