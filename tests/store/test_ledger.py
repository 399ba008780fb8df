"""Crossing off what has been sent, for many fights at once."""

import asyncio
from functools import partial

from bot.delivery.ledger import Ledger


async def test_every_entry_is_saved_once_even_if_noted_during_another_fights_save(game):
    ledger, saved = Ledger(game.database), []

    async def entry(name, _db):
        await asyncio.sleep(0)
        saved.append(name)

    async def deliver(fight):
        for letter in range(4):
            ledger.note(fight, partial(entry, (fight, letter, "board")))
            for _ in range(fight):
                await asyncio.sleep(0)
            ledger.note(fight, partial(entry, (fight, letter, "letter")))
            await ledger.save(fight)
            assert (fight, letter, "letter") in saved

    await asyncio.gather(*map(deliver, range(5)))
    assert len(saved) == len(set(saved)) == 40
