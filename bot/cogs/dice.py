"""/roll and /odds, which work anywhere, and need a character only for its names."""

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.services import Character, WhichCampaign
from bot.ui import rolls
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import completer
from bot.ui.replies import Interaction, reply
from bot.ui.text import bold, escape
from rules.characters import named_rolls
from rules.characters.named_rolls import Titled
from rules.dice import Dice, roll
from rules.model import HouseRules
from rules.names import fold
from rules.refusals import Refusal

_ODDS_COST = 3  # of a member's rate limit, where a roll is 1


async def _in_use(interaction: Interaction) -> tuple[Character, HouseRules]:
    services, caller = interaction.client.services, caller_of(interaction)
    return await services.characters.get(caller), (await services.campaigns.find(caller)).rules


async def _meant(interaction: Interaction, dice: str) -> list[Titled]:
    if named_rolls.is_plain(dice):
        return [Titled("", dice)]
    try:
        character, rules = await _in_use(interaction)
    except WhichCampaign:
        raise
    except Refusal:  # with no character there are no names, and the roll says what is amiss
        return [Titled("", dice)]
    meant = await in_turn(
        interaction, named_rolls.spelt_out, dice, character.build, character.sheet, rules
    )
    first, *others = meant
    return [Titled(f"{character.name}: {first.title}", first.dice), *others]


async def _names(interaction: Interaction) -> list[str]:
    """Only once a word is begun: a suggestion must not take the place of dice being typed."""
    typed = interaction.namespace.dice or ""
    if any(not (letter.isalpha() or letter in " '’") for letter in typed):
        return []
    character, rules = await _in_use(interaction)
    names = await in_turn(
        interaction, named_rolls.roll_names, character.build, character.sheet, rules
    )
    return [name for name in names if fold(typed) in fold(name) and not named_rolls.is_plain(name)]


async def _save(interaction: Interaction, name: str, dice: str) -> str:
    before, rules = await _in_use(interaction)
    after = await interaction.client.services.characters.edit(
        caller_of(interaction),
        lambda old: named_rolls.save_roll(old.build, old.sheet, name, dice, rules),
    )
    old = [each.dice for each in before.build.rolls if fold(each.name) == fold(name)]
    instead = f", in place of {escape(old[0])}" if old else ""
    return (
        f"Saved for {escape(after.name)} as {bold(name.strip())}{instead}. "
        "`/character show` lists saved rolls, and `/character remove` drops one."
    )


class Rolls(commands.Cog):
    @app_commands.command(
        name="roll", description="Roll dice, such as 1d20+5, 4d6kh3 or 8d6 [fire]"
    )
    @app_commands.describe(
        dice="Dice, then any adv, dis or comment. Or your names: 1d20+str+prof, an attack, a skill",
        private="Show the result only to you",
        save_as="Keep this roll on your character, under this name",
    )
    @app_commands.autocomplete(dice=completer(_names))
    async def roll_dice(
        self, interaction: Interaction, dice: str, private: bool = False, save_as: str = ""
    ) -> None:
        bot = interaction.client
        bot.services.limits.spend(interaction.user.id)
        meant, source = await _meant(interaction, dice), Dice(bot.host.new_seed(), rig=bot.host.rig)
        results = [rolls.result(roll(each.dice, source), each.title) for each in meant]
        saved = save_as and await _save(interaction, save_as, dice)
        await reply(interaction, "\n".join(each.text for each in results), public=not private)
        await reply(interaction, saved or [])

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
        first, *_ = await _meant(interaction, dice)
        chart = await in_turn(interaction, rolls.odds, first.dice, target)
        await reply(interaction, chart, public=not private)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Rolls())
