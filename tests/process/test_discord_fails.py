"""Discord fails in each of its ways, and the fight goes on."""

import asyncio
import math

import pytest

from tests.support.loopback.game import Game
from tests.support.loopback.kills import stored
from tests.support.loopback.stand_in import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_reports_get_through_rate_limits_and_server_errors_once_each(shared, game):
    posts = f"POST /channels/{game.place.channel}/messages"
    for status, times, after in ((429, 7, False), (503, 1, False), (502, 1, True)):
        await game.up_to_resolving()
        fault = shared.fail(posts, status, times=times, after=after)
        await game.step()
        await until(lambda fault=fault: fault.hits == fault.times and game.is_up_to_date())
    await game.play_round()
    await until(game.is_up_to_date)
    assert game.reports() == {1: 1, 2: 1, 3: 1, 4: 1}


async def test_a_round_whose_reply_is_lost_is_still_reported(shared, game):
    await game.up_to_resolving()
    shared.fail("POST /interactions/", 404, code=10062, times=math.inf)
    await game.send_next()
    game.told = game.next_standing
    await until(game.is_up_to_date)
    assert await stored(game) == game.told


async def test_a_command_sent_while_the_gateway_is_down_is_played_on_resuming(shared, game):
    await shared.gateway.drop()
    await game.play_round()
    assert (shared.gateway.identifies, shared.gateway.resumes) == (1, 1)
    assert await stored(game) == game.told


async def test_a_deleted_board_is_posted_again(shared, game):
    (board,) = await until(game.boards)
    del shared.rest.channels[game.place.channel][board.id]
    await game.step()
    await until(game.boards)


async def test_a_channel_that_hangs_or_refuses_holds_up_no_other_fight(shared, game):
    others = [await Game(shared, shared.places.pop()).begin() for _ in range(3)]
    await until(lambda: all(other.is_up_to_date() for other in others))
    troubles = ({"delay": 600}, {"status": 403, "code": 50013}, {"status": 404, "code": 10003})
    for other in others:
        await other.up_to_resolving()
    faults = [
        shared.fail(f"/channels/{other.place.channel}/", times=math.inf, **trouble)
        for other, trouble in zip(others, troubles, strict=True)
    ]
    await asyncio.gather(*(other.send_next() for other in others))
    await until(lambda: all(fault.hits for fault in faults))
    for _ in range(2):
        await game.play_round()
    await until(game.is_up_to_date)
    assert max(fault.hits for fault in faults) < 10  # Discord bans a bot that keeps being refused.


async def test_one_members_flood_is_refused_and_others_play_on(shared, game):
    pest = shared.new_member()
    flood = [shared.ask(pest, game.place, "roll", dice="10000d1000") for _ in range(150)]
    *told, _ = await asyncio.gather(*flood, game.play_round())
    assert any("too quickly" in text for text in told)
