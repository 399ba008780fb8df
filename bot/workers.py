"""Processes that give long work the other cores. Each one imports this, so it imports little."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from bot import interpreter

T = TypeVar("T")

MOST_BY_DEFAULT = 4  # A container may see every core of its host, but not all of its memory.
WARM_SECONDS = 600
_NICENESS = 10


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """They start when first needed, and leave after a while, because they hold much memory."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or min(cores(), MOST_BY_DEFAULT)
        self._pool: ProcessPoolExecutor | None = None
        self._leaving: asyncio.TimerHandle | None = None

    @contextmanager
    def sharing(
        self, job: Callable[..., T], batches: Iterable[tuple[Any, ...]]
    ) -> Iterator[list[Future[tuple[T, float]]]]:
        """What `job(*batch)` gives for each batch, with the processor time that it took.

        Batches that have not begun by the end of the block are dropped.
        """
        if self._leaving:
            self._leaving.cancel()
        pickled = pickle.dumps(job)
        results = [self._submit(pickled, batch) for batch in batches]
        try:
            yield results
        finally:
            for result in results:
                result.cancel()
            self._leaving = asyncio.get_running_loop().call_later(WARM_SECONDS, self.close)

    def close(self) -> None:
        if self._leaving:
            self._leaving.cancel()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _submit(self, job: bytes, batch: tuple[Any, ...]) -> Future[tuple[Any, float]]:
        if self._pool:
            try:
                return self._pool.submit(_work, job, batch)
            except BrokenExecutor:  # One was killed, perhaps while it was idle.
                self.close()
        # Not a fork, which would copy the bot's threads' locks and its connections.
        self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _begin)
        return self._pool.submit(_work, job, batch)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which finishes its work.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # Commands get a core first.
    interpreter.tune()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """End with the bot, even if that is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(job: bytes, batch: tuple[Any, ...]) -> tuple[Any, float]:
    run = _unpickled(job)
    start = time.process_time()
    return run(*batch), time.process_time() - start


@lru_cache(maxsize=1)
def _unpickled(job: bytes) -> Any:
    """Once for all of its batches: a fight's homebrew can take longer to load than they do."""
    return pickle.loads(job)
