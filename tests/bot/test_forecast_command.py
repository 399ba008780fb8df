"""/fight forecast, with its real worker processes."""

import asyncio
import multiprocessing
import os
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial

import pytest

from bot.services.forecasts import MOST_QUEUED, Forecasts
from bot.workers import Workers
from rules.forecast import forecast, summary
from rules.model import Fight
from rules.refusals import Refusal
from tests.support.fight import Skirmish
from tests.support.loopback.stand_in import until
from tests.support.openings import DUEL


async def test_a_forecast_is_private_shows_its_progress_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr("bot.services.forecasts._CREATURES_IN_A_BATCH", 30)
    await table.play(DUEL)
    before = await table.export()
    out = await table.play("gm: /fight forecast fights:15")
    (early,) = (each.text for each in out.messages if "10 of 15 fights played" in each.text)
    assert "From 10 fights" in early
    assert "Victory for party" in early
    assert "From 15 fights" in out.messages[-1].text
    assert "fights played" not in out.messages[-1].text
    assert "Ana" in out.messages[-1].text
    assert "%" in out.messages[-1].text
    assert "\n\n**Ana:** dies " in out.messages[-1].text
    assert "\n\n**Left out:** " in out.messages[-1].text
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


async def test_figures_are_refined_as_fights_come_in_and_end_as_one_core_would(monkeypatch):
    monkeypatch.setattr("bot.services.forecasts._CREATURES_IN_A_BATCH", 4)
    skirmish, shown = Skirmish(), []
    skirmish.hero("Ana")
    skirmish.add("orc")

    async def show(progress):
        shown.append(progress)

    with closing(Forecasts(workers=2)) as forecasts:
        shown.append(await forecasts.run(1, skirmish.fight, 21, 7, show))
        monkeypatch.setattr("bot.services.forecasts.WORK_SECONDS", 0)
        assert (await forecasts.run(1, skirmish.fight, 21, 7, show)).played == 2
    assert [each.played for each in shown[:5]] == [0, 2, 6, 18, 21]
    for each in shown[1:5]:
        assert each.figures == summary(forecast(skirmish.fight, each.played, 7))


async def who_works(workers, job=os.getpid):
    with workers.sharing(job, [()]) as (result,):
        return (await asyncio.wrap_future(result))[0]


def has_left(pid):
    return pid not in {child.pid for child in multiprocessing.active_children()}


async def test_a_worker_gives_way_to_commands_stays_warm_and_then_leaves(monkeypatch):
    with closing(Workers(1)) as workers:
        first = await who_works(workers)
        assert await who_works(workers, partial(os.nice, 0)) == min(os.nice(0) + 10, 19)
        monkeypatch.setattr("bot.workers.WARM_SECONDS", 0)
        assert await who_works(workers) == first != os.getpid()
        await until(lambda: has_left(first))


async def test_a_worker_that_dies_is_replaced():
    with closing(Workers(1)) as workers:
        first = await who_works(workers)
        with pytest.raises(BrokenExecutor):
            await who_works(workers, partial(os._exit, 1))
        assert await who_works(workers) != first
