"""The services on a real database, called as the cogs would call them."""

import itertools
import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import func, select

from bot.host import Host
from bot.services import Caller, Services
from bot.store import outbox
from bot.store.schema import metadata
from rules.content import monster
from rules.dice import Rig
from rules.model import Draft
from rules.model.commands import AddMonsters, Declare, Resolve
from tests.support.heroes import build

# As large as Discord's own, which overflow a 32-bit column.
GUILD, OTHER_GUILD = 2**60 + 1, 2**60 + 2
TABLE, CELLAR, THREAD, DM = (2**61 + n for n in range(4))
GM, ANA, BO = (2**62 + n for n in range(3))

_interactions = itertools.count(2**59)


def by(member, channel=TABLE, guild=GUILD, **more):
    return Caller(member, channel, guild, **{"interaction": next(_interactions), **more})


def dm(member, **more):
    return by(member, DM, None, **more)


class Clock:
    def __init__(self):
        self.time = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


class Game(Services):
    """The services, and short ways to set a scene and to look at it."""

    @property
    def host(self):
        return self.gateway.host

    async def hero(self, member, name, where=TABLE, guild=GUILD, classes="fighter", level=3):
        return await self.characters.create(by(member, where, guild), build(classes, level, name))

    async def ambush(self, channel=TABLE, guild=GUILD, member=ANA, name="Ana", goblins=2):
        """A fight between one new fighter and some goblins."""
        await self.fights.start(by(GM, channel, guild), f"{name}'s ambush")
        await self.hero(member, name, channel, guild)
        await self.fights.join(by(member, channel, guild), name)
        added = await self.fights.play(
            by(GM, channel, guild), AddMonsters(monster("goblin"), goblins)
        )
        return added.seat

    async def declare(self, member, action, target="", who="", channel=TABLE):
        return await self.fights.play(by(member, channel), Declare(Draft(action, target), who))

    async def exchange_blows(self):
        await self.declare(ANA, "longsword", "Goblin 1")
        await self.declare(GM, "scimitar", "Ana", who="goblins")
        return await self.fights.play(by(GM), Resolve())

    async def character(self, name):
        return next(c for c in (await self.export())["characters"] if c["name"] == name)

    async def clock(self):
        return (await self.campaigns.find(by(GM))).seconds

    async def letters(self, fight):
        async with self.database.reading() as db:
            return await outbox.waiting(db, fight)

    async def count(self, table):
        async with self.database.reading() as db:
            rows = await db.read(select(func.count()).select_from(metadata.tables[table]))
            return rows.scalar()


@asynccontextmanager
async def opened(url, seed=1, **how):
    new_seed = partial(random.Random(seed).getrandbits, 128)
    game = await Game.open(
        Host(url, **{"new_seed": new_seed, "rig": Rig(), "now": Clock(), "throttled": False, **how})
    )
    try:
        yield game
    finally:
        await game.close()
