"""Two `wego run` processes, with a shard each, over one PostgreSQL store."""

import asyncio
import math

import asyncpg
import pytest

from tests.support.loopback.game import Game
from tests.support.loopback.kills import stored
from tests.support.loopback.stand_in import QuickStandIn, dm_of, until
from tests.support.postgres import empty_database


@pytest.fixture
async def database():
    async with empty_database() as url:
        yield url


@pytest.fixture
async def stand_in(tmp_path, database):
    async with QuickStandIn(tmp_path, servers=2, channels=1, shard_count=2) as stand_in:
        yield stand_in
    assert not [each.output for each in stand_in.processes if " ERROR " in each.output]


async def start_both(stand_in, database):
    """At the same moment, so that both try to create the schema."""
    shards = [
        await stand_in.wego("run", DATABASE_URL=database, SHARD_COUNT=2, SHARD_IDS=shard)
        for shard in (0, 1)
    ]
    for shard in shards:
        await shard.says("Ready as")
    return shards


def on_shard_one(stand_in):
    return next(place for place in stand_in.places if stand_in.gateway.shard_of(place.guild) == 1)


async def test_orders_by_dm_on_shard_0_reach_a_fight_on_shard_1(stand_in, database):
    await start_both(stand_in, database)
    game = await Game(stand_in, on_shard_one(stand_in), players=8).begin()
    for _ in range(3):
        await game.play_round()
    # Half come by DM to one process, and half in the channel to the other, all at once.
    await asyncio.gather(
        *(
            stand_in.do(
                member, game.place if member % 2 else dm_of(member), "declare", action="dodge"
            )
            for member in game.players.values()
        )
    )
    await until(game.is_up_to_date)
    assert (await stored(game, database)).declared == set(game.players)
    assert game.reports() == {1: 1, 2: 1, 3: 1}
    assert (len(game.boards()), stand_in.rest.syncs) == (1, 1)


async def test_the_report_of_a_process_that_died_is_delivered_by_the_other(stand_in, database):
    _, second = await start_both(stand_in, database)
    game = await Game(stand_in, on_shard_one(stand_in)).begin()
    await game.up_to_resolving()
    await until(game.is_up_to_date)
    stuck = stand_in.fail(f"POST /channels/{game.place.channel}/messages", 500, delay=60)
    await game.step()
    await until(lambda: stuck.hits)
    await second.kill()
    await until(game.is_up_to_date)
    assert game.reports() == {1: 1}


async def test_a_fight_begun_on_sqlite_is_moved_and_goes_on_in_two_processes(stand_in, database):
    alone = await stand_in.start_bot(SHARD_COUNT=2, SHARD_IDS=0)
    place = next(place for place in stand_in.places if place != on_shard_one(stand_in))
    game = await Game(stand_in, place).begin()
    await game.step()
    await alone.stop()
    move = await stand_in.wego("move", database.replace("+asyncpg", ""))
    assert await move.exit_status() == 0, move.output
    await start_both(stand_in, database)
    await game.play_round()
    assert await stored(game, database) == game.told


async def test_a_slow_send_keeps_the_fights_claim_and_gives_it_up_afterwards(stand_in, database):
    await start_both(stand_in, database)
    game = await Game(stand_in, on_shard_one(stand_in)).begin()
    await game.up_to_resolving()
    await until(game.is_up_to_date)
    posts = f"POST /channels/{game.place.channel}/messages"
    slow, others = stand_in.fail(posts, delay=3600), stand_in.fail(posts, times=math.inf)
    await game.step()
    await until(lambda: slow.hits and "Round 2" in game.boards()[0].text)
    await game.play_round()  # The orders by DM stir the other process.
    await until(lambda: "Round 3" in game.boards()[0].text)
    assert others.hits == 0
    slow.over.set()
    await until(game.is_up_to_date)
    assert game.reports() == {1: 1, 2: 1}
    connection = await asyncpg.connect(database.replace("+asyncpg", ""))
    try:
        async with asyncio.timeout(60):
            while await connection.fetch("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    finally:
        await connection.close()
