"""Taps that stop the rounds, and start them again."""

from bot.client import Wego
from bot.ui import outcomes
from bot.ui.callers import take_seat
from bot.ui.controls import handles, picked
from bot.ui.fight import screens
from bot.ui.fight.exploring import NO_ONE
from bot.ui.replies import Interaction, reply, show_privately
from bot.ui.routes import Route
from rules.model.commands import Command, Explore, GoOn, SetCreature, StartRound


async def _play(interaction: Interaction, fight: str, stamp: str, *commands: Command) -> None:
    """The button may be on a public message, which must not turn into the GM's panel."""
    await take_seat(interaction, fight, stamp)
    played = await outcomes.play(interaction, *commands)
    first, *rest = [*outcomes.private_part(played), screens.for_gm(played.seat)]
    await show_privately(interaction, first)
    await reply(interaction, rest)


@handles(Route.EXPLORE)
async def explore(interaction: Interaction, fight: str, stamp: str) -> None:
    await _play(interaction, fight, stamp, Explore(stamp=int(stamp)))


@handles(Route.ENGAGE)
async def start_round(interaction: Interaction, fight: str, stamp: str) -> None:
    await _play(interaction, fight, stamp, StartRound(stamp=int(stamp)))


@handles(Route.SURPRISED)
async def start_with_surprise(interaction: Interaction, fight: str, stamp: str) -> None:
    names = tuple(name for name in picked(interaction) if name != NO_ONE)
    await _play(interaction, fight, stamp, StartRound(names, stamp=int(stamp)))


@handles(Route.GO_ON)
async def go_on(interaction: Interaction, fight: str, stamp: str) -> None:
    await _play(interaction, fight, stamp, GoOn(stamp=int(stamp)))


@handles(Route.WAKE)
async def wake(interaction: Interaction, fight: str, stamp: str) -> None:
    woken = (SetCreature(name, awake=True) for name in picked(interaction))
    await _play(interaction, fight, stamp, *woken)


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
