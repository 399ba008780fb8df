"""Two sets of services on one PostgreSQL store, as two processes would have."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.services import Repeated
from bot.store import admin, encounters
from bot.store.claims import Claims
from bot.store.outbox import Errand
from rules.model.commands import ChangeHp
from rules.refusals import Refusal
from tests.support.postgres import empty_database
from tests.support.services import ANA, BO, GM, by, dm, opened


@pytest.fixture
async def url():
    async with empty_database() as url:
        yield url


@pytest.fixture
async def pair(url):
    async with opened(url) as one, opened(url, seed=2) as two:
        yield one, two


async def test_processes_that_start_together_migrate_once(url):
    async def start():
        async with opened(url) as game:
            return await game.count("campaigns")

    assert await asyncio.gather(start(), start(), start()) == [0, 0, 0]


async def test_changes_from_both_are_all_kept(pair):
    await pair[0].ambush()
    whole = (await pair[0].character("Ana"))["hp"]
    await asyncio.gather(
        *(game.fights.play(dm(ANA), ChangeHp("Ana", "-1")) for _ in range(10) for game in pair)
    )
    assert [(await game.character("Ana"))["hp"] for game in pair] == [whole - 20] * 2


async def test_an_interaction_that_reaches_both_is_applied_once(pair):
    await pair[0].ambush()
    caller = by(GM)
    both = [game.fights.play(caller, ChangeHp("Ana", "-1")) for game in pair]
    results = await asyncio.gather(*both, return_exceptions=True)
    assert sum(isinstance(result, Repeated) for result in results) == 1


async def test_two_who_start_a_servers_first_fight_together_make_one_gm(pair):
    both = [game.fights.start(by(m), "Ambush") for game, m in zip(pair, (GM, BO), strict=True)]
    results = await asyncio.gather(*both, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert len((await pair[0].campaigns.find(by(GM))).gms) == 1


async def test_a_deadline_that_both_notice_resolves_one_round(pair):
    one = pair[0]
    seat = await one.ambush()
    await one.fights.set_deadline(by(GM), timedelta(hours=1))
    (timer,) = [each for each in await one.letters(seat.id) if each.errand is Errand.DEADLINE]
    async with one.database.reading() as db:
        encounter = await encounters.by_id(db, seat.id)
    for game in pair:
        game.host.now.advance(hours=1)
    await asyncio.gather(*(game.deadlines.meet(seat.campaign, encounter, timer) for game in pair))
    assert str(await one.fights.log(by(GM))).count("The deadline has passed") == 1


async def test_one_process_delivers_a_fight_until_it_is_done_or_gone(pair):
    mine, theirs = (Claims(game.database) for game in pair)
    async with mine.on(1) as held, theirs.on(1) as same, theirs.on(2) as other:
        assert (held, same, other) == (True, False, True)
    async with theirs.on(1) as held:
        assert held
        await theirs.close()
        async with pair[0].database.reading() as db:  # this waits for the server to notice
            await db.read(text("SELECT pg_advisory_xact_lock(-1)"))
        async with mine.on(1) as taken_over:
            assert taken_over
    await asyncio.gather(mine.close(), theirs.close())


async def test_play_goes_on_after_the_server_drops_every_connection(pair):
    one, two = pair
    await one.ambush()
    async with two.database.reading() as db:
        await db.read(
            text(
                "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        )
    await one.fights.play(by(GM), ChangeHp("Ana", "=1"))
    assert (await one.character("Ana"))["hp"] == 1


async def test_a_missing_database_is_named_without_its_password(url):
    wrong = url.replace("postgres@", "postgres:hunter2@") + "_typo"
    with pytest.raises(Refusal, match="does not exist") as refused:
        await admin.check(wrong)
    assert "hunter2" not in str(refused.value)
