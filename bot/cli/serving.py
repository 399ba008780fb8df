"""`wego run`: connect, serve until told to stop, then finish the work in hand."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from bot.cli.connecting import plain_failures, wait_for_a_login
from bot.cli.health import keep_pulse
from bot.cli.logs import start_logging
from bot.client import Wego, invite_link
from bot.host import Host
from bot.settings import Settings

log = logging.getLogger(__name__)

FINISH_SECONDS = 20
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_THREAD_TURN_SECONDS = 0.001


async def serve(settings: Settings, token: str) -> None:
    start_logging(settings, token)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which asyncio handles.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    host = Host(settings.database, data_dir=settings.data_dir)
    async with Wego(host, shard_count=settings.shard_count, shard_ids=settings.shard_ids) as client:
        connection = asyncio.create_task(_connect(client, token))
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


def _favour_the_loop() -> None:
    gc.freeze()  # Otherwise each full collection holds the loop while it walks the libraries.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)  # Few of a command's objects outlive it.
    # The loop lets go of the GIL at every socket and query, and waits this long to get it back.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)


async def _connect(client: Wego, token: str) -> None:
    with plain_failures():
        await client.login(token)
        assert client.application_id is not None
        print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
        _favour_the_loop()
        await wait_for_a_login(client)
        await client.connect()
