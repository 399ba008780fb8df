"""Staying under Discord's global limit, which discord.py only learns of by being refused.

Each request takes one of as many slots as Discord allows in a second, and gives it back a second
after its answer. So however the network bunches them, Discord never counts too many.
"""

import asyncio
import heapq
import math
from contextvars import ContextVar
from http import HTTPStatus
from itertools import count
from types import SimpleNamespace
from typing import Any
from weakref import WeakKeyDictionary

import aiohttp

#: For how many seconds this task's requests let later ones go ahead. A reply lets none.
may_wait: ContextVar[float | None] = ContextVar("may_wait", default=None)

_WINDOW = 1.0  # seconds
_LONGEST_WAY_THERE = 1.0  # a request with no answer by then is taken to have arrived
# 10,000 refusals in ten minutes earn a ban. Fifty slots held this long allow 7,500.
_AFTER_A_REFUSAL = 4.0
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)
_SHARE_FOR_REPLIES = 0.08

#: A slot is the timer that will give it back.
Slot = asyncio.TimerHandle


class Pacer:
    def __init__(self, per_second: int) -> None:
        self._free = per_second
        self._for_replies = int(per_second * _SHARE_FOR_REPLIES)
        self._queue: list[tuple[float, int, asyncio.Future[Slot]]] = []
        self._numbers = count()
        self._held_until: WeakKeyDictionary[asyncio.Task[Any], float] = WeakKeyDictionary()

    def watch(self, trace: aiohttp.TraceConfig) -> None:
        """A trace sees each attempt, discord.py's own retries included."""
        trace.on_request_start.append(self._before)
        trace.on_request_end.append(self._after)

    def has_held_up(self, task: asyncio.Task[Any], within: float) -> bool:
        """Whether a request of this task's is in the queue, or was in the last seconds."""
        return self._held_until.get(task, -math.inf) > task.get_loop().time() - within

    async def _before(
        self, _: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        # An interaction's requests carry its token in their path, and are not counted.
        context.slot = await self._take() if "Authorization" in request.headers else None

    async def _after(
        self, _: object, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        loop, slot = asyncio.get_running_loop(), context.slot
        if slot is None or slot.cancelled():
            return
        refused = request.response.status in _REFUSALS
        until = loop.time() + (_AFTER_A_REFUSAL if refused else _WINDOW)
        if refused or until < slot.when():
            slot.cancel()
            self._hold(until)

    async def _take(self) -> Slot:
        loop, task, patience = asyncio.get_running_loop(), asyncio.current_task(), may_wait.get()
        turn: asyncio.Future[Slot] = loop.create_future()
        place = -math.inf if patience is None else loop.time() + patience
        heapq.heappush(self._queue, (place, next(self._numbers), turn))
        self._let_through()
        if task and not turn.done():
            self._held_until[task] = math.inf
            await turn
            self._held_until[task] = loop.time()
        return await turn

    def _let_through(self) -> None:
        while self._queue:
            place, _, turn = self._queue[0]
            if self._free <= (0 if place == -math.inf else self._for_replies):
                return
            heapq.heappop(self._queue)
            if not turn.cancelled():
                self._free -= 1
                turn.set_result(self._hold(turn.get_loop().time() + _LONGEST_WAY_THERE + _WINDOW))

    def _hold(self, until: float) -> Slot:
        def give_back() -> None:
            slot.cancel()  # so that a late answer can tell
            self._free += 1
            self._let_through()

        slot = asyncio.get_running_loop().call_at(until, give_back)
        return slot
