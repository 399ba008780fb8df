"""The GM's taps around a fight: starting it, picking its map, undoing and ending."""

from discord import ButtonStyle

from bot.client import Wego
from bot.cogs import _starting
from bot.ui import newcomers, outcomes
from bot.ui.callers import caller_again, caller_of, seat_of, take_gm_seat
from bot.ui.controls import Field, address, handles, open_form, picked, uploaded
from bot.ui.fight import saved, screens, words
from bot.ui.fight.gm_panel import NO_MAP, OWN_MAP, SAVED_FIGHT
from bot.ui.messages import Button, Message
from bot.ui.replies import Interaction, reply, update
from bot.ui.routes import Route
from bot.ui.text import escape
from rules.grid.presets import PRESETS
from rules.model import PARTY
from rules.model.commands import End, SetMap
from rules.refusals import Refusal
from rules.views.types import Health

_MAP = Field("Map file", required=True, hint="A text map, or a map maker's export", file=True)


@handles(Route.START)
async def start(interaction: Interaction) -> None:
    played = await interaction.client.services.fights.start(caller_of(interaction), "Fight")
    await _starting.welcome_gm(interaction, played)


@handles(Route.PRESET)
async def pick_map(interaction: Interaction, fight: str) -> None:
    (name,) = picked(interaction)
    await take_gm_seat(interaction, fight)
    if name == OWN_MAP:
        await open_form(interaction, "Your own map", address(Route.MAP_FILE, fight), [_MAP])
        return
    if name == SAVED_FIGHT:
        names = await interaction.client.services.saved_fights.names(caller_of(interaction))
        await update(interaction, saved.menu(int(fight), names))
        return
    ready = None if name == NO_MAP else _starting.ready_map(PRESETS[name])
    command = SetMap(ready.grid, ready.entrances, ready.lighting) if ready else SetMap(None)
    await outcomes.play_on_panel(interaction, command)
    if await interaction.client.services.fights.backdrop(int(fight)):
        await _lay(interaction, None)
        await reply(
            interaction,
            "The last map's picture has been taken away. To have it back, even after **Undo**, "
            "use `/map picture`.",
        )


async def _lay(interaction: Interaction, picture: bytes | None) -> None:
    await interaction.client.services.fights.set_backdrop(caller_again(interaction), picture)


@handles(Route.MAP_FILE)
async def take_map(interaction: Interaction, fight: str) -> None:
    await take_gm_seat(interaction, fight)
    read = await _starting.read_map_file(interaction, uploaded(interaction))
    played = await outcomes.play(interaction, SetMap(read.grid, read.entrances, read.lighting))
    await outcomes.show_on_panel(interaction, played)
    if read.picture:
        await _lay(interaction, read.picture)
    await _starting.show_import(interaction, played.seat, read)


@handles(Route.UNDO)
async def undo(interaction: Interaction, fight: str, stamp: str) -> None:
    await take_gm_seat(interaction, fight, stamp)
    await _undo(interaction)


@handles(Route.REOPEN)
async def reopen(interaction: Interaction, fight: str) -> None:
    interaction.extras["fight"] = int(fight)
    try:
        await seat_of(interaction)
    except Refusal:  # it is over, as it should be
        await _undo(interaction)
    else:
        raise Refusal("That fight is open again already.")


async def _undo(interaction: Interaction) -> None:
    played = await interaction.client.services.fights.undo(caller_of(interaction), tapped=True)
    if played.seat.id:
        await outcomes.show_on_panel(interaction, played)
    else:  # the change was to characters outside the fight
        await outcomes.reply_played(interaction, played, "Undone.")


@handles(Route.END)
async def end(interaction: Interaction, fight: str, stamp: str, sure: str) -> None:
    seat = await take_gm_seat(interaction, fight, stamp)
    everyone = screens.view_from(seat).creatures
    left = [each for each in everyone if each.side != PARTY and each.health is not Health.DEAD]
    if left and sure != "1":
        ways = [
            Button("End it anyway", address(Route.END, fight, stamp, 1), ButtonStyle.danger),
            Button("Back", address(Route.GM, fight)),
        ]
        text = f"Still in the fight: {escape(words.names(left, everyone))}. End it?"
        await update(interaction, Message(text, rows=[ways]))
        return
    played = await outcomes.play(interaction, End(stamp=int(stamp)))
    ways = [newcomers.start_button("New fight"), Button("Reopen", address(Route.REOPEN, fight))]
    await update(interaction, Message("The fight is over.", rows=[ways]))
    await reply(interaction, outcomes.private_part(played))


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
