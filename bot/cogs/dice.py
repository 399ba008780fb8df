"""/roll and /odds, which work anywhere and need no set-up."""

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.ui import rolls
from bot.ui.callers import in_turn
from bot.ui.replies import Interaction, reply
from rules.dice import Dice, roll

_ODDS_COST = 3  # of a member's rate limit, where a roll is 1


class Rolls(commands.Cog):
    @app_commands.command(
        name="roll", description="Roll dice, such as 1d20+5, 4d6kh3 or 8d6 [fire]"
    )
    @app_commands.describe(
        dice="What to roll. Add adv, dis, check or save, and then any comment",
        private="Show the result only to you",
    )
    async def roll_dice(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        bot = interaction.client
        bot.services.limits.spend(interaction.user.id)
        result = roll(dice, Dice(bot.host.new_seed(), rig=bot.host.rig))
        await reply(interaction, rolls.result(result), public=not private)

    @app_commands.command(description="Chart the chance of every total of a roll")
    @app_commands.describe(
        dice="Anything that /roll takes",
        target="Also give the chance of this total or more",
        private="Show the chart only to you",
    )
    async def odds(
        self, interaction: Interaction, dice: str, target: int | None = None, private: bool = False
    ) -> None:
        interaction.client.services.limits.spend(interaction.user.id, _ODDS_COST)
        chart = await in_turn(interaction, rolls.odds, dice, target)
        await reply(interaction, chart, public=not private)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Rolls())
