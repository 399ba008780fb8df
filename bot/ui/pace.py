"""Offering a GM the quick pace (W9), at the moments when it would help."""

from contextlib import suppress

from discord import ButtonStyle

from bot.services import Campaign, PaceOffer, Played
from bot.ui.callers import caller_of
from bot.ui.controls import address
from bot.ui.messages import Button, Message
from bot.ui.replies import Interaction, reply
from rules.model import Kind
from rules.refusals import Refusal

QUICKEN = "quicken"
TAKEN = "The pace is quick. `/campaign settings pace:careful` changes it back."

_REASONS = {
    PaceOffer.START: "This campaign plays at the careful pace, which stops to ask.",
    PaceOffer.LAST_CALL: "A last call like this one costs a second resolve.",
    PaceOffer.DEADLINE: "At the careful pace, each last call waits for a whole deadline more.",
}
_PITCH = (
    "At the quick pace, most rounds take one resolve: an attack whose target has fallen finds "
    "another, and the prone get up by themselves."
)


async def offer(interaction: Interaction, campaign: Campaign, occasion: PaceOffer) -> None:
    service = interaction.client.services.campaigns
    with suppress(Refusal):  # the command itself has succeeded, and the offer can wait
        if await service.claim_offer(caller_of(interaction), campaign, occasion):
            button = Button("Quick pace", address(QUICKEN, campaign.id), ButtonStyle.primary)
            await reply(interaction, Message(f"⏩ {_REASONS[occasion]} {_PITCH}", rows=[[button]]))


async def offer_at_last_call(interaction: Interaction, played: Played) -> None:
    if any(event.kind is Kind.LAST_CALL for event in played.events):
        await offer(interaction, played.seat.campaign, PaceOffer.LAST_CALL)
