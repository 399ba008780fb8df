"""Reading the file that came with a command."""

from collections.abc import Callable
from typing import TypeVar

import aiohttp
import discord

from bot.importers.files import check_size
from bot.ui.callers import in_turn
from bot.ui.replies import Interaction
from rules.refusals import Refusal

T = TypeVar("T")

_COST = 5  # against the member's rate limit


async def read_attachment(
    interaction: Interaction, attachment: discord.Attachment, reader: Callable[[bytes], T]
) -> T:
    interaction.client.services.limits.spend(interaction.user.id, _COST)
    check_size(attachment.size)
    try:
        data = await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
    return await in_turn(interaction, reader, data)
