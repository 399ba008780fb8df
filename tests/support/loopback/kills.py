"""Killing the bot at random moments of play, and checking the record after each death."""

import asyncio
import random
from dataclasses import dataclass

from bot.settings import database_url
from bot.store import admin
from tests.support.loopback.game import Game, standing_in
from tests.support.loopback.stand_in import until

LONGEST_LIFE = 0.8
SHARE_WHILE_STARTING = 0.1


@dataclass
class Tally:
    kills: int = 0
    commands: int = 0
    #: Commands that were committed, and whose member had not yet been told.
    untold: int = 0
    rounds: int = 0


async def standings(stand_in, database=None):
    """What the store holds of each channel's fight."""
    store = await admin.export(database or database_url(stand_in.folder / "data" / "wego.db"))
    return {each["channel"]: standing_in(each) for each in store["encounters"]}


async def stored(game, database=None):
    return (await standings(game.stand_in, database))[game.place.channel]


async def kill_repeatedly(stand_in, kills, seed):
    """Fails unless each change that was told is kept, and each round is reported exactly once."""
    chance, tally = random.Random(seed), Tally()
    bot = await stand_in.start_bot()
    gm = stand_in.new_member()
    games = [
        await Game(stand_in, place, gm=gm, preset="arena" if number % 2 else None).begin()
        for number, place in enumerate(stand_in.places)
    ]
    for tally.kills in range(1, kills + 1):
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(_play_on(game, tally)) for game in games]
            await asyncio.sleep(chance.uniform(0, LONGEST_LIFE))
            await bot.kill()
            await asyncio.sleep(0.05)  # Answers that it had already sent still count as told.
            for task in playing:
                task.cancel()
        _reconcile(games, await standings(stand_in), tally)
        if chance.random() < SHARE_WHILE_STARTING:
            bot = await stand_in.wego("run")
            await asyncio.sleep(chance.uniform(0, 3))
            await bot.kill()
        bot = await stand_in.start_bot()
    await until(lambda: all(game.is_up_to_date() for game in games))
    assert await bot.stop() == 0
    for game in games:
        assert game.reports() == dict.fromkeys(range(1, game.told.round), 1)
        assert len(game.boards()) == 1
        tally.rounds += game.told.round - 1
    assert not [process.output for process in stand_in.processes if " ERROR " in process.output]
    return tally


async def _play_on(game, tally):
    while True:
        await game.step()
        tally.commands += 1
        await asyncio.sleep(0.02)  # The GM stays within the rate limit.


def _reconcile(games, stored, tally):
    for game in games:
        kept = stored[game.place.channel]
        # The one command in flight may or may not have been committed, but never by halves.
        assert kept in (game.told, game.next_standing), f"told {game.told}, but stored {kept}"
        tally.untold += kept != game.told
        game.told = kept
