"""/rest, /time and /xp: what happens between fights."""

from fractions import Fraction
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _sheet_names as suggest
from bot.cogs._names import controlled, fixed
from bot.durations import read_duration
from bot.ui import sheets
from bot.ui.callers import caller_of
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction, reply
from rules.model import PARTY
from rules.model.commands import PassTime, Rest
from rules.names import fold, pick


class Downtime(commands.Cog):
    @app_commands.command(description="Take a short or a long rest")
    @app_commands.describe(
        kind="How long",
        spend="Hit Dice to spend on healing. A long rest that spends none regains them",
        who="Who rests, if not your own character. For the GM it is everyone, unless you say",
    )
    @app_commands.autocomplete(who=controlled)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def rest(
        self,
        interaction: Interaction,
        kind: Literal["short", "long"],
        spend: int = 0,
        who: str = "",
    ) -> None:
        party = interaction.client.services.party
        played = await party.play(caller_of(interaction), Rest(kind, spend, who))
        await reply_played(interaction, played)

    @app_commands.command(
        description="GM: let game time pass, so that effects end and features return"
    )
    @app_commands.describe(advance="How long, such as 5m, 8h or 2d")
    @app_commands.autocomplete(advance=fixed(["1m", "5m", "10m", "1h", "8h", "1d"]))
    @app_commands.allowed_contexts(guilds=True, dms=False)
    async def time(self, interaction: Interaction, advance: str) -> None:
        command = PassTime(round(read_duration(advance)))
        played = await interaction.client.services.party.play(caller_of(interaction), command)
        await reply_played(interaction, played)


class Experience(commands.GroupCog, name="xp", description="Experience points"):
    @app_commands.command(description="See the party's XP, and who can go up a level")
    @app_commands.describe(who="Just this character")
    @app_commands.autocomplete(who=suggest.party)
    async def show(self, interaction: Interaction, who: str = PARTY) -> None:
        service = interaction.client.services.characters
        party = await service.list(caller_of(interaction), everyone=True)
        if fold(who) != PARTY:
            party = [pick(who, {character.name: character for character in party}, "character")]
        await reply(interaction, sheets.experience(party))

    @app_commands.command(description="GM: award XP. /fight end does this for a fight")
    @app_commands.describe(
        amount="The XP for each character. A negative number takes it away",
        who="A character, or a comma list. The whole party, unless you say",
        split="Divide the amount among them by level",
    )
    @app_commands.autocomplete(who=suggest.party)
    async def award(
        self, interaction: Interaction, amount: float, who: str = PARTY, split: bool = False
    ) -> None:
        party, exact = interaction.client.services.party, Fraction(str(amount))
        await reply_played(
            interaction, await party.award_xp(caller_of(interaction), who, exact, split)
        )


async def setup(bot: Wego) -> None:
    await bot.add_cog(Downtime())
    await bot.add_cog(Experience())
