"""`wego run`: connect, serve until told to stop, then finish the work in hand."""

import asyncio
import gc
import logging
import os
import signal
import sys

from bot.cli.connecting import plain_failures, wait_for_a_login
from bot.cli.health import keep_pulse
from bot.cli.logs import start_logging
from bot.client import Wego, invite_link
from bot.host import Host
from bot.settings import Settings
from bot.store.database import parse_url, sqlite_file
from bot.store.tenancy import occupied

log = logging.getLogger(__name__)

FINISH_SECONDS = 20
_STOP_SIGNALS = {"SIGTERM", "SIGINT", "SIGBREAK"}
_THREAD_TURN_SECONDS = 0.001


def quickest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # Windows has none
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def serve(settings: Settings, token: str) -> None:
    start_logging(settings, token)
    with occupied(settings.database, live=True):
        await _serve(settings, token, _told_to_stop())


def _told_to_stop() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in _STOP_SIGNALS & signal.Signals.__members__.keys():
        try:
            loop.add_signal_handler(signal.Signals[name], stop.set)
        except NotImplementedError:  # Windows, where asyncio would cancel the work in hand
            signal.signal(signal.Signals[name], lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _serve(settings: Settings, token: str, stop: asyncio.Event) -> None:
    file = sqlite_file(parse_url(settings.database))
    is_new = file is not None and not os.path.exists(file)  # noqa: ASYNC240, PTH110
    host = Host(
        settings.database,
        data_dir=settings.data_dir,
        workers=settings.forecast_workers,
        requests_per_second=settings.requests_per_second,
    )
    async with Wego(host, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as client:
        connection = asyncio.create_task(_connect(client, token, is_new=is_new))
        tasks = [
            connection,
            asyncio.create_task(stop.wait()),
            asyncio.create_task(keep_pulse(client, settings)),
        ]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        if not connection.cancelled():
            connection.result()
        log.info("Stopping: finishing the work in hand.")
        await client.finish_work(FINISH_SECONDS)


def favour_the_loop() -> None:
    gc.freeze()  # Otherwise each full collection holds the loop while it walks the libraries.
    # The loop lets go of the GIL at every socket and query, and waits this long to get it back.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)


async def _connect(client: Wego, token: str, *, is_new: bool) -> None:
    with plain_failures():
        await client.login(token)
        store = client.services.database.label
        if is_new:
            log.warning("There was no store at %s, so a new, empty one has been made.", store)
        else:
            log.info("The store is %s.", store)
        assert client.application_id is not None
        print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
        favour_the_loop()
        await wait_for_a_login(client)
        await client.connect()
