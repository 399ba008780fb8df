"""/check and /save: rolls from a sheet, in a fight or out of one."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs._names import controlled, fixed
from bot.ui.callers import caller_of
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction
from rules.model import SKILLS, Ability
from rules.model.commands import Roll
from rules.names import pick

_MODES = {"advantage": 1, "disadvantage": -1, "normal": 0}
_modes = fixed(_MODES)
_describe = app_commands.describe(
    dc="The total to reach",
    mode="With advantage or disadvantage",
    who="Who rolls, if not your own character. The GM can name monsters and groups",
)


async def _roll(
    interaction: Interaction,
    kind: Literal["check", "save"],
    what: str,
    dc: int | None,
    mode: str,
    who: str,
) -> None:
    command = Roll(kind, what, dc, pick(mode, _MODES, "mode"), who)
    party = interaction.client.services.party
    await reply_played(
        interaction, await party.play(caller_of(interaction), command, announce=False)
    )


class Checks(commands.Cog):
    @app_commands.command(description="Roll a skill or ability check from a sheet")
    @app_commands.describe(what="A skill or an ability")
    @_describe
    @app_commands.autocomplete(what=fixed([*SKILLS, *Ability]), mode=_modes, who=controlled)
    async def check(
        self, interaction: Interaction, what: str, dc: int | None = None, mode: str = "normal",
        who: str = "",
    ) -> None:  # fmt: skip
        await _roll(interaction, "check", what, dc, mode, who)

    @app_commands.command(description="Roll a saving throw from a sheet")
    @app_commands.describe(what="An ability")
    @_describe
    @app_commands.autocomplete(what=fixed(Ability), mode=_modes, who=controlled)
    async def save(
        self, interaction: Interaction, what: str, dc: int | None = None, mode: str = "normal",
        who: str = "",
    ) -> None:  # fmt: skip
        await _roll(interaction, "save", what, dc, mode, who)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Checks())
