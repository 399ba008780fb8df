"""The process dies, is stopped, or is backed up, in the middle of play."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.settings import database_url
from bot.store import admin
from tests.support.loopback.campaign import Campaign
from tests.support.loopback.game import Game
from tests.support.loopback.kills import kill_repeatedly, stored
from tests.support.loopback.rest import TOKEN
from tests.support.loopback.stand_in import answer, dm_of, until


@pytest.fixture
async def game(stand_in, bot):
    return await Game(stand_in, stand_in.places[0]).begin()


async def test_nothing_that_was_told_is_lost_to_sigkill(stand_in):
    tally = await kill_repeatedly(stand_in, kills=4, seed=7)
    assert tally.commands > 0


async def test_each_step_of_a_campaign_is_in_the_store_once_it_is_told(stand_in, bot):
    """The trial of kills can tell a lost step only if each changes what it looks at."""
    database = database_url(stand_in.folder / "data" / "wego.db")
    campaign = await Campaign(stand_in, stand_in.places[0]).begin(database)
    while campaign.told["played"] or not campaign.told["fights"]:
        step, before = campaign.next.name, campaign.told
        await campaign.step()
        assert await campaign.stored(await admin.export(database), database) == campaign.told, step
        assert campaign.told != before, step
    assert campaign.walks_reported() == 1


async def test_a_report_cut_off_by_sigkill_is_delivered_once(stand_in, bot, game):
    await game.up_to_resolving()
    await until(game.is_up_to_date)
    posts = f"POST /channels/{game.place.channel}/messages"
    for after in (False, True):  # Killed before Discord has the report, and before it says so.
        stuck = stand_in.fail(posts, 500, delay=60, after=after)
        await game.play_round()
        await until(lambda stuck=stuck: stuck.hits)
        await stand_in.processes[-1].kill()
        await stand_in.start_bot()
        await until(game.is_up_to_date)
    await game.play_round()
    await until(game.is_up_to_date)
    assert game.reports() == {1: 1, 2: 1, 3: 1}


@pytest.mark.parametrize(
    ("number", "how"), [(signal.SIGTERM, {}), (signal.SIGINT, {"SIGNALS_AS_ON_WINDOWS": 1})]
)
async def test_sigterm_finishes_the_command_in_hand(stand_in, number, how):
    bot = await stand_in.start_bot(**how)
    game = await Game(stand_in, stand_in.places[0]).begin()
    await game.up_to_resolving()
    with closing(sqlite3.connect(stand_in.folder / "data" / "wego.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        resolving = await game.send_next()
        await until(lambda: resolving.acknowledged_in)
        bot.child.send_signal(number)
        await bot.says("Stopping")
        await asyncio.sleep(0.5)
        assert not resolving.answer.done()
    assert await bot.exit_status() == 0
    assert not resolving.answer.result().startswith("⚠️")
    assert await stored(game) == game.next_standing
    assert game.reports() == {1: 1}


async def test_sigterm_sends_a_report_that_was_written_during_an_earlier_send(stand_in, bot, game):
    await game.up_to_resolving()
    await until(game.is_up_to_date)
    first = stand_in.fail(f"POST /channels/{game.place.channel}/messages", delay=60)
    await game.step()
    await until(lambda: first.hits)
    await game.play_round()
    bot.child.terminate()
    await bot.says("Stopping: sending")
    first.over.set()
    assert await bot.exit_status() == 0
    assert game.reports() == {1: 1, 2: 1}


async def test_a_backup_made_while_running_is_restored_and_played_on(stand_in, bot, game):
    await game.step()
    backup = await stand_in.wego("backup")
    assert await backup.exit_status() == 0
    then = game.told
    await game.play_round()
    await bot.stop()
    assert await (await stand_in.wego("restore", backup.output.strip())).exit_status() == 0
    export = await stand_in.wego("export")
    assert await export.exit_status() == 0
    assert json.loads(export.output)["encounters"][0]["round"] == 1
    game.told = then
    await stand_in.start_bot()
    await game.play_round()
    assert await stored(game) == game.told


async def test_the_fullest_log_holds_no_token_and_no_order_even_of_a_command_that_fails(stand_in):
    bot = await stand_in.start_bot(LOG_LEVEL="DEBUG")
    game = await Game(stand_in, stand_in.places[0]).begin()
    player = next(iter(game.players.values()))
    await stand_in.do(player, dm_of(player), "declare", action="dodge", note="poison the duke")
    with closing(sqlite3.connect(stand_in.folder / "data" / "wego.db")) as vandal:
        vandal.execute("ALTER TABLE revisions RENAME TO lost")
    told = await stand_in.ask(player, dm_of(player), "declare", note="betray the duke")
    await bot.stop()
    assert "Something went wrong" in told
    assert "OperationalError" in bot.output
    assert "duke" not in bot.output
    assert TOKEN not in bot.output


async def test_an_interaction_is_delivered_twice_even_across_a_restart(stand_in, bot, game):
    wound = await stand_in.send(game.gm, game.place, "hp", target="Post", change="-1")
    await stand_in.deliver(wound)
    assert not (await answer(wound)).startswith("⚠️")
    await bot.stop()
    again = await stand_in.start_bot()
    await stand_in.deliver(wound)
    await stand_in.do(game.gm, game.place, "fight status")
    assert await again.stop() == 0
    assert " ERROR " not in again.output
    assert await stored(game) == replace(game.told, post_hp=game.told.post_hp - 1)


async def test_a_token_that_is_reset_while_running_stops_the_bot_with_one_line(stand_in, bot):
    await stand_in.gateway.drop(code=4004)
    assert await bot.exit_status() == 1
    assert bot.output.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")
