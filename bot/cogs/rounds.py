"""Resolving a round: /resolve, /undo and the GM's panel."""

from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import Wego
from bot.services import Played
from bot.ui import outcomes, pace
from bot.ui.callers import caller_of, in_turn, seat_of, take_seat
from bot.ui.controls import handles, picked
from bot.ui.fight import screens
from bot.ui.fight.drafts import Sketch
from bot.ui.fight.gm_panel import resolve_button
from bot.ui.fight.panel_menus import MORE
from bot.ui.fight.plainly import plainly
from bot.ui.messages import Button
from bot.ui.replies import Interaction, Offer, reply, show_privately, update
from bot.ui.routes import Route
from bot.ui.text import mention
from rules.engine import OrdersMissing
from rules.model import Kind
from rules.model.commands import FillIn, Repeat, Resolve, Rout
from rules.names import listed
from rules.views import phase_of
from rules.views.types import Phase


class Rounds(commands.Cog):
    @app_commands.command(description="GM: resolve the orders that have been declared")
    @app_commands.describe(
        anyway="Go on without the missing orders: those creatures Delay",
        step="See the planned order privately, change it, and go a step at a time",
    )
    async def resolve(
        self, interaction: Interaction, anyway: bool = False, step: bool = False
    ) -> None:
        await _resolve(interaction, Resolve(anyway, step))

    @app_commands.command(description="GM: take back the last resolve or change")
    async def undo(self, interaction: Interaction) -> None:
        played = await interaction.client.services.fights.undo(caller_of(interaction))
        await outcomes.reply_played(interaction, played, "Undone.")


async def _resolve(interaction: Interaction, command: Resolve) -> None:
    seat = await seat_of(interaction)
    if seat.actor.gm and phase_of(seat.fight) is Phase.ASKING and not command.anyway:
        await reply(interaction, screens.for_gm(seat))
        return
    try:
        played = await outcomes.play(interaction, command)
    except OrdersMissing as missing:
        moment = screens.moment_of(seat)
        ways = [Button("Remind", moment.to(Route.REMIND))] * bool(missing.members)
        if missing.monsters:
            ways.append(
                Button("Fill in the monsters", moment.to(Route.FILL_IN), ButtonStyle.primary)
            )
        go_on = resolve_button("Go on", moment, anyway=True, step=command.step, main=False)
        text = str(missing)
        if interaction.message:  # a tap, by a GM who may know no option
            text = f"{plainly(text)} If you go on, they Delay."
        raise Offer(text, *ways, go_on) from None
    first, *rest = [*outcomes.private_part(played), screens.for_gm(played.seat)]
    await show_privately(interaction, first)
    await reply(interaction, rest)
    await pace.offer_at_last_call(interaction, played)


async def _show_orders(interaction: Interaction, played: Played) -> None:
    """The GM's panel lists the orders just given, so only warnings need adding."""
    await outcomes.show_on_panel(interaction, played, only=Kind.WARNING)


@handles(Route.GM)
async def open_panel(interaction: Interaction, fight: str) -> None:
    await show_privately(interaction, screens.for_gm(await take_seat(interaction, fight)))


@handles(Route.GROUP)
async def choose_group(interaction: Interaction, fight: str, stamp: str, page: str) -> None:
    seat, (who,) = await take_seat(interaction, fight, stamp), picked(interaction)
    if who == MORE:
        await update(interaction, screens.for_gm(seat, int(page) + 1))
    else:
        backdrop = await interaction.client.services.fights.backdrop(seat.id)
        await update(
            interaction, await in_turn(interaction, screens.orders, seat, Sketch(who), backdrop)
        )


@handles(Route.FILL_IN)
async def fill_in(interaction: Interaction, fight: str, stamp: str) -> None:
    await take_seat(interaction, fight, stamp)
    await _show_orders(interaction, await outcomes.play(interaction, FillIn(stamp=int(stamp))))


@handles(Route.REPEAT)
async def repeat(interaction: Interaction, fight: str, stamp: str) -> None:
    await take_seat(interaction, fight, stamp)
    await _show_orders(interaction, await outcomes.play(interaction, Repeat(stamp=int(stamp))))


@handles(Route.ROUT)
async def rout(interaction: Interaction, fight: str, stamp: str) -> None:
    await take_seat(interaction, fight, stamp)
    await _show_orders(interaction, await outcomes.play(interaction, Rout(stamp=int(stamp))))


@handles(Route.REMIND)
async def remind(interaction: Interaction, fight: str, stamp: str) -> None:
    await take_seat(interaction, fight, stamp)
    members = await interaction.client.services.fights.remind(caller_of(interaction))
    await reply(interaction, f"Reminded {listed(map(mention, sorted(members)))}.")


@handles(Route.RESOLVE)
async def resolve(interaction: Interaction, fight: str, stamp: str, anyway: str, step: str) -> None:
    await take_seat(interaction, fight, stamp)
    await _resolve(interaction, Resolve(anyway == "1", step == "1", stamp=int(stamp)))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Rounds())
