"""The buttons under a round's report. Each answers privately, with what the clicker may know."""

from bot.client import Wego
from bot.ui.callers import caller_of, in_turn
from bot.ui.controls import handles
from bot.ui.fight import report
from bot.ui.replies import Interaction, acknowledge, reply
from bot.ui.routes import Route


@handles(Route.DICE)
async def show_dice(interaction: Interaction, fight: str, number: str) -> None:
    fights = interaction.client.services.fights
    seat, parts = await fights.round(caller_of(interaction, int(fight)), int(number))
    await reply(interaction, await in_turn(interaction, report.dice, seat, int(number), parts))


@handles(Route.REPLAY)
async def replay(interaction: Interaction, fight: str, number: str) -> None:
    fights = interaction.client.services.fights
    seat, parts = await fights.round(caller_of(interaction, int(fight)), int(number))
    await acknowledge(interaction, thinking=True)  # an upload can outlast the three seconds
    backdrop = await fights.backdrop(seat.id)
    drawn = await in_turn(interaction, report.replay, seat, int(number), parts, backdrop)
    await reply(interaction, drawn)


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
