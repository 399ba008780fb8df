"""The stand-in's limits, and the bot when it has more to send than they allow."""

import asyncio
import math
from types import SimpleNamespace

import aiohttp
import pytest

from bot import pacing
from tests.support.loopback.limits import PER_SECOND, Limited, Limiter, Limits
from tests.support.loopback.rest import TOKEN
from tests.support.loopback.stand_in import QuickStandIn, dm_of, until

POST = "POST", "/channels/1/messages"


def test_the_global_limit_spares_an_interactions_requests_and_lasts_a_second():
    clock = SimpleNamespace(now=100.0)
    limiter = Limiter(Limits.ALL, clock=lambda: clock.now)
    for channel in range(PER_SECOND):
        limiter.admit("POST", f"/channels/{channel}/messages")
    clock.now += 0.75
    with pytest.raises(Limited) as refusal:
        limiter.admit("GET", "/users/@me")
    assert (refusal.value.body["retry_after"], refusal.value.body["global"]) == (0.25, True)
    assert refusal.value.headers == {
        "X-RateLimit-Global": "true",
        "X-RateLimit-Scope": "global",
        "Retry-After": "1",
    }
    limiter.admit("POST", "/interactions/1/token1/callback")
    assert limiter.admit("POST", "/webhooks/2/token1")["X-RateLimit-Remaining"] == "4"
    clock.now += 0.25
    limiter.admit("GET", "/users/@me")


def test_a_route_has_a_bucket_for_each_channel():
    clock = SimpleNamespace(now=100.0)
    limiter = Limiter(Limits.ALL, clock=lambda: clock.now)
    assert [limiter.admit(*POST)["X-RateLimit-Remaining"] for _ in range(5)] == [*"43210"]
    with pytest.raises(Limited) as refusal:
        limiter.admit(*POST)
    assert (refusal.value.body["retry_after"], refusal.value.body["global"]) == (5, False)
    assert refusal.value.headers["X-RateLimit-Scope"] == "user"
    limiter.admit("POST", "/channels/2/messages")
    limiter.admit("PATCH", "/channels/1/messages/7")
    clock.now += 5
    assert limiter.admit(*POST)["X-RateLimit-Remaining"] == "4"


@pytest.fixture
async def post(stand_in):
    """Posts in a channel through a pacer of its own, and gives the status."""
    trace = aiohttp.TraceConfig()

    async def post(channel, may_wait=0):
        pacing.may_wait.set(may_wait)
        url = f"http://127.0.0.1:{stand_in.port}/api/v10/channels/{channel}/messages"
        async with session.post(url, headers={"Authorization": f"Bot {TOKEN}"}) as response:
            return response.status

    pacing.Pacer(PER_SECOND).watch(trace)
    async with aiohttp.ClientSession(trace_configs=[trace]) as session:
        yield post


async def test_a_burst_is_never_refused_and_the_urgent_go_first(stand_in, post):
    edits = [post(1, may_wait=30) for _ in range(92)]
    statuses = await asyncio.gather(*edits, post(2, may_wait=0), post(3, may_wait=None))
    assert set(statuses) == {200}
    channels = [int(path.split("/")[2]) for _, path in stand_in.rest.admitted]
    assert channels.index(3) < 47, "a reply has a slot kept for it"
    assert channels[-1] == 1, "a report passes the edits that were waiting"


async def test_refusals_come_too_slowly_to_earn_a_ban(stand_in, post):
    refused = stand_in.fail("POST", 403, times=math.inf)
    flood = asyncio.gather(*(post(1) for _ in range(100)), return_exceptions=True)
    await until(lambda: refused.hits >= 46)
    await asyncio.sleep(1.5)
    flood.cancel()
    await asyncio.wait([flood])
    assert refused.hits < 92


async def test_at_the_limit_replies_and_stories_go_first_and_nothing_is_refused(tmp_path):
    """The limit is lowered, so that twenty new boards are a backlog even on a slow machine."""
    async with QuickStandIn(tmp_path, servers=20, channels=1) as discord:
        discord.rest.limiter = Limiter(Limits.ALL, per_second=3)
        bot = await discord.start_bot(REQUESTS_PER_SECOND=3)
        gms = {place: discord.new_member() for place in discord.places}
        here, stranger = discord.places[0], discord.new_member()

        def boards():
            posts = {("POST", f"/channels/{place.channel}/messages") for place in discord.places}
            return len(posts.intersection(discord.rest.admitted))

        def told():
            return any("Ogre joins" in message.text for message in discord.messages(here))

        await asyncio.gather(*(discord.do(gm, place, "fight start") for place, gm in gms.items()))
        await discord.do(gms[here], here, "fight add", monster="ogre")
        await discord.whisper(stranger, "hello")
        await until(lambda: told() and discord.messages(dm_of(stranger)))
        assert boards() < 20
        await until(lambda: boards() == 20)
    assert not discord.rest.limited
    assert " ERROR " not in bot.output
