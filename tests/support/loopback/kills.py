"""Killing the bot at random moments of play, and checking the record after each death."""

import asyncio
import random
import time
from dataclasses import dataclass

from bot.settings import database_url
from bot.store import admin
from tests.support.loopback.campaign import Campaign
from tests.support.loopback.game import Game, standing_in
from tests.support.loopback.stand_in import PATIENCE, until

LONGEST_LIFE = 0.8
SHARE_WHILE_STARTING = 0.1
#: A life lasts for up to so many of a campaign's steps first, or a slow one would never be passed.
MOST_STEPS_AWAITED = 6


@dataclass
class Tally:
    kills: int = 0
    commands: int = 0
    #: Commands that were committed, and whose member had not yet been told.
    untold: int = 0
    rounds: int = 0
    #: Commands, words and taps that were committed in campaigns.
    campaign_steps: int = 0


async def standings(stand_in, database=None):
    """What the store holds of each channel's fight."""
    store = await admin.export(database or _own_database(stand_in))
    return {each["channel"]: standing_in(each) for each in store["encounters"]}


async def stored(game, database=None):
    return (await standings(game.stand_in, database))[game.place.channel]


async def kill_repeatedly(stand_in, kills, seed, database=None):
    """Fails unless each change that was told is kept, and each round is reported exactly once.

    The first server has a fight in each channel, and every other has a campaign.
    """
    chance, tally = random.Random(seed), Tally()
    database = database or _own_database(stand_in)
    began = time.monotonic()
    bot = await stand_in.start_bot(DATABASE_URL=database)
    start_takes = time.monotonic() - began
    gm, first = stand_in.new_member(), stand_in.places[0].guild
    games = [
        await Game(stand_in, place, gm=gm, preset="arena" if number % 2 else None).begin()
        for number, place in enumerate(stand_in.places)
        if place.guild == first
    ]
    others = {place.guild: place for place in stand_in.places if place.guild != first}
    campaigns = [await Campaign(stand_in, place).begin(database) for place in others.values()]
    for tally.kills in range(1, kills + 1):
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(_play_on(each, tally)) for each in campaigns]
            await _progress(campaigns, chance.randint(0, MOST_STEPS_AWAITED))
            playing += [group.create_task(_play_on(game, tally)) for game in games]
            await asyncio.sleep(chance.uniform(0, LONGEST_LIFE))
            await bot.kill()
            await asyncio.sleep(0.05)  # Answers that it had already sent still count as told.
            for task in playing:
                task.cancel()
        await _reconcile(games, campaigns, database, tally)
        if chance.random() < SHARE_WHILE_STARTING:
            bot = await stand_in.wego("run", DATABASE_URL=database)
            await asyncio.sleep(chance.uniform(0, start_takes))
            await bot.kill()
        bot = await stand_in.start_bot(DATABASE_URL=database)
    await until(lambda: all(game.is_up_to_date() for game in games))
    await until(lambda: all(each.walks_reported() >= each.walks for each in campaigns))
    assert await bot.stop() == 0
    for game in games:
        assert game.reports() == dict.fromkeys(range(1, game.told.round), 1)
        assert len(game.boards()) == 1
        tally.rounds += game.told.round - 1
    for campaign in campaigns:
        assert campaign.walks_reported() == campaign.walks
        tally.campaign_steps += campaign.steps
    assert not [process.output for process in stand_in.processes if " ERROR " in process.output]
    return tally


def _own_database(stand_in):
    return database_url(stand_in.folder / "data" / "wego.db")


async def _progress(campaigns, steps):
    goals = {campaign: campaign.steps + steps for campaign in campaigns}
    await until(lambda: all(each.steps >= goal for each, goal in goals.items()), PATIENCE)


async def _play_on(game, tally):
    while True:
        await game.step()
        tally.commands += 1
        await asyncio.sleep(0.06)  # The GM stays within the rate limit.


async def _reconcile(games, campaigns, database, tally):
    """The one command in flight may or may not have been committed, but never by halves."""
    export = await admin.export(database)
    assert "damaged" not in export, export["damaged"]
    fights = {each["channel"]: each for each in export["encounters"]}
    for game in games:
        kept = standing_in(fights[game.place.channel])
        assert kept in (game.told, game.next_standing), f"told {game.told}, but stored {kept}"
        tally.untold += kept != game.told
        game.told = kept
    for campaign in campaigns:
        kept, told = await campaign.stored(export, database), campaign.told
        assert kept in (told, campaign.next_standing), (
            f"before {campaign.next.name}, told {told}, but stored {kept}"
        )
        if kept != told:
            tally.untold += 1
            campaign.move_on()
