"""What can go wrong on the way into Discord, and the pacing that guards the day's logins."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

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
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise Refusal(_answered(error)) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(
            "Discord's certificate could not be verified. Check this machine's clock, and install "
            "its root certificates (on a Mac, with Python's Install Certificates.command)."
        ) from None
    except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise Refusal(
            f"Cannot reach Discord ({type(error).__name__}). Check this machine's network."
        ) from None


def _answered(error: BaseException | None) -> str:
    if not isinstance(error, discord.HTTPException):
        return _answered(error.__cause__) if error else "Discord did not answer."
    if error.status == HTTPStatus.UNAUTHORIZED:
        return _REJECTED
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        advice = "It is having trouble of its own, so try again later."
    elif error.status in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS) and not error.code:
        advice = "It, or a proxy, is turning away this machine's address. Try again in an hour."
    else:
        advice = "Try again later."
    return f"Discord answered with status {error.status}, code {error.code}. {advice}"


def login_delay(total: int, remaining: int, reset_seconds: float, shards: int) -> float:
    """How long to wait so that starts at this pace cannot use up the logins before they reset."""
    if remaining - shards >= total * (1 - FREE_SHARE):
        return 0
    starts_left = (remaining - total * RESERVED_SHARE) // shards
    return reset_seconds / max(starts_left, 1)


async def wait_for_a_login(client: discord.AutoShardedClient) -> None:
    """Discord resets a token that spends every login. Its count covers all of our processes."""
    try:
        # The public fetch_session_start_limits leaves out the number of shards.
        recommended, _, limit = await client.http.get_bot_gateway()
    except discord.GatewayNotFound:
        log.warning("Discord did not say how many logins are left. Connecting all the same.")
        client.shard_count = client.shard_count or 1
        return
    client.shard_count = client.shard_count or recommended  # or discord.py would ask again
    shards = len(client.shard_ids or range(client.shard_count))
    if delay := login_delay(
        limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards
    ):
        log.warning(
            "Only %d of today's %d logins are left, so this start waits %.0f seconds. "
            "If the bot keeps restarting, the cause is further up this log.",
            *(limit["remaining"], limit["total"], delay),
        )
        await asyncio.sleep(delay)
