"""A locked database, a full disk and a member who will not stop."""

import asyncio
import os
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
from sqlalchemy import event

from bot.delivery.worker import FIGHTS_AT_ONCE
from bot.services import limits
from bot.settings import database_url
from bot.store import database, outbox
from rules.model.commands import ChangeHp
from rules.refusals import Refusal
from tests.support.services import ANA, BO, CELLAR, GM, GUILD, OTHER_GUILD, by, opened


async def test_a_locked_file_is_refused_clearly_and_can_still_be_read(file, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    async with opened(database_url(file)) as game:
        await game.ambush()
        before, caller = await game.export(), by(GM)
        with closing(sqlite3.connect(file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(Refusal, match=r"database is busy.*not done"):
                await game.fights.play(caller, ChangeHp("Ana", "=1"))
            assert await game.export() == before
        await game.fights.play(caller, ChangeHp("Ana", "=1"))
        assert (await game.character("Ana"))["hp"] == 1


async def test_a_full_disk_is_refused_clearly_and_loses_nothing(file):
    def no_more_pages(connection, _):
        connection.cursor().execute("PRAGMA max_page_count=1")  # that is, no more than it has

    async with opened(database_url(file)) as game:
        await game.ambush()
        before, engine = await game.export(), game.database.engine
        event.listen(engine.sync_engine, "connect", no_more_pages)
        await engine.dispose()
        with pytest.raises(Refusal, match="disk that is full"):
            await game.fights.start(by(GM, CELLAR), "Big", backdrop=os.urandom(500_000))
        assert await game.export() == before
        event.remove(engine.sync_engine, "connect", no_more_pages)
        await engine.dispose()
        await game.fights.start(by(GM, CELLAR), "Big", backdrop=os.urandom(500_000))


async def test_a_disk_that_fills_in_mid_fight_refuses_commands_until_there_is_room(file):
    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count=1")

    async with opened(database_url(file)) as game:
        await game.ambush()
        engine, kept = game.database.scribe.engine, 0
        event.listen(engine, "checkout", no_more_pages)
        with pytest.raises(Refusal, match="disk that is full"):  # noqa: PT012
            for hp in range(1, 50):
                await game.fights.play(by(GM), ChangeHp("Ana", f"temp {hp}"))
                kept = hp
        assert (await game.character("Ana"))["temp_hp"] == kept
        event.remove(engine, "checkout", no_more_pages)
        engine.dispose()
        await game.fights.play(by(GM), ChangeHp("Ana", "temp 99"))


async def test_two_processes_on_one_file_cannot_overwrite_each_other(file):
    async with opened(database_url(file)) as one, opened(database_url(file)) as two:
        await one.ambush()
        with pytest.raises(Refusal, match="busy"):  # noqa: PT012
            async with one.gateway.locked(by(GM)) as work:
                advance = await work.run(work.encounter, [ChangeHp("Ana", "=1")])
                await two.fights.play(by(GM), ChangeHp("Ana", "=2"))
                await work.store(work.encounter, advance)
        assert (await one.character("Ana"))["hp"] == 2


async def test_one_servers_long_round_holds_up_no_other_server(game):
    await game.ambush()
    await game.ambush(CELLAR, OTHER_GUILD)
    async with game.database.writing(GUILD):
        waiting = asyncio.create_task(game.fights.play(by(GM), ChangeHp("Ana", "=1")))
        await game.fights.play(by(GM, CELLAR, OTHER_GUILD), ChangeHp("Ana", "=2"))
        assert not waiting.done()
    await waiting


async def test_a_command_does_not_wait_for_the_readers_of_many_deliveries(file):
    async with opened(database_url(file)) as game, AsyncExitStack() as deliveries:
        await game.ambush()
        for _ in range(FIGHTS_AT_ONCE):
            await outbox.next_due(await deliveries.enter_async_context(game.database.reading()))
        await game.fights.play(by(GM), ChangeHp("Ana", "=2"))
        assert (await game.character("Ana"))["hp"] == 2


async def test_a_command_that_is_cancelled_leaves_no_lock_behind(game):
    await game.ambush()
    for turns in range(0, 200, 10):
        command = asyncio.create_task(game.fights.play(by(GM), ChangeHp("Ana", "=1")))
        await asyncio.sleep(turns / 20_000)
        command.cancel()
        await asyncio.wait([command])
    await game.fights.play(by(GM), ChangeHp("Ana", "=2"))
    assert (await game.character("Ana"))["hp"] == 2


async def test_a_member_who_goes_too_fast_waits_and_no_one_else_does(url):
    async with opened(url, throttled=True) as game:
        game.limits.spend(ANA, limits.BURST)
        with pytest.raises(Refusal, match=r"too quickly\. Try again in 1 s"):
            await game.hero(ANA, "Ana")
        await game.hero(BO, "Bo")
        game.host.now.advance(seconds=1)
        await game.hero(ANA, "Ana")


@pytest.mark.parametrize(("throttled", "kept"), [(True, 25), (False, 26)])
async def test_a_members_characters_are_capped_except_on_the_local_table(url, throttled, kept):
    async with opened(url, throttled=throttled) as game:
        making = (game.hero(ANA, f"Ana {number}") for number in range(26))
        results = await asyncio.gather(*making, return_exceptions=True)
        refusals = [str(result) for result in results if isinstance(result, Exception)]
        assert len(await game.characters.list(by(ANA))) == kept
        assert all("can keep 25 characters" in refusal for refusal in refusals)
