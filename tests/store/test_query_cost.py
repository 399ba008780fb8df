"""What a command asks of SQLite does not grow with the number of fights in the store."""

import sqlite3
from contextlib import closing

from bot.settings import database_url
from rules.model import Draft
from rules.model.commands import Declare
from tests.support.services import ANA, dm, opened

OTHER_FIGHTS = """
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
    INSERT INTO encounters (
        campaign, channel, running_in, seed, counter, revision, changed_at, lapses, board_digest,
        snapshot
    )
    SELECT 1000 + i, -i, -i, '0', 0, 0, 0, 0, '', '' FROM n
"""


async def test_an_order_from_a_dm_does_not_go_through_every_fight(file):
    async with opened(database_url(file)) as game:
        await game.ambush()

        async def steps():
            taken, reader = [], game.database.scribe._at_hand.driver_connection
            reader.set_progress_handler(lambda: taken.append(1), 1)
            await game.fights.play(dm(ANA), Declare(Draft("dodge")))
            return len(taken)

        alone = await steps()
        with closing(sqlite3.connect(file)) as other, other:
            other.execute(OTHER_FIGHTS)
        assert 0 < await steps() < 2 * alone
