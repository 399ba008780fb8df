"""Delivery gives way to members' commands, but not for ever."""

import asyncio

from bot.priority import Priority


async def test_a_job_waits_until_the_last_member_is_answered():
    priority, happened = Priority(longest_wait=60), []
    with priority.member_waiting():
        with priority.member_waiting():
            job = asyncio.create_task(priority.in_a_lull(happened.append, "job"))
            await asyncio.sleep(0.02)
            happened.append("first answer")
        await asyncio.sleep(0.02)
        happened.append("second answer")
    await job
    assert happened == ["first answer", "second answer", "job"]


async def test_an_endless_rush_cannot_stop_jobs_and_they_keep_their_order():
    priority, done = Priority(longest_wait=0.001), []
    with priority.member_waiting():
        await asyncio.gather(*(priority.in_a_lull(done.append, number) for number in range(5)))
    assert done == [0, 1, 2, 3, 4]


async def test_a_job_that_fails_does_not_hold_up_the_next():
    priority = Priority()
    jobs = (priority.in_a_lull(int, text) for text in ("x", "7"))
    failure, number = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(failure, ValueError)
    assert number == 7
