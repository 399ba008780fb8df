"""The tasks that delivery has under way, in one place so that a stop can see them all out."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Chores:
    """Only a stop may cancel one. Cancelled in a global rate limit, discord.py never lifts it."""

    def __init__(self) -> None:
        self.under_way: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, name="wego: delivery")
        self.under_way.add(task)
        task.add_done_callback(self.under_way.discard)
        return task

    async def cancel(self) -> None:
        while self.under_way:
            for task in self.under_way:
                task.cancel()
            await asyncio.wait(self.under_way)
