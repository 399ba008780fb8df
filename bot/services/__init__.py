"""What the cogs call. Each method checks who is asking, and is one transaction."""

from bot.services.checks import Rolled
from bot.services.container import Services
from bot.services.editions import Switched
from bot.services.saved_fights import Stored
from bot.services.types import (
    Caller,
    Choice,
    NoCharacter,
    Played,
    Repeated,
    Seat,
    WhichCampaign,
    WhichFight,
)
from bot.store.asked_rolls import Kept
from bot.store.campaigns import Campaign, PaceOffer
from bot.store.characters import Character

__all__ = [
    "Caller",
    "Campaign",
    "Character",
    "Choice",
    "Kept",
    "NoCharacter",
    "PaceOffer",
    "Played",
    "Repeated",
    "Rolled",
    "Seat",
    "Services",
    "Stored",
    "Switched",
    "WhichCampaign",
    "WhichFight",
]
