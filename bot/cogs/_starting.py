"""What starting a fight has in common, by command or by button."""

from dataclasses import replace

from bot.services import PaceOffer, Played
from bot.ui import pace
from bot.ui.fight import screens
from bot.ui.outcomes import reply_played
from bot.ui.permissions import shortfall
from bot.ui.replies import Interaction, reply
from rules.grid import Point
from rules.grid.presets import Preset
from rules.model import FOES, PARTY


def entrances(preset: Preset) -> dict[str, Point]:
    return {PARTY: preset.party[:2], FOES: preset.foes[:2]}


async def welcome_gm(interaction: Interaction, played: Played) -> None:
    await reply_played(interaction, played, done="")
    await reply(interaction, replace(screens.for_gm(played.seat), text="You are the GM."))
    if warning := await shortfall(interaction):
        await reply(interaction, warning)
    await pace.offer(interaction, played.seat.campaign, PaceOffer.START)
