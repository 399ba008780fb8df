"""Bookkeeping, in a fight or out of one: /hp, /condition, /fall and /reactions."""

from discord import app_commands
from discord.ext import commands

from bot import lengths
from bot.client import Wego
from bot.cogs import _names
from bot.ui import teaching, typed
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import completer
from bot.ui.controls import handles, picked
from bot.ui.fight.reactions import standing_choices
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from rules import views
from rules.model import DAMAGE_TYPES, Choice
from rules.model.commands import ChangeCondition, ChangeHp, Fall, SetReaction
from rules.refusals import Refusal

_TARGET = "A creature, a group such as goblins, or a comma list"


async def _reactions(interaction: Interaction) -> list[str]:
    seat = await interaction.client.services.party.find(caller_of(interaction))
    found = views.reaction_views(seat.fight, seat.actor, interaction.namespace.who or "")
    return [reaction.name for reaction in found]


class Creatures(commands.Cog):
    @app_commands.command(description="Change hit points: your own or, as GM, anyone's")
    @app_commands.rename(damage_type="type")
    @app_commands.describe(
        target=_TARGET,
        change="-12 hurts, +2d4+2 heals, =30 sets, and temp 5 gives temporary hit points",
        damage_type="The type of the damage, so that resistance counts",
    )
    @app_commands.autocomplete(target=_names.controlled, damage_type=_names.fixed(DAMAGE_TYPES))
    async def hp(
        self, interaction: Interaction, target: str, change: str, damage_type: str = ""
    ) -> None:
        await _play(interaction, ChangeHp(target, change, damage_type))

    @app_commands.command(description="GM: add or remove conditions")
    @app_commands.describe(
        target=_TARGET,
        add="The condition to add",
        remove="The condition to remove",
        rounds="How long the new one lasts (default: until it is removed)",
        effect="What the new one does, under any name: +2 to AC and resistance to fire damage",
    )
    @app_commands.autocomplete(
        target=_names.creatures, add=_names.conditions, remove=_names.conditions
    )
    async def condition(
        self,
        interaction: Interaction,
        target: str,
        add: str = "",
        remove: str = "",
        rounds: int | None = None,
        effect: app_commands.Range[str, 0, lengths.FIELD] = "",
    ) -> None:
        command = ChangeCondition(target, add, remove, rounds)
        if not effect.strip():
            await _play(interaction, command)
            return
        services, caller = interaction.client.services, caller_of(interaction)
        made, taught, played = await services.teaching.condition(caller, command, effect.strip())
        said = await in_turn(interaction, teaching.condition_made, made, taught)
        await reply_played(interaction, played, done="")
        await reply(interaction, said)

    @app_commands.command(description="GM: roll falling damage, scaled by size")
    @app_commands.describe(target=_TARGET, feet="How far they fall")
    @app_commands.autocomplete(target=_names.creatures)
    async def fall(self, interaction: Interaction, target: str, feet: int) -> None:
        await _play(interaction, Fall(target, feet))

    @app_commands.command(description="Choose which reactions you take always, never or when asked")
    @app_commands.describe(
        reaction="The reaction to change (leave it out to see them all)",
        choice="What to do when it could be used",
        who="Whose reactions (default: your character's)",
    )
    @app_commands.autocomplete(reaction=completer(_reactions), who=_names.controlled)
    @app_commands.choices(choice=[app_commands.Choice(name=c, value=c.value) for c in Choice])
    async def reactions(
        self, interaction: Interaction, reaction: str = "", choice: str = "", who: str = ""
    ) -> None:
        party, caller = interaction.client.services.party, caller_of(interaction)
        if bool(reaction) != bool(choice):
            raise Refusal("Give both reaction and choice, or neither to see them all.")
        if reaction:
            seat = (await party.play(caller, SetReaction(reaction, Choice(choice), who))).seat
        else:
            seat = await party.find(caller)
        await reply(interaction, standing_choices(seat, who))


async def _play(interaction: Interaction, command: ChangeHp | ChangeCondition | Fall) -> None:
    played = await interaction.client.services.party.play(caller_of(interaction), command)
    await reply_played(interaction, played)


@handles(Route.REACTION)
async def choose_reaction(interaction: Interaction, fight: str, campaign: str, choice: str) -> None:
    caller = caller_of(interaction, int(fight), int(campaign))
    who = str(typed.read(interaction.message)[1].get("who", ""))
    command = SetReaction(picked(interaction)[0], Choice(choice), who)
    played = await interaction.client.services.party.play(caller, command)
    await update(interaction, standing_choices(played.seat, who))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Creatures())
