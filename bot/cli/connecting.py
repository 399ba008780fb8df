"""What can go wrong on the way into Discord, and the pacing that guards the day's logins."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from rules.refusals import Refusal

log = logging.getLogger(__name__)

#: The shares of the day's logins that may go at any speed, and that are never spent.
FREE_SHARE = RESERVED_SHARE = 0.1
_BAD_TOKEN = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset the token on the Bot page of the Developer Portal, "
    "and put the new one in .env or the environment."
)


@contextmanager
def plain_failures() -> Iterator[None]:
    """Turns each way that connecting fails into one line for the admin."""
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise Refusal(_REJECTED) from None
        raise Refusal(
            f"Discord closed the connection with code {closed.code}. "
            "Check SHARD_COUNT and SHARD_IDS if they are set, and start the bot again."
        ) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord answered with status {error.status}, code {error.code}. Try again later."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal(
            f"Cannot reach Discord to check the token ({type(error).__name__}). "
            "Check this machine's network."
        ) from None


def login_delay(total: int, remaining: int, reset_seconds: float, shards: int) -> float:
    """How long to wait so that starts at this pace cannot use up the logins before they reset."""
    if remaining - shards >= total * (1 - FREE_SHARE):
        return 0
    starts_left = (remaining - total * RESERVED_SHARE) // shards
    return reset_seconds / max(starts_left, 1)


async def wait_for_a_login(client: discord.AutoShardedClient) -> None:
    """Discord resets a token that spends every login. Its count covers all of our processes."""
    try:
        recommended, _, limit = await client.http.get_bot_gateway()
    except discord.HTTPException as error:
        log.warning("Discord did not say how many logins are left (status %d).", error.status)
        client.shard_count = client.shard_count or 1
        return
    shards = len(client.shard_ids or range(client.shard_count or recommended))
    if delay := login_delay(
        limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards
    ):
        log.warning(
            "Only %d of today's %d logins are left, so this start waits %.0f seconds. "
            "If the bot keeps restarting, the cause is further up this log.",
            *(limit["remaining"], limit["total"], delay),
        )
        await asyncio.sleep(delay)
