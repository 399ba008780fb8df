"""Members come first: work that nobody is waiting for is done in the gaps between commands."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_WAIT = 0.1  # seconds, so that an endless rush slows the rest but cannot stop it


class Priority:
    """Threads share the GIL with the loop, so even a job in a thread delays a member's answer."""

    def __init__(self, longest_wait: float = _LONGEST_WAIT) -> None:
        self._longest_wait = longest_wait
        self._waiting = 0
        self._lull = asyncio.Event()
        self._lull.set()
        self._turn = asyncio.Lock()

    @contextmanager
    def member_waiting(self) -> Iterator[None]:
        self._waiting += 1
        self._lull.clear()
        try:
            yield
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._lull.set()

    async def in_a_lull(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run it in a thread, one job at a time, once no member is waiting."""
        async with self._turn:
            if self._waiting:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._longest_wait):
                        await self._lull.wait()
            return await asyncio.to_thread(job, *args, **kwargs)


async def unless_small(small: bool, job: Callable[[], T]) -> T:
    """Run it in a thread, unless the trip there and back would cost about as much as the job."""
    return job() if small else await asyncio.to_thread(job)
