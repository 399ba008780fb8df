"""/fight forecast, with its real worker process."""

import asyncio

import pytest

from bot.services.forecasts import MOST_QUEUED, Forecasts
from rules.model import Fight
from rules.refusals import Refusal
from tests.support.openings import DUEL


async def test_a_forecast_is_private_shows_its_progress_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr("bot.services.forecasts._CREATURES_IN_A_BATCH", 30)
    await table.play(DUEL)
    before = await table.export()
    out = await table.play("gm: /fight forecast fights:15")
    assert "10 of 15 fights played" in out.to("gm")
    assert "Ana" in out.messages[-1].text
    assert "%" in out.messages[-1].text
    assert {message.to for message in out.messages} == {"gm"}
    assert await table.export() == before
    assert "2,000" in await table.refused("gm: /fight forecast fights:0")


async def test_the_queue_holds_one_forecast_a_member_and_a_stated_number_in_all():
    forecasts, places = Forecasts(), asyncio.Queue()

    async def stay_in_the_queue(progress):
        places.put_nowait(progress.ahead)
        await asyncio.Event().wait()

    def ask(member):
        return forecasts.run(member, Fight(), 1, 1, stay_in_the_queue)

    waiting = [asyncio.create_task(ask(member)) for member in range(MOST_QUEUED)]
    assert [await places.get() for _ in waiting] == list(range(MOST_QUEUED))
    with pytest.raises(Refusal, match="still running"):
        await ask(0)
    with pytest.raises(Refusal, match=f"full, at {MOST_QUEUED}"):
        await ask(99)
    for task in waiting:
        task.cancel()
    await asyncio.wait(waiting)
    late = asyncio.create_task(ask(99))
    assert await places.get() == 0
    late.cancel()
    await asyncio.wait([late])
