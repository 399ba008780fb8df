"""The GM's taps that save a fight, and that lay out a saved one."""

from bot.client import Wego
from bot.ui import outcomes
from bot.ui.callers import caller_of, take_gm_seat
from bot.ui.controls import Field, address, filled, handles, open_form, picked
from bot.ui.fight import saved
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from rules.model.commands import End
from rules.names import MAX_NAME


@handles(Route.SAVE)
async def ask_name(interaction: Interaction, fight: str) -> None:
    seat = await take_gm_seat(interaction, fight)
    name = Field("Save it as", seat.fight.name, required=True, most=MAX_NAME)
    await open_form(interaction, "Save the fight", address(Route.SAVE_AS, fight), [name])


@handles(Route.SAVE_AS)
async def save(interaction: Interaction, fight: str) -> None:
    await take_gm_seat(interaction, fight)
    saved_fights = interaction.client.services.saved_fights
    stored = await saved_fights.save(caller_of(interaction), filled(interaction)[0])
    await reply(interaction, saved.confirmation(stored))


@handles(Route.SAVED)
async def lay_out(interaction: Interaction, fight: str, page: str) -> None:
    await take_gm_seat(interaction, fight)
    (name,) = picked(interaction)
    played = await interaction.client.services.saved_fights.lay_out(caller_of(interaction), name)
    await outcomes.show_on_panel(interaction, played)


@handles(Route.PUT_AWAY)
async def put_away(interaction: Interaction, fight: str) -> None:
    await take_gm_seat(interaction, fight)
    await outcomes.play(interaction, End())
    await update(interaction, saved.put_away(int(fight)))


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
